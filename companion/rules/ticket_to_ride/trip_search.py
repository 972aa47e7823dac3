"""Searches for the path from one city that passes the most merchandise.

It is a depth-first search, richest neighbour first, which turns back when all that it can still
reach would not beat the best so far. It has a fixed allowance of steps, so that no board keeps a
phone waiting, and says whether it finished.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

STEPS = 12_000
# Among trips of equal points, the one with more tokens is better.
_PER_POINT = 1000


class Ride(NamedTuple):
    """A track that a passenger may ride. `fare` is its cost in passenger cards."""

    a: str
    b: str
    fare: int


def richest_path(
    rides: Sequence[Ride], tokens: Mapping[str, int], start: str, cards: int
) -> tuple[list[str], bool]:
    """Returns the path that collects most, and whether the search ran to its end."""
    search = _Search(rides, tokens, start)
    search.walk([start], 0, cards, 0)
    return search.best, search.steps < STEPS


class _Search:
    def __init__(self, rides: Sequence[Ride], tokens: Mapping[str, int], start: str) -> None:
        self.best, self.steps = [start], 0
        self._best_worth = 0
        self._tried: set[tuple[str, int]] = set()
        # What entering each city would still bring.
        self._worth = defaultdict(int, {c: p * _PER_POINT + 1 for c, p in tokens.items()})
        self._worth[start] = 0
        self._exits: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
        for number, (a, b, fare) in enumerate(rides):
            self._exits[a].append((b, 1 << number, fare))
            self._exits[b].append((a, 1 << number, fare))

    def walk(self, path: list[str], used: int, cards: int, worth: int) -> None:
        if worth > self._best_worth:
            self.best, self._best_worth = list(path), worth
        city = path[-1]
        if self.steps >= STEPS or (city, used) in self._tried:
            return
        self.steps += 1
        self._tried.add((city, used))
        if worth + self._within_reach(city, used, cards) <= self._best_worth:
            return
        for there, bit, fare in sorted(self._exits[city], key=lambda e: (e[2], -self._worth[e[0]])):
            if not used & bit and fare <= cards:
                gain, self._worth[there] = self._worth[there], 0
                self.walk([*path, there], used | bit, cards - fare, worth + gain)
                self._worth[there] = gain

    def _within_reach(self, city: str, used: int, cards: int) -> int:
        reached: set[str] = set()
        frontier = [city]
        # One ring of cities for each passenger card.
        for _ in range(cards + 1):
            beyond: list[str] = []
            while frontier:
                if (here := frontier.pop()) not in reached:
                    reached.add(here)
                    for there, bit, fare in self._exits[here]:
                        if not used & bit:
                            (beyond if fare else frontier).append(there)
            frontier = beyond
        return sum(self._worth[place] for place in reached)
