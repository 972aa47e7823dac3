"""Game of Trains behind the game protocol. Nothing in it is secret."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from companion.errors import Illegal, Malformed
from companion.rules.board import Track
from companion.rules.game import (
    Box,
    Line,
    Lore,
    MoreTaps,
    Phase,
    Role,
    Setup,
    Status,
    Sticker,
    by_name,
)
from companion.rules.game_of_trains import stickers
from companion.rules.game_of_trains.abilities import REMOVES, Ability, positions
from companion.rules.game_of_trains.actions import CardAction, Deal, ReplaceCar, Teach, Use
from companion.rules.game_of_trains.rework import rework
from companion.rules.game_of_trains.state import State
from companion.rules.game_of_trains.train import CARDS, CARS, cars_in_place, numbers
from companion.rules.match import Match
from companion.rules.rework import Question, Rework
from companion.rules.schema import Json, Model, read

RULES_VERSION = 1
_COLOURS = ("red", "blue", "green", "yellow", "black", "white", "purple")
_ACTIONS: tuple[type[CardAction], ...] = (Deal, ReplaceCar, Use, Teach)

# JSON's keys are text, so these numbers are read from it.
Abilities = dict[Annotated[int, Field(ge=1, le=CARDS)], Ability]


class Edition(Model):
    family: Literal["game-of-trains"]
    rules: int = RULES_VERSION
    id: str
    title: str
    about: str = ""
    abilities: Abilities = Field(default_factory=dict)


class Options(Model):
    # Allowed, as every record may have it. Turns here are strict regardless.
    turns: Literal["free", "strict"] = "strict"
    abilities: Abilities = Field(default_factory=dict)


class _Lesson(Model):
    abilities: Abilities


class GameOfTrains:
    board = None

    def __init__(self, definition: Json) -> None:
        edition = self.edition = read(Edition, definition, "the edition")
        if edition.rules > RULES_VERSION:
            raise Malformed("This game was played with newer rules. Update ttr-companion.")
        self.definition = edition.plain()
        self.box = Box(edition.id, edition.title, edition.about, edition.family, _COLOURS, 2, 4)
        self.lore_topic = edition.id
        self.actions = by_name(_ACTIONS)

    def catalogue(self) -> Json:
        powers = {a.value: {"positions": positions(a), "removes": REMOVES.get(a)} for a in Ability}
        return {"cards": CARDS, "cars": CARS, "powers": powers}

    def taught(self, lore: Lore, /) -> "GameOfTrains":
        return GameOfTrains(self.definition | {"abilities": lore.get("abilities", {})})

    def lesson(self, raw: Json) -> Lore:
        return read(_Lesson, raw, "the lesson").plain()

    def learnt(self, state: State) -> Lore:
        return _Lesson(abilities=dict(state.taught)).plain() if state.taught else {}

    def prepare(self, setup: Setup, shuffler: Random) -> Setup:
        known = _Lesson(abilities=self.edition.abilities | dict(self.start(setup).abilities))
        return replace(setup, options=setup.options | known.plain())

    def start(self, setup: Setup) -> State:
        options = read(Options, setup.options, "the options")
        return State(setup, dict.fromkeys(setup.colours, ()), options.abilities, {})

    def resolve(self, state: State, action: CardAction) -> CardAction:
        return action.resolve(state)

    def apply(self, state: State, action: CardAction) -> State:
        if action.role is not Role.TURN:
            return action.apply(state)
        self.check_turn(state, action.by)
        return replace(action.apply(replace(state, laid=state.face_up)), turns=state.turns + 1)

    def check_turn(self, state: State, colour: str | None) -> None:
        if state.winner:
            raise Illegal(f"{state.setup.name(state.winner)} has won. Undo reopens the game.")
        if state.turn is None:
            raise Illegal("Every player’s train is dealt before the first turn.")
        if state.turn != colour:
            raise Illegal(f"It is {state.setup.name(state.turn)}’s turn.")

    def describe(self, before: State, action: CardAction, *, secrets: bool) -> Line:
        return Line(action.describe(before))

    def status(self, state: State) -> Status:
        return Status(
            Phase.FINISHED if state.winner else Phase.PLAYING,
            winners=(state.winner,) if state.winner else (),
            turn=state.turn,
            progress={c: cars_in_place(train) / CARS for c, train in state.trains.items()},
        )

    def view(self, state: State) -> Json:
        players = [
            {
                "colour": colour,
                "name": state.setup.name(colour),
                "cars": numbers(train),
                "protections": [car.protection for car in train],
                "cars_in_place": cars_in_place(train),
            }
            for colour, train in state.trains.items()
        ]
        return {
            "options": {"turns": "strict"},
            "players": players,
            "face_up": list(state.face_up),
            "abilities": {str(card): ability.value for card, ability in state.abilities.items()},
            "stage": "deal" if state.dealing else "opening" if state.opening else "play",
            "sheet": None,
        }

    def secrets(self, state: State, colour: str) -> Json:
        return {}

    def advise(self, state: State, question: Json) -> Json:
        raise Illegal("There is nothing to work out in this game.")

    def rework(self, match: Match, truth: Json) -> Rework | Question:
        return rework(match, truth)

    def placement(self, track: Track, colour: str) -> Json:
        raise Illegal("This game has no tracks.")

    def photographed(self, place: Track | str, colour: str) -> Json:
        raise Illegal("This game has no board to photograph.")

    def last_turns(self, owed: Sequence[str]) -> Json:
        raise Illegal("This game has no final round.")

    def claims(self, state: State, action: CardAction) -> int | None:
        return None

    def end_turn(self, colour: str) -> Json:
        raise Illegal("This game needs no player cards. Tap the cards you play, or use a phone.")

    def stickers(self) -> Sequence[Sticker]:
        return stickers.STICKERS

    def sticker(self, kind: str, value: str, points: int | None) -> Sticker:
        return stickers.find(kind, value)

    def tapped(
        self, state: State, taps: Sequence[Sticker], holder: str | None
    ) -> CardAction | MoreTaps:
        return stickers.meaning(state, taps)
