"""What a picture was read as, and what may be known of the game beforehand."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from companion.errors import Malformed
from companion.words import tr

Point = tuple[float, float]
# The board's top left, top right, bottom right and bottom left, as fractions of the picture.
Corners = tuple[Point, Point, Point, Point]

# What to do about a map that has no measurements.
TRACE_IT = tr("Trace it from a photo of the empty board, and play the edition that this makes.")


class NoBoard(Malformed):
    """No board was found. The message says how to retake the picture; marking corners may help."""


class Doubt(StrEnum):
    """Why a person should look at a place."""

    # Covered, lost in glare or darkness, or outside the picture.
    HIDDEN = "hidden"
    # Some spaces are empty, or their trains differ in colour.
    MIXED = "mixed"
    UNCLEAR = "unclear"
    # It looks like something that the rules forbid.
    UNLAWFUL = "unlawful"


@dataclass(frozen=True)
class Sighting:
    """One track or city. `guesses` ranks its possible owners, likeliest first; None is nobody."""

    guesses: tuple[str | None, ...]
    doubt: Doubt | None = None

    @property
    def owner(self) -> str | None:
        return self.guesses[0]


@dataclass(frozen=True)
class Known:
    """What the game knows. With no `players`, any of the edition's colours may be playing."""

    players: tuple[str, ...] = ()
    # Whether a claim closes its route's other tracks, as it does with two or three players.
    doubles_closed: bool = False


@dataclass(frozen=True)
class Reading:
    """What a picture shows on each track and city.

    `tracks` is in the board's order. `stations` has every city, if the edition has stations.
    """

    corners: Corners
    tracks: tuple[Sighting, ...]
    stations: Mapping[str, Sighting]
