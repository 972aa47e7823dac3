"""Simulates where a phone is held, the room's light, and the faults of a lens and sensor.

`harshness` runs from 0, for a perfect picture, to 1, for a poor one.
"""

import cv2
import numpy as np
from numpy.random import Generator

from companion.photo import perspective
from companion.photo.perspective import Homography
from companion.photo.plan import Floats, Picture, Plan, floats
from companion.sim.photograph.canvas import clouds, developed, direction
from companion.sim.photograph.clutter import tablecloth

_LAMPLIGHT, _DAYLIGHT = floats([1, 0.66, 0.4]), floats([0.8, 0.92, 1])


def stand(plan: Plan, rng: Generator, tilt: float) -> Floats:
    """Places a camera to look at the board's middle from `tilt` degrees off the vertical."""
    distance, angle = rng.uniform(750, 1100), np.radians(tilt)
    ground = plan.size / 2 + direction(rng.uniform(0, 7)) * distance * np.sin(angle)
    return floats([*ground, distance * np.cos(angle)])


def view(plan: Plan, eye: Floats, turn: float, size: tuple[int, int], fill: float) -> Homography:
    """Maps the board into a frame, turned by `turn` degrees, to span `fill` of the frame."""
    forward = np.append(plan.size / 2, 0) - eye
    forward /= np.linalg.norm(forward)
    right = np.append(direction(np.radians(-turn)), 0)
    right -= forward * (right @ forward)
    right /= np.linalg.norm(right)
    axes = np.array([right, np.cross(right, forward), forward])
    seen = (np.column_stack([plan.corners, np.zeros(4)]) - eye) @ axes.T
    corners = seen[:, :2] / seen[:, 2:]
    corners -= (corners.min(0) + corners.max(0)) / 2
    corners *= fill * np.min(floats(size) / np.ptp(corners, axis=0))
    return perspective.between(plan.corners, corners + floats(size) / 2)


def on_table(
    board: Picture, plan: Plan, to_frame: Homography, size: tuple[int, int], rng: Generator
) -> Picture:
    to_board = perspective.scaling(board.shape[1] / plan.size[0]) @ np.linalg.inv(to_frame)
    covered = np.zeros(size[::-1], np.uint8)
    outline = np.rint(perspective.project(to_frame, plan.corners)).astype(np.int32)
    cv2.fillConvexPoly(covered, outline, (1,))
    frame = tablecloth(rng, size)
    cv2.copyTo(perspective.sample(board, to_board, size), covered, frame)
    return frame


def light(picture: Picture, rng: Generator, harshness: float) -> Picture:
    """Adds a colour cast, uneven light, hard shadows, glare and a phone's tone curve."""
    shape = picture.shape[0] // 4, picture.shape[1] // 4
    span = max(shape)
    lamp = _LAMPLIGHT if rng.random() < 0.7 else _DAYLIGHT
    gain = lamp ** (harshness * rng.random()) * (1.08 - 0.55 * harshness * rng.random())
    gain = gain * np.exp(
        harshness * (0.14 * clouds(rng, shape, span / 2) + 0.03 * clouds(rng, shape, span / 2, 3))
    )
    shadow = np.clip((clouds(rng, shape, span / 3) - 0.5) * rng.uniform(2, 25), 0, 1)
    gain *= 1 - shadow * harshness * rng.uniform(0, 0.55) * rng.normal(1, 0.1, 3)
    y, x = np.indices(shape)[..., None]
    glare = np.zeros_like(gain)
    for _ in range(rng.poisson(0.9 * harshness)):
        (row, column), (tall, wide) = rng.random(2) * shape, rng.uniform(0.04, 0.2, 2) * span
        spot = np.exp(-(((y - row) / tall) ** 2) - ((x - column) / wide) ** 2)
        glare = np.maximum(glare, spot * harshness * rng.uniform(0.1, 0.6))

    def enlarged(field: Floats) -> Floats:
        return floats(cv2.resize(floats(field), picture.shape[1::-1]))

    lit = developed(picture * enlarged(gain * (1 - glare)) + enlarged(255 * glare * gain**0.3))
    levels = np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.16 * harshness))
    haze = harshness * rng.uniform(-0.05, 0.08)
    toned = cv2.LUT(lit, developed(255 * (haze + (1 - haze) * levels)))
    grey = np.tile([0.3, 0.55, 0.15], (3, 1))
    mixing = grey + (np.eye(3) - grey) * np.exp(rng.normal(0, 0.2 * harshness))
    crosstalk = rng.normal(0, 0.045 * harshness, (3, 3))
    return np.asarray(cv2.transform(toned, mixing + crosstalk - crosstalk.mean(1)[:, None]), "u1")


def expose(picture: Picture, rng: Generator, harshness: float) -> Picture:
    """Adds blur, shake, noise, sharpening and JPEG's losses."""
    kernel = np.zeros((9, 9), np.float32)
    shake = direction(rng.uniform(0, 7)) * 2.5 * harshness * rng.random() ** 3
    for step in np.linspace(-1, 1, 9):
        kernel[tuple(np.rint(4 + shake * step).astype(int))] += 1 / 9
    blurred = cv2.GaussianBlur(
        cv2.filter2D(picture, -1, kernel), (0, 0), 0.3 + 1.3 * harshness * rng.random() ** 1.5
    )
    noise = clouds(rng, picture.shape, 1.5) + 0.6 * clouds(rng, picture.shape, 4, 3)
    noisy = developed(blurred + noise * np.float32(6 * harshness * rng.random()))
    sharpening = max(0.0, rng.uniform(-1, 1.2))
    soft = cv2.GaussianBlur(noisy, (0, 0), 1.5)
    sharp = cv2.addWeighted(noisy, 1 + sharpening, soft, -sharpening, 0)
    quality = int(95 - 50 * harshness * rng.random())
    _, jpeg = cv2.imencode(".jpg", sharp[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB), np.uint8)
