"""Finds where the cars that a turn named lie in the true train.

A record has positions, but people choose “Replace 60” or tap card 60, so they meant the card.
"""

from collections.abc import Sequence

from companion.rules.game_of_trains.abilities import SWAPS, Ability, positions
from companion.rules.game_of_trains.train import CARS


def true_position(
    position: int, ability: Ability | None, shown: Sequence[int], train: Sequence[int]
) -> tuple[int, bool]:
    """Returns the true position, and whether the turn there does just what was named.

    With no ability, a car is replaced. `shown` is the train in the screen's order, and `train` in
    its true one.
    """
    allowed = positions(ability) if ability else range(1, CARS + 1)
    reach = SWAPS.get(ability, 0) if ability else 0
    first, last = shown[position - 1], shown[position - 1 + reach]
    for at in allowed:
        if {train[at - 1], train[at - 1 + reach]} == {first, last}:
            return at, True
    # A swap by stickers names only its first car. Failing that, people went by the place.
    return next((at for at in allowed if train[at - 1] == first), position), False
