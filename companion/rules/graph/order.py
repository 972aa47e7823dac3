"""The order in which to sweep a block. Each city open at once doubles the sweep's work."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from math import inf

from companion.rules.graph.network import Link

# Trying one more order takes about as long, per city, as sweeping this many patterns.
PLANNING_COST = 60


def sweep_order(links: Sequence[Link]) -> list[Link]:
    """Orders a block's links so that few cities have links both behind and ahead."""
    neighbours: dict[int, set[int]] = defaultdict(set)
    for a, b, _ in links:
        if a != b:
            neighbours[a].add(b)
            neighbours[b].add(a)

    best: dict[int, int] = {}
    least_work, planning = inf, 0
    starts = sorted(neighbours, key=lambda city: len(neighbours[city]))
    for start, quiet_first in product(starts, (True, False)):
        places, work = _spread_from(start, neighbours, quiet_first)
        if work < least_work:
            best, least_work = places, work
        planning += PLANNING_COST * len(neighbours)
        if planning >= least_work:
            break

    def when(link: Link) -> list[int]:
        return sorted((best[link.a], best[link.b]), reverse=True)

    return sorted(links, key=when)


def _spread_from(
    start: int, neighbours: dict[int, set[int]], quiet_first: bool
) -> tuple[dict[int, int], int]:
    """Adds cities greedily, each the one that leaves fewest open. Returns places and work.

    Breaking ties towards cities with little ahead suits a map, but puts off a hub until all its
    spokes are open. Without `quiet_first`, ties go to the city that has waited longest.
    """
    ahead = {city: set(others) for city, others in neighbours.items()}
    places: dict[int, int] = {}
    closes = dict.fromkeys(neighbours, 0)  # How many open cities wait for this city alone.
    candidates = {start: 0}  # With the step at which each came within reach.
    width = work = 0

    def cost(city: int) -> tuple[int, int, int]:
        to_come = len(ahead[city])
        tie_break = 2 * to_come - len(neighbours[city]) if quiet_first else 0
        return (to_come > 0) - closes[city], tie_break, candidates[city]

    while candidates:
        city = min(candidates, key=cost)
        width += cost(city)[0]
        work += 1 << width
        del candidates[city]
        places[city] = len(places)
        for other in neighbours[city]:
            ahead[other].remove(city)
            if other not in places:
                candidates.setdefault(other, len(places))
        for other in city, *neighbours[city]:
            if other in places and len(ahead[other]) == 1:
                (last,) = ahead[other]
                closes[last] += 1
    return places, work
