"""The way between two cities: the tracks that join them, or the cheapest that would."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from itertools import count, pairwise
from math import inf
from typing import NamedTuple

from companion.rules.board import Track
from companion.rules.ticket_to_ride.claims import why_closed
from companion.rules.ticket_to_ride.state import State


class Leg(NamedTuple):
    """One track of a way, and what it takes to use it."""

    track: Track
    # Whether the track has yet to be claimed.
    claim: bool = False
    # The city whose station borrows it, and whether that station has yet to be built.
    station: str | None = None
    build: bool = False


@dataclass(frozen=True)
class Way:
    """A path between two cities, over tracks that are held, to be claimed or borrowed."""

    legs: tuple[Leg, ...]

    @property
    def tracks(self) -> tuple[Track, ...]:
        """All of its tracks, in walking order."""
        return tuple(leg.track for leg in self.legs)

    @property
    def gap(self) -> tuple[Track, ...]:
        """The tracks still to be claimed."""
        return tuple(leg.track for leg in self.legs if leg.claim)

    @property
    def trains(self) -> int:
        return sum(track.length for track in self.gap)

    @property
    def cost(self) -> tuple[int, int, int]:
        return sum(leg.build for leg in self.legs), self.trains, len(self.legs)


@dataclass(frozen=True)
class Means:
    """The tracks, trains, turns and stations that a way may use. A limit of None is no limit."""

    countries: frozenset[str]
    held: tuple[Track, ...]
    free: tuple[Track, ...] = ()
    trains: int | None = None
    # A claim takes a turn, and so does building a station.
    turns: int | None = None
    # A station borrows one of `lendable` at its city. `unbuilt` more may go on any of `sites`.
    lendable: tuple[Track, ...] = ()
    stations: frozenset[str] = frozenset()
    sites: frozenset[str] = frozenset()
    unbuilt: int = 0

    @cached_property
    def exits(self) -> dict[str, list[Leg]]:
        legs = [*map(Leg, self.held), *(Leg(track, claim=True) for track in self.free)]
        legs += (
            Leg(track, station=city, build=city not in self.stations)
            for track in (self.lendable if self.stations or self.unbuilt else ())
            for city in track.route
            if city in self.stations or (self.unbuilt and city in self.sites)
        )
        exits = defaultdict(list)
        for leg in legs:
            for city in leg.track.route:
                exits[city].append(leg)
        return dict(exits)


def open_tracks(state: State, colour: str) -> tuple[Track, ...]:
    """Returns the tracks that this player could claim, given trains and turns enough."""
    unowned = (track for track in state.board.tracks if track.id not in state.owners)
    return tuple(track for track in unowned if why_closed(state, track, colour) is None)


class OutOfStepsError(Exception):
    """A search has used up its budget."""


class Budget:
    """The steps that some searches may take together. Counting them keeps the rules pure."""

    def __init__(self, steps: float = inf) -> None:
        self._left = steps

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise OutOfStepsError


# A station's city, and whether the track that it borrows leads into that city or out of it.
_Side = tuple[str, bool]


def cheapest(a: str, b: str, means: Means, budget: Budget | None = None) -> Way | None:
    """Finds the way with the fewest new stations, then trains, then tracks."""
    budget, order = budget or Budget(), count()
    candidates: list[tuple[tuple[int, int, int], int, Way, frozenset[_Side]]] = []
    to_search: list[frozenset[_Side]] = [frozenset()]
    while True:
        for barred in to_search:
            if way := _search(a, b, means, barred, budget):
                heappush(candidates, (way.cost, next(order), way, barred))
        if not candidates:
            return None
        *_, way, barred = heappop(candidates)
        lenders = ((into.station, out.station) for into, out in pairwise(way.legs))
        twice = next((city for city, again in lenders if city and city == again), None)
        if twice is None:
            return way
        # One station borrows one track, so the true way does without one side or the other.
        to_search = [barred | {(twice, leads_in)} for leads_in in (True, False)]


def _search(a: str, b: str, means: Means, barred: frozenset[_Side], budget: Budget) -> Way | None:
    """Runs Dijkstra's search, which lets a station borrow twice. `cheapest` rules that out."""
    order = count()
    queue: list[tuple[int, int, int, int, int, str, tuple[Leg, ...]]] = [(0, 0, 0, 0, 0, a, ())]
    seen = set()
    while queue:
        built, trains, _, _, turns, city, legs = heappop(queue)
        if city == b:
            return Way(legs)
        if (city, built, turns) in seen or (legs and city in means.countries):
            continue
        seen.add((city, built, turns))
        exits = means.exits.get(city, ())
        budget.spend(1 + len(exits))
        for leg in exits:
            track, claim, station, build = leg
            onward = track.b if city == track.a else track.a
            stations, spent = built + build, trains + claim * track.length
            taken = 0 if means.turns is None else turns + claim + build
            if (
                (onward, stations, taken) not in seen
                and stations <= means.unbuilt
                and (means.trains is None or spent <= means.trains)
                and (means.turns is None or taken <= means.turns)
                and not (station and (station, station == onward) in barred)
            ):
                way = (*legs, leg)
                heappush(queue, (stations, spent, len(way), next(order), taken, onward, way))
    return None
