"""A measured board as arrays: where its spaces and cities lie, in millimetres."""

import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.errors import Malformed
from companion.rules.board import SPACE_LENGTH_MM, SPACE_WIDTH_MM, Board
from companion.words import tr

# Rows, columns, and red, green and blue.
Picture = NDArray[np.uint8]
Floats = NDArray[np.float32]

# OpenCV draws between pixels when points are given in sixteenths.
SUBPIXEL_BITS = 4
# A photo is compared with every board on the shelf, so caches must have room for them all.
MOST_BOARDS = 64


def floats(values: ArrayLike) -> Floats:
    return np.asarray(values, np.float32)


@dataclass(frozen=True, eq=False)
class Plan:
    """A measured board's geometry.

    `centres`, `headings` and `tracks` have a row for each space, track after track.
    """

    board: Board
    size: Floats
    cities: Floats
    centres: Floats
    # Unit vectors along each space.
    headings: Floats
    tracks: NDArray[np.intp]

    @property
    def corners(self) -> Floats:
        return floats([[0, 0], [1, 0], [1, 1], [0, 1]]) * self.size

    @property
    def routes(self) -> NDArray[np.intp]:
        """For each space, the id of its route's first track."""
        firsts = [self.board.beside(track)[0].id for track in self.board.tracks]
        return np.array(firsts, np.intp)[self.tracks]

    def pixels(self, px_per_mm: float) -> tuple[int, int]:
        """Returns the width and height of the whole board at a scale."""
        return round(float(self.size[0]) * px_per_mm), round(float(self.size[1]) * px_per_mm)

    def on_spaces(self, points: ArrayLike) -> Floats:
        """Maps points given along and across a space onto the board, for every space."""
        along, across = floats(points).T[:, None, :, None]
        headings = self.headings[:, None]
        return floats(self.centres[:, None] + along * headings + across * turned(headings))

    def mask(self, px_per_mm: float, grown_by: float = 0) -> Floats:
        """Draws a picture of the board that is 1 on the spaces and 0 between them."""
        half = floats([SPACE_LENGTH_MM, SPACE_WIDTH_MM]) / 2 + grown_by
        # It is drawn finer and then averaged, so that edges fall between pixels.
        (width, height), finer = self.pixels(px_per_mm), math.ceil(1.2 / px_per_mm)
        drawn = np.zeros((height * finer, width * finer), np.uint8)
        for outline in self.on_spaces(half * [[-1, -1], [1, -1], [1, 1], [-1, 1]]):
            corners = subpixels(outline * px_per_mm * finer)
            cv2.fillConvexPoly(drawn, corners, (1,), cv2.LINE_8, SUBPIXEL_BITS)
        return floats(cv2.resize(floats(drawn), (width, height), interpolation=cv2.INTER_AREA))


@lru_cache(maxsize=MOST_BOARDS)
def plan_of(board: Board) -> Plan:
    measured = board.measurements
    if measured is None:
        raise Malformed(
            tr("This board cannot be read from a picture: its spaces are not measured.")
        )
    spots = [spot for track in measured.spaces for spot in track]
    angles = np.radians([spot.angle for spot in spots])
    return Plan(
        board,
        floats([measured.width, measured.height]),
        floats(measured.cities),
        floats([(spot.x, spot.y) for spot in spots]),
        floats(np.column_stack([np.cos(angles), np.sin(angles)])),
        np.repeat(np.arange(len(measured.spaces)), [len(track) for track in measured.spaces]),
    )


def turned(vectors: Floats) -> Floats:
    """Turns each vector a quarter turn clockwise."""
    return vectors[..., ::-1] * floats([-1, 1])


def subpixels(points: ArrayLike) -> NDArray[np.int32]:
    """Converts points for OpenCV's drawing: in sixteenths, from the first pixel's middle."""
    return np.asarray(np.rint((floats(points) - 0.5) * 2**SUBPIXEL_BITS), np.int32)
