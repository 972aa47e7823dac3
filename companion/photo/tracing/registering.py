"""Finds where each point of one picture of a board lies on another picture of that board."""

import cv2
import numpy as np

from companion.photo import perspective
from companion.photo.plan import Floats, Picture, floats
from companion.photo.tracing.seen import Matrix

# About a pixel to the millimetre.
_LONG_SIDE = 800
_FEATURES = 2500
# A match counts if the next best is this much worse, since spaces look much alike.
_DISTINCT = 0.75
_SLACK_PX = 3.0
_FEWEST_MATCHES = 40
# The share of a picture that the matches must span. Two maps may share a logo or a table.
_LEAST_SPAN = 0.2
_WHOLE = floats([[0, 0], [1, 0], [1, 1], [0, 1]])


def registered(old: Picture, new: Picture) -> Matrix | None:
    """Returns the mapping from the old picture to the new, or None if they show two boards."""
    (old_points, old_looks), (new_points, new_looks) = _features(old), _features(new)
    if min(len(old_points), len(new_points)) < _FEWEST_MATCHES:
        return None
    pairs = cv2.BFMatcher().knnMatch(old_looks, new_looks, k=2)
    matches = [best for best, second in pairs if best.distance < _DISTINCT * second.distance]
    if len(matches) < _FEWEST_MATCHES:
        return None
    here = old_points[[match.queryIdx for match in matches]]
    there = new_points[[match.trainIdx for match in matches]]
    found, agreeing = cv2.findHomography(here, there, cv2.RANSAC, _SLACK_PX / _LONG_SIDE)
    if found is None or agreeing.sum() < _FEWEST_MATCHES:
        return None
    to_new, inliers = np.asarray(found, np.float64), here[agreeing.ravel() > 0]
    # The score track alone is the same on many maps.
    inner = inliers[(abs(inliers - 0.5) < 0.42).all(1)]
    if len(inner) < _FEWEST_MATCHES / 2 or cv2.contourArea(cv2.convexHull(inner)) < _LEAST_SPAN:
        return None
    return tuple(map(tuple, to_new.tolist())) if perspective.is_a_view(to_new, _WHOLE) else None


def _features(picture: Picture) -> tuple[Floats, Floats]:
    """Returns the picture's landmarks, as fractions of it, and what each looks like."""
    small = perspective.resized(picture, _LONG_SIDE / max(picture.shape))
    sift = cv2.SIFT.create(_FEATURES, enable_precise_upscale=True)
    marks, looks = sift.detectAndCompute(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), None)
    places = floats([mark.pt for mark in marks]).reshape(-1, 2) + 0.5
    return floats(places / small.shape[1::-1]), floats(looks)
