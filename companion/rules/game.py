"""What the table, store, runtime and web layers know of a game. They never ask which it is."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Any, ClassVar, Protocol, TypeVar

from companion.errors import Malformed
from companion.rules.board import Board, Track
from companion.rules.names import COLOUR_SPELLINGS, Names
from companion.rules.schema import Json, Model, read


class Phase(StrEnum):
    PLAYING = "playing"
    FINAL_ROUND = "final-round"
    REVEAL = "reveal"
    FINISHED = "finished"

    @property
    def has_turns(self) -> bool:
        return self in (Phase.PLAYING, Phase.FINAL_ROUND)


class Role(StrEnum):
    """What an action is to the history."""

    TURN = "turn"
    # Belongs to its player's latest turn, and is undone with it.
    PART_OF_TURN = "part-of-turn"
    # Nobody's turn, but it moves the game on, and undo takes it back.
    STEP = "step"
    # A step that lays every secret open, so the table must agree to it.
    FINISH = "finish"
    # Amends a finished game's result, and is undone with the finish.
    RULING = "ruling"
    # A public fact that holds whatever is undone, such as what is printed on a card.
    NOTE = "note"
    # One player's own business, which undo passes over.
    SECRET = "secret"


class Action(Model):
    role: ClassVar[Role]
    # Its refusal would tell of a hand, so only that player's own seat may send it.
    private: ClassVar[bool] = False
    # Its fields are not shown until the game is finished.
    secret: ClassVar[bool] = False
    do: str

    @property
    def by(self) -> str | None:
        """The colour of the player who does it, if it has one."""
        return getattr(self, "player", None)

    @property
    def from_photo(self) -> bool:
        """Whether a photo showed it. Nobody knows when it was played, so it uses up no turn."""
        return bool(getattr(self, "photo", False))

    @property
    def uses_turn(self) -> bool:
        """Whether it uses up its player's turn. One that was entered out of turn does not."""
        out_of_turn = self.from_photo or getattr(self, "out_of_turn", False)
        return self.role is Role.TURN and not out_of_turn


@dataclass(frozen=True)
class Player:
    colour: str
    name: str


@dataclass(frozen=True)
class Setup:
    """All that a game starts from. Whatever was shuffled is in `options`."""

    players: tuple[Player, ...]
    options: Json = field(default_factory=dict)

    def name(self, colour: str) -> str:
        return next(player.name for player in self.players if player.colour == colour)

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(player.colour for player in self.players)

    def round_from(self, colour: str) -> tuple[str, ...]:
        """Every player in seat order, this one first."""
        seat = self.colours.index(colour)
        return self.colours[seat:] + self.colours[:seat]

    def round_after(self, colour: str) -> tuple[str, ...]:
        """Every player in seat order, this one last."""
        return (*self.round_from(colour)[1:], colour)

    def find(self, typed: str) -> str:
        """The colour of the player meant."""
        if typed in self.colours:
            return typed
        return Names("player", self.colours, COLOUR_SPELLINGS).find(typed)


@dataclass(frozen=True)
class Box:
    """What is printed on an edition's box."""

    id: str
    title: str
    about: str
    family: str
    colours: tuple[str, ...]
    min_players: int
    max_players: int


@dataclass(frozen=True)
class Status:
    """The public facts on which the table and the lights act."""

    phase: Phase
    winners: tuple[str, ...] = ()
    owners: Mapping[int, str] = field(default_factory=dict)
    # Whose station stands in each city.
    stations: Mapping[str, str] = field(default_factory=dict)
    # Whether a claim closes the other tracks of its route.
    doubles_closed: bool = False
    # Who has so few trains left that a final round is due.
    nearly_out: tuple[str, ...] = ()
    # Whose turn it is, where every turn is recorded.
    turn: str | None = None
    # Who still has a turn in the final round. Its starter comes last.
    owed: tuple[str, ...] = ()
    # Whose tap may mean "my turn is over".
    may_end_turn: tuple[str, ...] = ()
    # How near each player is to winning, from 0 to 1, in a game that has no map to light.
    progress: Mapping[str, float] = field(default_factory=dict)
    # The game was played already, and only its end is being entered.
    tally: bool = False


@dataclass(frozen=True)
class Line:
    """An action in words."""

    text: str
    tracks: tuple[int, ...] = ()
    # The cities of a journey along `tracks`, in order.
    journey: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sticker:
    """An NFC sticker on one of a box's cards. `kind` and `value` tell it from all others."""

    kind: str
    value: str
    name: str
    # Its holder taps their player card first, and nobody is told which sticker it was.
    secret: bool = False
    points: int | None = None
    # We do not have this card, so its owner gives its points when enrolling it.
    asks_points: bool = False

    @property
    def is_complete(self) -> bool:
        return self.points is not None or not self.asks_points


@dataclass(frozen=True)
class MoreTaps:
    """The stickers so far begin an action. `prompt` is public, and says what to tap next."""

    prompt: str


# Facts of the owner's own box that we do not have, by section and key.
Lore = dict[str, Json]

S = TypeVar("S")
A = TypeVar("A", bound=Action)


class Game(Protocol[S, A]):
    """Rules over frozen states. Whatever refuses raises Malformed or Illegal."""

    @property
    def box(self) -> Box: ...

    @property
    def board(self) -> Board | None: ...

    @property
    def definition(self) -> Json:
        """The edition's data and rules version, which each stored game keeps."""

    @property
    def actions(self) -> Mapping[str, type[A]]:
        """The model of each action, by its `do`."""

    def catalogue(self) -> Json:
        """What screens need to know beyond the box and the board, such as the ticket deck."""

    @property
    def lore_topic(self) -> str:
        """Editions that come in one box share what the owner has taught of it."""

    def taught(self, lore: Lore, /) -> "Game[S, A]":
        """This game, knowing what the owner has taught."""

    def lesson(self, raw: Json) -> Lore:
        """Checks what an owner enters about the box. Each section replaces the one before."""

    def learnt(self, state: S) -> Lore:
        """What this game has taught so far, to add to the lore. It is public.

        A fact that drops out of it, after an undo or a correction, leaves the lore again.
        """

    def prepare(self, setup: Setup, shuffler: Random) -> Setup:
        """Adds to a new game's options whatever is laid out or shuffled before it starts."""

    def start(self, setup: Setup) -> S: ...

    def resolve(self, state: S, action: A) -> A:
        """The action with every name spelt properly and every choice made, as it is stored."""

    def apply(self, state: S, action: A) -> S:
        """The state after a resolved action."""

    def describe(self, before: S, action: A, *, secrets: bool) -> Line: ...

    def status(self, state: S) -> Status: ...

    def view(self, state: S) -> Json:
        """What anyone may see. It has `players`, each with a `colour` and a `name`."""

    def secrets(self, state: S, colour: str) -> Json:
        """What that player alone may see."""

    def advise(self, state: S, question: Json) -> Json:
        """Works something out from public facts, such as a passenger's best trip."""

    def placement(self, track: Track, colour: str) -> Json:
        """The action that a player's trains on a track mean."""

    def claims(self, state: S, action: A) -> int | None:
        """The id of the track that a resolved action puts trains on, if any."""

    def end_turn(self, colour: str) -> Json:
        """The action that a tap with no trains means."""

    def photographed(self, place: Track | str, colour: str) -> Json:
        """The action that a photo of a player's trains on a track, or station in a city, means."""

    def last_turns(self, owed: Sequence[str]) -> Json:
        """The action that leaves these players a last turn each. With none, the turns are over."""

    def stickers(self) -> Sequence[Sticker]:
        """Those that the box's cards can carry."""

    def sticker(self, kind: str, value: str, points: int | None) -> Sticker:
        """Checks that one is of this box. It need not be among `stickers`."""

    def tapped(self, state: S, taps: Sequence[Sticker], holder: str | None) -> A | MoreTaps:
        """What these taps mean; all but the last meant MoreTaps. `holder` has the secret ones."""


AnyGame = Game[Any, Any]


def by_name(actions: Iterable[type[A]]) -> Mapping[str, type[A]]:
    return {action.model_fields["do"].default: action for action in actions}


def parse_action(game: AnyGame, raw: object) -> Action:
    if not isinstance(raw, dict):
        raise Malformed("Expected an action to be a JSON object, in braces.")
    typed = raw.get("do")
    if not isinstance(typed, str):
        raise Malformed("An action needs “do”, a word that says what is done.")
    do = typed if typed in game.actions else Names("action", game.actions).find(typed[:80])
    action: Action = read(game.actions[do], {**raw, "do": do}, f"“{do}”")
    return action
