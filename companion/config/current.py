"""Keeps a frame within what the power supply can give. No I/O."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.lights.palette import RGB

# What a WS2812 draws, in milliamps: for each colour at full, and when dark.
PER_COLOUR = 20
PER_PIXEL = 1


@dataclass(frozen=True)
class Limits:
    """Caps on the strip: `brightness` from 0 to 1, and `milliamps` for the whole of it."""

    brightness: float = 0.5
    milliamps: int = 4000


def milliamps(pixels: Sequence[RGB]) -> float:
    """Estimates the current that a frame draws."""
    return len(pixels) * PER_PIXEL + sum(map(sum, pixels)) * PER_COLOUR / 255


def limited(pixels: Sequence[RGB], limits: Limits) -> list[RGB]:
    """Dims a frame to within the limits, rounding down. All pixels dim alike, so hues are kept."""
    idle = len(pixels) * PER_PIXEL
    wanted = milliamps(pixels) - idle
    spare = max(limits.milliamps - idle, 0)
    scale = min(limits.brightness, 1, spare / wanted) if wanted else 0
    return [(int(r * scale), int(g * scale), int(b * scale)) for r, g, b in pixels]
