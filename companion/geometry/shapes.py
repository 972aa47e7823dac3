"""The shapes of a drawn map, and their sizes.

A point is a complex number, x + yj, with y growing downwards. A unit is `MM_PER_UNIT` at full
size, and a map that is laid out automatically has a long side of `LONG_SIDE` units.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

LONG_SIDE = 1000.0
# Puts automatic spaces 27 mm apart, about as on a retail board.
MM_PER_UNIT = 0.73
# Paper round the printed map, for the names and bends of cities at its edge.
MARGIN = 24.0
# A real train and the gap behind it, and the gap alone.
PITCH = 37.0
GAP = 2.5
SPACE_WIDTH = 11.0
# From the middle of one parallel track to the middle of the next.
LANE = 13.0
CITY_RADIUS = 7.5


def page_size(aspect: float) -> complex:
    """Returns the size of a map that is laid out automatically, without its margin."""
    return complex(aspect, 1) * LONG_SIDE / max(aspect, 1)


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


@dataclass(frozen=True)
class Space:
    """A rectangle for one train. `heading` has length 1 and points towards the track's `b`."""

    centre: complex
    heading: complex
    length: float
    width: float = SPACE_WIDTH

    def corners(self, grown_by: float = 0) -> tuple[complex, ...]:
        x, y = self.length / 2 + grown_by, self.width / 2 + grown_by
        local = complex(-x, -y), complex(x, -y), complex(x, y), complex(-x, y)
        return tuple(self.centre + corner * self.heading for corner in local)

    def nearest(self, point: complex) -> complex:
        """Returns the point of this rectangle that is nearest to another point."""
        local = (point - self.centre) / self.heading
        x = max(-self.length / 2, min(self.length / 2, local.real))
        y = max(-self.width / 2, min(self.width / 2, local.imag))
        return self.centre + complex(x, y) * self.heading


@dataclass(frozen=True)
class Label:
    """A name set in lines of type `size` high, to fill a box round `centre`.

    `leader` is a line from the dot to the box, or nothing if the box is right beside the dot.
    """

    lines: tuple[str, ...]
    line_widths: tuple[float, ...]
    size: float
    centre: complex
    leader: tuple[complex, ...] = ()

    @property
    def width(self) -> float:
        return max(self.line_widths)

    @property
    def height(self) -> float:
        return self.size * len(self.lines)


@dataclass(frozen=True)
class Place:
    """A city or a country, as drawn.

    A city has one dot. A country has one for each entrance, in order along its border.
    """

    name: str
    dots: tuple[complex, ...]
    label: Label


@dataclass(frozen=True)
class LaidTrack:
    """A track as drawn. Its spaces run from `start`, the dot of its `a`, to `end`, its `b`."""

    start: complex
    end: complex
    spaces: tuple[Space, ...]


@dataclass(frozen=True)
class Layout:
    """A whole map as drawn. `places` and `tracks` are in the board's order.

    `board_corner` is the top left of a measured board. The page shows only the part with the map on
    it, so the corner usually lies off the page.
    """

    width: float
    height: float
    places: tuple[Place, ...]
    tracks: tuple[LaidTrack, ...]
    board_corner: complex | None = None


def close_pairs(points: Sequence[complex], reach: float) -> Iterator[tuple[int, int]]:
    """Yields the indexes of every two points less than `reach` apart, the lower first."""
    cells: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for j, point in enumerate(points):
        column, row = int(point.real // reach), int(point.imag // reach)
        for x in (column - 1, column, column + 1):
            for y in (row - 1, row, row + 1):
                for i in cells.get((x, y), ()):
                    if abs(points[i] - point) < reach:
                        yield i, j
        cells[column, row].append(j)
