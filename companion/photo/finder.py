"""Finds a board in a picture by the pattern of its tracks. It needs none of the artwork."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from companion.photo import alignment, perspective, search
from companion.photo.alignment import Fit
from companion.photo.networks import Networks
from companion.photo.perspective import Homography
from companion.photo.plan import Floats, Picture, Plan, floats
from companion.photo.reading import Corners
from companion.rules.board import SPACE_LENGTH_MM, SPACE_WIDTH_MM

_LONG_SIDE = 400
# A small board that fills that picture has wider tracks than the finder network knows.
_SMALL_BOARD_MM, _SMALL_LONG_SIDE = 600, 220
_STRAIGHT_PX_PER_MM = 0.5
# Likenesses: worth a closer look, at least partly this board, and well aligned. An unrelated
# board reaches about 0.15.
_PROMISING, _FOUND, _SETTLED = 0.25, 0.5, 0.7


@dataclass(frozen=True, eq=False)
class Found:
    """A board found in a picture.

    `places` is where each space and then each city lies on the straightened board, in mm. `bare`
    marks the spaces that show no track, and `strays` is how many spaces' worth show elsewhere.
    """

    plan: Plan
    to_picture: Homography
    places: Floats
    bare: NDArray[np.bool_]
    strays: float
    likeness: float


@dataclass(frozen=True)
class _View:
    """The tracks seen in some part of the picture, and points on the largest cluster of them."""

    tracks: Floats
    points: Floats
    to_picture: Homography

    @cached_property
    def cluster(self) -> search.Cluster:
        return search.Cluster(self.points)


class Finder:
    """Looks for boards in one picture, and keeps what the searches share."""

    def __init__(self, picture: Picture, networks: Networks) -> None:
        self._picture, self._networks = picture, networks
        self._size = floats(picture.shape[1::-1])
        self._views: dict[tuple[int, bool], _View] = {}
        self._straightened: dict[tuple[bytes, tuple[int, int]], Floats] = {}

    def find(self, plan: Plan, *, harder: bool = False, whole: bool = False) -> Found | None:
        """Searches the picture for this board.

        With `harder`, it looks closer, and unless `whole` also for a board with a side missing.
        """
        parts = [search.WHOLE, *search.PARTS] if harder and not whole else [search.WHOLE]
        is_small = plan.size.max() < _SMALL_BOARD_MM
        for pixels in (_LONG_SIDE, _SMALL_LONG_SIDE) if is_small else (_LONG_SIDE,):
            view = self._view_at(pixels, close=harder)
            for part in parts if len(view.points) else ():
                for guess in view.cluster.guesses(plan, part, 3 if part == search.WHOLE else 1):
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

    def _view_at(self, pixels: int, *, close: bool) -> _View:
        if (pixels, close) not in self._views:
            whole = floats([0, 0]), self._size
            area = self._around(self._view_at(pixels, close=False)) if close else whole
            self._views[pixels, close] = self._view(*area, pixels)
        return self._views[pixels, close]

    def _around(self, wide: _View) -> tuple[Floats, Floats]:
        if not len(wide.points):
            return floats(self._size / 4), floats(self._size * 0.75)
        points = perspective.project(wide.to_picture, wide.points)
        margin = 0.2 * np.ptp(points, axis=0).max()
        low, high = points.min(0) - margin, points.max(0) + margin
        return np.maximum(low, 0), np.minimum(high, self._size)

    def _view(self, low: Floats, high: Floats, pixels: int) -> _View:
        step = float((high - low).max()) / pixels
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
        if fit.likeness < _SETTLED:
            # Half of the board may have caught on its tracks, with the rest out of reach.
            loosened = alignment.improved(tracks, plan, fit.to_picture, (20, 12, 12, 6, 3))
            fit = loosened if loosened.likeness > fit.likeness + 0.05 else fit
        to_picture = rough.to_picture @ np.linalg.inv(to_tracks) @ fit.to_picture
        places = alignment.places(tracks, plan, fit.to_picture)
        bare, strays = alignment.differences(tracks, plan, fit.to_picture, places)
        area = self._count_inside(to_picture, strays) * alignment.STRAY_MM**2
        spaces = area / (SPACE_LENGTH_MM * SPACE_WIDTH_MM)
        return Found(plan, to_picture, places, bare, spaces, fit.likeness)

    def _count_inside(self, to_picture: Homography, points: Floats) -> int:
        seen = perspective.project(to_picture, points) if len(points) else points
        return int(((seen > 0) & (seen < self._size)).all(1).sum())

    def _straightened_tracks(self, plan: Plan, to_picture: Homography) -> tuple[Floats, Homography]:
        to_tracks = perspective.scaling(_STRAIGHT_PX_PER_MM)
        mapping, size = to_picture @ np.linalg.inv(to_tracks), plan.pixels(_STRAIGHT_PX_PER_MM)
        # Between marked corners, boards of one size share their picture.
        if (key := (mapping.tobytes(), size)) not in self._straightened:
            straight = perspective.sample(self._picture, mapping, size)
            self._straightened[key] = self._networks.tracks_in(straight)
        return self._straightened[key], to_tracks
