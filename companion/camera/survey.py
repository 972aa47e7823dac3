"""Watches a board that has been found: what moves, what is covered, and what stands on it."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.camera import cover
from companion.camera.colours import Colours
from companion.camera.cover import Backdrop, Mask, disc
from companion.camera.motion import Motion
from companion.camera.spaces import Spaces, classify
from companion.camera.tracking import Tracker
from companion.photo import patches, perspective
from companion.photo.networks import Networks
from companion.photo.patches import HIDDEN
from companion.photo.plan import Picture, floats

# Seconds for which nothing near a place must have moved, before it is looked at.
STEADY = 0.5
_MOTION_PX_PER_MM = 0.25
# How near, in mm, a movement disturbs a place, and a card or an arm covers it.
_MOVING_NEAR, _COVERED_NEAR = 22, 7


class Survey:
    """Keeps `spaces` up to date. Its masks have a row for each space and then each city."""

    def __init__(self, tracker: Tracker, picture: Picture, networks: Networks, now: float) -> None:
        count, tracks = len(tracker.places), tracker.plan.tracks
        self.tracker = tracker
        self.spaces = Spaces(np.pad(np.bincount(tracks)[tracks] > 1, (0, count - len(tracks))))
        # Something has moved there since the last look.
        self.disturbed: Mask = np.ones(count, bool)
        self.covered: Mask = np.zeros(count, bool)
        self.outside: Mask = np.zeros(count, bool)
        self._moved_at = np.full(count, now - STEADY)
        self._networks = networks
        self._motion = Motion()
        self._backdrop = Backdrop(tracker.straighten(picture, cover.PX_PER_MM))
        headings = floats([*tracker.plan.headings, *[[0, 0]] * len(tracker.plan.cities)])
        # The middle and both ends of each space.
        self._points = floats(tracker.places[:, None] + headings[:, None] * [[0], [-9], [9]])

    @property
    def in_sight(self) -> Mask:
        return np.asarray(self.spaces.known & ~(self.disturbed | self.covered | self.outside))

    @property
    def stirred_at(self) -> float:
        return float(self._moved_at.max())

    def glance(self, small: Picture, now: float) -> bool:
        """Notes what moves. Says whether a place that was disturbed has come to rest."""
        moved = self._motion.see(self.tracker.straighten(small, _MOTION_PX_PER_MM))
        if moved.any():
            near = _grown(moved, _MOVING_NEAR, _MOTION_PX_PER_MM)
            moving = self._under(near, _MOTION_PX_PER_MM).any(1)
            self._moved_at[moving] = now
            self.disturbed |= moving
        return bool((self.disturbed & self._still(now)).any())

    def look(self, picture: Picture, colours: Colours, now: float) -> Picture:
        """Looks closely at each place that is at rest. Returns the straightened board."""
        tracker, still = self.tracker, self._still(now)
        to_picture, size = tracker.to_picture(picture), picture.shape[1::-1]
        straight = tracker.straighten(picture, patches.PX_PER_MM)
        points = perspective.project(to_picture, self._points)
        self.outside = np.asarray(((points < 0) | (points > size)).any((1, 2)))

        small = cv2.resize(
            straight, tracker.plan.pixels(cover.PX_PER_MM), None, 0, 0, cv2.INTER_AREA
        )
        things = _grown(self._backdrop.covered(np.asarray(small)), _COVERED_NEAR, cover.PX_PER_MM)
        _, labels = cv2.connectedComponents(np.asarray(things, np.uint8))
        under = self._under(np.asarray(labels), cover.PX_PER_MM).max(1)
        eye = perspective.eye(to_picture, size)
        cut = patches.cut(straight, tracker.plan, tracker.places, eye, floats(things))
        rows = np.flatnonzero(still & ~self.outside & self.spaces.has_changed(cut))
        chances = classify(cut, rows, self._networks, colours)

        # A patch that hides nothing is no cover: it is a shadow, or many new trains.
        hiding = np.unique([*under[rows[chances[:, HIDDEN] > 0.15]], *under[~still]])
        hiding = hiding[hiding > 0]
        covered = np.isin(under, hiding)
        free = ~covered[rows]
        covered[rows[free]] = ~self.spaces.take(cut, rows[free], chances[free], colours)
        self.covered[still], self.disturbed[still] = covered[still], False
        if still.all():
            self._backdrop.accept(~_grown(np.isin(labels, hiding), 15, cover.PX_PER_MM))
        return straight

    def _still(self, now: float) -> Mask:
        return np.asarray(now - self._moved_at >= STEADY)

    def _under(self, field: NDArray[np.generic], px_per_mm: float) -> NDArray[np.int32]:
        """Samples a map of the board at each place's points."""
        most = floats(field.shape[1::-1]) - 1
        x, y = np.moveaxis(np.clip(self._points * px_per_mm, 0, most).astype(np.intp), -1, 0)
        return np.asarray(field[y, x], np.int32)


def _grown(mask: Mask, mm: float, px_per_mm: float) -> Mask:
    return np.asarray(cv2.dilate(np.asarray(mask, np.uint8), disc(2 * mm, px_per_mm)) > 0)
