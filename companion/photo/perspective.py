"""Homographies between the board and pictures of it.

Points are counted from a picture's top left corner, so that scaling a picture only scales them.
"""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.photo.plan import Floats, floats

Homography = NDArray[np.float64]

_TO_CORNER = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])


def between(points: ArrayLike, others: ArrayLike) -> Homography:
    """Returns the homography that takes four points to four others."""
    return np.asarray(cv2.getPerspectiveTransform(floats(points), floats(others)), np.float64)


def scaling(x: float, y: float | None = None) -> Homography:
    return np.diag([x, x if y is None else y, 1.0])


def project(homography: Homography, points: ArrayLike) -> Floats:
    mapped = cv2.perspectiveTransform(floats(points).reshape(1, -1, 2), homography)
    return floats(mapped).reshape(np.shape(points))


def for_opencv(homography: Homography) -> Homography:
    """Converts a mapping to OpenCV's convention, which counts from the first pixel's middle."""
    return np.asarray(np.linalg.inv(_TO_CORNER) @ homography @ _TO_CORNER)


def from_opencv(homography: ArrayLike) -> Homography:
    return np.asarray(_TO_CORNER @ np.asarray(homography) @ np.linalg.inv(_TO_CORNER))


def magnification(homography: Homography, points: ArrayLike) -> Floats:
    """Returns how long a unit of length becomes at each point, averaged over directions."""
    depth = floats(points) @ homography[2, :2] + homography[2, 2]
    return floats(np.sqrt(np.abs(np.linalg.det(homography) / depth**3)))


def is_a_view(homography: Homography, corners: Floats) -> bool:
    """Returns whether a camera could see the corners so: in front, unfolded and not mirrored."""
    depths = corners @ homography[2, :2] + homography[2, 2]
    return bool((depths * np.linalg.det(homography) > 0).all())


def resized(picture: NDArray[np.uint8], factor: float) -> NDArray[np.uint8]:
    size = [max(1, round(side * factor)) for side in picture.shape[1::-1]]
    smoothing = cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(picture, size, interpolation=smoothing), np.uint8)


def sample(
    picture: NDArray[np.uint8],
    to_picture: Homography,
    size: tuple[int, int],
    border: int = cv2.BORDER_REPLICATE,
) -> NDArray[np.uint8]:
    """Makes a new picture, each of whose points is taken from where `to_picture` sends it."""
    shrink = float(magnification(to_picture, floats(size) / 2))
    # Warping does not average, so fine print would turn into noise.
    factor = min(int(shrink + 0.3), *picture.shape[:2])
    if factor > 1:
        rows, columns = (side // factor for side in picture.shape[:2])
        picture = resized(picture[: rows * factor, : columns * factor], 1 / factor)
        to_picture = scaling(1 / factor) @ to_picture
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    warped = cv2.warpPerspective(
        picture, for_opencv(to_picture), size, flags=flags, borderMode=border
    )
    return np.asarray(warped, np.uint8)


def eye(to_picture: Homography, size: tuple[int, ...]) -> Floats:
    """Estimates where the camera was: x and y on the board, and its height above it.

    It assumes a phone's usual lens, which is near enough to tell which way the trains lean.
    """
    focal = 0.8 * max(size)
    lens = np.array([[focal, 0, size[0] / 2], [0, focal, size[1] / 2], [0, 0, 1]])
    x, y, origin = (np.linalg.inv(lens) @ to_picture).T
    left, stretch, right = np.linalg.svd(np.column_stack([x, y]), full_matrices=False)
    x, y = (left @ right).T
    place = -np.array([x, y, np.cross(x, y)]) @ origin / stretch.mean()
    return floats([place[0], place[1], abs(place[2])])
