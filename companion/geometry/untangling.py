"""Moves single dots to where fewer routes cross."""

import math
from collections.abc import Collection, Iterator, Sequence
from random import Random

from companion.geometry.links import Link, crossings, shortened, within

TRIES = 24
ROUNDS = 30
# It stops after comparing this many pairs of links, so a map that must cross takes no longer.
EFFORT = 600_000


def untangle(
    start: Sequence[complex],
    links: Sequence[Link],
    room: complex,
    pinned: Collection[int] = (),
    leash: float = math.inf,
) -> list[complex]:
    """Returns the dots with no more crossings than before. None moves further than `leash`."""
    dots, dice, effort = list(start), Random(0), 0
    for _ in range(ROUNDS):
        tangled = {end for pair in crossings(dots, links) for k in pair for end in (k.a, k.b)}
        if not (movable := sorted(tangled.difference(pinned))):
            break
        for n in movable:
            own = [(k.a + k.b - n, k.span) for k in links if n in (k.a, k.b)]
            if effort > EFFORT:
                return dots
            if not (now := _cost(dots, links, n, own, dots[n]))[0]:
                continue
            spots = [dots[n]] if leash < math.inf else []
            for spot in _spots(dots, n, own, dice):
                spots.append(within(start[n] + shortened(spot - start[n], leash), room))
            costs = [_cost(dots, links, n, own, spot) for spot in spots]
            # A move that gains nothing is made too, since it may open a way for another.
            if min(costs)[0] <= now[0]:
                dots[n] = spots[costs.index(min(costs))]
            effort += TRIES * len(own) * len(links)
    return dots


def _spots(
    dots: Sequence[complex], n: int, own: Sequence[tuple[int, float]], dice: Random
) -> Iterator[complex]:
    """Yields places to try for a dot: near itself, near a neighbour, or amid them all."""
    yield (middle := sum(dots[far] for far, _ in own) / len(own))
    for _ in range(TRIES):
        far, span = own[int(dice.random() * len(own))]
        near = (dots[n], middle, dots[far])[int(dice.random() * 3)]
        yield near + complex(dice.random() - 0.5, dice.random() - 0.5) * span * 2 * dice.random()


def _cost(
    dots: Sequence[complex],
    links: Sequence[Link],
    n: int,
    own: Sequence[tuple[int, float]],
    spot: complex,
) -> tuple[int, int]:
    """Counts the crossings of a dot's links if it lay at `spot`, and sums their strain."""
    crossed, strain = 0, 0.0
    for far, span in own:
        way = dots[far] - spot or 1
        # Seen so, the link runs along the x axis from 0 to 1.
        seen = [(dot - spot) / way for dot in dots]
        above = [dot.imag > 0 for dot in seen]
        for a, b, _, _ in links:
            if above[a] != above[b] and a != n and b != n and a != far and b != far:
                p, q = seen[a], seen[b]
                crossed += 0 <= p.real + (q.real - p.real) * p.imag / (p.imag - q.imag) <= 1
        strain += abs(abs(way) - span)
    return crossed, round(strain)
