"""What a set of tracks joins. A country is a dead end: each entrance is a place of its own."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache, reduce
from operator import or_

from companion.rules.board import Board, Track
from companion.rules.graph import groups, longest_path

Edge = tuple[Hashable, Hashable, int]

# Networks built to be slow were searched in under 0.1 s at this size: see docs/speed.md.
MAX_TRACKS_EACH = 50


def most_trains(board: Board) -> int | None:
    """Returns the most trains with which nobody can own over `MAX_TRACKS_EACH` tracks.

    Returns None if the map has too few routes for that to need a limit.
    """
    lengths = sorted(min(t.length for t in tracks) for tracks in board.routes.values())
    return sum(lengths[: MAX_TRACKS_EACH + 1]) - 1 if len(lengths) > MAX_TRACKS_EACH else None


def _edge(track: Track, countries: frozenset[str]) -> Edge:
    a, b = ((end, track.id) if end in countries else end for end in track.route)
    return a, b, track.length


@lru_cache(maxsize=64)
def longest(tracks: tuple[Track, ...], countries: frozenset[str]) -> tuple[Track, ...]:
    """Finds one longest path, in walking order. Cached, since a turn changes only one player's."""
    by_edge = {_edge(track, countries): track for track in tracks}
    return tuple(by_edge[edge] for edge in longest_path(by_edge))


class Network:
    """Answers whether a set of tracks joins two cities."""

    def __init__(self, tracks: Iterable[Track], countries: frozenset[str]) -> None:
        edges = {track: _edge(track, countries) for track in tracks}
        group_of = groups(edges.values())
        self._groups: dict[str, set[int]] = {}
        for track, (a, _, _) in edges.items():
            for end in track.route:
                self._groups.setdefault(end, set()).add(group_of[a])

    def joins(self, a: str, b: str) -> bool:
        return not self._groups.get(a, set()).isdisjoint(self._groups.get(b, ()))


def tickets_joined(
    own: Sequence[Track], tickets: Sequence[tuple[str, str]], countries: frozenset[str]
) -> Callable[[Iterable[Track]], int]:
    """Returns a function that gives a bitmask of the tickets joined by `own` plus a few tracks.

    It answers as a `Network` would, in a time that grows with the added tracks alone.
    """
    group_of = groups([_edge(track, countries) for track in own])
    # For each group of places, the tickets that start in it and those that end in it.
    starts: defaultdict[Hashable, int] = defaultdict(int)
    ends: defaultdict[Hashable, int] = defaultdict(int)
    touched: dict[int, frozenset[Hashable]] = {}

    def groups_at(track: Track) -> frozenset[Hashable]:
        if track.id not in touched:
            found = [group_of.get(place, place) for place in _edge(track, countries)[:2]]
            for city, group in zip(track.route, found, strict=True):
                for bit, (a, b) in enumerate(tickets):
                    starts[group] |= (a == city) << bit
                    ends[group] |= (b == city) << bit
            touched[track.id] = frozenset(found)
        return touched[track.id]

    def within(piece: Iterable[Hashable]) -> int:
        started = ended = 0
        for group in piece:
            started, ended = started | starts[group], ended | ends[group]
        return started & ended

    alone = reduce(or_, map(within, [groups_at(track) for track in own]), 0)

    def joined_with(added: Iterable[Track]) -> int:
        pieces: list[frozenset[Hashable]] = []
        for link in map(groups_at, added):
            merged = link.union(*(piece for piece in pieces if piece & link))
            pieces = [merged, *(piece for piece in pieces if not piece & link)]
        return reduce(or_, map(within, pieces), alone)

    return joined_with
