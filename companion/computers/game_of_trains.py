"""A computer player for Game of Trains."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from random import Random

from companion.rules.game import Action
from companion.rules.game_of_trains.abilities import (
    REMOVES,
    REORDERS,
    Ability,
    positions,
    reordered,
)
from companion.rules.game_of_trains.dealt import DealtUse, Draw, Open, PlaceDrawn, SeatView, showing
from companion.rules.game_of_trains.train import CARDS, CARS, Train, numbers
from companion.rules.view_types import Level

_POSITIONS = range(1, CARS + 1)
# A car that is removed comes back as any card: these stand for all of them.
_SAMPLE = range(4, CARDS, 7)


def decide(seat: SeatView, level: Level, dice: Random) -> Action:
    cars = numbers(seat.table.trains[seat.colour])
    if not seat.hand:
        return _turn(seat, cars) if level is Level.STRONG else Draw(player=seat.colour)
    choices = [(card, position) for card in seat.hand for position in _POSITIONS]
    card, position = min(choices, key=lambda choice: draws_needed(_with(cars, *choice)))
    if level is Level.EASY and draws_needed(_with(cars, card, position)):
        # It knows only that low cards go in front.
        card = dice.choice(seat.hand)
        position = 1 + (card - 1) * CARS // CARDS
    if seat.table.opening:
        return Open(player=seat.colour, card=card, position=position)
    return PlaceDrawn(player=seat.colour, position=position)


@lru_cache(maxsize=4096)
def draws_needed(cars: tuple[int, ...]) -> float:
    """Estimates how many more cards must be drawn, keeping the best cars and replacing the rest."""
    ends = [0, *cars, CARDS + 1]
    least = [0.0]
    for right in range(1, len(ends)):
        gaps = ((left, right - left - 1, ends[right] - ends[left] - 1) for left in range(right))
        costs = (
            least[left] + (places * (CARDS / room) ** 0.7 if places else 0)
            for left, places, room in gaps
            if room >= places
        )
        least.append(min(costs, default=1e9))
    return least[-1]


def _with(cars: Sequence[int], card: int, position: int) -> tuple[int, ...]:
    return (*cars[: position - 1], card, *cars[position:])


def _turn(seat: SeatView, cars: list[int]) -> Action:
    unseen = [card for card in range(1, CARDS + 1) if card not in showing(seat.table)]
    best = [min(draws_needed(_with(cars, card, p)) for p in _POSITIONS) for card in unseen]
    options: list[tuple[float, Action]] = [
        (sum(best) / len(best), Draw(player=seat.colour)),
        *_uses(seat),
    ]
    return min(options, key=lambda option: option[0])[1]


def _uses(seat: SeatView) -> Iterator[tuple[float, Action]]:
    """Yields each use of a face-up card, with its cost.

    The cost is the draws needed after it, less the harm to the leader.
    """
    table, train = seat.table, seat.table.trains[seat.colour]
    own = draws_needed(tuple(numbers(train)))
    rivals = [other for colour, other in table.trains.items() if colour != seat.colour]
    leader = min(rivals, key=lambda other: draws_needed(tuple(numbers(other))))
    lead = draws_needed(tuple(numbers(leader)))
    removals = {REMOVES.get(table.abilities[card]) for card in table.face_up}
    for card in table.face_up:
        ability, use = table.abilities[card], partial(DealtUse, player=seat.colour, card=card)
        if ability in REORDERS:
            for position in positions(ability):
                after = draws_needed(tuple(numbers(reordered(train, ability, position))))
                yield after, use(position=position)
        elif ability is Ability.PROTECT:
            for position in (p for p in positions(ability) if p in removals):
                if not train[position - 1].protection:
                    threat = _after_removal(train, position) - own
                    yield own - threat / 4, use(position=position)
        else:
            harm = _after_removal(leader, REMOVES[ability]) - lead
            yield _after_removal(train, REMOVES[ability]) - (harm / 2 if lead < own else 0), use()


def _after_removal(train: Train, position: int) -> float:
    cars = numbers(train)
    if train[position - 1].protection:
        return draws_needed(tuple(cars))
    return sum(draws_needed(_with(cars, card, position)) for card in _SAMPLE) / len(_SAMPLE)
