"""Cuts a board out of a photo, by the corners that its owner has marked."""

import cv2

from companion.errors import Malformed
from companion.photo import perspective
from companion.photo.plan import Picture, floats
from companion.photo.reading import Corners, Point
from companion.words import tr

_PX_PER_MM = 2.0
# Fewer pixels than this cannot be a board: its corners were marked on one spot.
_LEAST_AREA = 100 * 100


def straightened(photo: Picture, corners: Corners, board_mm: Point) -> Picture:
    """Returns the board as seen from straight above, with the first corner at its top left."""
    marked = floats(floats(corners) * photo.shape[1::-1])
    if not cv2.isContourConvex(marked) or cv2.contourArea(marked, oriented=True) < _LEAST_AREA:
        raise Malformed(tr("Those are not the corners of a board. Put one mark on each corner."))
    width, height = (round(side * _PX_PER_MM) for side in board_mm)
    to_photo = perspective.between([[0, 0], [width, 0], [width, height], [0, height]], marked)
    return perspective.sample(photo, to_photo, (width, height))
