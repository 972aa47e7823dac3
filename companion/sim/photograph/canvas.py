"""Drawing in millimetres on a picture of the board."""

import unicodedata
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from companion.photo.plan import SUBPIXEL_BITS, Floats, Picture, floats, subpixels, turned


@dataclass(frozen=True)
class Canvas:
    """A picture to draw on, and its scale."""

    picture: Picture
    px_per_mm: float

    def fill(self, points: ArrayLike, colour: ArrayLike) -> None:
        cv2.fillPoly(self.picture, [self._at(points)], _ink(colour), cv2.LINE_AA, SUBPIXEL_BITS)

    def line(
        self, points: ArrayLike, colour: ArrayLike, width: float = 0.5, *, closed: bool = False
    ) -> None:
        thickness = max(1, round(width * self.px_per_mm))
        lines = [self._at(points)]
        cv2.polylines(
            self.picture, lines, closed, _ink(colour), thickness, cv2.LINE_AA, SUBPIXEL_BITS
        )

    def disc(self, centre: ArrayLike, radius: float, colour: ArrayLike) -> None:
        self.fill(floats(centre) + radius * polygon(20), colour)

    def write(self, text: str, centre: ArrayLike, height: float, colour: ArrayLike) -> None:
        # OpenCV's own font has only ASCII.
        text = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
        font, size = cv2.FONT_HERSHEY_COMPLEX, height * self.px_per_mm / 22
        (width, tall), _ = cv2.getTextSize(text, font, size, 1)
        x, y = floats(centre) * self.px_per_mm + [-width / 2, tall / 2]
        cv2.putText(self.picture, text, (int(x), int(y)), font, size, _ink(colour), 1, cv2.LINE_AA)

    def _at(self, points: ArrayLike) -> cv2.typing.MatLike:
        return subpixels(floats(points) * self.px_per_mm)


def _ink(colour: ArrayLike) -> list[float]:
    return [float(value) for value in np.ravel(colour)]


def polygon(sides: int) -> Floats:
    """Returns the corners of a regular polygon of radius 1."""
    angles = np.arange(sides) * 2 * np.pi / sides
    return floats(np.column_stack([np.cos(angles), np.sin(angles)]))


def direction(angle: float) -> Floats:
    return floats([np.cos(angle), np.sin(angle)])


def placed(points: ArrayLike, centre: Floats, heading: Floats) -> Floats:
    """Maps points given along and across a heading to where they lie, about `centre`."""
    return floats(centre + floats(points) @ floats([heading, turned(heading)]))


def box(length: float, width: float) -> Floats:
    return floats([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * floats([length / 2, width / 2])


def clouds(rng: Generator, shape: tuple[int, ...], grain: float, channels: int = 1) -> Floats:
    """Makes smooth noise of about unit strength, whose blobs are `grain` pixels across."""
    cells = [int(side / grain) + 2 for side in shape[:2]]
    noise = rng.standard_normal((*cells, channels), np.float32)
    smooth = cv2.resize(noise, shape[1::-1], interpolation=cv2.INTER_CUBIC)
    return floats(smooth).reshape(*shape[:2], channels)


def developed(values: ArrayLike) -> Picture:
    """Clips and rounds brightnesses to bytes."""
    return np.asarray(np.clip(floats(values) + 0.5, 0, 255), np.uint8)
