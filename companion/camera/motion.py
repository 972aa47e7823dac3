"""Notices what moves in a small picture, and takes no change of exposure for movement."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.photo.plan import Floats, Picture, floats

# In natural logarithms of brightness: about a sixth.
_CHANGE = 0.16
# Added to each brightness, so that noise in the dark is no change.
_FLOOR = 24


class Motion:
    """Compares each pixel with how it looked when it last changed, so slow movement counts too."""

    def __init__(self) -> None:
        self._was: Floats | None = None

    def see(self, small: Picture) -> NDArray[np.bool_]:
        """Returns the pixels that have changed."""
        now = floats(np.log(floats(cv2.blur(small, (3, 3))) + _FLOOR))
        if self._was is None or self._was.shape != now.shape:
            self._was = now
            return np.ones(now.shape[:2], bool)
        exposure = np.median((now - self._was)[::4, ::4], axis=(0, 1))
        self._was += floats(exposure)
        red, green, blue = cv2.split(np.abs(now - self._was))
        change = np.maximum(np.maximum(red, green), blue)
        moved = np.asarray(change > _CHANGE)
        if moved.any():
            # What nearly changed is taken over too, or noise would soon set it off.
            np.copyto(self._was, now, where=(change > _CHANGE / 2)[..., None])
        return moved
