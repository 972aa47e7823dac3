"""Draws a reading over its picture, and saves it."""

# English throughout: only the command line draws on a photo.

from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from companion.errors import Malformed, Unavailable
from companion.photo import perspective
from companion.photo.plan import Floats, Picture, floats, plan_of
from companion.photo.reading import Reading, Sighting
from companion.rules.board import Board

# Each owner's ink, and a letter for those who cannot tell the inks apart.
_MARKS = {
    "red": ((220, 30, 30), "R"),
    "blue": ((20, 100, 230), "B"),
    "green": ((0, 140, 60), "G"),
    "yellow": ((250, 215, 0), "Y"),
    "black": ((0, 0, 0), "K"),
    "white": ((235, 235, 235), "W"),
    "purple": ((120, 50, 160), "P"),
}
_DOUBT, _WHITE, _BLACK = (255, 0, 200), (255, 255, 255), (0, 0, 0)
_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
_DISC_MM = 5.5


def draw_reading(picture: Picture, board: Board, reading: Reading) -> Picture:
    """Draws a lettered disc on each claimed space and station, and a pink ring on each doubt."""
    plan, drawn = plan_of(board), picture.copy()
    to_picture = perspective.between(plan.corners, floats(reading.corners) * picture.shape[1::-1])
    places = [
        (centre, reading.tracks[t]) for centre, t in zip(plan.centres, plan.tracks, strict=True)
    ]
    if reading.stations:
        places += zip(plan.cities, reading.stations.values(), strict=True)
    for place, seen in places:
        radius = _DISC_MM * float(perspective.magnification(to_picture, place))
        _mark(drawn, perspective.project(to_picture, place), radius, seen)
    outline = np.rint(perspective.project(to_picture, plan.corners)).astype(np.int32)
    cv2.polylines(drawn, [outline], True, _WHITE, 2, cv2.LINE_AA)
    return drawn


def _mark(picture: Picture, point: Floats, radius: float, seen: Sighting) -> None:
    x, y = (round(float(value)) for value in point)
    stroke = max(1, round(radius / 6))
    if seen.doubt:
        cv2.circle(picture, (x, y), round(2 * radius), _DOUBT, 2 * stroke, cv2.LINE_AA)
    if seen.owner:
        ink, letter = _MARKS[seen.owner]
        cv2.circle(picture, (x, y), round(radius), ink, cv2.FILLED, cv2.LINE_AA)
        cv2.circle(picture, (x, y), round(radius), _WHITE, stroke, cv2.LINE_AA)
        font, size = cv2.FONT_HERSHEY_SIMPLEX, radius / 18
        (width, height), _ = cv2.getTextSize(letter, font, size, stroke)
        colour = _BLACK if seen.owner in ("yellow", "white") else _WHITE
        corner = x - width // 2, y + round(height * 0.4)
        cv2.putText(picture, letter, corner, font, size, colour, stroke, cv2.LINE_AA)


def check_output(output: Path, photo: Path) -> None:
    if output.suffix.lower() not in _SUFFIXES:
        raise Malformed(f"Cannot write {output}: its name must end in .jpg, .png or .webp.")
    if output.exists() and photo.exists() and output.samefile(photo):
        raise Malformed(f"{output} is the photo itself. Give the drawing another name.")


def save(picture: Picture, output: Path) -> None:
    try:
        Image.fromarray(picture).save(output, quality=90)
    except OSError as error:
        raise Unavailable(f"Could not write {output}: {error.strerror or error}.") from error
