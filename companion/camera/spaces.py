"""What stands on each space and city, by how it looks and by how it has changed."""

import numpy as np
from numpy.typing import NDArray

from companion.camera import change
from companion.camera.colours import Colours, shade_of
from companion.camera.cover import Mask
from companion.photo.networks import Networks
from companion.photo.patches import COLOURS, EMPTY, HIDDEN, LENGTH, WIDTH, Patches
from companion.photo.plan import Floats, floats

# Shares of a space's pixels. Past the first it is looked at again. Trains change over 0.4.
_CHANGED, _PLAINLY_CHANGED = 0.1, 0.5
# What such a share adds to the log-odds of a train.
_SHARES, _ODDS = (0.04, 0.2, 0.45), (-8, 0, 2.5)
# A shadow's edge can pass for a black train, but the print shows through it. On real photos, the
# print correlates at over 0.68 in a shadow, and at under 0.56 with a train on it.
_SHOWING, _SHADOW_ODDS = (0.5, 0.7), (0, -10)
_SAME_HUE = 0.15
_BRIGHT_TRAINS = [answer for answer, colour in enumerate(COLOURS, 1) if colour != "black"]


class Spaces:
    """Remembers each space, and then each city, as it was last seen and as it is when empty."""

    def __init__(self, count: int) -> None:
        self.known: Mask = np.zeros(count, bool)
        self.chances: Floats = np.zeros((count, HIDDEN + 1), np.float32)
        self.shades: Floats = np.zeros((count, 3), np.float32)
        # What the comparison with its empty self adds to the log-odds of a train.
        self._odds: Floats = np.zeros(count, np.float32)
        # Something of a train's shape has come, whatever the classifier makes of it.
        self._is_new: Mask = np.zeros(count, bool)
        self._was_empty: Mask = np.zeros(count, bool)
        self._last = np.zeros((count, WIDTH, LENGTH, 3), np.uint8)
        self._empty = self._last.copy()

    def has_changed(self, cut: Patches) -> Mask:
        differs = change.changed(cut.pictures, self._last).max(1) > _CHANGED
        return np.asarray(differs | ~self.known)

    def take(self, cut: Patches, rows: NDArray[np.intp], chances: Floats, colours: Colours) -> Mask:
        """Takes in these rows' close-ups and chances. Returns which of them could be made out."""
        pictures, empty, was_empty = cut.pictures[rows], self._empty[rows], self._was_empty[rows]
        changes = change.changed(pictures, empty) * was_empty[:, None]
        shades, shares = shade_of(change.shades(pictures, changes)), changes.max(1)
        shadow = np.interp(change.print_showing(pictures, empty), _SHOWING, _SHADOW_ODDS)
        shadow *= _is_same_hue(shades, shade_of(change.shades(empty, changes)))
        shadow *= chances[:, _BRIGHT_TRAINS].sum(1) < 0.5
        odds = (np.interp(shares, _SHARES, _ODDS) + shadow) * was_empty
        is_unnamed = chances[:, HIDDEN] > 0.5
        is_new = np.where(was_empty, (shares > _PLAINLY_CHANGED) & (shadow > -5), is_unnamed)
        is_new &= change.has_sides(pictures)

        # The classifier calls trains hidden if it does not know their colour.
        clear = (
            ~is_unnamed | (odds < -5) | (is_new & (colours.like_trains(shades, strange=True) > 0))
        )
        seen = rows[clear]
        self._last[seen], self.known[seen] = pictures[clear], True
        self.chances[seen], self.shades[seen] = chances[clear], shades[clear]
        self._odds[seen], self._is_new[seen] = odds[clear], is_new[clear]

        first = (chances[:, EMPTY] > 0.9) & ~was_empty
        self._empty[rows[first]], self._was_empty[rows[first]] = pictures[first], True
        return np.asarray(clear)

    def occupied(self, colours: Colours) -> Floats:
        """Returns the chance that a piece stands on each."""
        seen = np.clip(self.chances[:, 1:HIDDEN].sum(1), 0.003, 0.997)
        odds = np.log(seen / (1 - seen)) + self._odds
        by_shade = colours.like_trains(self.shades) * self._is_new
        return floats(np.maximum(1 / (1 + np.exp(-odds)), by_shade))


def _is_same_hue(shades: Floats, others: Floats) -> Mask:
    apart = shades - others
    return np.asarray(np.linalg.norm(apart - apart.mean(1, keepdims=True), axis=1) < _SAME_HUE)


def classify(cut: Patches, rows: NDArray[np.intp], networks: Networks) -> Floats:
    return networks.classify(cut[rows]) if len(rows) else np.zeros((0, HIDDEN + 1), np.float32)
