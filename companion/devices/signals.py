"""What the strip shows in place of a map. These go by pixel number, so they need no wiring."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from companion.lights.palette import DARK, RGB

READY_PIXELS, BREATHS, BREATH = 3, 3, 2.0
_READY_GREEN, _RESTING_GREEN = 160, 24


@dataclass(frozen=True)
class Lit:
    """A signal that lights just these pixels, on a strip of `count`."""

    count: int
    colours: Mapping[int, RGB]

    def frame(self, now: float) -> list[RGB]:
        return [self.colours.get(pixel, DARK) for pixel in range(self.count)]

    def moves(self, now: float) -> bool:
        return False


@dataclass(frozen=True)
class Ready:
    """The start-up signal: the first pixels breathe green a few times.

    If it `stays`, the very first is left aglow.
    """

    count: int
    since: float
    stays: bool

    def frame(self, now: float) -> list[RGB]:
        breath = math.sin(math.pi * (now - self.since) / BREATH) ** 2 if self.moves(now) else 0
        green = round(_READY_GREEN * breath)
        colours = dict.fromkeys(range(READY_PIXELS), (0, green, 0))
        if self.stays:
            colours[0] = (0, max(green, _RESTING_GREEN), 0)
        return Lit(self.count, colours).frame(now)

    def moves(self, now: float) -> bool:
        return now < self.since + BREATHS * BREATH


@dataclass(frozen=True)
class Bars:
    """A signal that shows a scene with no map, spread over all `count` pixels."""

    count: int


Signal = Lit | Ready | Bars
