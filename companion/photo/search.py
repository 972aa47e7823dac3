"""Guesses where a board lies, from a map of the tracks in a picture, at any angle.

Two views of a flat pattern differ only by a turn once each is freed of its perspective, centred,
and stretched to the same spread in every direction. So only turns and tilts are searched.
"""

from functools import lru_cache
from itertools import product

import cv2
import numpy as np

from companion.photo.perspective import Homography, project
from companion.photo.plan import MOST_BOARDS, Floats, Plan, floats

_PX_PER_MM = 0.25
# So many points give the pattern's spread, and so many of those test each guess.
_POINTS, _PROBES = 3000, 300
_TURNS = np.array(
    [
        [[np.cos(angle), -np.sin(angle), 0], [np.sin(angle), np.cos(angle), 0], [0, 0, 1]]
        for angle in np.radians(np.arange(0, 360, 4))
    ]
)
# Tracks that were missed, and marks taken for tracks, put the centre and the spread a little out.
_NUDGES = np.array(
    [
        [[scale, 0, x], [0, scale, y], [0, 0, 1]]
        for scale in (1, 1.07)
        for x, y in ((0, 0), (0.09, 0), (-0.09, 0), (0, 0.12), (0, -0.12))
    ]
)
# How much the distance from the camera changes over the pattern's spread, in x and in y.
_TILTS = [t for t in product(np.linspace(-0.21, 0.21, 7), repeat=2) if np.hypot(*t) < 0.23]

# Left, top, right and bottom, as fractions of the board.
Part = tuple[float, float, float, float]
WHOLE: Part = (0, 0, 1, 1)
# What is left of a board that runs out of the picture, or lies partly under an arm.
PARTS: list[Part] = [
    part
    for cut in (0.13, 0.23, 0.35)
    for part in ((cut, 0, 1, 1), (0, cut, 1, 1), (0, 0, 1 - cut, 1), (0, 0, 1, 1 - cut))
]


def track_points(tracks: Floats) -> Floats:
    """Samples points evenly from the largest cluster of tracks, or none if it is tiny."""
    likely = np.asarray(tracks > 0.6, np.uint8)
    _, clusters = cv2.connectedComponents(cv2.dilate(likely, np.ones((13, 13), np.uint8)))
    sizes = np.bincount(np.asarray(clusters)[likely > 0], minlength=1)
    points = floats(np.argwhere((clusters == sizes.argmax()) & (likely > 0))[:, ::-1] + 0.5)
    if len(points) < _PROBES or np.linalg.eigvalsh(np.cov(points.T))[0] < 25:
        return points[:0]
    return points[np.random.default_rng(0).permutation(len(points))[:_POINTS]]


class Cluster:
    """Points on a picture's tracks, standardised for each tilt that the camera may have had."""

    def __init__(self, points: Floats) -> None:
        first = _standardising(points)
        self._standards: list[Homography] = []
        self._probes: list[tuple[Floats, Floats]] = []
        for tilt in _TILTS:
            flattened = np.array([[1, 0, 0], [0, 1, 0], [*tilt, 1]]) @ first
            # What is far from the camera looks small, and so counts for more.
            weights = floats(np.maximum(points @ flattened[2, :2] + flattened[2, 2], 0.4) ** -3)
            standard = _standardising(project(flattened, points), weights) @ flattened
            probes = floats([*project(standard, points[:_PROBES]).T, np.ones(_PROBES)])
            self._standards.append(standard)
            self._probes.append((probes, weights[:_PROBES]))

    def guesses(self, plan: Plan, part: Part, count: int) -> list[Homography]:
        """Returns the likeliest mappings from board to picture, if this is that part of it."""
        within = plan.centres / plan.size
        shown = plan.centres[((within >= part[:2]) & (within <= part[2:])).all(1)]
        if len(shown) < 10:
            return []
        nudges = _NUDGES if part == WHOLE else _NUDGES[:1]
        # For each turn and each nudge.
        to_board = np.linalg.inv(_standardising(shown)) @ nudges @ _TURNS[:, None]
        by_turn = self._scores(plan, to_board)
        score = by_turn.max((1, 2))
        peaks = np.flatnonzero((score >= np.roll(score, 1)) & (score >= np.roll(score, -1)))
        found = []
        for turn in peaks[np.argsort(-score[peaks])[:count]]:
            best_tilt, nudge = divmod(int(by_turn[turn].argmax()), len(nudges))
            found.append(np.linalg.inv(to_board[turn, nudge] @ self._standards[best_tilt]))
        return found

    def _scores(self, plan: Plan, to_board: Homography) -> Floats:
        """Says how well the probes hit the board's tracks, for each turn, tilt and nudge."""
        to_pattern = floats(to_board[..., :2, :] * _PX_PER_MM).reshape(-1, 2, 3)
        pattern, scores = _pattern(plan), []
        for probes, weights in self._probes:
            x, y = to_pattern[:, 0] @ probes - 0.5, to_pattern[:, 1] @ probes - 0.5
            hits = floats(cv2.remap(pattern, x, y, cv2.INTER_NEAREST))
            scores.append((hits @ weights / weights.sum()).reshape(len(_TURNS), -1))
        return np.stack(scores, axis=1)


def _standardising(points: Floats, weights: Floats | None = None) -> Homography:
    """Returns the mapping that centres the points, with a spread of 1 in every direction."""
    spreads, axes = np.linalg.eigh(np.cov(points.T, aweights=weights))
    mapping = np.eye(3)
    mapping[:2, :2] = axes / np.sqrt(np.maximum(spreads, 1e-6)) @ axes.T
    mapping[:2, 2] = -mapping[:2, :2] @ np.average(points, axis=0, weights=weights)
    return mapping


@lru_cache(maxsize=MOST_BOARDS)
def _pattern(plan: Plan) -> Floats:
    """Makes a field that is high near tracks and low between, so no crowded corner is favoured."""
    mask = plan.mask(_PX_PER_MM)
    near, far = (floats(cv2.GaussianBlur(mask, (0, 0), mm * _PX_PER_MM)) for mm in (7, 25))
    return near - far
