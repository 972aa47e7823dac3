"""Lays a picture of land and sea under a map, by the cities that both have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import linear_regression

from companion.geometry.shapes import CITY_RADIUS, Layout

# A city further than this from its place in the picture was moved.
TOLERANCE = CITY_RADIUS
# A board that is known to have the picture's map may still be printed a little otherwise.
SAME_MAP_TOLERANCE = 3 * CITY_RADIUS


@dataclass(frozen=True)
class Fit:
    """How to stretch a picture along each axis, and then shift it, to lie under a layout."""

    stretch: complex
    shift: complex

    def __call__(self, point: complex) -> complex:
        return self.shift + complex(point.real * self.stretch.real, point.imag * self.stretch.imag)


def fit_land(cities: Mapping[str, complex], laid: Layout, tolerance: float) -> Fit | None:
    """Fits a picture that has its cities at these points, or returns None if it is another map's.

    The layout may have another size or shape, and cities of its own. It must have most of the
    picture's, and each of those in its place.
    """
    pairs = [(cities[place.name], place.dots[0]) for place in laid.places if place.name in cities]
    if 2 * len(pairs) <= len(cities):
        return None
    across, right = _line([(own.real, dot.real) for own, dot in pairs])
    down, below = _line([(own.imag, dot.imag) for own, dot in pairs])
    fit = Fit(complex(across, down), complex(right, below))
    in_place = all(abs(fit(own) - dot) <= tolerance for own, dot in pairs)
    return fit if in_place and across > 0 and down > 0 else None


def _line(points: Sequence[tuple[float, float]]) -> tuple[float, float]:
    return linear_regression([x for x, _ in points], [y for _, y in points])
