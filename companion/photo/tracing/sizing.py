"""Judges a board's true size by its printed spaces, which are always the size of a train."""

import numpy as np

from companion.photo.plan import Picture
from companion.photo.reading import Point
from companion.photo.tracing.spaces import CLEAR
from companion.photo.tracing.survey import Survey, survey

# A printed space with its outline, which is a little longer than a train.
_PRINTED_MM = 26.8
# A size that is out by less than this share is left alone: boxes differ by about half as much.
_TOLERANCE = 0.07
_FEWEST_SPACES = 20
_USUAL_MM = 795.0, 525.0
# The shares of the given size at which a small box is sought.
_SMALLER = 0.7, 0.52, 0.4
_SMALLEST_MM, _LARGEST_MM = 250, 999


def true_size(picture: Picture, given: Survey) -> Point:
    """Returns the size that the board seems to have: the given one, unless that is clearly out."""
    width, height = size = given.size.real, given.size.imag
    if _plausible(given) and _alike(_measured(given), size):
        return size
    # Spaces that are far too large, small or squeezed are hardly seen, and are measured badly.
    smaller = ((share * width, share * height) for share in _SMALLER)
    guesses = {_measured(given), *smaller, _USUAL_MM, _USUAL_MM[::-1]} - {size}
    best = max((survey(picture, _bounded(guess)) for guess in guesses), key=_train_sized)
    best = survey(picture, _measured(best))
    if not _plausible(best):
        return size
    measured = _measured(best)
    return next((s for s in (size, _USUAL_MM, _USUAL_MM[::-1]) if _alike(measured, s)), measured)


def _plausible(seen: Survey) -> bool:
    return _train_sized(seen) > max(_FEWEST_SPACES, len(seen.spaces) / 2)


def _train_sized(seen: Survey) -> int:
    """Counts the spaces that are clearly seen, and about as long as they should be."""
    right = abs(np.log(seen.spaces.lengths / _PRINTED_MM)) < 1.5 * _TOLERANCE
    return int((right & (seen.spaces.chances > CLEAR)).sum())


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
