"""What screens are told of a Game of Trains."""

from collections.abc import Sequence
from enum import StrEnum

from typing_extensions import ReadOnly, TypedDict

from companion.rules.game import Figures
from companion.rules.game_of_trains.abilities import (
    REMOVES,
    REORDERS,
    SWAPS,
    Ability,
    positions,
    reordered,
)
from companion.rules.game_of_trains.state import State
from companion.rules.game_of_trains.train import CARDS, CARS, Car, cars_in_place, numbers
from companion.rules.view_types import Catalogue, GameView, PlayerView

FIGURES = Figures(
    statistics=("cars_in_place",), identifying=("cars", "protections", "cars_in_place")
)


class Stage(StrEnum):
    DEAL = "deal"
    OPENING = "opening"
    PLAY = "play"


class GameOfTrainsPlayer(PlayerView):
    cars: list[int]
    # The card under each car.
    protections: list[int | None]
    cars_in_place: int


class Pair(TypedDict):
    """Two face-up cards with one ability, which are both discarded."""

    ability: Ability
    cards: list[int]


class GameOfTrainsView(GameView):
    players: ReadOnly[Sequence[GameOfTrainsPlayer]]
    face_up: list[int]
    # By card.
    abilities: dict[str, Ability]
    stage: Stage
    # How many cards the player whose turn it is draws in the opening, or else 0.
    opening_cards: int
    # The pairs discarded since the latest turn began.
    pairs: list[Pair]


class Reordering(TypedDict):
    """What a swap or a move does at one position."""

    # For each position, the one that its car comes from.
    order: list[int]
    # The position of the car that is moved, or those of the two that are swapped.
    chosen: list[int]


class Power(TypedDict):
    """The positions that may be chosen with an ability, or else the one that it empties."""

    positions: list[int]
    removes: int | None
    # By position. Empty unless the ability is a swap or a move.
    reorderings: dict[str, Reordering]


class GameOfTrainsCatalogue(Catalogue):
    cards: int
    cars: int
    powers: dict[Ability, Power]


def catalogue() -> GameOfTrainsCatalogue:
    return {"cards": CARDS, "cars": CARS, "powers": {a: _power(a) for a in Ability}}


def public(state: State) -> GameOfTrainsView:
    players = [
        GameOfTrainsPlayer(
            colour=colour,
            name=state.setup.name(colour),
            cars=numbers(train),
            protections=[car.protection for car in train],
            cars_in_place=cars_in_place(train),
        )
        for colour, train in state.trains.items()
    ]
    return {
        "options": {"turns": "strict"},
        "players": players,
        "face_up": list(state.face_up),
        "abilities": {str(card): ability for card, ability in state.abilities.items()},
        "stage": Stage.DEAL if state.dealing else Stage.OPENING if state.opening else Stage.PLAY,
        "opening_cards": state.turns + 1 if state.opening and state.turn else 0,
        "pairs": _pairs(state),
        "sheet": None,
    }


def _pairs(state: State) -> list[Pair]:
    face_up = state.face_up
    gone: dict[Ability, list[int]] = {}
    for card in state.laid:
        if card not in face_up and card in state.abilities:
            gone.setdefault(state.abilities[card], []).append(card)
    return [
        Pair(ability=ability, cards=cards[first : first + 2])
        for ability, cards in gone.items()
        for first in range(0, len(cards), 2)
    ]


def _power(ability: Ability) -> Power:
    allowed = positions(ability)
    reorderings = {str(at): _reordering(ability, at) for at in allowed if ability in REORDERS}
    return {"positions": allowed, "removes": REMOVES.get(ability), "reorderings": reorderings}


def _reordering(ability: Ability, position: int) -> Reordering:
    numbered = tuple(Car(number) for number in range(1, CARS + 1))
    chosen = [position, position + SWAPS[ability]] if ability in SWAPS else [position]
    return {"order": numbers(reordered(numbered, ability, position)), "chosen": chosen}
