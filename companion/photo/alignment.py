"""Fits a board's plan to a map of the tracks in a picture: first whole, then space by space."""

from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.photo import perspective
from companion.photo.perspective import Homography
from companion.photo.plan import Floats, Plan, floats

# How far, in millimetres, a fold, a lens or another printing may move a space.
_REACH = 7
STRAY_MM = 2.0


@dataclass(frozen=True)
class Fit:
    """A mapping of the board into a picture, and how well it fits.

    `likeness` is the correlation of the plan with the tracks seen: 1 is a perfect match.
    """

    to_picture: Homography
    likeness: float


def improved(tracks: Floats, plan: Plan, to_picture: Homography, blurs: tuple[float, ...]) -> Fit:
    """Slides the plan onto the tracks, with both blurred by each of `blurs` in turn, in mm."""
    for blur in blurs:
        px_per_mm = min(0.3, 1.3 / blur)
        seen, inside = _on_board(tracks, plan, to_picture, px_per_mm)
        try:
            _, step = cv2.findTransformECC(
                _band(_mask(plan, px_per_mm), blur * px_per_mm),
                _band(seen, blur * px_per_mm),
                np.eye(3, dtype=np.float32),
                cv2.MOTION_HOMOGRAPHY,
                (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 3e-4),
                np.asarray(inside, np.uint8),
                1,
            )
        except cv2.error:
            # OpenCV's way of saying that the two have nothing in common.
            return Fit(to_picture, 0)
        scale = perspective.scaling(px_per_mm)
        to_picture = to_picture @ np.linalg.inv(scale) @ perspective.from_opencv(step) @ scale
    return Fit(to_picture, _likeness(tracks, plan, to_picture))


def _likeness(tracks: Floats, plan: Plan, to_picture: Homography) -> float:
    if not perspective.is_a_view(to_picture, plan.corners):
        return 0
    seen, inside = _on_board(tracks, plan, to_picture, 0.3)
    wanted, found = _band(_mask(plan, 0.3), 1), _band(seen, 1) * inside
    # What lies outside the picture counts against a fit, so that a scrap cannot pass for a board.
    return float((wanted * found).sum() / (np.linalg.norm(wanted) * np.linalg.norm(found) + 1e-6))


def places(tracks: Floats, plan: Plan, to_picture: Homography) -> Floats:
    """Locates each space and then each city on the board, by the tracks seen around it."""
    steps = np.arange(-_REACH, _REACH + 1)
    shifts = floats(np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2))
    samples = plan.on_spaces([(along, across) for along in (-10, 0, 10) for across in (-2.5, 2.5)])
    points = perspective.project(to_picture, samples.reshape(-1, 1, 2) + shifts) - np.float32(0.5)
    hits = floats(cv2.remap(tracks, points[..., 0], points[..., 1], cv2.INTER_LINEAR))
    cover = hits.reshape(len(samples), -1, len(shifts)).mean(1)
    measured = floats([*plan.centres, *plan.cities])
    # A space moves with its route and its neighbours, so one stray train cannot drag it away.
    near = np.exp(-((np.linalg.norm(measured[:, None] - plan.centres, axis=2) / 32) ** 2)) + 1e-6
    near[: len(plan.routes)] *= np.where(plan.routes[:, None] == plan.routes, 1, 0.25)
    score = near @ cover / near.sum(1, keepdims=True) - 0.0015 * (shifts**2).sum(1)
    weights = np.exp(60 * (score - score.max(1, keepdims=True)))
    return floats(measured + weights @ shifts / weights.sum(1, keepdims=True))


def differences(
    tracks: Floats, plan: Plan, to_picture: Homography, places: Floats
) -> tuple[NDArray[np.bool_], Floats]:
    """Says which spaces show no track, and lists the points of tracks that lie on no space.

    The points are in mm, and one stands for `STRAY_MM` squared.
    """
    px_per_mm, found = 1 / STRAY_MM, replace(plan, centres=places[: len(plan.centres)])
    seen, _ = _on_board(tracks, plan, to_picture, px_per_mm)
    x, y = np.moveaxis(found.on_spaces([(-8, 0), (0, 0), (8, 0)]) * px_per_mm - 0.5, -1, 0)
    bare = floats(cv2.remap(seen, floats(x), floats(y), cv2.INTER_LINEAR)).mean(1) < 0.2
    strays = np.argwhere((seen > 0.6) & (found.mask(px_per_mm, grown_by=4) == 0))
    return bare, floats((strays[:, ::-1] + 0.5) * STRAY_MM)


def _on_board(
    tracks: Floats, plan: Plan, to_picture: Homography, px_per_mm: float
) -> tuple[Floats, Floats]:
    """Warps the tracks onto the board. Also returns a mask of the part inside the picture."""
    mapping = perspective.for_opencv(to_picture @ perspective.scaling(1 / px_per_mm))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    seen, inside = (
        floats(cv2.warpPerspective(field, mapping, plan.pixels(px_per_mm), flags=flags))
        for field in (tracks, np.ones_like(tracks))
    )
    return seen, floats(inside > 0.99)


@lru_cache(maxsize=32)
def _mask(plan: Plan, px_per_mm: float) -> Floats:
    return plan.mask(px_per_mm)


def _band(field: Floats, blur: float) -> Floats:
    """Keeps only the features of about this size: a band-pass filter."""
    return floats(cv2.GaussianBlur(field, (0, 0), blur) - cv2.GaussianBlur(field, (0, 0), 4 * blur))
