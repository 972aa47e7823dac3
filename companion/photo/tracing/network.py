"""Runs the surveyor, the small network that scripts/tracing made.

It looks at a board at one pixel a millimetre. For each cell of a grid it says whether the middle of
a space or a city is near, where exactly, and what is printed there.
"""

from functools import cache
from pathlib import Path

import cv2
import numpy as np

from companion.photo.networks import as_input, levelled
from companion.photo.plan import Floats, Picture, floats
from companion.rules.board import CARD_COLOURS, GREY

SURVEYOR = Path(__file__).with_name("surveyor.onnx")
COLOURS = (*CARD_COLOURS, GREY)
CELL_MM = 4
# A cell's answers. The first four are log odds.
SPACE, DOT, TUNNEL, LOCOMOTIVE = range(4)
# From the cell's middle to the thing's, in cells.
OFFSET = slice(4, 6)
# The cosine and sine of twice the space's angle, since either end may come first.
AXIS = slice(6, 8)
# The logarithm of the space's length over a train's.
STRETCH = 8
COLOUR = slice(9, 9 + len(COLOURS))
ANSWERS = COLOUR.stop


@cache
def _surveyor() -> cv2.dnn.Net:
    # OpenCV cannot open every path that Python can.
    return cv2.dnn.readNetFromONNX(np.frombuffer(SURVEYOR.read_bytes(), np.uint8))


def answers(board: Picture) -> Floats:
    """Returns rows, columns and answers: the mean of two looks, one of them upside down."""
    rows, columns = board.shape[:2]
    padding = (0, -rows % (2 * CELL_MM)), (0, -columns % (2 * CELL_MM)), (0, 0)
    padded = np.pad(levelled(board), padding, "edge")
    upright, inverted = _look(padded), _look(padded[::-1, ::-1])[::-1, ::-1]
    inverted[..., OFFSET] *= -1
    return floats((upright + inverted) / 2)


def _look(board: Picture) -> Floats:
    network = _surveyor()
    network.setInput(as_input(board[None]))
    return floats(network.forward()[0]).transpose(1, 2, 0).copy()
