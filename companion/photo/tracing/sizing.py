"""Judges a board's true size by its printed spaces, which are always the size of a train."""

import numpy as np

from companion.photo.plan import Picture
from companion.photo.reading import Point
from companion.photo.tracing.survey import CLEAR, Survey, survey

# A printed space with its outline, which is a little longer than a train.
_PRINTED_MM = 26.5
# A size that is out by less than this share is left alone: boxes differ by about half as much.
_TOLERANCE = 0.07
_FEWEST_SPACES = 20
# A board at its true size has a clear space for every 1,300 mm² or so, and hardly any faint ones.
_CRISP = 0.7
_SMALLEST_MM, _LARGEST_MM = 250, 999


def true_size(picture: Picture, given: Survey) -> Point:
    """Returns the size that the board seems to have: the given one, unless that is clearly out."""
    width, height = size = given.size.real, given.size.imag
    best = given
    if _clear(given) < max(_FEWEST_SPACES, _CRISP * len(given.spaces)):
        # Spaces that are far too large, small or squeezed are hardly seen at all.
        guesses = (height, width), (0.7 * width, 0.7 * height), (1.25 * width, 1.25 * height)
        best = max(given, *(survey(picture, _bounded(guess)) for guess in guesses), key=_clear)
    if _clear(best) < _FEWEST_SPACES:
        return size
    if _alike(_measured(best), size):
        return size
    # The nearer the guess, the truer the lengths.
    best = survey(picture, _measured(best))
    if _clear(best) < max(_FEWEST_SPACES, 0.9 * _clear(given)):
        return size
    measured = _measured(best)
    return next((usual for usual in (size, (height, width)) if _alike(measured, usual)), measured)


def _clear(seen: Survey) -> int:
    return int((seen.spaces.chances > CLEAR).sum())


def _measured(seen: Survey) -> Point:
    """Level spaces tell the board's width, and upright ones its height."""
    spaces = seen.spaces[seen.spaces.chances > CLEAR]
    shares = np.column_stack([spaces.axes.real**2, spaces.axes.imag**2])
    stretch = np.log(spaces.lengths / _PRINTED_MM)
    # One more row holds the two together, in case all the spaces lie one way.
    across, down = np.linalg.lstsq(np.vstack([shares, [0.3, -0.3]]), np.append(stretch, 0))[0]
    return _bounded((seen.size.real / np.exp(across), seen.size.imag / np.exp(down)))


def _bounded(size: Point) -> Point:
    width, height = (min(max(5.0 * round(side / 5), _SMALLEST_MM), _LARGEST_MM) for side in size)
    return width, height


def _alike(one: Point, other: Point) -> bool:
    return bool(abs(np.log(np.divide(one, other))).max() < _TOLERANCE)
