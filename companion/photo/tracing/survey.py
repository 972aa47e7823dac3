"""Finds everything on an empty board that may be a printed space or a city dot.

A point is a complex number, x + yj, in millimetres.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from typing import Any, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.photo.plan import Floats, Picture, floats
from companion.photo.reading import Point
from companion.photo.tracing import network
from companion.photo.tracing.seen import Space
from companion.rules.board import SPACE_LENGTH_MM

Points = NDArray[np.complexfloating[Any, Any]]
Indices = NDArray[np.intp]

# The chances at which something is worth remembering, worth showing, and beyond doubt.
_FAINT, LIKELY, CLEAR = 0.08, 0.5, 0.7
# Nothing is looked for this near the edge, where the score track runs.
_EDGE_MM = 12
# Three times a large board's. It bounds the work on a picture of something else.
_MOST_SPACES, _MOST_DOTS = 1200, 150


@dataclass(frozen=True)
class Spaces:
    """Possible spaces. Each array has a row for each."""

    centres: Points
    # Unit vectors along them, either way round.
    axes: Points
    lengths: Floats
    chances: Floats
    # The chance of each of `network.COLOURS`, of a tunnel's edge, and of a locomotive.
    colours: Floats
    tunnels: Floats
    locomotives: Floats

    def __len__(self) -> int:
        return len(self.centres)

    def __getitem__(self, rows: Indices | NDArray[np.bool_]) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __add__(self, other: Self) -> Self:
        names = (field.name for field in fields(self))
        return type(self)(*(np.concatenate([getattr(self, n), getattr(other, n)]) for n in names))

    def offsets(self, others: Points) -> Points:
        """Returns where each point lies from each space: along it, and across it as imaginary."""
        return (others - self.centres[:, None]) / self.axes[:, None]

    def overlap(self, others: Points) -> NDArray[np.bool_]:
        """Returns, for each space and each point, whether a space there would lie on it."""
        offsets = self.offsets(others)
        return (abs(offsets.real) < 15) & (abs(offsets.imag) < 5.5)

    def plain(self) -> tuple[Space, ...]:
        return plain_spaces(self.centres, self.axes)


@dataclass(frozen=True, eq=False)
class Survey:
    """What was seen on a board of `size`."""

    size: complex
    spaces: Spaces
    dots: Points
    dot_chances: Floats


def points(pairs: Iterable[Point | Space]) -> Points:
    return np.array([complex(*pair[:2]) for pair in pairs], complex)


def plain_point(point: complex) -> Point:
    return round(float(point.real), 1), round(float(point.imag), 1)


def plain_spaces(centres: Points, axes: Points) -> tuple[Space, ...]:
    angles = np.rint(np.angle(axes, deg=True)) % 180
    return tuple((*plain_point(c), float(a)) for c, a in zip(centres, angles, strict=True))


def survey(picture: Picture, board_mm: Point) -> Survey:
    """Surveys a straightened picture, taking it to show a board of this size."""
    width, height = (round(side) for side in board_mm)
    small = np.asarray(cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
    answers = network.answers(small)
    rows, columns = np.indices(answers.shape[:2]) + 0.5
    votes = (columns + 1j * rows + answers[..., network.OFFSET] @ [1, 1j]) * network.CELL_MM
    inside = abs(votes.real - width / 2) < width / 2 - _EDGE_MM
    inside &= abs(votes.imag - height / 2) < height / 2 - _EDGE_MM
    votes, answers = votes[inside], answers[inside]

    dots, dot_chances, _ = _peaks(votes, answers, network.DOT, 8, _MOST_DOTS)
    centres, chances, said = _peaks(votes, answers, network.SPACE, 5, _MOST_SPACES)
    odds = np.exp(said[:, network.COLOUR] - said[:, network.COLOUR].max(1, keepdims=True))
    spaces = Spaces(
        centres,
        np.exp(0.5j * np.angle(said[:, network.AXIS] @ [1, 1j])),
        floats(SPACE_LENGTH_MM * np.exp(said[:, network.STRETCH])),
        chances,
        floats(odds / odds.sum(1, keepdims=True)),
        _chance(said[:, network.TUNNEL]),
        _chance(said[:, network.LOCOMOTIVE]),
    )
    # They come likeliest first, and a likelier one hides any that it overlaps.
    hidden = np.triu(spaces.overlap(centres), 1).any(0)
    return Survey(complex(*board_mm), spaces[~hidden], dots, dot_chances)


def _chance(log_odds: Floats) -> Floats:
    return floats((1 + np.tanh(log_odds / 2)) / 2)


def _peaks(
    votes: Points, answers: Floats, kind: int, reach: float, most: int
) -> tuple[Points, Floats, Floats]:
    """Returns the place, chance and mean answers of each thing that cells have voted for."""
    chances = _chance(answers[:, kind])
    order = np.argsort(-chances)[: min(8 * most, int((chances > _FAINT).sum()))]
    votes, answers, chances = votes[order], answers[order], chances[order]
    groups = list(_groups(votes, reach))[:most]
    places = [np.average(votes[group], weights=chances[group]) for group in groups]
    means = [np.average(answers[group], 0, chances[group]) for group in groups]
    return (
        np.array(places, complex),
        floats([chances[group[0]] for group in groups]),
        floats(means).reshape(-1, network.ANSWERS),
    )


def _groups(votes: Points, reach: float) -> Iterator[Indices]:
    """Groups the votes round the first of them, then what is left round its first, and so on."""
    left = np.arange(len(votes))
    while len(left):
        near = abs(votes[left] - votes[left[0]]) < reach
        yield left[near]
        left = left[~near]
