"""One player's seven cars. Position 1 is next to the locomotive."""

from dataclasses import dataclass
from itertools import pairwise

CARS, CARDS = 7, 84


@dataclass(frozen=True)
class Car:
    number: int
    # The card that lies under it, as its protection.
    protection: int | None = None


Train = tuple[Car, ...]


def numbers(train: Train) -> list[int]:
    return [car.number for car in train]


def in_order(train: Train) -> bool:
    return bool(train) and all(a < b for a, b in pairwise(numbers(train)))


def cars_in_place(train: Train) -> int:
    """Counts the most cars that could stay while others are replaced to put the train in order."""
    # Two cars can both stay if there are numbers enough for the places between them.
    spare = [car.number - position for position, car in enumerate(train, 1)]
    spare = [room for room in spare if 0 <= room <= CARDS - CARS]
    longest: list[int] = []
    for room in spare:
        before = (n for n, earlier in zip(longest, spare, strict=False) if earlier <= room)
        longest.append(1 + max(before, default=0))
    return max(longest, default=0)
