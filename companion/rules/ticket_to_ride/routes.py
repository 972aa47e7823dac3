"""The way between two cities: the tracks that join them, or the cheapest that would."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from itertools import count, pairwise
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


def path_or_gap(state: State, colour: str, usable: tuple[Track, ...], a: str, b: str) -> Way | None:
    """Finds the way over `usable`, or else the one with the smallest gap. None means cut off."""
    return cheapest(a, b, Means(state.board.countries, usable, open_tracks(state, colour)))


def cheapest(a: str, b: str, means: Means, barred: frozenset[Leg] = frozenset()) -> Way | None:
    """Finds the way with the fewest new stations, then trains, then tracks."""
    way = _search(a, b, means, barred)
    for into, out in pairwise(way.legs if way else ()):
        if into.station and into.station == out.station:
            # One station cannot borrow both, so the true way does without one or the other.
            ways = (cheapest(a, b, means, barred | {leg}) for leg in (into, out))
            return min(filter(None, ways), key=lambda found: found.cost, default=None)
    return way


def _search(a: str, b: str, means: Means, barred: frozenset[Leg]) -> Way | None:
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
        for leg in means.exits.get(city, ()):
            track, claim, station, build = leg
            onward = track.b if city == track.a else track.a
            stations, spent = built + build, trains + claim * track.length
            taken = 0 if means.turns is None else turns + claim + build
            if (
                (onward, stations, taken) not in seen
                and stations <= means.unbuilt
                and (means.trains is None or spent <= means.trains)
                and (means.turns is None or taken <= means.turns)
                and not (station and leg in barred)
            ):
                way = (*legs, leg)
                heappush(queue, (stations, spent, len(way), next(order), taken, onward, way))
    return None
