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
    def stations(self) -> int:
        """The number of stations still to be built."""
        return sum(leg.build for leg in self.legs)

    @property
    def cost(self) -> tuple[int, int, int]:
        return self.stations, self.trains, len(self.legs)


# A way's price is its trains times this, plus its tracks, so that one comparison ranks by both.
_PER_TRAIN = 1 << 16
# Plain tuples, since hundreds are made after each claim.
_LegFields = tuple[Track, bool, str | None, bool]
# A way out of a city: the next city, the price, and the stations and turns that it uses up.
_Exit = tuple[str, int, int, int, _LegFields]
# The last leg of a way, and the trail before it.
_Trail = tuple[_LegFields, "_Trail"] | None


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
    def exits(self) -> dict[str, list[_Exit]]:
        exits: defaultdict[str, list[_Exit]] = defaultdict(list)
        turn = int(self.turns is not None)
        for claim, tracks in (False, self.held), (True, self.free):
            for track in tracks:
                price, leg = claim * track.length * _PER_TRAIN + 1, (track, claim, None, False)
                exits[track.a].append((track.b, price, 0, claim * turn, leg))
                exits[track.b].append((track.a, price, 0, claim * turn, leg))
        for track in self.lendable if self.stations or self.unbuilt else ():
            for city in track.route:
                build = city not in self.stations
                if not build or (self.unbuilt and city in self.sites):
                    loan = track, False, city, build
                    exits[track.a].append((track.b, 1, build, build * turn, loan))
                    exits[track.b].append((track.a, 1, build, build * turn, loan))
        return dict(exits)


def open_tracks(state: State, colour: str) -> tuple[Track, ...]:
    """Returns the tracks that this player could claim, given trains and turns enough."""
    board, owners = state.board, state.owners
    # Only a claim on its route can close a track.
    near = {track.id for owned in owners for track in board.beside(board.tracks[owned])}
    return tuple(
        track
        for track in board.tracks
        if track.id not in owners and (track.id not in near or not why_closed(state, track, colour))
    )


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
    if not means.stations and not means.unbuilt:
        return _search(a, b, means, frozenset(), budget)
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
    order, exits, most_turns = count(), means.exits, means.turns or 0
    too_dear = inf if means.trains is None else (means.trains + 1) * _PER_TRAIN
    # By the new stations and the turns used: the lowest price at which each city was reached.
    reached: defaultdict[tuple[int, int], dict[str, int]] = defaultdict(dict, {(0, 0): {a: 0}})
    queue: list[tuple[int, int, int, int, str, _Trail]] = [(0, 0, 0, 0, a, None)]
    while queue:
        built, price, _, turns, city, trail = heappop(queue)
        if city == b:
            return Way(_legs(trail))
        alike = reached[built, turns]
        if price > alike[city] or (trail and city in means.countries):
            continue
        ways_out = exits.get(city, ())
        budget.spend(1 + len(ways_out))
        for onward, more, builds, takes, leg in ways_out:
            prices = reached[built + builds, turns + takes] if builds or takes else alike
            if (
                price + more < prices.get(onward, too_dear)
                and built + builds <= means.unbuilt
                and turns + takes <= most_turns
                and not (barred and (leg[2], leg[2] == onward) in barred)
            ):
                total = prices[onward] = price + more
                onwards = built + builds, total, next(order), turns + takes, onward, (leg, trail)
                heappush(queue, onwards)
    return None


def _legs(trail: _Trail) -> tuple[Leg, ...]:
    legs = []
    while trail:
        leg, trail = trail
        legs.append(Leg(*leg))
    return tuple(reversed(legs))
