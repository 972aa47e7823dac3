"""Makes examples from a real photo of an empty board, whose map is known."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from companion.photo.plan import Floats, floats, plan_of
from companion.photo.tracing.network import COLOURS
from companion.photo.tracing.spaces import LIKELY, points
from companion.photo.tracing.straightening import straightened
from companion.photo.tracing.survey import Survey, survey
from companion.rules.board import GREY
from companion.sim.photograph.canvas import Canvas, box, direction, placed
from scripts.tracing.artwork import Style
from scripts.tracing.invented import Piece, photographed
from scripts.tracing.trials import Photo


def pieces(photo: Photo, rng: Generator, count: int) -> Iterator[Piece]:
    """Yields the board in other light, each time with other tracks made tunnels and ferries.

    Without those, a network would learn that nothing real is either.
    """
    plan = plan_of(photo.board)
    size = tuple(plan.size.tolist())
    board = straightened(photo.picture, photo.corners, size)
    dots, true = _labels(photo, survey(board, size))
    for _ in range(count):
        canvas, spaces, style = (
            Canvas(board.copy(), board.shape[1] / size[0]),
            true.copy(),
            Style(rng),
        )
        style.length, style.width = float(true[0, 3]), 9.3
        inside = Canvas(np.zeros(board.shape[:2], np.uint8), canvas.px_per_mm)
        luck = rng.random(len(plan.board.tracks))[plan.routes]
        spaces[:, 5] = luck < 0.25
        for space in spaces[luck < 0.25]:
            style.space(canvas, space)
            inner = box(style.length - 3, style.width - 3)
            inside.fill(placed(inner, space[:2], direction(space[2])), [255])
        cv2.copyTo(board, np.uint8(inside.picture > 127), canvas.picture)
        spaces[:, 6] = (
            (luck > 0.7) & (true[:, 4] == COLOURS.index(GREY)) & (rng.random(len(true)) < 0.6)
        )
        for space in spaces[spaces[:, 6] > 0]:
            style.locomotive(canvas, space)
        yield photographed(Piece(canvas.picture, dots, spaces), size[0], rng)


def _labels(photo: Photo, seen: Survey) -> tuple[Floats, Floats]:
    """The measurements are 2 or 3 mm off, so each moves to what an earlier network sees there."""
    if any(track.tunnel or track.ferry for track in photo.board.tracks):
        raise SystemExit(f"{photo.name} has tunnels or ferries, whose spaces are not labelled.")
    plan, spaces = plan_of(photo.board), seen.spaces[seen.spaces.chances > LIKELY / 2]
    dots = seen.dots[abs(points(plan.cities)[:, None] - seen.dots).argmin(1)]
    gaps = abs(points(plan.centres)[:, None] - spaces.centres)
    nearest, found = spaces[gaps.argmin(1)], gaps.min(1) < 7
    centres = np.where(found, nearest.centres, points(plan.centres))
    angles = np.angle(np.where(found, nearest.axes, points(plan.headings)))
    colours = [COLOURS.index(photo.board.tracks[track].colour) for track in plan.tracks]
    lengths, plain = np.full(len(angles), np.median(nearest.lengths)), np.zeros((len(angles), 2))
    rows = np.column_stack([centres.real, centres.imag, angles, lengths, colours, plain])
    return floats(np.column_stack([dots.real, dots.imag])), floats(rows)
