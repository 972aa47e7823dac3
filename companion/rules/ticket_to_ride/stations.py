"""Stations: each borrows one opponent's track at its city, for all of its player's tickets."""

from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from typing import Literal, Self

from pydantic import StrictBool

from companion.errors import Illegal
from companion.rules.board import Track
from companion.rules.game import Line, Phase, Role
from companion.rules.names import counted
from companion.rules.schema import Json, Word
from companion.rules.ticket_to_ride.action import PlayerAction
from companion.rules.ticket_to_ride.edition import StationRules, Ticket
from companion.rules.ticket_to_ride.network import tickets_joined
from companion.rules.ticket_to_ride.part import Item, Part, Section
from companion.rules.ticket_to_ride.state import State

Loans = tuple[Track | None, ...]


class BuildStation(PlayerAction):
    role = Role.TURN
    do: Literal["station"] = "station"
    city: Word
    photo: StrictBool | None = None

    def resolve(self, state: State) -> Self:
        city = state.board.city_names.find(self.city)
        return super().resolve(state).model_copy(update={"city": city})

    def apply(self, state: State) -> State:
        hand = state.hands[self.player]
        if self.city in state.board.countries:
            raise Illegal(f"{self.city} is a country, and a station stands in a city.")
        if owner := state.stations.get(self.city):
            raise Illegal(f"{self.city} already has {state.name(owner)}’s station.")
        if not hand.stations:
            raise Illegal(f"{state.name(self.player)} has no station left.")
        state = state.with_hand(self.player, replace(hand, stations=hand.stations - 1))
        return replace(state, stations={**state.stations, self.city: self.player})

    def describe(self, before: State, *, secrets: bool) -> Line:
        return Line(f"{before.name(self.player)} built a station in {self.city}")


def loans(state: State, colour: str) -> dict[str, Track | None]:
    """The track that each of the player's stations borrows, or None where none helps."""
    cities = [city for city, owner in state.stations.items() if owner == colour]
    others = [state.board.tracks[t] for t, owner in state.owners.items() if owner != colour]
    offers = tuple(
        (None, *{frozenset(t.route): t for t in others if city in t.route}.values())
        for city in cities
    )
    hand = state.hands[colour]
    best = _best(offers, hand.tracks, hand.tickets, state.board.countries)
    return dict(zip(cities, best, strict=True))


@lru_cache(maxsize=32)
def _best(
    offers: tuple[Loans, ...],
    own: tuple[Track, ...],
    tickets: tuple[Ticket, ...],
    countries: frozenset[str],
) -> Loans:
    """Tries the stations together, since two may complete what neither does alone."""

    joined_with = tickets_joined(own, [(t.a, t.b) for t in tickets], countries)

    @cache
    def points(joined: int) -> int:
        return sum(ticket.points for bit, ticket in enumerate(tickets) if joined >> bit & 1)

    def worth(choice: Loans) -> tuple[int, int, int]:
        borrowed = [track for track in choice if track]
        joined = joined_with(borrowed)
        return points(joined), joined.bit_count(), -len(borrowed)

    return max(product(*offers), key=worth)


class Stations(Part):
    actions = (BuildStation,)

    def __init__(self, rules: StationRules) -> None:
        self._rules = rules

    def start(self, state: State) -> State:
        hands = {c: replace(hand, stations=self._rules.each) for c, hand in state.hands.items()}
        return replace(state, hands=hands)

    def borrowed(self, state: State, colour: str) -> tuple[Track, ...]:
        return tuple(filter(None, loans(state, colour).values()))

    def scored_at_the_end(self, state: State, colour: str) -> list[Section]:
        items = [_loan(state, city, track) for city, track in loans(state, colour).items()]
        if left := state.hands[colour].stations:
            items.append(Item(f"{counted(left, 'station')} not built", self._points(left)))
        return [Section("Stations", tuple(items))]

    def figures(self, state: State, colour: str) -> Json:
        left = state.hands[colour].stations
        scored = left if state.phase is Phase.FINISHED else 0
        return {"stations_left": left, "station_points": self._points(scored)}

    def view(self, state: State) -> Json:
        return {"stations": dict(state.stations)}

    def _points(self, unbuilt: int) -> int:
        return unbuilt * self._rules.unbuilt_points


def _loan(state: State, city: str, track: Track | None) -> Item:
    if track is None:
        return Item(f"{city} borrows nothing: no track there helps", 0)
    owner = state.name(state.owners[track.id])
    return Item(f"{city} borrows {owner}’s {track.route_name}", 0, (track.id,))
