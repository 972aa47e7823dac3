"""Sketches a map where its measurements say, on a page that is cut down to the map itself."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.geometry.arcs import APPROACH
from companion.geometry.shapes import MARGIN, MM_PER_UNIT, Space
from companion.geometry.sketch import Dots, Sketch
from companion.rules.board import SPACE_LENGTH_MM, SPACE_WIDTH_MM, Board, Measurements, Spot

# A space has its real size once it is outlined. Any larger, and grey neighbours would merge.
OUTLINE = 1.2
LENGTH = SPACE_LENGTH_MM / MM_PER_UNIT - OUTLINE
WIDTH = SPACE_WIDTH_MM / MM_PER_UNIT - OUTLINE


def sketch_measured(board: Board, measurements: Measurements) -> Sketch:
    cities = {
        city.name: complex(x, y) / MM_PER_UNIT
        for city, (x, y) in zip(board.cities, measurements.cities, strict=True)
    }
    # A country's own place says nothing of where a route meets its border.
    towns = {name: dot for name, dot in cities.items() if name not in board.countries}
    spaces = [
        _spaces(towns.get(track.a), spots, towns.get(track.b))
        for track, spots in zip(board.tracks, measurements.spaces, strict=True)
    ]
    entrances = dict(_entrances(board, spaces))

    marks = [*cities.values(), *entrances.values(), *(s.centre for own in spaces for s in own)]
    xs, ys = [mark.real for mark in marks], [mark.imag for mark in marks]
    corner = complex(MARGIN - min(xs), MARGIN - min(ys))
    return Sketch(
        page=corner + complex(max(xs) + MARGIN, max(ys) + MARGIN),
        dots=Dots(
            board,
            {name: corner + dot for name, dot in cities.items()},
            {ends: corner + dot for ends, dot in entrances.items()},
        ),
        spaces=[[replace(s, centre=corner + s.centre) for s in own] for own in spaces],
        board_corner=corner,
    )


def _spaces(start: complex | None, spots: Sequence[Spot], end: complex | None) -> list[Space]:
    """Makes a track's spaces. An angle fits either way round, so neighbours set the heading."""
    centres = [complex(spot.x, spot.y) / MM_PER_UNIT for spot in spots]
    stops = [centres[0] if start is None else start, *centres, centres[-1] if end is None else end]
    spaces = []
    for spot, before, centre, after in zip(spots, stops, centres, stops[2:], strict=False):
        heading = cmath.rect(1, math.radians(spot.angle))
        backwards = ((after - before) / heading).real < 0
        spaces.append(Space(centre, -heading if backwards else heading, LENGTH, WIDTH))
    return spaces


def _entrances(
    board: Board, spaces: Sequence[Sequence[Space]]
) -> Iterator[tuple[tuple[str, str], complex]]:
    """Yields where each route meets a country's border: just past its last spaces."""
    reach = LENGTH / 2 + APPROACH
    for beside in board.routes.values():
        for country, city in (beside[0].route, beside[0].route[::-1]):
            if country in board.countries:
                ends = [
                    (spaces[t.id][0], -1) if t.a == country else (spaces[t.id][-1], 1)
                    for t in beside
                ]
                dots = [space.centre + way * reach * space.heading for space, way in ends]
                yield (country, city), sum(dots) / len(dots)
