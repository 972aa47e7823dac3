"""Keeps track of where the board lies in a camera's frames."""

import cv2
import numpy as np

from companion.photo import perspective
from companion.photo.finder import Found
from companion.photo.perspective import Homography
from companion.photo.plan import Picture, floats

_PX_PER_MM, _FINE_PX_PER_MM = 0.7, 1.4
_FEATURES = 240
# A board is where at least this share of its features says. Hands and trains hide the others.
_AGREEING = 0.3
# A smaller move than this, in mm, is noise.
_LEAST_MOVE = 0.25
# Sharpness is about 0.7 in a good picture. Below this the classifier starts to make mistakes.
BLURRED = 0.33
# Pictures that differ more than this in sharpness cannot be compared.
_REFOCUSED = 1.5


class Tracker:
    """Follows a board by the print that it showed when it was found.

    That first picture is never replaced, so small errors do not add up over an evening.
    """

    def __init__(self, picture: Picture, found: Found) -> None:
        self.plan, self.places = found.plan, found.places
        # To fractions of the frame's width, which hold however finely a frame is decoded.
        self._to_frame = _in_fractions(found.to_picture, picture)
        self._print = self._printed(picture, self._to_frame)
        self.sharpness = self._first_sharpness = _sharpness(
            self.straighten(picture, _FINE_PX_PER_MM)
        )
        inside = np.zeros_like(self._print)
        inside[6:-6, 6:-6] = 1
        features = cv2.goodFeaturesToTrack(self._print, _FEATURES, 0.01, 18, mask=inside)
        self._features = floats([] if features is None else features).reshape(-1, 2)

    def to_picture(self, picture: Picture) -> Homography:
        """Maps the board, in mm, into a frame's picture."""
        return np.asarray(perspective.scaling(picture.shape[1]) @ self._to_frame)

    def straighten(self, picture: Picture, px_per_mm: float) -> Picture:
        return self._straight(picture, self._to_frame, px_per_mm)

    def follow(self, picture: Picture, found: Found | None = None) -> bool:
        """Catches up with a nudge, and says whether the board is in the picture, as sharp as ever.

        After a larger move, `found` says roughly where it is now.
        """
        to_frame = _in_fractions(found.to_picture, picture) if found else self._to_frame
        # A second pass sees the board upright, and measures what is left more finely.
        for _ in range(2):
            step = self._step(picture, to_frame)
            if step is None:
                return False
            move = np.abs(perspective.project(step, self.places) - self.places).max()
            to_frame = to_frame @ step if move > _LEAST_MOVE else to_frame
            if move < 4 * _LEAST_MOVE:
                break
        self._to_frame = to_frame
        self.sharpness = _sharpness(self.straighten(picture, _FINE_PX_PER_MM))
        low, high = sorted([self.sharpness, self._first_sharpness])
        return low >= BLURRED and high < _REFOCUSED * low

    def _step(self, picture: Picture, to_frame: Homography) -> Homography | None:
        """Measures how the board has moved from where `to_frame` has it."""
        if len(self._features) < _FEATURES / 4:
            return None
        now, found, _ = cv2.calcOpticalFlowPyrLK(
            self._print,
            self._printed(picture, to_frame),
            self._features,
            self._features.copy(),
            winSize=(17, 17),
        )
        kept, needed = found.ravel() > 0, _AGREEING * len(self._features)
        if kept.sum() < needed:
            return None
        step, agree = cv2.findHomography(self._features[kept], now[kept], cv2.RANSAC, 1.0)
        if step is None or agree.sum() < needed:
            return None
        scale = perspective.scaling(_PX_PER_MM)
        return np.asarray(np.linalg.inv(scale) @ perspective.from_opencv(step) @ scale)

    def _straight(self, picture: Picture, to_frame: Homography, px_per_mm: float) -> Picture:
        mapping = perspective.scaling(picture.shape[1]) @ to_frame
        mapping = mapping @ perspective.scaling(1 / px_per_mm)
        return perspective.sample(picture, mapping, self.plan.pixels(px_per_mm))

    def _printed(self, picture: Picture, to_frame: Homography) -> Picture:
        """Returns the board's print with the light taken out, so that a lamp changes nothing."""
        straight = self._straight(picture, to_frame, _PX_PER_MM)
        grey = floats(cv2.cvtColor(straight, cv2.COLOR_RGB2GRAY)) + 4
        contrast = cv2.GaussianBlur(grey, (0, 0), 0.8) / cv2.blur(grey, (31, 31))
        return np.asarray(cv2.convertScaleAbs(floats(contrast), alpha=140), np.uint8)


def _sharpness(straight: Picture) -> float:
    """Compares the print's fine detail with its coarse, so that contrast does not count."""
    grey = np.log(floats(cv2.cvtColor(straight, cv2.COLOR_RGB2GRAY)) + 8)
    fine, middle, coarse = (cv2.GaussianBlur(grey, (0, 0), blur) for blur in (0.8, 1.6, 4))
    return float(cv2.norm(fine, middle) / (cv2.norm(middle, coarse) + 1e-6))


def _in_fractions(to_picture: Homography, picture: Picture) -> Homography:
    return np.asarray(perspective.scaling(1 / picture.shape[1]) @ to_picture)
