"""What a camera is told of the game, and what it says of the board."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.rules.board import Board

# A track by its id, or a city by its name.
Place = int | str


@dataclass(frozen=True)
class Brief:
    """All that a camera knows of the game. It learns the trains' colours from `owners`."""

    board: Board
    players: tuple[str, ...]
    has_stations: bool = False
    game: int | None = None
    # Only what is confirmed.
    owners: Mapping[Place, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Sight:
    """A full track, or a station. `colour` is the likeliest of the players' colours.

    Unless `sure`, it may be another player's, or nothing at all.
    """

    colour: str
    sure: bool


@dataclass(frozen=True)
class Sights:
    """The whole board, as it last stood still. A place that is covered keeps its last sight."""

    board: str
    pieces: Mapping[Place, Sight] = field(default_factory=dict)
    # Tracks that have trains on only some of their spaces.
    partly: frozenset[int] = frozenset()
    # Places that have been covered, or otherwise out of sight, for some seconds.
    hidden: frozenset[Place] = frozenset()
    # Those that have been so since the board was found, so that nothing is known of them.
    unseen: frozenset[Place] = frozenset()
    # Something has moved over the board, and what it left has yet to be looked at.
    busy: bool = False
