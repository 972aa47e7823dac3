"""What the tracer sees on an empty board. It loads no picture library.

Millimetres run from the top left of the whole board, score track included.
"""

from typing import Literal

from companion.photo.reading import Point
from companion.rules.schema import Model

# A space's middle, and its long side in degrees clockwise from level, from 0 up to 180.
Space = tuple[float, float, float]
# The rows of a homography, from fractions of one picture to fractions of another.
Matrix = tuple[tuple[float, ...], ...]
# What may be wrong with a suggested track. "length" covers where its spaces lie, too.
Unsure = Literal["length", "colour", "parallel", "tunnel", "ferry", "trains"]


class Surveyed(Model):
    """The city dots and printed spaces of a board."""

    dots: tuple[Point, ...]
    spaces: tuple[Space, ...]
    # The size that was given, unless the spaces come out far from the size of a train.
    board_mm: Point
    # Whether trains stand on it.
    trains: bool


class Followed(Model):
    """One track of a route, with its spaces from `a` to `b`."""

    colour: str
    tunnel: bool = False
    ferry: int = 0
    spaces: tuple[Space, ...]
    sure: bool
    # Why it is not sure.
    doubts: tuple[Unsure, ...] = ()


class LaidCity(Model):
    point: Point
    sure: bool


class LaidTrack(Model):
    spaces: tuple[Space, ...]
    sure: bool


class Laid(Model):
    """A known map on a photo. `cities` are by name, and `tracks` in the board's order."""

    cities: dict[str, LaidCity]
    tracks: tuple[LaidTrack, ...]
    # False if the photo, as it lies, does not show this map. Then nothing is sure.
    fits: bool
    # Quarter turns clockwise after which the photo would fit, or 0.
    turns: int = 0
