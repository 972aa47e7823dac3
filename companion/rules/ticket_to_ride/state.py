"""A game of Ticket to Ride at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from companion.rules.board import Board, Track
from companion.rules.game import Phase, Setup
from companion.rules.schema import Model, Word
from companion.rules.ticket_to_ride.edition import Edition, Ticket


class Turns(StrEnum):
    FREE = "free"
    STRICT = "strict"
    TALLY = "tally"


class Doubles(StrEnum):
    """Whether the other tracks of a route stay open after its first claim."""

    BY_PLAYERS = "by-players"
    OPEN = "open"
    CLOSED = "closed"


Tokens = Annotated[tuple[Annotated[StrictInt, Field(ge=0, le=99)], ...], Field(max_length=10)]


class Options(Model):
    turns: Turns = Turns.FREE
    trains: Annotated[StrictInt, Field(ge=5, le=200)] | None = None
    doubles: Doubles = Doubles.BY_PLAYERS
    hints: StrictBool = True
    merchandise: Annotated[dict[Word, Tokens], Field(max_length=200)] | None = None


@dataclass(frozen=True)
class Token:
    # Where a passenger took it. Empty if it was entered in a tally.
    city: str
    points: int


@dataclass(frozen=True)
class Hand:
    """One player's own things."""

    trains: int
    tracks: tuple[Track, ...] = ()
    tickets: tuple[Ticket, ...] = ()
    # Counts repeats too: unlike len(tickets), it tells nobody whether a ticket was held.
    tickets_entered: int = 0
    # The track of this player's latest turn, while a passenger may still board there.
    boarding: Track | None = None
    passengers: int = 0
    tokens: tuple[Token, ...] = ()
    stations: int = 0


@dataclass(frozen=True)
class State:
    edition: Edition
    setup: Setup
    options: Options
    hands: Mapping[str, Hand]
    phase: Phase = Phase.PLAYING
    owners: Mapping[int, str] = field(default_factory=dict)
    # Whose turn it is, with strict turns.
    turn: str | None = None
    # Who still has a turn in the final round. Its starter comes last.
    owed: tuple[str, ...] = ()
    # What stands in each city: whose passenger, which tokens (top first), whose station.
    passengers: Mapping[str, str] = field(default_factory=dict)
    merchandise: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    stations: Mapping[str, str] = field(default_factory=dict)

    @property
    def board(self) -> Board:
        return self.edition.board

    def name(self, colour: str) -> str:
        return self.setup.name(colour)

    def with_hand(self, colour: str, hand: Hand) -> "State":
        return replace(self, hands={**self.hands, colour: hand})
