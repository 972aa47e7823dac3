"""The second step: let the routes push each other apart, like chains of beads on a table.

Each space is three beads in a row. In every step, routes are drawn a little towards their cities,
their full length and a smooth curve; then beads that touch are parted.
"""

import cmath
from collections.abc import Sequence
from itertools import pairwise

from companion.geometry.arcs import APPROACH, Arc, along
from companion.geometry.shapes import CITY_RADIUS, LANE, PITCH, close_pairs, unit

BEAD_RADIUS = 7.2
BEAD_SHARES = (0.18, 0.5, 0.82)
# Beads are paired up afresh in each round. The pulls fade, so that the pushes win in the end.
ROUND_PULLS = (1, 1, 1, 0.6, 0.25)
STEPS = 12
# Beads this much short of touching are watched for the rest of the round.
WATCH = 7.0


class Chain:
    """A route's joints while they settle."""

    def __init__(self, arc: Arc) -> None:
        self.route = arc.route
        self.joints = list(arc.joints)
        self.home = arc.joints
        self.pitch = max(PITCH, abs(arc.joints[1] - arc.joints[0]))
        self.half_width = arc.half_width
        self.shares = [n / self.route.length for n in range(len(self.joints))]

    def pull(self, strength: float) -> None:
        joints = self.joints
        for n, dot in ((0, self.route.start), (-1, self.route.end)):
            joints[n] += (self.home[n] - joints[n]) * 0.06 * strength
            away = joints[n] - dot
            slack = abs(away) - max(APPROACH + 4, abs(self.home[n] - dot))
            if slack > 0:
                joints[n] -= unit(away) * slack * 0.1 * strength
        for n in range(self.route.length):
            step = joints[n + 1] - joints[n]
            push = unit(step) * (self.pitch - abs(step)) * 0.15 * strength
            joints[n] -= push
            joints[n + 1] += push
        if self.route.length > 1:
            self._smooth()

    def _smooth(self) -> None:
        """Moves the joints towards the even arc that has the same ends and turns as far."""
        joints, length = self.joints, self.route.length
        steps = [b - a for a, b in pairwise(joints)]
        turn = sum(cmath.phase(b * a.conjugate()) for a, b in pairwise(steps))
        bend = max(-1.5, min(1.5, turn * length / (length - 1) / 2))
        for n, even in enumerate(along(joints[0], joints[-1], bend, self.shares)):
            joints[n] += (even - joints[n]) * 0.4

    def keep_on(self, page: complex) -> None:
        edge = self.half_width + 1
        self.joints[:] = (
            complex(
                min(max(joint.real, edge), page.real - edge),
                min(max(joint.imag, edge), page.imag - edge),
            )
            for joint in self.joints
        )


class Bead:
    """A point on a chain: `share` of the way from joint `n` to the next, `aside` off centre."""

    __slots__ = ("aside", "joints", "n", "share")

    def __init__(self, joints: list[complex], n: int, share: float, aside: float) -> None:
        self.joints, self.n, self.share, self.aside = joints, n, share, aside * 1j

    def where(self) -> complex:
        start = self.joints[self.n]
        step = self.joints[self.n + 1] - start
        if self.aside:
            start += unit(step) * self.aside
        return start + step * self.share

    def push(self, by: complex) -> None:
        self.joints[self.n] += by * (1 - self.share)
        self.joints[self.n + 1] += by * self.share


def settle(arcs: Sequence[Arc], dots: Sequence[complex], page: complex) -> list[list[complex]]:
    """Pushes the routes apart, and returns the joints of each once they have come to rest."""
    chains = [Chain(arc) for arc in arcs]
    beads = [
        Bead(chain.joints, n, share, (lane - (chain.route.lanes - 1) / 2) * LANE)
        for chain in chains
        for n in range(chain.route.length)
        for lane in range(chain.route.lanes)
        for share in BEAD_SHARES
    ]
    for strength in ROUND_PULLS:
        pairs, by_dots = _neighbours(beads, dots)
        for _ in range(STEPS):
            for chain in chains:
                chain.pull(strength)
            _push_apart(pairs, by_dots)
        for chain in chains:
            chain.keep_on(page)
    return [chain.joints for chain in chains]


def _neighbours(
    beads: Sequence[Bead], dots: Sequence[complex]
) -> tuple[list[tuple[Bead, Bead]], list[tuple[Bead, complex]]]:
    points = [*(bead.where() for bead in beads), *dots]
    pairs, by_dots = [], []
    for i, j in close_pairs(points, 2 * BEAD_RADIUS + WATCH):
        if j < len(beads):
            if beads[i].joints is not beads[j].joints:
                pairs.append((beads[i], beads[j]))
        elif i < len(beads):
            by_dots.append((beads[i], points[j]))
    return pairs, by_dots


def _push_apart(pairs: list[tuple[Bead, Bead]], by_dots: list[tuple[Bead, complex]]) -> None:
    for one, other in pairs:
        apart = one.where() - other.where()
        if (depth := 2 * BEAD_RADIUS - abs(apart)) > 0:
            push = unit(apart) * depth * 0.6
            one.push(push)
            other.push(-push)
    for bead, dot in by_dots:
        apart = bead.where() - dot
        if (depth := BEAD_RADIUS + CITY_RADIUS - abs(apart)) > 0:
            bead.push(unit(apart) * depth * 1.2)
