"""Paints trains and stations as solids that lean away from the camera and cast shadows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.photo.plan import Floats, Plan, floats, turned
from companion.sim.photograph.canvas import Canvas, box, developed, direction, placed

# Each plastic lies somewhere between these two.
PLASTICS = {
    "red": ((178, 35, 32), (228, 58, 58)),
    "blue": ((12, 88, 135), (30, 125, 200)),
    "green": ((14, 72, 48), (38, 122, 85)),
    "yellow": ((212, 178, 22), (245, 218, 60)),
    "black": ((14, 14, 15), (48, 46, 48)),
    "white": ((222, 220, 210), (245, 245, 240)),
    "purple": ((85, 45, 120), (150, 75, 165)),
}
_TRAIN, _STATION = (24.5, 7.2, 9.0), (15.5, 14.0, 13.0)


@dataclass(frozen=True)
class Piece:
    """A train or a station, as it stands on the board."""

    colour: str
    centre: Floats
    heading: Floats
    # Length, width and height.
    size: tuple[float, float, float]


def set_out(
    plan: Plan,
    trains: Sequence[str | None],
    stations: Mapping[str, str],
    rng: Generator,
    untidiness: float,
) -> list[Piece]:
    """Places the trains and stations, a little askew.

    `trains` has a colour or None for each space. `untidiness` is a typical miss, in mm.
    """
    pieces: list[Piece] = []
    track_misses = rng.normal(0, 0.7 * untidiness, (len(plan.board.tracks), 2))
    for index, colour in enumerate(trains):
        if colour:
            heading = plan.headings[index]
            miss = track_misses[plan.tracks[index]] + rng.normal(0, 0.7 * untidiness, 2)
            # A train stays nearer to its own space than to any other.
            while _is_nearer_another(plan, index, plan.centres[index] + 1.3 * miss):
                miss *= 0.7
            centre = plan.centres[index] + miss
            # A train cannot stand in another, so it is pushed aside.
            for other in pieces[-12:]:
                along, across = floats([heading, turned(heading)]) @ (centre - other.centre)
                if abs(along) < 15 and abs(across) < 8:
                    centre += turned(heading) * (np.copysign(8, across) - across)
            turn = direction(float(np.clip(rng.standard_t(4) * 0.04 * untidiness, -0.7, 0.7)))
            toppled = rng.random() < 0.015 * untidiness
            size = (_TRAIN[0], 10.0, _TRAIN[1]) if toppled else _TRAIN
            pieces.append(Piece(colour, floats(centre), placed(turn, 0 * heading, heading), size))
    for city, dot in zip(plan.board.cities, plan.cities, strict=True):
        if colour := stations.get(city.name):
            centre = floats(dot + rng.normal(0, 2 + untidiness / 2, 2))
            pieces.append(Piece(colour, centre, direction(rng.uniform(0, 7)), _STATION))
    return pieces


def _is_nearer_another(plan: Plan, space: int, point: Floats) -> bool:
    distances = np.linalg.norm(plan.centres - point, axis=1)
    return bool(distances.min() < distances[space])


def paint_pieces(canvas: Canvas, pieces: Sequence[Piece], eye: Floats, rng: Generator) -> None:
    """Paints the pieces and their shadows.

    `eye` is where the camera is: x and y on the board, and its height.
    """
    plastics = {}
    for name, pair in PLASTICS.items():
        first, second = floats(pair)
        plastics[name] = floats(first + (second - first) * rng.random() + rng.normal(0, 4, 3))
    shadow = direction(rng.uniform(0, 7)) * rng.uniform(0, 0.55)
    _shadows(canvas, pieces, shadow, rng)
    relief, sheen = rng.uniform(0.05, 0.35), rng.uniform(0, 1) ** 2 * 70
    for piece in sorted(pieces, key=lambda piece: -float(np.hypot(*(piece.centre - eye[:2])))):
        lean = (piece.centre - eye[:2]) / eye[2]
        plastic = plastics[piece.colour] * rng.normal(1, 0.04)
        _solid(canvas, piece, lean, plastic, relief * rng.uniform(0.6, 1.4), sheen * rng.random())


def _outline(piece: Piece, shift: Floats, grown_by: float = 0) -> Floats:
    """Returns all that a piece covers when its top is moved by `shift` for each mm of height."""
    length, width, height = piece.size
    foot = placed(box(length + grown_by, width + grown_by), piece.centre, piece.heading)
    return floats(cv2.convexHull(floats(np.vstack([foot, foot + shift * height])))[:, 0])


def _shadows(canvas: Canvas, pieces: Sequence[Piece], shadow: Floats, rng: Generator) -> None:
    shade = Canvas(np.zeros(canvas.picture.shape[:2], np.uint8), canvas.px_per_mm)
    for piece in pieces:
        shade.fill(_outline(piece, shadow, 1), 255)
    soft = cv2.GaussianBlur(shade.picture, (0, 0), rng.uniform(0.5, 2) * canvas.px_per_mm)
    lit = 1 - floats(soft)[..., None] * np.float32(rng.uniform(0.05, 0.65) / 255)
    canvas.picture[:] = developed(canvas.picture * lit)


def _solid(
    canvas: Canvas, piece: Piece, lean: Floats, plastic: Floats, relief: float, sheen: float
) -> None:
    length, width, height = piece.size
    top = piece.centre + lean * height
    dark, bright = plastic * (1 - relief), plastic * (1 + relief / 3) + sheen
    if piece.size != _STATION:
        for along in (-9, -5.5, 5.5, 9):
            wheels = box(2.4, width + 1.4) + floats([along, 0])
            canvas.fill(placed(wheels, piece.centre, piece.heading), dark * 0.85)
    canvas.fill(_outline(piece, lean), dark * 0.92)
    canvas.fill(placed(box(length - 0.8, width - 1), top, piece.heading), plastic + sheen / 4)
    roof = placed(box(length - 6, width - 4.6), top + lean, piece.heading)
    canvas.line(roof[:3], dark)
    canvas.line(roof[[2, 3, 0]], bright)
    if piece.size != _STATION and relief > 0.2:
        for vent in placed([[-6, 0], [0, 0], [6, 0]], top + lean, piece.heading):
            canvas.disc(vent, 0.4, dark)
