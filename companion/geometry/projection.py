"""Flattens longitudes and latitudes, with north up."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median

# A map that leaves this many degrees of longitude empty is cut there, and may span the date line.
EMPTY = 120


def projection(places: Sequence[complex]) -> Callable[[complex], complex]:
    """Returns a projection of `longitude + latitude * 1j` that suits these places.

    It is equirectangular, and true to shape at their middle latitude. So whatever lies further
    north or east on the globe does so on the map too.
    """
    narrowing = math.cos(math.radians(min(abs(median(at.imag for at in places)), 80)))
    longitudes = sorted(at.real % 360 for at in places)
    gap, west = max((b - a, b) for a, b in pairwise([*longitudes, longitudes[0] + 360]))
    cut = west - gap / 2 if gap >= EMPTY else min(at.real for at in places) - 1e-6
    return lambda at: complex((at.real - cut) % 360 * narrowing, -at.imag)
