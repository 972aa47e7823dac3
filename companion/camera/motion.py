"""Notices what moves in a small picture, and takes no change of light for movement."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.photo.plan import Floats, Picture, floats

# In natural logarithms of brightness: about an eighth.
_CHANGE = 0.12
# Added to each brightness, so that noise in the dark is no change.
_FLOOR = 24


class Motion:
    """Compares each pixel with how it looked when it last changed, so slow movement counts too."""

    def __init__(self) -> None:
        self._was: Floats | None = None

    def see(self, small: Picture) -> NDArray[np.bool_]:
        """Returns the pixels that have changed."""
        now = floats(np.log(floats(cv2.blur(small, (3, 3))) + _FLOOR))
        # Exposure and a lamp's flicker change wide areas alike.
        now -= floats(cv2.blur(now, (11, 11)))
        if self._was is None or self._was.shape != now.shape:
            self._was = now
            return np.ones(now.shape[:2], bool)
        # A camera on an arm trembles, which shows most at the print's edges.
        tremble = 0.15 * cv2.morphologyEx(self._was, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        red, green, blue = cv2.split(floats(np.abs(now - self._was) - tremble))
        change = np.maximum(np.maximum(red, green), blue)
        moved = np.asarray(change > _CHANGE)
        if moved.any():
            # What lies beside it is taken over too, or noise would soon set it off.
            np.copyto(self._was, now, where=_beside(moved)[..., None])
        return moved


def _beside(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.asarray(cv2.dilate(np.asarray(mask, np.uint8), np.ones((11, 11), np.uint8)) > 0)
