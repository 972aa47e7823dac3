"""What a set of tracks joins. A country is a dead end: each entrance is a place of its own."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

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


class _Piece(NamedTuple):
    """A connected part of a network, as bitmasks: its places, and the tickets with an end there."""

    places: int
    starts: int
    ends: int


class Joins(NamedTuple):
    """A bitmask of the tickets that some tracks join, and the pieces that added tracks touch."""

    tickets: int
    pieces: tuple[_Piece, ...] = ()

    def plus(self, link: _Piece) -> "Joins":
        """Adds one track, in a time that grows with the added tracks alone."""
        places, starts, ends = link
        apart = []
        for piece in self.pieces:
            if piece.places & link.places:
                places, starts, ends = places | piece[0], starts | piece[1], ends | piece[2]
            else:
                apart.append(piece)
        return Joins(self.tickets | starts & ends, (*apart, _Piece(places, starts, ends)))


class Extensions:
    """Says which tickets are joined by `own` plus a few tracks, as a `Network` would."""

    def __init__(
        self, own: Sequence[Track], tickets: Sequence[tuple[str, str]], countries: frozenset[str]
    ) -> None:
        self._countries = countries
        self._group_of = groups([_edge(track, countries) for track in own])
        self._starting: defaultdict[str, int] = defaultdict(int)
        self._ending: defaultdict[str, int] = defaultdict(int)
        for bit, (a, b) in enumerate(tickets):
            self._starting[a] |= 1 << bit
            self._ending[b] |= 1 << bit
        # By group of the player's own network, or else by place.
        self._pieces: dict[Hashable, _Piece] = {}
        links = [self.link(track) for track in own]
        self.alone = Joins(reduce(or_, (link.starts & link.ends for link in links), 0))

    def link(self, track: Track) -> _Piece:
        """Gives the piece that a track makes of whatever is at its two ends."""
        ends = []
        for city, place in zip(track.route, _edge(track, self._countries), strict=False):
            group = self._group_of.get(place, place)
            known = self._pieces.get(group) or _Piece(1 << len(self._pieces), 0, 0)
            starts, stops = known.starts | self._starting[city], known.ends | self._ending[city]
            self._pieces[group] = _Piece(known.places, starts, stops)
            ends.append(self._pieces[group])
        return _Piece(*map(or_, *ends))
