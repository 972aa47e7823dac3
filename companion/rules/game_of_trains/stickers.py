"""A sticker on each card: tapping the cards that are played makes the move."""

from collections.abc import Sequence

from companion.errors import Illegal, Malformed
from companion.rules.capabilities import MoreTaps, Sticker
from companion.rules.game_of_trains.abilities import REMOVES, SWAPS, positions
from companion.rules.game_of_trains.actions import CardAction, Deal, ReplaceCar, Use
from companion.rules.game_of_trains.state import State
from companion.rules.game_of_trains.train import CARDS, CARS, numbers
from companion.rules.names import listed

STICKERS = tuple(Sticker("card", str(card), f"card {card}") for card in range(1, CARDS + 1))


class CardStickers:
    """Game of Trains' `Stickers`: taps of the cards played make up a deal or a turn."""

    def every(self) -> Sequence[Sticker]:
        return STICKERS

    def find(self, kind: str, value: str, points: int | None) -> Sticker:
        for sticker in STICKERS:
            if (sticker.kind, sticker.value) == (kind, value):
                return sticker
        raise Malformed(f"This box’s stickers are of the kind “card”, with values 1 to {CARDS}.")

    def meaning(
        self, state: State, taps: Sequence[Sticker], holder: str | None
    ) -> CardAction | MoreTaps:
        first, *rest = cards = [int(tap.value) for tap in taps]
        if state.winner:
            raise Illegal(f"{state.setup.name(state.winner)} has won. Undo reopens the game.")
        if state.turn is None:
            return _deal(state, cards)
        if first in state.face_up:
            return _use(state, state.turn, first, rest)
        if first in numbers(state.trains[state.turn]):
            raise Illegal(f"Tap the card that you drew or use first, and then car {first}.")
        state.check_in_pile(first)
        if not rest:
            name = state.setup.name(state.turn)
            return MoreTaps(f"{name} drew {first}. Tap the car it replaces.")
        return ReplaceCar(
            player=state.turn, position=_position(state, state.turn, rest[0]), card=first
        )


def _deal(state: State, cards: list[int]) -> Deal | MoreTaps:
    player = next(colour for colour, train in state.trains.items() if not train)
    state.check_in_pile(cards[-1])
    if cards[-1] in cards[:-1]:
        raise Illegal(f"Card {cards[-1]} is counted already.")
    if len(cards) < CARS:
        return MoreTaps(f"{state.setup.name(player)}’s train: tap {CARS - len(cards)} more.")
    return Deal(player=player, cars=tuple(cards))


def _use(state: State, player: str, card: int, rest: list[int]) -> Use | MoreTaps:
    ability = state.abilities.get(card)
    if state.opening:
        raise Illegal(f"Card {card} is lying face up. In the opening, each player draws a card.")
    if ability is None:
        raise Illegal(f"Say on a phone which ability card {card} has. It is asked only once.")
    if ability in REMOVES:
        return _removal(state, Use(player=player, card=card), REMOVES[ability], rest)
    if not rest:
        which = "car nearer the locomotive, of the two" if ability in SWAPS else "car it acts on"
        return MoreTaps(f"{state.setup.name(player)} uses {card}. Tap the {which}.")
    position = _position(state, player, rest[0])
    if position not in positions(ability):
        cars = (str(state.trains[player][p - 1].number) for p in positions(ability))
        raise Illegal(f"With card {card}, tap car {listed(cars, 'or')}.")
    return Use(player=player, card=card, position=position)


def _removal(state: State, use: Use, position: int, drawn: list[int]) -> Use | MoreTaps:
    # The card says which car goes, but people tap it anyway, as for any other ability.
    if drawn[:1] == [state.trains[use.player][position - 1].number]:
        drawn = drawn[1:]
    if use.card in drawn:
        raise Illegal(f"Card {use.card} is counted already.")
    state = state.without(use.card)
    refills: dict[str, int] = {}
    for colour in state.clockwise_from(use.player):
        if state.winner or state.trains[colour][position - 1].protection:
            continue
        if len(refills) == len(drawn):
            return MoreTaps(f"Tap the card that {state.setup.name(colour)} draws as a refill.")
        refills[colour] = drawn[len(refills)]
        state = state.with_new_car(colour, position, refills[colour])
    return use.model_copy(update={"refills": refills})


def _position(state: State, player: str, card: int) -> int:
    cars = numbers(state.trains[player])
    if card not in cars:
        raise Illegal(f"Card {card} is not a car of {state.setup.name(player)}’s train.")
    return cars.index(card) + 1
