"""How the spaces of a double route are weighed together."""

import numpy as np

from companion import editions
from companion.camera.colours import Colours
from companion.camera.pieces import Pieces, rows_of
from companion.photo.patches import HIDDEN
from companion.photo.plan import plan_of
from companion.table.sights import Brief, Sight
from tests.camera.evening import FIVE


class Shaded:
    """Spaces with red trains on one track, and beside it a change that only a shade speaks for."""

    def __init__(self, count, full, beside):
        self.known, self.shades = np.ones(count, bool), np.zeros((count, 3), "f")
        self.chances = np.eye(HIDDEN + 1, dtype="f")[np.isin(np.arange(count), full).astype(int)]
        self._occupied = self.chances[:, 1] + 0.6 * np.isin(np.arange(count), beside)

    def occupied(self, colours):
        return self._occupied


def test_trains_that_shade_the_track_beside_them_leave_no_question_there():
    board = editions.load("north-america").board
    first, second = (track.id for track in board.find(("Denver", "Salt Lake City")))
    rows, pieces, colours = rows_of(plan_of(board), cities=False), Pieces(), Colours()
    colours.new_game(FIVE)
    spaces = Shaded(len(plan_of(board).tracks), rows[first], rows[second])
    # While a hand is still over the trains, the other track is judged by itself.
    pieces.judge(Brief(board, FIVE), rows, [second], spaces, colours)
    assert list(pieces.sights) == [second]
    pieces.judge(Brief(board, FIVE), rows, [first, second], spaces, colours)
    assert pieces.sights == {first: Sight("red", sure=True)}
