"""What screens are told of a Game of Trains."""

from collections.abc import Sequence
from enum import StrEnum

from typing_extensions import ReadOnly, TypedDict

from companion.rules.game import Figures
from companion.rules.game_of_trains.abilities import REMOVES, Ability, positions
from companion.rules.game_of_trains.state import State
from companion.rules.game_of_trains.train import CARDS, CARS, cars_in_place, numbers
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


class GameOfTrainsView(GameView):
    players: ReadOnly[Sequence[GameOfTrainsPlayer]]
    face_up: list[int]
    # By card.
    abilities: dict[str, Ability]
    stage: Stage


class Power(TypedDict):
    """The positions that may be chosen with an ability, or else the one that it empties."""

    positions: list[int]
    removes: int | None


class GameOfTrainsCatalogue(Catalogue):
    cards: int
    cars: int
    powers: dict[Ability, Power]


def catalogue() -> GameOfTrainsCatalogue:
    powers = {a: Power(positions=positions(a), removes=REMOVES.get(a)) for a in Ability}
    return {"cards": CARDS, "cars": CARS, "powers": powers}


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
        "sheet": None,
    }
