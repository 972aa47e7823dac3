"""A map as bare dots and straight links, while the dots' places are being chosen."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from companion.geometry.arcs import APPROACH, cross
from companion.geometry.shapes import PITCH


class Link(NamedTuple):
    """A route between two dots, by their indexes. With no `lanes`, it is a country's border."""

    a: int
    b: int
    spaces: int
    lanes: int = 1

    @property
    def span(self) -> float:
        """How far apart its dots are when it runs straight, with its spaces at their usual size."""
        return self.spaces * PITCH + 2 * APPROACH


def crossings(dots: Sequence[complex], links: Sequence[Link]) -> list[tuple[Link, Link]]:
    return [
        (one, other)
        for one, other in combinations(links, 2)
        if other.a not in (one.a, one.b)
        and other.b not in (one.a, one.b)
        and cross(dots[one.a], dots[one.b], dots[other.a], dots[other.b])
    ]


def bounds(dots: Iterable[complex]) -> tuple[complex, complex]:
    """Returns the top left corner of the box round some dots, and its size."""
    xs, ys = zip(*((dot.real, dot.imag) for dot in dots), strict=True)
    return complex(min(xs), min(ys)), complex(max(xs) - min(xs), max(ys) - min(ys))


def shortened(move: complex, most: float) -> complex:
    return move if abs(move) <= most else move * most / abs(move)


def within(dot: complex, room: complex) -> complex:
    """Returns the nearest point of the box from 0 to `room`."""
    return complex(min(max(dot.real, 0), room.real), min(max(dot.imag, 0), room.imag))


def centred(dots: Sequence[complex], room: complex) -> list[complex]:
    """Moves dots to the middle of a box, and squeezes them along any side that is too long."""
    corner, size = bounds(dots)
    across = room.real / max(size.real, room.real)
    down = room.imag / max(size.imag, room.imag)
    offsets = (dot - corner - size / 2 for dot in dots)
    return [room / 2 + complex(at.real * across, at.imag * down) for at in offsets]
