"""Dealt games: a layer that holds the cards, around rules that only keep the score."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from random import Random
from typing import Annotated, Generic, Literal, NoReturn, Self, TypeVar

from pydantic import Field

from companion.errors import Illegal, Malformed
from companion.rules.board import Track
from companion.rules.game import Action, AnyGame, Lore, Setup, Sticker
from companion.rules.schema import Json, Model, Word, read

ONLY_UNDO = "In a dealt game every later hand depends on that. Only undo can change it."

D = TypeVar("D")
G = TypeVar("G", bound=AnyGame)


class Level(StrEnum):
    EASY = "easy"
    STRONG = "strong"


class DealtOptions(Model):
    dealt: Literal[True]
    computers: Annotated[dict[Word, Level], Field(max_length=10)] = Field(default_factory=dict)
    # The order of every pile. It is as secret as the hands.
    shuffle: Json | None = None


class Dealer(ABC, Generic[G, D]):
    """What every dealt game shares, and what it adds to the game protocol."""

    def __init__(self, scorer: G) -> None:
        self.scorer = scorer
        self.box = scorer.box
        self.board = scorer.board
        self.definition = scorer.definition
        self.lore_topic = scorer.lore_topic

    def catalogue(self) -> Json:
        return self.scorer.catalogue()

    def taught(self, lore: Lore, /) -> Self:
        return type(self)(self.scorer.taught(lore))  # type: ignore[arg-type]

    def lesson(self, raw: Json) -> Lore:
        return self.scorer.lesson(raw)

    def learnt(self, state: D) -> Lore:
        """Nothing: the cards were the companion's own."""
        return {}

    def prepare(self, setup: Setup, shuffler: Random) -> Setup:
        options = self._options(setup)
        scored = self.scorer.prepare(self._scored(setup), shuffler)
        shuffle = options.shuffle or self.shuffled(scored, shuffler)
        return replace(setup, options={**scored.options, **options.plain(), "shuffle": shuffle})

    def start(self, setup: Setup) -> D:
        options = self._options(setup)
        if options.shuffle is None:
            raise Malformed("The record of a dealt game needs the “shuffle” that it was dealt.")
        computers = {setup.find(colour): level for colour, level in options.computers.items()}
        if len(computers) < len(options.computers):
            raise Malformed("The option “computers” names one player twice.")
        return self.deal(self._scored(setup), options.shuffle, computers)

    def end_turn(self, colour: str) -> Json:
        raise Illegal("The companion deals this game, so it needs no taps.")

    def photographed(self, place: Track | str, colour: str) -> Json:
        raise Illegal(ONLY_UNDO)

    def last_turns(self, owed: Sequence[str]) -> Json:
        raise Illegal(ONLY_UNDO)

    def stickers(self) -> Sequence[Sticker]:
        return self.scorer.stickers()

    def sticker(self, kind: str, value: str, points: int | None) -> Sticker:
        return self.scorer.sticker(kind, value, points)

    def tapped(self, state: D, taps: Sequence[Sticker], holder: str | None) -> NoReturn:
        raise Illegal("The companion deals this game, so the box’s own cards stay out of it.")

    @abstractmethod
    def shuffled(self, scored: Setup, shuffler: Random) -> Json: ...

    @abstractmethod
    def deal(self, scored: Setup, shuffle: Json, computers: Mapping[str, Level]) -> D: ...

    @abstractmethod
    def scored(self, state: D) -> tuple[Setup, tuple[Action, ...]]:
        """The same game as one played with real cards would have been entered."""

    @abstractmethod
    def computers(self, state: D) -> Mapping[str, Level]: ...

    @abstractmethod
    def to_move(self, state: D) -> tuple[str, ...]:
        """Who has something to decide. In an opening that may be several."""

    @abstractmethod
    def seat_view(self, state: D, colour: str) -> object:
        """All that a person in that seat can see. It is all that a computer player gets."""

    @abstractmethod
    def cards_seen(self, state: D) -> int:
        """Grows whenever anyone sees a card, so an undo can tell that it unsees one."""

    def track_in_play(self, state: D) -> int | None:
        """The track of a claim that has begun and is not settled yet: a tunnel."""
        return None

    def why_unclaimable(self, state: D, track: int) -> str | None:
        """Why the player whose turn it is cannot claim a track. It is public, so no hand counts."""
        return None

    @staticmethod
    def _options(setup: Setup) -> DealtOptions:
        own = {k: v for k, v in setup.options.items() if k in DealtOptions.model_fields}
        return read(DealtOptions, own, "the options")

    @staticmethod
    def _scored(setup: Setup) -> Setup:
        # Any record may have "free", as that is the default.
        if setup.options.get("turns", "strict") not in ("free", "strict"):
            raise Malformed("A dealt game has strict turns. Leave out the option “turns”.")
        rest = {k: v for k, v in setup.options.items() if k not in DealtOptions.model_fields}
        return replace(setup, options={**rest, "turns": "strict"})


def public_options(computers: Mapping[str, Level]) -> Json:
    return {"dealt": True, "computers": {colour: lv.value for colour, lv in computers.items()}}
