"""Brightness from 0 to 1 over time. Rhythm tells the signals apart when colour cannot.

Each is lit at time 0, and none flashes more than three times in a second.
"""

from math import cos, tau


def blink(seconds: float) -> float:
    """Blinks once a second. It is mostly on, so that trains just placed soon get their light."""
    return 1.0 if seconds % 1.0 < 0.7 else 0.0


def flash(seconds: float) -> float:
    """Flashes fast and evenly."""
    return 1.0 if seconds % 0.4 < 0.2 else 0.0


def double_blink(seconds: float) -> float:
    """Blinks twice, then rests."""
    beat = seconds % 2.0
    return 1.0 if beat < 0.25 or 0.45 <= beat < 0.7 else 0.0


def wink(seconds: float) -> float:
    """Stays on, with one short break every two seconds."""
    return 1.0 if seconds % 2.0 < 1.5 else 0.0


def drain(seconds: float) -> float:
    """Comes on at once, then fades to dark."""
    return max(0.0, 1.0 - seconds % 1.5 / 1.2)


def pulse(seconds: float) -> float:
    """Swells slowly and smoothly, and is never dark."""
    return wave(seconds / 3.0, low=0.1)


def wave(turns: float, low: float = 0.0) -> float:
    """Returns a cosine wave: 1 at each whole turn, and `low` halfway between."""
    return low + (1.0 - low) * (1.0 + cos(tau * turns)) / 2
