"""What stands on each space and city, by how it looks and by how it has changed."""

import numpy as np
from numpy.typing import NDArray

from companion.camera import change
from companion.camera.colours import MAYBE, Colours, shade_of
from companion.camera.cover import Mask
from companion.photo.networks import Networks
from companion.photo.patches import COLOURS, EMPTY, HIDDEN, LENGTH, WIDTH, Patches
from companion.photo.plan import Floats, floats

# Shares of a space's pixels. Past the first it is looked at again. Trains change over 0.4.
_CHANGED, _PLAINLY_CHANGED = 0.1, 0.5
# What such a share adds to the log-odds of a train.
_SHARES, _ODDS = (0.04, 0.2, 0.45), (-8, 0, 2.5)
# A shadow or another light changes a space too, but its print still shows. On real photos, the
# print correlates at over 0.68 in a shadow, and at under 0.56 with a train on it.
_SHOWING, _BARE_ODDS = (0.5, 0.7), -10
# A white train has the outline of a white space, and the classifier may miss it.
_STRANGE_ALLOWANCE = 0.17
_SAME_HUE = 0.15
# The chance of a space that counts as neither empty nor occupied.
_UNDECIDED = 0.3
_BRIGHT_TRAINS = [answer for answer, colour in enumerate(COLOURS, 1) if colour != "black"]


class Spaces:
    """Remembers each space, and then each city, as it was last seen and as it is when empty."""

    def __init__(self, in_a_row: Mask) -> None:
        """`in_a_row` marks the spaces of tracks that have more than one."""
        count, self._in_a_row = len(in_a_row), in_a_row
        self.known: Mask = np.zeros(count, bool)
        self.chances: Floats = np.zeros((count, HIDDEN + 1), np.float32)
        self.shades: Floats = np.zeros((count, 3), np.float32)
        # What the comparison with its empty self adds to the log-odds of a train.
        self._odds: Floats = np.zeros(count, np.float32)
        # Something of a train's shape has come, whatever the classifier makes of it.
        self._is_new: Mask = np.zeros(count, bool)
        # It has changed to the shade of strange trains, with or without their shape.
        self._is_faint: Mask = np.zeros(count, bool)
        self._was_empty: Mask = np.zeros(count, bool)
        self._last = np.zeros((count, WIDTH, LENGTH, 3), np.uint8)
        self._empty = self._last.copy()

    def has_changed(self, cut: Patches) -> Mask:
        differs = change.changed(cut.pictures, self._last).max(1) > _CHANGED
        return np.asarray(differs | ~self.known)

    def take(self, cut: Patches, rows: NDArray[np.intp], chances: Floats, colours: Colours) -> Mask:
        """Takes in these rows' close-ups and chances. Returns which of them could be made out."""
        pictures, was_empty = cut.pictures[rows], self._was_empty[rows]
        empty = change.aligned(self._empty[rows], pictures)
        changes = change.changed(pictures, empty) * was_empty[:, None]
        shades, shares = shade_of(change.shades(pictures, changes)), changes.max(1)
        is_strange = colours.like_trains(shades, strange=True) > 0
        looks_empty = chances[:, EMPTY] > 0.9
        # A place by itself has no neighbours to say that it is only the corner of a card.
        looks_hidden = chances[:, HIDDEN] > np.where(self._in_a_row[rows], 0.5, 0.3)

        may_be_shadow = _is_same_hue(shades, shade_of(change.shades(empty, changes)))
        may_be_shadow &= chances[:, _BRIGHT_TRAINS].sum(1) < 0.5
        showing = change.print_showing(pictures, empty) - _STRANGE_ALLOWANCE * is_strange
        is_bare = np.interp(showing, _SHOWING, (0, 1)) * (may_be_shadow | looks_empty)
        odds = (np.interp(shares, _SHARES, _ODDS) + _BARE_ODDS * is_bare) * was_empty
        # It takes less for a train to stay than to come, so that one in doubt does not flicker.
        comes = (shares > _PLAINLY_CHANGED) & (is_bare < 0.3)
        stays = self._is_new[rows] & (shares > _PLAINLY_CHANGED / 2) & (is_bare < 0.9)
        is_new = np.where(was_empty, comes | stays, looks_hidden) & change.has_sides(pictures)

        # The classifier calls trains hidden if it does not know their colour. One space alone
        # in a colour that nobody plays is more likely the corner of a card.
        may_be_unknown = was_empty & self._in_a_row[rows]
        clear = ~looks_hidden | (odds < -5) | (is_new & (is_strange | may_be_unknown))
        seen = rows[clear]
        self._last[seen], self.known[seen] = pictures[clear], True
        self.chances[seen], self.shades[seen] = chances[clear], shades[clear]
        self._odds[seen], self._is_new[seen] = odds[clear], is_new[clear]
        self._is_faint[seen] = (is_strange & (odds > 0))[clear]
        first = looks_empty & ~was_empty
        self._empty[rows[first]], self._was_empty[rows[first]] = pictures[first], True
        return np.asarray(clear)

    def occupied(self, colours: Colours) -> Floats:
        """Returns the chance that a piece stands on each."""
        seen = np.clip(self.chances[:, 1:HIDDEN].sum(1), 0.003, 0.997)
        odds = np.log(seen / (1 - seen)) + self._odds
        is_unknown = self.chances[:, HIDDEN] > 0.5
        by_shade = np.maximum(colours.like_trains(self.shades), MAYBE * is_unknown) * self._is_new
        by_shade = np.maximum(by_shade, _UNDECIDED * self._is_faint)
        return floats(np.maximum(1 / (1 + np.exp(-odds)), by_shade))


def _is_same_hue(shades: Floats, others: Floats) -> Mask:
    apart = shades - others
    return np.asarray(np.linalg.norm(apart - apart.mean(1, keepdims=True), axis=1) < _SAME_HUE)


def classify(cut: Patches, rows: NDArray[np.intp], networks: Networks, colours: Colours) -> Floats:
    if not len(rows):
        return np.zeros((0, HIDDEN + 1), np.float32)
    return networks.classify(cut[rows], colours.players)
