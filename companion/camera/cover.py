"""Finds what lies on the board and is too wide to be trains: arms, cards and cups."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.camera.change import edges
from companion.photo.plan import Floats, Picture, floats

PX_PER_MM = 0.5
# Wider, in mm, than trains on both tracks of a route.
_WIDE = 24
# In natural logarithms of brightness.
_OTHER_COLOUR = 0.17
# Below this share of the print's edges still showing, it is no shadow that darkens it.
_PRINT_SHOWS = 0.5

Mask = NDArray[np.bool_]


def disc(mm: float, px_per_mm: float = PX_PER_MM) -> NDArray[np.uint8]:
    size = round(mm * px_per_mm) | 1
    return np.asarray(cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size)), np.uint8)


class Backdrop:
    """The board as it last looked with nothing on it but the pieces."""

    def __init__(self, straight: Picture) -> None:
        self._was = _logarithm(straight)
        self._now = self._was

    def covered(self, straight: Picture) -> Mask:
        """Marks the wide patches that have another colour, and through which no print shows."""
        now = _logarithm(straight)
        self._now = now - _light(now - self._was)
        red, green, blue = cv2.split(np.abs(self._now - self._was))
        differs = np.maximum(np.maximum(red, green), blue) > _OTHER_COLOUR
        # Here and there, a sleeve has the colour of what it covers.
        differs = cv2.blur(floats(differs), (5, 5)) > 0.55
        if not differs.any():
            return np.asarray(differs)
        foreign = np.asarray(differs & (_showing(self._now, self._was) < _PRINT_SHOWS), np.uint8)
        return np.asarray(cv2.morphologyEx(foreign, cv2.MORPH_OPEN, disc(_WIDE)) > 0)

    def accept(self, where: Mask) -> None:
        """Takes over these parts of the picture that `covered` saw last."""
        np.copyto(self._was, self._now, where=where[..., None])


def _logarithm(straight: Picture) -> Floats:
    return floats(np.log(floats(cv2.GaussianBlur(straight, (0, 0), 0.7)) + 6))


def _light(change: Floats) -> Floats:
    """Estimates how the room's light has changed, by a median over much more than an arm."""
    coarse = cv2.resize(change, None, fx=0.1, fy=0.1, interpolation=cv2.INTER_AREA)
    middle = np.median(coarse, axis=(0, 1))
    levels = np.asarray(np.clip((coarse - middle) * 100 + 128.5, 0, 255), np.uint8)
    padded = cv2.copyMakeBorder(levels, 10, 10, 10, 10, cv2.BORDER_REFLECT)
    smooth = cv2.blur(floats(cv2.medianBlur(padded, 21)), (5, 5))[10:-10, 10:-10]
    return floats(cv2.resize(floats((smooth - 128) / 100 + middle), change.shape[1::-1]))


def _showing(now: Floats, was: Floats) -> Floats:
    """Measures how many of the edges around each pixel are still there, whatever their strength."""
    (x, y), (old_x, old_y) = (
        edges(floats(cv2.cvtColor(p, cv2.COLOR_RGB2GRAY))) for p in (now, was)
    )
    window = (round(_WIDE * PX_PER_MM) | 1,) * 2
    still = cv2.blur(x * old_x + y * old_y, window)
    return floats(still / (cv2.blur(old_x**2 + old_y**2, window) + 0.02))
