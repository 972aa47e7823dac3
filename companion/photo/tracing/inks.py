"""Names each space's colour by comparing it with the other spaces in the same photo.

The network sees a few centimetres at a time, and so cannot tell a dim yellow from a bright orange,
or a white in shadow from a grey. The whole board can: it has about 30 spaces of each ink.
"""

import cv2
import numpy as np

from companion.photo.plan import Floats, Picture, floats
from companion.photo.tracing.spaces import Points, Spaces

# Brightness, red against green, and yellow against blue, from the logarithms of a colour.
_OPPONENTS = floats([[1 / 3, 1, 0.5], [1 / 3, -1, 0.5], [1 / 3, 0, -1]])
# How much one ink varies in each of those, at least, in even light.
_LEAST_SPREAD = floats([0.05, 0.03, 0.04])
# The light is much the same over this distance.
_EVEN_MM = 60
# An ink is first sampled from this many spaces, and needs this many to be on the chart at all.
_SAMPLES, _FEWEST = 10, 2
_INK = np.add.outer(np.arange(-9, 10, 1.5), 1j * np.arange(-1.5, 2, 1.5)).ravel()
_PAPER = np.add.outer(np.arange(-15, 16, 5), 1j * np.array([-21, -17, -9, 9, 17, 21])).ravel()


def charted(board: Picture, spaces: Spaces) -> Floats:
    """Returns the chance of each colour for each space. `board` has one pixel a millimetre."""
    # A locomotive hides most of its space's ink.
    trust = spaces.chances * (spaces.locomotives < 0.3)
    if trust.sum() < 3 * _SAMPLES:
        return spaces.colours
    inks = np.log(np.median(_sample(board, spaces, _INK), 1) + 20) @ _OPPONENTS
    inks[:, 0] -= 0.6 * np.log(np.percentile(_sample(board, spaces, _PAPER).mean(2), 75, 1) + 20)
    nearness = np.exp(-((abs(spaces.centres[:, None] - spaces.centres) / _EVEN_MM) ** 2) / 2)
    prior, weights = (spaces.colours + 0.002) ** 0.7, spaces.colours * trust[:, None]
    weights *= weights >= np.sort(weights, 0)[-_SAMPLES]
    light = np.zeros_like(inks)
    for _ in range(5):
        fit, off = _fit(inks - light, weights)
        chances = prior * np.where(trust[:, None] > 0, fit, 1)
        chances /= chances.sum(1, keepdims=True)
        weights = chances * trust[:, None]
        # The light is judged by the other inks near by, so that no track vouches for itself.
        names = chances.argmax(1)
        others = nearness * (names[:, None] != names) * weights.max(1)
        errors = (off[np.arange(len(names)), names] + light).clip(-0.3, 0.3)
        light = others @ errors / (others.sum(1, keepdims=True) + 2)
    # The chart may overrule the network, but then with too little weight to be sure.
    return floats(0.75 * chances + 0.25 * spaces.colours)


def _sample(board: Picture, spaces: Spaces, offsets: Points) -> Floats:
    at = spaces.centres[:, None] + spaces.axes[:, None] * offsets - (0.5 + 0.5j)
    x, y = floats(at.real), floats(at.imag)
    return floats(cv2.remap(board, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))


def _fit(inks: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Returns how well each space fits each ink of the chart, and how it differs from it."""
    totals = weights.sum(0)
    off = inks[:, None] - weights.T @ inks / (totals[:, None] + 1e-6)
    own = (weights[..., None] * abs(off)).sum(0)
    # An ink's spread leans on that of all inks, since it has few spaces.
    spread = (own + _SAMPLES * own.sum(0) / totals.sum()) / (totals[:, None] + _SAMPLES)
    spread = np.maximum(1.1 * spread, _LEAST_SPREAD)
    # Long tails, for glare and shadows.
    fit = (1 + ((off / spread) ** 2).sum(2) / 5) ** -4.0 + 1e-4
    return floats(np.where(totals < _FEWEST, 0.02, fit)), floats(off)
