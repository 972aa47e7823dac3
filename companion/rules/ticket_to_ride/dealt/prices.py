"""The ways in which a hand can pay."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from companion.rules.board import CARD_COLOURS, GREY, Track
from companion.rules.ticket_to_ride.claims import why_closed
from companion.rules.ticket_to_ride.dealt.state import Cards, Tunnel
from companion.rules.ticket_to_ride.payment import LOCOMOTIVE, PLUS_FOUR, PLUS_FOUR_SPACES
from companion.rules.ticket_to_ride.state import State
from companion.rules.ticket_to_ride.stations import StationState, station_cost

Payment = dict[str, int]


@dataclass(frozen=True)
class Price:
    """A number of `cards`, each wild or of the same one of `colours`."""

    cards: int
    colours: tuple[str, ...]
    # The wild cards that count here. A +4 is the poorer locomotive, so it is spent first.
    wilds: tuple[str, ...]
    least_wilds: int = 0

    def cheapest(self, hand: Cards) -> list[Payment]:
        """Lists the way with the fewest wild cards for each colour that can pay, cheapest first."""
        most = self.cards - self.least_wilds
        plain = [(c, n) for c in self.colours if (n := min(hand.get(c, 0), most)) > 0]
        options = sorted([*plain, (LOCOMOTIVE, 0)], key=lambda option: -option[1])
        return [way for colour, n in options if (way := self._topped_up(hand, colour, n))]

    def dearer(self, hand: Cards) -> Iterator[Payment]:
        """Yields the other ways, which spend a wild card where a coloured one would do."""
        for way in self.cheapest(hand):
            for colour in way.keys() & self.colours:
                fewer = (self._topped_up(hand, colour, n) for n in range(way[colour] - 1, 0, -1))
                yield from filter(None, fewer)

    def _topped_up(self, hand: Cards, colour: str, number: int) -> Payment | None:
        """Adds wild cards to that many of a colour. None if the hand has too few."""
        way, short = {colour: number} if number else {}, self.cards - number
        for wild in self.wilds:
            if spent := min(short, hand.get(wild, 0)):
                way[wild], short = spent, short - spent
        return None if short else way


def track_price(track: Track) -> Price:
    colours = CARD_COLOURS if track.colour == GREY else (track.colour,)
    return Price(track.length, colours, _wilds(track), track.ferry)


def payments(hand: Cards, track: Track) -> list[Payment]:
    return track_price(track).cheapest(hand)


def affordable(table: State, colour: str, hand: Cards) -> dict[int, list[Payment]]:
    """Gives the cheapest ways to pay for each track that this player could claim."""
    trains = table.hands[colour].trains
    tracks = (t for t in table.board.tracks if t.length <= trains and t.id not in table.owners)
    priced = ((track, payments(hand, track)) for track in tracks)
    return {t.id: ways for t, ways in priced if ways and not why_closed(table, t, colour)}


def station_price(table: State, colour: str) -> Track | None:
    """Gives the grey track that costs the same as the player's next station."""
    cost = station_cost(table, colour)
    return Track(-1, "", "", 1, cost, GREY) if cost else None


def has_room(table: State) -> bool:
    """Whether any city is still without a station."""
    return len(table.of(StationState).built) < len(table.board.cities) - len(table.board.countries)


def station_payments(table: State, colour: str, hand: Cards) -> list[Payment]:
    price = station_price(table, colour)
    return payments(hand, price) if price and has_room(table) else []


def tunnel_price(tunnel: Tunnel) -> Price:
    """Gives the price of a tunnel's extra cards: the colour that was laid, or locomotives."""
    colours = tuple(card for card in tunnel.laid if card in CARD_COLOURS)
    return Price(tunnel.extra, colours, _wilds(tunnel.track))


def not_laid(hand: Cards, tunnel: Tunnel) -> Cards:
    return Counter(hand) - Counter(tunnel.laid)


def tunnel_payments(hand: Cards, tunnel: Tunnel) -> list[Payment]:
    return tunnel_price(tunnel).cheapest(not_laid(hand, tunnel))


def _wilds(track: Track) -> tuple[str, ...]:
    return (PLUS_FOUR, LOCOMOTIVE) if track.length >= PLUS_FOUR_SPACES else (LOCOMOTIVE,)
