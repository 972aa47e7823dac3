"""The first step: choose for each route an arc that is long enough and keeps out of the way."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from companion.geometry.shapes import CITY_RADIUS, GAP, LANE, PITCH

# From a city's middle to the nearest end of a space.
APPROACH = CITY_RADIUS + GAP
# A bend is the angle, in radians, between an arc and its chord at either end.
BENDS = (0, 0.15, 0.3, 0.45, 0.6, 0.8, 1.0, 1.2, 1.45)
# Spaces spread out no further than this: the rest of a long way is left bare at both ends.
WIDEST_PITCH = 1.3 * PITCH
ROUNDS = 3


@dataclass(frozen=True)
class Route:
    """A route to lay out. Its parallel tracks are one, `lanes` wide and as long as the longest."""

    start: complex
    end: complex
    length: int
    lanes: int


def along(start: complex, end: complex, bend: float, shares: Sequence[float]) -> list[complex]:
    """Returns the points at the given shares of the way along a circular arc."""
    if abs(bend) < 1e-6:
        return [start + (end - start) * share for share in shares]
    spoke = (end - start) / (cmath.rect(1, 2 * bend) - 1)
    return [start + spoke * (cmath.rect(1, 2 * bend * share) - 1) for share in shares]


class Arc:
    """One way to lay a route. `joints` are the points before, between and after its spaces."""

    def __init__(self, route: Route, bend: float) -> None:
        self.route = route
        way = abs(route.end - route.start) * (bend / math.sin(bend) if bend else 1)
        way = max(way, 3 * APPROACH)
        pitch = min((way - 2 * APPROACH) / route.length, WIDEST_PITCH)
        shares = [0.5 + (n - route.length / 2) * pitch / way for n in range(route.length + 1)]
        self.joints = along(route.start, route.end, bend, shares)
        self.steps = list(pairwise(self.joints))
        self.beads = [*self.joints, *((a + b) / 2 for a, b in self.steps)]
        self.half_width = route.lanes * LANE / 2
        self.middle = sum(self.joints) / len(self.joints)
        self.radius = max(abs(joint - self.middle) for joint in self.joints) + self.half_width
        squeeze = max(0, 1 - pitch / PITCH)
        spread = max(0, pitch / PITCH - 1)
        self.strain = 30 * bend**2 * route.lanes + route.length * (
            squeeze * (150 + 900 * squeeze) + 500 * spread**2
        )

    def near(self, other: "Arc") -> bool:
        return abs(self.middle - other.middle) < self.radius + other.radius

    def crowding(self, other: "Arc") -> float:
        """Returns the cost of running near another arc, or across it."""
        reach = self.half_width + other.half_width + 6
        ours = [bead for bead in self.beads if abs(bead - other.middle) < other.radius + reach]
        depth = sum(
            reach - apart for a in ours for b in other.beads if (apart := abs(a - b)) < reach
        )
        crossed = depth and any(cross(*a, *b) for a in self.steps for b in other.steps)
        return 1.5 * depth + 2000 * crossed

    def trespass(self, dots: Sequence[complex], page: complex) -> float:
        """Returns the cost of running over other cities, or off the page."""
        reach = self.half_width + CITY_RADIUS + 10
        depth = sum(
            max(0, reach - min(abs(bead - dot) for bead in self.beads))
            for dot in dots
            if abs(dot - self.middle) < self.radius + reach
            and dot not in (self.route.start, self.route.end)
        )
        for joint in self.joints:
            inside = min(joint.real, joint.imag, (page - joint).real, (page - joint).imag)
            depth += max(0, self.half_width - inside)
        return 15 * depth


def cross(a: complex, b: complex, c: complex, d: complex) -> bool:
    """Returns whether the line from `a` to `b` crosses the line from `c` to `d`."""
    ab, cd = (b - a).conjugate(), (d - c).conjugate()
    return ((c - a) * ab).imag * ((d - a) * ab).imag < 0 and ((a - c) * cd).imag * (
        (b - c) * cd
    ).imag < 0


def choose_arcs(routes: Sequence[Route], dots: Sequence[complex], page: complex) -> list[Arc]:
    """Gives each route in turn its cheapest arc, given where the others lie."""
    options = [_options(route, dots, page) for route in routes]
    chosen = [Arc(route, 0) for route in routes]
    for _ in range(ROUNDS):
        for index, priced in enumerate(options):
            others = chosen[:index] + chosen[index + 1 :]
            least = math.inf
            for cost, arc in priced:
                if cost >= least:
                    break
                cost += sum(arc.crowding(other) for other in others if arc.near(other))
                if cost < least:
                    least, chosen[index] = cost, arc
    return chosen


def _options(route: Route, dots: Sequence[complex], page: complex) -> list[tuple[float, Arc]]:
    """Lists a route's arcs, cheapest first, priced as if no other route were there."""
    # One space is straight, so bending would only push it sideways.
    bends = BENDS if route.length > 1 else BENDS[:1]
    arcs = [Arc(route, bend) for bend in sorted({*bends, *(-bend for bend in bends)})]
    priced = [(arc.strain + arc.trespass(dots, page), arc) for arc in arcs]
    return sorted(priced, key=lambda option: option[0])
