"""Places spaces where none were seen, for the owner to drag."""

import numpy as np

from companion.photo.tracing.chains import LONGEST, PITCH_MM
from companion.photo.tracing.seen import Space
from companion.photo.tracing.spaces import Points, plain_spaces

LANE_MM = 10.0
# From a city's middle to where its tracks begin.
APPROACH_MM = 9.0


def along(line: Points, shares: Points | list[float]) -> Points:
    """Returns the points at these shares of a line's length."""
    gone = np.concatenate([[0], abs(np.diff(line)).cumsum()])
    return np.asarray(np.interp(np.real(shares) * gone[-1], gone, line), complex)


def room_on(line: Points) -> int:
    """Returns how many spaces fit on a line from one city to another."""
    return min(max(round((abs(np.diff(line)).sum() - 2 * APPROACH_MM) / PITCH_MM), 1), LONGEST)


def spread(line: Points, count: int, size: complex, lane: float = 0) -> tuple[Space, ...]:
    """Spreads spaces evenly along a line between two cities, `lane` tracks to its right."""
    margin = APPROACH_MM / max(abs(np.diff(line)).sum(), 4 * APPROACH_MM)
    joints = along(line, list(np.linspace(margin, 1 - margin, count + 1)))
    headings = np.exp(1j * np.angle(np.diff(joints)))
    centres = (joints[1:] + joints[:-1]) / 2 + 1j * headings * lane * LANE_MM
    return plain_spaces(on_board(centres, size), headings)


def bowed(a: complex, b: complex, count: int) -> Points:
    """Returns a line between two cities, bent as far as this many spaces need."""
    chord, needed = abs(b - a), count * PITCH_MM + 2 * APPROACH_MM
    # A shallow arc is longer than its chord by 8/3 of its height squared, over the chord.
    height = np.sqrt(3 / 8 * max(chord, PITCH_MM) * max(0.9 * needed - chord, 0))
    shares = np.linspace(0, 1, 17)
    bulge = 4j * height * shares * (1 - shares) * np.exp(1j * np.angle(b - a))
    return np.asarray(a + (b - a) * shares + bulge)


def on_board(places: Points, size: complex) -> Points:
    return np.asarray(places.real.clip(0, size.real) + 1j * places.imag.clip(0, size.imag))
