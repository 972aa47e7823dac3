"""Invents pieces of empty boards, in every style that we can think of, and photographs them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product

import cv2
import numpy as np
from numpy.random import Generator

from companion.photo.networks import levelled
from companion.photo.plan import Floats, Picture, Plan, floats, turned
from companion.photo.tracing.network import COLOURS
from companion.rules.board import GREY, Board
from companion.sim.photograph import camera
from companion.sim.photograph.canvas import Canvas, clouds, developed, direction
from companion.sim.photograph.printed import paint_board
from scripts.tracing import artwork

PX_PER_MM = 1.5
_PAINTED, _SIDE = 3, 264


@dataclass(frozen=True)
class Piece:
    """A photo of part of a board, and what is on it.

    A row of `spaces` has x, y, the angle in radians, length, colour, tunnel and locomotive.
    """

    picture: Picture
    dots: Floats
    spaces: Floats


def pieces(seed: int) -> Iterator[Piece]:
    """Cuts one blank board in six, and prints a map of its own on each piece."""
    rng, nothing = np.random.default_rng(seed), np.zeros((0, 2), np.float32)
    # One space, off the board, since the scenery keeps clear of the nearest.
    blank = Plan(
        Board("", 1.5, (), ()),
        floats([3 * _SIDE, 2 * _SIDE]),
        nothing,
        floats([[-99, -99]]),
        nothing,
        np.zeros(0, np.intp),
    )
    paper, side = paint_board(blank, rng, _PAINTED).picture, _SIDE * _PAINTED
    for row, column in product(range(2), range(3)):
        canvas = Canvas(paper[row * side :, column * side :][:side, :side].copy(), _PAINTED)
        corner = floats([column, row]) * _SIDE
        dots = _cities(np.maximum(36 - corner, -20), np.minimum(blank.size - 36 - corner, 284), rng)
        artwork.decorate(canvas, dots, rng)
        style = artwork.Style(rng)
        spaces = _routes(dots, style, rng)
        for space in spaces:
            style.space(canvas, space)
        for dot in dots:
            style.dot(canvas, dot)
        artwork.fold(canvas, rng)
        yield photographed(Piece(canvas.picture, dots, spaces), _SIDE, rng)


def photographed(piece: Piece, width_mm: float, rng: Generator) -> Piece:
    """Takes a picture of a piece, in some light and at some resolution."""

    def at(picture: Picture, px_per_mm: float) -> Picture:
        width = round(width_mm * px_per_mm)
        size = width, round(width * piece.picture.shape[0] / piece.picture.shape[1])
        how = cv2.INTER_AREA if width < picture.shape[1] else cv2.INTER_LINEAR
        return cv2.resize(picture, size, interpolation=how)

    harshness, taken = rng.uniform(0.05, 0.75), at(piece.picture, rng.uniform(1.1, 2.2))
    taken = camera.expose(camera.light(taken, rng, harshness), rng, harshness)
    taken = developed(taken * (1 + 0.02 * rng.random() * clouds(rng, taken.shape, 1.2)))
    return replace(piece, picture=levelled(at(taken, PX_PER_MM)))


def _cities(low: Floats, high: Floats, rng: Generator) -> Floats:
    dots: list[Floats] = []
    for spot in rng.uniform(low, high, (rng.integers(14, 50), 2)):
        if all(np.linalg.norm(spot - dot) > 44 for dot in dots):
            dots.append(spot)
    return floats(dots)


def _routes(dots: Floats, style: artwork.Style, rng: Generator) -> Floats:
    """Joins cities, the nearer first, wherever there is room."""
    spaces, taken = np.zeros((0, 7)), np.full((1, 2), -999.0)
    pairs = sorted(combinations(dots, 2), key=lambda pair: np.linalg.norm(pair[0] - pair[1]))
    for a, b in pairs[: 4 * len(dots)] * 2:
        route = _route(a, b, style, rng)
        headings = np.column_stack([np.cos(route[:, 2]), np.sin(route[:, 2])])
        spine = np.vstack([route[:, :2] + along * headings for along in (-9, -3, 3, 9)])
        if _gap(spine, taken) > 9.5 and _gap(spine, dots) > 10:
            spaces, taken = np.vstack([spaces, route]), np.vstack([taken, spine])
    return floats(spaces)


def _gap(points: Floats, others: Floats) -> float:
    return float(np.linalg.norm(points[:, None] - others, axis=2).min())


def _route(a: Floats, b: Floats, style: artwork.Style, rng: Generator) -> Floats:
    pitch = style.length + rng.uniform(0.2, 2.6) + 3 * (rng.random() < 0.1)
    count = max(1, round((np.linalg.norm(b - a) - 20) / pitch + rng.uniform(-0.5, 0.5)))
    lanes = rng.choice([1, 2, 3], p=[0.55, 0.37, 0.08])
    turns = rng.normal(0, 0.16) * (rng.random() < 0.6) + rng.normal(0, 0.04, count)
    if lanes == 1 and rng.random() < 0.2:
        turns[rng.integers(count)] = rng.uniform(-1.6, 1.6)
    angles = turns.cumsum()
    x, y = np.sum([direction(angle) for angle in angles], axis=0)
    angles += np.arctan2(*(b - a)[::-1]) - np.arctan2(y, x)
    headings = floats([direction(angle) for angle in angles])
    steps = (headings[1:] + headings[:-1]) / 2 * (pitch + lanes * 4.5 * abs(turns[1:, None]))
    middles = np.vstack([[0, 0], steps.cumsum(0)])
    middles += (a + b) / 2 - middles[-1] / 2 + rng.normal(0, 2, 2)
    # The paper between two tracks that lie well apart must not pass for a white one.
    apart = style.width + (rng.uniform(-0.4, 1.4) if rng.random() < 0.85 else rng.uniform(2, 10))
    kind, grey = rng.choice(["plain", "tunnel", "ferry"], p=[0.62, 0.23, 0.15]), rng.random() < 0.25
    rows = []
    for lane in np.arange(lanes) - (lanes - 1) / 2:
        is_grey = grey or (kind == "ferry" and rng.random() < 0.85)
        colour = COLOURS.index(GREY) if is_grey else rng.integers(len(COLOURS) - 1)
        for middle, angle in zip(middles + lane * apart * turned(headings), angles, strict=True):
            locomotive = kind == "ferry" and rng.random() < 0.55
            rows.append([*middle, angle, style.length, colour, kind == "tunnel", locomotive])
    return floats(rows)
