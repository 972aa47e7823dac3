"""Compares close-ups of the same places, taken at different times and in different light."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.photo.patches import LENGTH, PX_PER_MM, WIDTH
from companion.photo.plan import Floats, floats

CloseUps = NDArray[np.uint8]

# Of 255, with the paper at 190.
_DIFFERENT = 14
_ALONG = slice(LENGTH // 2 - 13, LENGTH // 2 + 13)
_TRAIN_PX = round(7 * PX_PER_MM)
# The first row of each band in which a train may stand, from the middle outwards.
_BANDS = [(WIDTH - _TRAIN_PX) // 2 + shift for shift in (0, -2, 2, -4, 4)]
# By how many pixels a close-up may be off, and the correlation from which its print matches.
_SLACK, _MATCHES = 4, 0.5


def aligned(was: CloseUps, now: CloseUps) -> CloseUps:
    """Shifts each earlier close-up onto the new one, where their print matches.

    A board bends at its folds, so after a nudge some spaces lie a millimetre or two off.
    """
    shifted, inner = was.copy(), (slice(_SLACK, -_SLACK),) * 2
    for row, (old, new) in enumerate(zip(_edges(was), _edges(now), strict=True)):
        match = cv2.matchTemplate(new, old[inner], cv2.TM_CCORR_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(match)
        if best > _MATCHES:
            shifted[row] = np.roll(was[row], (y - _SLACK, x - _SLACK), (0, 1))
    return shifted


def changed(now: CloseUps, was: CloseUps) -> Floats:
    """Returns, for each place and each band along it, the share of the pixels that differ.

    A pixel may have moved by one, since no two frames are straightened quite alike.
    """
    if not len(now):
        return np.zeros((0, len(_BANDS)), np.float32)
    ratios = (floats(was[:, 1::4, 1::4]) + 8) / (floats(now[:, 1::4, 1::4]) + 8)
    gain = np.median(ratios.reshape(len(now), -1, 3), axis=1)
    rows = slice(min(_BANDS) - 2, max(_BANDS) + _TRAIN_PX + 2)
    new, old = (
        floats(cv2.GaussianBlur(close_ups.reshape(-1, *close_ups.shape[2:]), (3, 3), 0))
        for close_ups in (now[:, rows, _ALONG] * gain[:, None, None], floats(was[:, rows, _ALONG]))
    )
    red, green, blue = cv2.split(np.maximum(_beyond(new, old), _beyond(old, new)))
    differs = np.maximum(np.maximum(red, green), blue) > _DIFFERENT
    by_row = differs.mean(1).reshape(len(now), -1)
    firsts = (first - rows.start for first in _BANDS)
    return floats(np.stack([by_row[:, first : first + _TRAIN_PX].mean(1) for first in firsts], 1))


def shades(close_ups: CloseUps, changes: Floats) -> Floats:
    """Returns the colour of whatever stands on each place, from the band that changed most."""
    # A band further out has to have changed clearly more.
    firsts = np.array(_BANDS)[(changes - 0.04 * np.arange(len(_BANDS))).argmax(1)]
    rows = firsts[:, None] + np.arange(2, _TRAIN_PX - 2)
    bands = close_ups[np.arange(len(close_ups))[:, None], rows, _ALONG]
    return floats(np.median(bands.reshape(len(bands), rows.shape[1] * bands.shape[2], 3), axis=1))


def print_showing(now: CloseUps, empty: CloseUps) -> Floats:
    """Correlates the edges on each space with those that it has when empty."""
    middle = slice(WIDTH // 2 - 6, WIDTH // 2 + 6)
    new, old = (_edges(close_ups)[:, middle, 8:-8] for close_ups in (now, empty))
    both, new, old = ((a * b).sum((1, 2, 3)) for a, b in ((new, old), (new, new), (old, old)))
    return floats(both / np.sqrt(new * old + 1e-6))


def has_sides(close_ups: CloseUps) -> NDArray[np.bool_]:
    """Says whether each has an edge along both sides of its space, as a train has and no card."""
    across = np.abs(_edges(close_ups, faint=0.1)[:, :, _ALONG, 1]).mean(2)
    middle = WIDTH // 2
    sides = across[:, middle - 11 : middle - 1].max(1), across[:, middle + 1 : middle + 11].max(1)
    return np.asarray(np.minimum(*sides) > 0.55)


def _edges(close_ups: CloseUps, faint: float = 0.01) -> Floats:
    if not len(close_ups):
        return np.zeros((0, WIDTH, LENGTH, 2), np.float32)
    grey = floats(np.log(floats(close_ups).mean(3) + 8)).reshape(-1, LENGTH)
    return floats(np.stack(edges(grey, faint), -1).reshape(-1, WIDTH, LENGTH, 2))


def edges(logarithm: Floats, faint: float = 0.01) -> tuple[Floats, Floats]:
    """Returns the direction of the edge at each pixel, as a unit vector. Faint ones are shorter."""
    x, y = cv2.Sobel(logarithm, cv2.CV_32F, 1, 0), cv2.Sobel(logarithm, cv2.CV_32F, 0, 1)
    length = np.sqrt(x**2 + y**2 + faint)
    return floats(x / length), floats(y / length)


def _beyond(picture: Floats, other: Floats) -> Floats:
    """Measures how far each pixel lies outside the range of the other picture's around it."""
    near = np.ones((3, 3), np.uint8)
    return floats(np.maximum(picture - cv2.dilate(other, near), cv2.erode(other, near) - picture))
