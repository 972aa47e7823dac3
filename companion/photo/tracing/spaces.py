"""Possible spaces, as arrays. A point is a complex number, x + yj, in millimetres."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from companion.photo.plan import Floats
from companion.photo.reading import Point
from companion.photo.tracing.seen import Space

Points = NDArray[np.complexfloating[Any, Any]]
Indices = NDArray[np.intp]

# The chances at which something is worth showing, and beyond doubt.
LIKELY, CLEAR = 0.5, 0.7


@dataclass(frozen=True)
class Spaces:
    """Possible spaces. Each array has a row for each."""

    centres: Points
    # Unit vectors along them, either way round.
    axes: Points
    lengths: Floats
    chances: Floats
    # The chance of each of `network.COLOURS`, of a tunnel's edge, and of a locomotive.
    colours: Floats
    tunnels: Floats
    locomotives: Floats

    def __len__(self) -> int:
        return len(self.centres)

    def __getitem__(self, rows: Indices | NDArray[np.bool_]) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __add__(self, other: Self) -> Self:
        names = (field.name for field in fields(self))
        return type(self)(*(np.concatenate([getattr(self, n), getattr(other, n)]) for n in names))

    def offsets(self, others: Points) -> Points:
        """Returns where each point lies from each space: along it, and across it as imaginary."""
        return (others - self.centres[:, None]) / self.axes[:, None]

    def overlap(self, others: Points) -> NDArray[np.bool_]:
        """Returns, for each space and each point, whether a space there would lie on it."""
        offsets = self.offsets(others)
        return (abs(offsets.real) < 15) & (abs(offsets.imag) < 5.5)

    def plain(self) -> tuple[Space, ...]:
        return plain_spaces(self.centres, self.axes)


def points(pairs: Iterable[Point | Space]) -> Points:
    return np.array([complex(*pair[:2]) for pair in pairs], complex)


def plain_point(point: complex) -> Point:
    return round(float(point.real), 1), round(float(point.imag), 1)


def plain_spaces(centres: Points, axes: Points) -> tuple[Space, ...]:
    angles = np.rint(np.angle(axes, deg=True)) % 180
    return tuple((*plain_point(c), float(a)) for c, a in zip(centres, angles, strict=True))
