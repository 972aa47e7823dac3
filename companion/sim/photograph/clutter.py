"""Paints what else a picture shows: the table, and cards, cups and arms."""

import cv2
import numpy as np
from numpy.random import Generator

from companion.photo.plan import Floats, Picture, floats
from companion.sim.photograph.canvas import Canvas, box, clouds, developed, direction, placed

_SKINS = floats([(235, 190, 165), (200, 145, 110), (110, 70, 50)])


def tablecloth(rng: Generator, size: tuple[int, int]) -> Picture:
    """Paints a cloth: plain, checked, striped, flowered or speckled."""
    shape, pitch = size[::-1], max(size) / rng.uniform(10, 70)
    first = rng.uniform(20, 235) + rng.normal(0, 25, 3)
    second = rng.uniform(0, 255) + rng.normal(0, 45, 3)
    y, x = np.indices(shape, np.float32)[..., None] / np.float32(pitch)
    cos, sin = direction(rng.uniform(0, 7))
    stripes = (x * cos + y * sin) % 2 < rng.uniform(0.2, 1)
    match rng.integers(5):
        case 0:
            share = 0.1 * clouds(rng, shape, pitch)
        case 1:
            share = (floats(stripes) + ((y * cos - x * sin) % 2 < 1)) / 2
        case 2:
            share = floats(stripes)
        case 3:
            share = floats(clouds(rng, shape, pitch, 3) > rng.uniform(0, 1))
        case _:
            share = floats(clouds(rng, shape, pitch / 4) > 1.5)
    return developed(floats(first) + floats(second - first) * share)


def lay_card(canvas: Canvas, centre: Floats, heading: Floats, rng: Generator) -> None:
    ink = rng.uniform(20, 240, 3)
    canvas.fill(placed(box(68, 44), centre, heading), [rng.uniform(190, 245)] * 3)
    canvas.fill(placed(box(62, 38), centre, heading), ink)
    for _ in range(rng.integers(1, 6)):
        mark = box(*rng.uniform(2, 20, 2)) + rng.uniform(-1, 1, 2) * [20, 8]
        canvas.fill(placed(mark, centre, heading), ink * rng.uniform(0.3, 1.5))


def lay_anything(canvas: Canvas, centre: Floats, rng: Generator) -> Floats:
    """Lays down a card, a cup or an arm, and returns a mask of what it covers."""
    before = canvas.picture.copy()
    heading, colour = direction(rng.uniform(0, 7)), rng.uniform(0, 255) + rng.normal(0, 60, 3)
    match rng.integers(3):
        case 0:
            lay_card(canvas, centre, heading, rng)
        case 1:
            radius = rng.uniform(22, 45)
            canvas.disc(centre, radius, colour)
            canvas.disc(centre, radius * 0.85, colour * rng.uniform(0.3, 1))
        case _:
            skin = _SKINS[rng.integers(3)] * rng.uniform(0.85, 1.05)
            for across in (-27, -9, 9, 27):
                finger = [[0, 0.7 * across], [rng.uniform(65, 95), across * rng.uniform(1, 1.5)]]
                canvas.line(placed(finger, centre, heading), skin * rng.uniform(0.85, 1), 16)
            canvas.disc(centre, 40, skin)
            canvas.line(placed([[-60, 0], [-220, 0]], centre, heading), colour, 75)
    covered = floats(cv2.absdiff(canvas.picture, before).any(2))
    folds = 1 + covered[..., None] * 0.08 * clouds(rng, covered.shape, 15 * canvas.px_per_mm)
    canvas.picture[:] = developed(canvas.picture * folds)
    return covered


def reach_in(canvas: Canvas, hand: Floats, sleeve: Floats) -> None:
    """Paints an arm that reaches from the near edge of the board, with its fingers at `hand`."""
    heading = direction(-1.9)
    for across in (-24.0, -8.0, 8.0, 24.0):
        finger = [[-70, 0.8 * across], [0, across]]
        canvas.line(placed(finger, hand, heading), _SKINS[1], 17)
    canvas.disc(placed([[-75, 0]], hand, heading)[0], 40, _SKINS[1])
    canvas.line(placed([[-140, 0], [-800, 0]], hand, heading), sleeve, 78)
