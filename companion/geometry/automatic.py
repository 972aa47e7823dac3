"""Sketches a map that has no measurements, from its cities and routes alone."""

from typing import NamedTuple

from companion.geometry.arcs import Route, choose_arcs
from companion.geometry.settle import settle
from companion.geometry.shapes import MARGIN, Space, page_size
from companion.geometry.sketch import Dots, Sketch
from companion.geometry.spaces import cut
from companion.rules.board import Board, City, Entrance, Track


class Ways(NamedTuple):
    """Where routes run: the joints down the middle of each, from the `a` of its first track."""

    page: complex
    dots: Dots
    joints: list[list[complex]]


def find_ways(board: Board, enlarged: float = 1) -> Ways:
    """Finds the routes' ways on a map that is `enlarged` while its spaces keep their size."""
    printed = page_size(board.aspect)
    page = printed + 2 * complex(MARGIN, MARGIN)

    def point(spot: City | Entrance) -> complex:
        return complex(MARGIN + spot.x * printed.real, MARGIN + spot.y * printed.imag)

    cities = {city.name: point(city) for city in board.cities}
    entrances = {(gate.country, gate.from_city): point(gate) for gate in board.entrances}
    dots = Dots(board, cities, entrances)
    routes = []
    for tracks in board.routes.values():
        start, end = dots.ends(tracks[0])
        length = max(track.length for track in tracks)
        routes.append(Route(start * enlarged, end * enlarged, length, len(tracks)))
    every, corner = [dot * enlarged for dot in dots.every], page * enlarged
    settled = settle(choose_arcs(routes, every, corner), every, corner)
    return Ways(page, dots, [[joint / enlarged for joint in joints] for joints in settled])


def sketch_automatically(board: Board) -> Sketch:
    page, dots, settled = find_ways(board)
    rough: dict[Track, list[Space]] = {}
    for tracks, joints in zip(board.routes.values(), settled, strict=True):
        for lane, track in enumerate(tracks):
            if track.a == tracks[0].a:
                rough[track] = cut(joints, lane, len(tracks), track.length)
            else:
                rough[track] = cut(joints[::-1], len(tracks) - 1 - lane, len(tracks), track.length)
    return Sketch(page, dots, [rough[track] for track in board.tracks])
