"""What the server and the picture process say to each other. It loads no picture library.

A message is a header with two sizes, then JSON, then a picture's bytes, which may be none.
"""

import struct
from typing import Annotated, Literal

from pydantic import Field

from companion.photo.reading import Corners, Known, Point, Reading
from companion.photo.tracing.seen import Followed, Laid, Matrix, Space, Surveyed
from companion.rules.schema import Json, Model

HEADER = struct.Struct("!II")
# Seconds for one job, with the process's start. A PC takes about two.
TIME_LIMIT = 120


class Read(Model):
    """Reads the picture as the one of these editions that fits it best, and cuts it out."""

    do: Literal["read"] = "read"
    name: str
    editions: tuple[Json, ...]
    # The place in that list of the one to take, if it fits about as well as the best.
    wanted: int | None = None
    known: Known = Known()
    # Editions that will not do, for a refusal to name.
    others: tuple[Json, ...] = ()
    corners: Corners | None = None


class Show(Model):
    """Turns the whole picture into a small, upright JPEG, which any browser can show."""

    do: Literal["show"] = "show"
    name: str


class Photograph(Model):
    """Renders a board with these trains and stations."""

    do: Literal["photograph"] = "photograph"
    edition: Json
    owners: dict[int, str]
    stations: dict[str, str]
    seed: int


class Example(Model):
    """Renders the board at the end of a game between computers."""

    do: Literal["example"] = "example"
    edition: Json
    seed: int


class Straighten(Model):
    """Cuts the board out of a photo. The first of the corners becomes its top left."""

    do: Literal["straighten"] = "straighten"
    name: str
    corners: Corners
    board_mm: Point


class Register(Model):
    """Matches two straightened pictures of one board. They are sent end to end, the old first."""

    do: Literal["register"] = "register"
    old_bytes: int


class Survey(Model):
    """Finds the city dots and printed spaces on a straightened picture of an empty board."""

    do: Literal["survey"] = "survey"
    board_mm: Point


class Follow(Model):
    """Suggests the tracks of one route, on a straightened picture of an empty board."""

    do: Literal["follow"] = "follow"
    board_mm: Point
    a: Point
    # None for a country: the route then ends where the stroke does.
    b: Point | None
    stroke: tuple[Point, ...] = ()
    # Every city so far, and the spaces of other routes. The route keeps clear of both.
    cities: tuple[Point, ...] = ()
    taken: tuple[Space, ...] = ()
    # The number of spaces, if the owner has said.
    length: int | None = None


class Lay(Model):
    """Lays an edition's cities and tracks on a straightened picture of its empty board."""

    do: Literal["lay"] = "lay"
    board_mm: Point
    edition: Json
    # The cities that the owner has placed, by name.
    pinned: dict[str, Point] = Field(default_factory=dict)


Job = Annotated[
    Read | Show | Photograph | Example | Straighten | Register | Survey | Follow | Lay,
    Field(discriminator="do"),
]


class Answer(Model):
    """The result of a job, or why it was refused."""

    # As `packed` makes it.
    refusal: Json | str | None = None
    no_board: bool = False
    # Of a `Read`: the place of the edition in its list, those of its rivals, and the reading.
    edition: int = 0
    rivals: tuple[int, ...] = ()
    reading: Reading | None = None
    # Of a `Survey`, a `Follow` (one to three tracks, side by side) and a `Lay`.
    surveyed: Surveyed | None = None
    followed: tuple[Followed, ...] = ()
    laid: Laid | None = None
    # Of a `Register`, unless the pictures show different boards.
    registered: Matrix | None = None


def heading(words: Model, picture: bytes | bytearray) -> bytes:
    """Encodes all of a message that comes before its picture."""
    text = words.model_dump_json().encode()
    return HEADER.pack(len(text), len(picture)) + text
