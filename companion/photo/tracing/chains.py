"""Finds chains of spaces that lie end to end and share a colour, as a track's do.

A cost is roughly the negative logarithm of a chance. A *step* is a space passed in one direction:
of n spaces, step i runs along the axis of space i, and step n + i runs against it.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from companion.photo.plan import Floats, floats
from companion.photo.tracing.network import COLOURS
from companion.photo.tracing.spaces import LIKELY, Indices, Points, Spaces
from companion.photo.tracing.survey import Survey
from companion.rules.board import GREY

LONGEST = 9
PITCH_MM = 28.0
NEVER = 1e4
# The gain for each space of a chain, so that it takes in all that it can.
_GAIN = 1.0
_UNSEEN = 0.01
# A step keeps this many of the steps that may come before it.
_LINKS = 4


@dataclass(frozen=True)
class Chain:
    """Spaces in order. `strain` is the cost of its worst joint, those with its cities included."""

    rows: Indices
    headings: Points
    cost: float
    strain: float


@lru_cache(maxsize=2)
def candidates(seen: Survey) -> Spaces:
    """Returns the spaces seen, and an unseen one wherever a track stops short, as glare may do."""
    spaces = seen.spaces
    likely = spaces[spaces.chances > LIKELY]
    axes = np.concatenate([likely.axes, -likely.axes])
    centres = np.tile(likely.centres, 2) + PITCH_MM * axes
    things = np.concatenate([spaces.centres, seen.dots[seen.dot_chances > LIKELY]])
    free = ~(abs(centres[:, None] - things) < 12).any(1)
    count = int(free.sum())
    return spaces + Spaces(
        centres[free],
        axes[free],
        floats(np.tile(likely.lengths, 2)[free]),
        floats(np.full(count, _UNSEEN)),
        floats(np.full((count, len(COLOURS)), 1 / len(COLOURS))),
        floats(np.full(count, 0.5)),
        floats(np.zeros(count)),
    )


class Steps:
    """The ways through some spaces. No chain passes through one of `cities`."""

    def __init__(self, spaces: Spaces, cities: Points) -> None:
        self.spaces = spaces
        self.rows = np.tile(np.arange(len(spaces)), 2)
        self.headings = np.concatenate([spaces.axes, -spaces.axes])
        self.centres = spaces.centres[self.rows]
        half = self.headings * (spaces.lengths[self.rows] / 2 + 0.7)
        self.tails, self.heads = self.centres - half, self.centres + half
        # One odd space, under a fold or in glare, must not outweigh the rest.
        colours = -np.log(spaces.colours + 0.02)
        # A row for each colour.
        self.costs = floats((colours - np.log(spaces.chances)[:, None] - _GAIN)[self.rows].T)
        self._before, self._links = self._linked(cities)

    def _linked(self, cities: Points) -> tuple[Indices, Floats]:
        # In parts, since the gaps between all the steps of a board would take 50 MB.
        parts, kept = np.array_split(self.tails, 1 + len(self.tails) // 100), np.arange(2 * _LINKS)
        nearest = (np.argsort(abs(part[:, None] - self.heads)) for part in parts)
        before = np.vstack([order[:, kept[: len(self.heads)]] for order in nearest])
        turn = abs(np.angle(self.headings[:, None] / self.headings[before]))
        gap = (self.tails[:, None] - self.heads[before]) / self.headings[before]
        # Round a bend, spaces touch at a corner and their middles part.
        slack = np.maximum(np.hypot(0.6 * gap.real, gap.imag) - 1.5 - 4 * turn, 0)
        links = (slack / 2) ** 2 / 2 + 1.2 * turn + NEVER * ((turn > 1.9) | (slack > 9))
        joints = (self.tails[:, None] + self.heads[before]) / 2
        to_city = abs(joints[..., None] - cities).min(2, initial=NEVER)
        links += np.maximum(15 - to_city, 0)
        best = np.argsort(links, axis=1)[:, :_LINKS]
        return np.take_along_axis(before, best, 1), floats(np.take_along_axis(links, best, 1))

    def leaving(self, city: complex) -> Floats:
        """Returns the cost of each step as the first from a city."""
        return np.roll(self.reaching(city), len(self.spaces))

    def reaching(self, city: complex) -> Floats:
        """Returns the cost of each step as the last, with a city just ahead."""
        # Two grey routes often meet end to end beside their city. Two of one colour hardly do.
        cut_short = self.going_on * np.where(self.costs.argmin(0) == COLOURS.index(GREY), 2, 6)
        return floats(_approach((city - self.heads) / self.headings) + cut_short)

    @cached_property
    def going_on(self) -> NDArray[np.bool_]:
        """Whether a likely space of the same colour follows each step."""
        colour, likely = self.costs.argmin(0), self.spaces.chances[self.rows] > LIKELY
        follows = (self._links < 2.5) & (colour[self._before] == colour[:, None]) & likely[:, None]
        return np.isin(np.arange(len(self.rows)), self._before[follows])

    def walk(self, first: Floats, extra: Floats, longest: int) -> Floats:
        """Returns the least cost of a chain, by its length less one, its colour and its last step.

        `first` is the cost of starting at each step. `extra` is a further cost for each space, and
        may have a row for each place in the chain.
        """
        extras = np.broadcast_to(extra, (longest, len(self.spaces)))[:, self.rows]
        totals = [first + self.costs + extras[0]]
        for more in extras[1:]:
            totals.append((totals[-1][:, self._before] + self._links).min(2) + self.costs + more)
        return floats(totals)

    def chain(self, totals: Floats, first: Floats, last: Floats) -> Chain:
        """Retraces the best chain, from a walk's rows for one colour up to the length wanted."""
        steps = [int((totals[-1] + last).argmin())]
        cost, joints = totals[-1, steps[0]] + last[steps[0]], [last[steps[0]]]
        for earlier in totals[-2::-1]:
            before, links = self._before[steps[-1]], self._links[steps[-1]]
            best = (earlier[before] + links).argmin()
            steps.append(int(before[best]))
            joints.append(links[best])
        strain = max(*joints, first[steps[-1]])
        return Chain(self.rows[steps[::-1]], self.headings[steps[::-1]], float(cost), float(strain))


def _approach(gap: Points) -> Floats:
    """Returns the cost of a gap between a city and a track's end, given along and across it."""
    far = np.maximum(abs(gap) - 13, 0) / 5 + (np.maximum(abs(gap) - 28, 0) / 3) ** 2
    aside = np.maximum(abs(gap.imag) - 7 - 0.3 * gap.real, 0) / 4
    behind = np.maximum(2 - gap.real, 0) / 3
    return floats(np.minimum(far + aside + behind**2, NEVER))


def beside(spaces: Spaces, chain: Chain, side: int) -> Floats:
    """Returns the cost of each space as the neighbour, on one side, of each of a chain's."""
    offsets = (spaces.centres - spaces.centres[chain.rows, None]) / chain.headings[:, None]
    across, askew = side * offsets.imag, abs((spaces.axes / chain.headings[:, None]).imag)
    near = (across > 6) & (across < 21) & (abs(offsets.real) < 13) & (askew < 0.45)
    return floats(np.where(near, np.maximum(across - 15, 0) / 3, NEVER))
