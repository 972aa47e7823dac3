"""Finds the tracks and names that lie on each other when a map is drawn."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from companion.geometry import layout
from companion.geometry.arcs import cross
from companion.geometry.shapes import CITY_RADIUS, PITCH, Label, LaidTrack, Space, close_pairs
from companion.geometry.spaces import touch
from companion.rules.board import Board, Track
from companion.words import tr

# Shapes that only graze each other do not count.
_GRAZE = 0.5


class Overlap(NamedTuple):
    """Two things that lie on each other: a warning, where to draw its ring, and one of the two."""

    text: str
    at: complex
    # A track, or a city's name.
    of: Track | str


def overlaps(board: Board) -> list[Overlap]:
    """Finds what overlaps on the drawn map, once for each two things."""
    return list({found.text: found for found in _overlaps(board)}.values())


def _overlaps(board: Board) -> Iterator[Overlap]:
    laid = layout(board)
    spaces = [
        (board.beside(track)[0], space)
        for track in board.tracks
        for space in laid.tracks[track.id].spaces
    ]
    for i, j in close_pairs([space.centre for _, space in spaces], PITCH + 2):
        (route, one), (other_route, other) = spaces[i], spaces[j]
        if route != other_route and _meet(one, other):
            yield _of_routes(route, other_route, (one.centre + other.centre) / 2)
    # The layout trims spaces, so two routes can cross with no space touching.
    steps = [
        (track, step)
        for track, *_ in board.routes.values()
        for step in pairwise(way_of(laid.tracks[track.id]))
    ]
    for (route, (a, b)), (other_route, (c, d)) in combinations(steps, 2):
        if {a, b}.isdisjoint((c, d)) and route != other_route and cross(a, b, c, d):
            shorter = min((a, b), (c, d), key=lambda step: abs(step[0] - step[1]))
            yield _of_routes(route, other_route, sum(shorter) / 2)
    for place in laid.places:
        name = _box(place.label)
        for route, space in spaces:
            if _meet(name, space):
                text = tr(
                    "The name {city} lies on {route}.", city=place.name, route=route.route_name
                )
                yield Overlap(text, space.centre, place.name)
            for dot in place.dots:
                if abs(space.nearest(dot) - dot) < CITY_RADIUS - _GRAZE:
                    text = tr("{route} runs over {city}.", route=route.route_name, city=place.name)
                    yield Overlap(text, dot, route)
    for first, second in combinations(laid.places, 2):
        if _meet(_box(first.label), _box(second.label)):
            text = tr("The names {a} and {b} overlap.", a=first.name, b=second.name)
            yield Overlap(text, first.label.centre, first.name)


def _of_routes(one: Track, other: Track, at: complex) -> Overlap:
    return Overlap(tr("{a} and {b} overlap.", a=one.route_name, b=other.route_name), at, one)


def way_of(track: LaidTrack) -> list[complex]:
    return [track.start, *(space.centre for space in track.spaces), track.end]


def _box(label: Label) -> Space:
    return Space(label.centre, 1, label.width, label.height)


def _meet(one: Space, other: Space) -> bool:
    return touch(one, other, -_GRAZE)
