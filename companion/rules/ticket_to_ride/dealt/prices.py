"""The ways in which a hand can pay."""

from collections import Counter

from companion.rules.board import CARD_COLOURS, GREY, Track
from companion.rules.ticket_to_ride.claims import why_closed
from companion.rules.ticket_to_ride.dealt.state import Cards, Tunnel
from companion.rules.ticket_to_ride.payment import LOCOMOTIVE, PLUS_FOUR, PLUS_FOUR_SPACES
from companion.rules.ticket_to_ride.state import State
from companion.rules.ticket_to_ride.stations import StationState


def payments(hand: Cards, track: Track) -> list[dict[str, int]]:
    """For each colour that can pay, the way with the fewest locomotives. The cheapest is first."""
    colours = CARD_COLOURS if track.colour == GREY else (track.colour,)
    return _ways(hand, colours, track.length, track)


def affordable(table: State, colour: str, hand: Cards) -> dict[int, list[dict[str, int]]]:
    """The ways to pay for each track that this player could claim."""
    trains = table.hands[colour].trains
    tracks = (t for t in table.board.tracks if t.length <= trains and t.id not in table.owners)
    priced = ((track, payments(hand, track)) for track in tracks)
    return {t.id: ways for t, ways in priced if ways and not why_closed(table, t, colour)}


def station_price(table: State, colour: str) -> Track | None:
    """A player's nth station costs what a grey track of n spaces does."""
    rules, left = table.edition.stations, table.of(StationState).left(colour)
    return Track(-1, "", "", 1, rules.each - left + 1, GREY) if rules and left else None


def station_payments(table: State, colour: str, hand: Cards) -> list[dict[str, int]]:
    price = station_price(table, colour)
    sites = len(table.board.cities) - len(table.board.countries)
    room = len(table.of(StationState).built) < sites
    return payments(hand, price) if price and room else []


def tunnel_payments(hand: Cards, tunnel: Tunnel) -> list[dict[str, int]]:
    """The ways to pay the extra: in the colour that was laid, and locomotives."""
    colours = tuple(card for card in tunnel.laid if card in CARD_COLOURS)
    rest = Counter(hand) - Counter(tunnel.laid)
    return _ways(rest, colours, tunnel.extra, tunnel.track, ferry=False)


def _ways(
    hand: Cards, colours: tuple[str, ...], cost: int, track: Track, *, ferry: bool = True
) -> list[dict[str, int]]:
    plus_fours = hand.get(PLUS_FOUR, 0) if track.length >= PLUS_FOUR_SPACES else 0
    wild = plus_fours + hand.get(LOCOMOTIVE, 0)
    most = cost - track.ferry * ferry
    plain = [(colour, n) for colour in colours if (n := min(hand.get(colour, 0), most)) > 0]
    ways = []
    for colour, number in sorted([*plain, (LOCOMOTIVE, 0)], key=lambda way: -way[1]):
        if (short := cost - number) <= wild:
            # A +4 is the poorer locomotive, so it goes first.
            spent = min(short, plus_fours)
            way = {colour: number, PLUS_FOUR: spent, LOCOMOTIVE: short - spent}
            ways.append({card: n for card, n in way.items() if n})
    return ways
