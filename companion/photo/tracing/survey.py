"""Finds everything on an empty board that may be a printed space or a city dot."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.photo.plan import Floats, Picture, floats
from companion.photo.reading import Point
from companion.photo.tracing import network
from companion.photo.tracing.inks import charted
from companion.photo.tracing.spaces import Indices, Points, Spaces
from companion.rules.board import SPACE_LENGTH_MM

# The chance at which something is worth remembering.
_FAINT = 0.08
# Nothing is looked for this near the edge, where the score track runs.
_EDGE_MM = 12
# Three times a large board's. It bounds the work on a picture of something else.
_MOST_SPACES, _MOST_DOTS = 1200, 150


@dataclass(frozen=True, eq=False)
class Survey:
    """What was seen on a board of `size`."""

    size: complex
    spaces: Spaces
    dots: Points
    dot_chances: Floats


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
    spaces = spaces[np.flatnonzero(~np.triu(spaces.overlap(centres), 1).any(0))]
    spaces = replace(spaces, colours=charted(small, spaces))
    return Survey(complex(*board_mm), spaces, dots, dot_chances)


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
