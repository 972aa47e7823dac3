"""The draft: the document that the tracer's page edits, and saves whole.

It may be unfinished or wrong, and is only bounded. Places are in millimetres from the top left of
the whole board, score track included.
"""

import cmath
import math
from typing import Annotated, Literal, NotRequired

from pydantic import ConfigDict, Field, StrictBool, StrictInt, StringConstraints, with_config
from typing_extensions import TypedDict

from companion.editions.limits import BOARD_MM
from companion.errors import Malformed
from companion.photo.tracing.seen import Matrix, Unsure
from companion.rules.schema import Word
from companion.tracing import limits
from companion.words import tr

RETAIL_MM = 795.0, 525.0

_closed = with_config(ConfigDict(extra="forbid"))
_few = Field(max_length=20)

Id = Annotated[StrictInt, Field(ge=0, lt=2**53)]
Number = Annotated[StrictInt, Field(ge=-99_999, le=99_999)]
Typed = Annotated[str, StringConstraints(max_length=limits.TEXT)]
Place = Annotated[float, Field(ge=-9999, le=9999)]
Side = Annotated[float, Field(ge=BOARD_MM[0], le=BOARD_MM[1])]
Size = tuple[Side, Side]
Point = tuple[Place, Place]
# Its middle, and its long side in degrees clockwise from level.
Space = tuple[Place, Place, Place]


@_closed
class DraftCity(TypedDict):
    id: Id
    name: Typed
    x: Place
    y: Place
    country: StrictBool
    # False for a suggestion that nobody has looked at.
    sure: StrictBool
    # The owner has put it here, so laying the map again leaves it.
    pinned: NotRequired[StrictBool]


@_closed
class DraftTrack(TypedDict):
    id: Id
    a: Id
    b: Id
    colour: Word
    tunnel: StrictBool
    # The locomotives that it needs.
    ferry: Number
    # From `a` to `b`.
    spaces: Annotated[list[Space], Field(max_length=limits.TRACK_LENGTH)]
    sure: StrictBool
    # What was unsure when it was suggested.
    doubts: NotRequired[Annotated[list[Unsure], _few]]
    pinned: NotRequired[StrictBool]


@_closed
class DraftTicket(TypedDict):
    a: Id
    b: Id
    points: Number
    # Its pile, or "".
    deck: Typed


@_closed
class DraftStations(TypedDict):
    each: Number
    unbuilt_points: Number


@_closed
class DraftPassengers(TypedDict):
    """Their stacks of merchandise are worked out from the number of cities."""

    each: Number
    ride_any_track: StrictBool
    printed_layout: StrictBool


@_closed
class DraftDraw(TypedDict):
    count: Number
    keep: Number
    piles: NotRequired[Annotated[dict[Word, Number], _few]]
    rest_leave: StrictBool


@_closed
class DraftDealing(TypedDict):
    each_colour: Number
    locomotives: Number
    plus_fours: Number
    passenger_cards: Number
    hand: Number
    first_tickets: DraftDraw
    later_tickets: DraftDraw


@_closed
class DraftRules(TypedDict, total=False):
    """The keys of edition.toml that the owner has set."""

    about: Typed
    colours: Annotated[list[Word], _few]
    trains: Number
    track_points: Annotated[list[Number], _few]
    bonuses: Annotated[dict[Word, Number], _few]
    tie_breaks: Annotated[list[Word], _few]
    plus_four_locomotives: StrictBool
    stations: DraftStations
    passengers: DraftPassengers
    dealing: DraftDealing


@_closed
class Draft(TypedDict):
    format: Literal[1]
    title: Typed
    # The shipped edition whose map is being measured. None for a new board.
    based_on: Word | None
    board_mm: Size
    cities: Annotated[list[DraftCity], Field(max_length=limits.CITIES)]
    tracks: Annotated[list[DraftTrack], Field(max_length=limits.TRACKS)]
    # None keeps those of `based_on`.
    tickets: Annotated[list[DraftTicket], Field(max_length=limits.TICKETS)] | None
    rules: DraftRules


def check_ids(draft: Draft) -> None:
    """Refuses a draft in which an id is repeated, since nothing could then point at its owner."""
    for things in draft["cities"], draft["tracks"]:
        if len({thing["id"] for thing in things}) < len(things):
            raise Malformed(tr("Each city, and each track, needs an id of its own."))


def resized(draft: Draft, size: Size, onto: Matrix | None = None) -> Draft:
    """Moves the work to a board of another size, so that it keeps its place on the photo.

    `onto` maps the photo to a new one, which the work then follows.
    """
    if size == draft["board_mm"] and not onto:
        return draft
    width, height = draft["board_mm"]

    def mapped(point: complex) -> complex:
        x, y, depth = point.real / width, point.imag / height, 1.0
        if onto:
            x, y, depth = (a * x + b * y + c for a, b, c in onto)
        return complex(x * size[0], y * size[1]) / (depth or 1)

    def place(x: float, y: float) -> Point:
        at = mapped(complex(x, y))
        x, y = (round(max(-9999, min(9999, side)), 2) for side in (at.real, at.imag))
        return x, y

    def space(x: float, y: float, angle: float) -> Space:
        middle = complex(x, y)
        along = mapped(middle + cmath.rect(1, math.radians(angle))) - mapped(middle)
        return *place(x, y), round(math.degrees(cmath.phase(along)) % 180, 1)

    def city(old: DraftCity) -> DraftCity:
        x, y = place(old["x"], old["y"])
        return {**old, "x": x, "y": y}

    return {
        **draft,
        "board_mm": size,
        "cities": [city(old) for old in draft["cities"]],
        "tracks": [
            {**track, "spaces": [space(*old) for old in track["spaces"]]}
            for track in draft["tracks"]
        ],
    }
