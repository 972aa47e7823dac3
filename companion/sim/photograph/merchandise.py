"""Paints Märklin's stacks of tokens and its passengers, which stand on the cities."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from companion.photo.plan import Floats, Plan, floats
from companion.sim.photograph.canvas import Canvas, direction
from companion.sim.photograph.pieces import PLASTICS

_CARDBOARD = floats([150, 135, 115])
_FACES = floats([(235, 232, 225), (235, 205, 60), (200, 50, 45), (35, 35, 38)])
# A passenger, as the radius of each slice from the base up, in mm. A slice is 2 mm thick.
_FIGURE = (6.5, 6, 3.5, 3.5, 4, 4.5, 5, 5, 4.5, 2.5, 2.5, 3.5, 2)


def paint_merchandise(
    canvas: Canvas, plan: Plan, players: Sequence[str], eye: Floats, rng: Generator
) -> None:
    """Puts tokens on most cities, and passengers of the players' colours on or beside some."""
    radius, shadow = rng.uniform(6.5, 9), direction(rng.uniform(0, 7)) * rng.uniform(0, 0.5)
    for city, dot in zip(plan.board.cities, plan.cities, strict=True):
        if city.country:
            continue
        lean, tokens = (dot - eye[:2]) / eye[2], rng.integers(5)
        centre, face = dot + rng.normal(0, 2, 2), _FACES[rng.integers(4)] * rng.uniform(0.85, 1)
        for _ in range(tokens):
            centre += rng.normal(0, 0.5, 2)
            canvas.disc(centre + shadow * 2, radius + 0.3, _CARDBOARD * 0.6)
            centre += 2 * lean
            canvas.disc(centre, radius, face)
        if tokens:
            canvas.write(str(tokens + 1), centre, 6, [30 if face.sum() > 400 else 230] * 3)
        if players and rng.random() < 0.3:
            foot = dot + direction(rng.uniform(0, 7)) * rng.uniform(0, 9 if tokens else 4)
            plastic = floats(PLASTICS[str(rng.choice(players))][rng.integers(2)])
            for level, width in enumerate(_FIGURE):
                canvas.disc(foot + 2 * level * lean, width, plastic * 0.7)
                canvas.disc(foot + (2 * level + 1) * lean, width - 0.7, plastic * np.float32(0.97))
