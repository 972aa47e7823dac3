"""What one seat's hand can pay for, as its phone is told."""

from typing_extensions import TypedDict

from companion.rules.ticket_to_ride.claims import why_closed
from companion.rules.ticket_to_ride.dealt import prices
from companion.rules.ticket_to_ride.dealt.prices import Payment, Price
from companion.rules.ticket_to_ride.dealt.state import Cards, Tunnel
from companion.rules.ticket_to_ride.state import State


class Ways(TypedDict):
    """The ways to pay one price: the `cheapest` in each colour, and those with more locomotives."""

    cheapest: list[Payment]
    dearer: list[Payment]


class TrackPayments(TypedDict):
    # By track id, its place in `track_payments`. Tracks of one price share an entry.
    affordable: dict[str, int]
    track_payments: list[Ways]
    # The unclaimed tracks that no cards would buy: this player has too few trains for them, or
    # a claim beside them has closed them to this player.
    too_long: list[int]
    closed: list[int]


def for_tracks(table: State, colour: str, hand: Cards) -> TrackPayments:
    found = TrackPayments(affordable={}, track_payments=[], too_long=[], closed=[])
    by_price: dict[Price, list[int]] = {}
    for track in table.board.tracks:
        if track.id in table.owners:
            continue
        if track.length > table.hands[colour].trains:
            found["too_long"].append(track.id)
        elif why_closed(table, track, colour):
            found["closed"].append(track.id)
        else:
            by_price.setdefault(prices.track_price(track), []).append(track.id)
    for price, tracks in by_price.items():
        if ways := _ways(price, hand):
            found["affordable"] |= dict.fromkeys(map(str, tracks), len(found["track_payments"]))
            found["track_payments"].append(ways)
    return found


def for_a_station(table: State, colour: str, hand: Cards) -> Ways | None:
    like = prices.station_price(table, colour)
    return _ways(prices.track_price(like), hand) if like and prices.has_room(table) else None


def for_a_tunnel(tunnel: Tunnel, hand: Cards) -> Ways | None:
    return _ways(prices.tunnel_price(tunnel), prices.not_laid(hand, tunnel))


def _ways(price: Price, hand: Cards) -> Ways | None:
    cheapest = price.cheapest(hand)
    return {"cheapest": cheapest, "dearer": list(price.dearer(hand))} if cheapest else None
