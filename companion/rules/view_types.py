"""The fields that every game gives its screens. A game's own views extend these.

They are sent as JSON just as they are, and the phone app's types are generated from them.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, NotRequired

from typing_extensions import ReadOnly, TypedDict

from companion.rules.schema import Json


class Level(StrEnum):
    """How well a computer player plays."""

    EASY = "easy"
    STRONG = "strong"


class SheetLine(TypedDict):
    text: str
    points: int
    tracks: list[int]
    # The two halves of a `text` such as "Denver–El Paso: joined", and how it is read aloud if that
    # differs. Results stored by earlier versions have none of these.
    subject: NotRequired[str]
    outcome: NotRequired[str]
    spoken: NotRequired[str]


class SheetSection(TypedDict):
    title: str
    points: int
    lines: list[SheetLine]


class SheetPlayer(TypedDict):
    colour: str
    name: str
    rank: int
    total: int
    # The sections that made up the running total come first.
    sections: list[SheetSection]


class Dispute(TypedDict):
    """A ticket that several players named. It counts for each of them until it is settled."""

    ticket: list[str]
    players: list[str]


class Sheet(TypedDict):
    """The itemised result, with the best player first."""

    players: list[SheetPlayer]
    tie_break: str | None
    disputes: list[Dispute]


class PlayerView(TypedDict):
    colour: str
    name: str
    # In a game that has points.
    total: ReadOnly[NotRequired[int]]
    # The size of their hand, in a dealt game.
    cards: NotRequired[int]


class OptionsView(TypedDict):
    turns: ReadOnly[str]
    dealt: NotRequired[Literal[True]]
    computers: NotRequired[dict[str, Level]]


class DealtView(TypedDict):
    deck: int
    discards: int
    # Sentences that say which cards are not the box's own.
    stand_ins: list[str]


class GameView(TypedDict):
    """What anyone may see of a game. Its players are in seat order."""

    options: ReadOnly[OptionsView]
    players: ReadOnly[Sequence[PlayerView]]
    sheet: Sheet | None
    dealt: ReadOnly[NotRequired[DealtView]]


class MoveLine(TypedDict):
    """One move in words. `id` is its entry in the log."""

    id: int
    player: str | None
    do: str
    text: str
    turn: bool
    tracks: list[int]
    # None while it is secret.
    action: Json | None


class Secrets(TypedDict):
    """What one player alone may see. All of its fields are the game's own."""


class Catalogue(TypedDict):
    """What screens need to know of an edition beyond its box and board, such as its tickets."""
