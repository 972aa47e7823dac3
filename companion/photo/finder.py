"""Finds a board in a picture by the pattern of its tracks. It needs none of the artwork."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.photo import alignment, perspective, search
from companion.photo.alignment import Fit
from companion.photo.networks import Networks
from companion.photo.perspective import Homography
from companion.photo.plan import Floats, Picture, Plan, floats
from companion.photo.reading import Corners

_LONG_SIDE = 400
_STRAIGHT_PX_PER_MM = 0.5
# Likenesses: worth a closer look, and certainly this board. Another board reaches about 0.15.
_PROMISING, _FOUND = 0.25, 0.5


@dataclass(frozen=True)
class Found:
    """A board found in a picture.

    `places` is where each space and then each city lies on the straightened board, in mm.
    """

    plan: Plan
    to_picture: Homography
    places: Floats


@dataclass(frozen=True)
class _View:
    """The tracks seen in some part of the picture, and points on the largest cluster of them."""

    tracks: Floats
    points: Floats
    to_picture: Homography


class Finder:
    """Looks for boards in one picture, and keeps what the searches share."""

    def __init__(self, picture: Picture, networks: Networks) -> None:
        self._picture, self._networks = picture, networks
        self._size = floats(picture.shape[1::-1])

    def find(self, plan: Plan, *, harder: bool = False) -> Found | None:
        """Searches the picture for this board.

        With `harder`, it looks closer, and also for a board of which one side is missing.
        """
        view = self._close_view if harder else self._wide_view
        if not len(view.points):
            return None
        for part in [search.WHOLE, *search.PARTS] if harder else [search.WHOLE]:
            for guess in search.guesses(view.points, plan, part, 3 if part == search.WHOLE else 1):
                fit = alignment.improved(view.tracks, plan, guess, (14, 7))
                rough = Fit(view.to_picture @ fit.to_picture, fit.likeness)
                if found := self._confirmed(plan, rough):
                    return found
        return None

    def find_within(self, plan: Plan, corners: Corners) -> Found | None:
        """Looks where somebody has marked the corners, roughly and in any order."""
        for guess in self._ways_up(plan, corners):
            tracks, to_tracks = self._straightened_tracks(plan, guess)
            fit = alignment.improved(tracks, plan, to_tracks, (20, 12, 6))
            to_picture = guess @ np.linalg.inv(to_tracks) @ fit.to_picture
            if found := self._confirmed(plan, Fit(to_picture, fit.likeness)):
                return found
        return None

    @cached_property
    def _wide_view(self) -> _View:
        return self._view(floats([0, 0]), self._size)

    @cached_property
    def _close_view(self) -> _View:
        wide = self._wide_view
        if not len(wide.points):
            return self._view(floats(self._size / 4), floats(self._size * 0.75))
        points = perspective.project(wide.to_picture, wide.points)
        margin = 0.2 * np.ptp(points, axis=0).max()
        low, high = points.min(0) - margin, points.max(0) + margin
        return self._view(np.maximum(low, 0), np.minimum(high, self._size))

    def _view(self, low: Floats, high: Floats) -> _View:
        step = float((high - low).max()) / _LONG_SIDE
        to_picture = np.array([[step, 0, low[0]], [0, step, low[1]], [0, 0, 1]])
        width, height = (max(1, round(float(side) / step)) for side in high - low)
        small = perspective.sample(self._picture, to_picture, (width, height))
        tracks = self._networks.tracks_in(small)
        return _View(tracks, search.track_points(tracks), to_picture)

    def _ways_up(self, plan: Plan, corners: Corners) -> Iterator[Homography]:
        points = floats(corners) * self._size
        x, y = (points - points.mean(0)).T
        clockwise = points[np.argsort(np.arctan2(y, x))]
        for turns in (0, 2, 1, 3):
            guess = perspective.between(plan.corners, np.roll(clockwise, turns, axis=0))
            if perspective.is_a_view(guess, plan.corners):
                yield guess

    def _confirmed(self, plan: Plan, rough: Fit) -> Found | None:
        """Looks again at the straightened board, where the tracks are larger and undistorted."""
        if rough.likeness < _PROMISING:
            return None
        tracks, to_tracks = self._straightened_tracks(plan, rough.to_picture)
        fit = alignment.improved(tracks, plan, to_tracks, (6, 3))
        if fit.likeness < _FOUND:
            return None
        to_picture = rough.to_picture @ np.linalg.inv(to_tracks) @ fit.to_picture
        return Found(plan, to_picture, alignment.places(tracks, plan, fit.to_picture))

    def _straightened_tracks(self, plan: Plan, to_picture: Homography) -> tuple[Floats, Homography]:
        to_tracks = perspective.scaling(_STRAIGHT_PX_PER_MM)
        mapping, size = to_picture @ np.linalg.inv(to_tracks), plan.pixels(_STRAIGHT_PX_PER_MM)
        return self._networks.tracks_in(perspective.sample(self._picture, mapping, size)), to_tracks
