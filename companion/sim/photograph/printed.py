"""Paints an empty board in artwork of our own. The style varies with the seed."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.photo.plan import Floats, Plan, floats
from companion.rules.board import GREY, SPACE_LENGTH_MM, SPACE_WIDTH_MM, Track
from companion.sim.photograph.canvas import (
    Canvas,
    box,
    clouds,
    developed,
    direction,
    placed,
    polygon,
)

# Each ink lies somewhere between these two, as it does from one printing to another.
INKS = {
    "red": ((180, 55, 40), (228, 80, 68)),
    "orange": ((212, 125, 45), (240, 158, 80)),
    "yellow": ((215, 195, 50), (240, 218, 90)),
    "green": ((120, 155, 40), (180, 190, 75)),
    "blue": ((25, 100, 175), (65, 145, 215)),
    "purple": ((165, 90, 145), (215, 112, 165)),
    "white": ((218, 215, 205), (242, 240, 238)),
    "black": ((42, 42, 50), (108, 104, 108)),
    GREY: ((140, 138, 135), (190, 188, 188)),
}
SCORE_TRACK_WIDTH = 25.0
_SCORE_PITCH = 25.4
_DARK = floats([45, 35, 30])


@dataclass(frozen=True)
class _Style:
    inks: dict[str, Floats]
    grown_by: float
    outline: Floats
    # How much darker the outline's outer edge is.
    edge: float
    outline_width: float
    bevel: float
    # How strongly a space's symbol stands out. Below 0 it is darker than the space.
    symbol: float


def paint_board(plan: Plan, rng: Generator, px_per_mm: float) -> Canvas:
    canvas = _paper(plan, rng, px_per_mm)
    _scenery(canvas, plan, rng)
    _score_track(canvas, plan, rng)
    _names(canvas, plan, rng)
    age = rng.random()
    style = _Style(
        {name: _ink(pair, age, rng) for name, pair in INKS.items()},
        rng.uniform(-0.3, 1.1),
        floats(floats([1, 0.86, 0.68]) ** rng.uniform(0, 1.2) * rng.uniform(105, 200)),
        rng.uniform(0.6, 1),
        rng.uniform(0.6, 1.5),
        rng.uniform(0, 0.25),
        rng.uniform(-0.45, 0.3),
    )
    for index, track in enumerate(plan.board.tracks[t] for t in plan.tracks):
        place = int(np.sum(plan.tracks[:index] == track.id))
        _space(canvas, plan.centres[index], plan.headings[index], track, place, style)
    _cities(canvas, plan, rng)
    return canvas


def _ink(pair: tuple[tuple[int, ...], ...], age: float, rng: Generator) -> Floats:
    first, second = floats(pair)
    return floats(first + (second - first) * rng.normal(age, 0.25) + rng.normal(0, 7, 3))


def _paper(plan: Plan, rng: Generator, px_per_mm: float) -> Canvas:
    """Paints land and sea, with hills on the land and a line along the coast."""
    shape = plan.pixels(1)[::-1]
    height = clouds(rng, shape, 130) + 0.25 * clouds(rng, shape, 28) + 0.07 * clouds(rng, shape, 7)
    height += rng.uniform(0.2, 1.5)
    tan = rng.choice([0.25, 1.0]) * rng.random()
    land = floats([214, 212, 206]) + tan * floats([4, -28, -85]) + rng.normal(0, 4, 3)
    sea = floats([196, 204, 214]) + rng.normal(0, 5, 3)
    ridges = np.sin(5 * clouds(rng, shape, 30)) * rng.random() + 0.7 * clouds(rng, shape, 4)
    hills = np.clip(clouds(rng, shape, 80), 0, 1.3) * np.clip(ridges + 0.5, 0, 2)
    land_shade = 1 - hills * rng.uniform(0.03, 0.2) * floats([1, 1 + 0.2 * tan, 1 + 0.5 * tan])
    paper = np.where(height > 0, land * land_shade, sea) * (1 + 0.025 * clouds(rng, shape, 40, 3))
    paper *= 1 - np.exp(-((height / 0.025) ** 2)) * rng.uniform(0.1, 0.75)
    picture = cv2.resize(developed(paper), plan.pixels(px_per_mm))
    return Canvas(np.asarray(picture, np.uint8), px_per_mm)


def _scenery(canvas: Canvas, plan: Plan, rng: Generator) -> None:
    """Paints borders, folds, doodles and a table of figures: all that is not a track."""
    for _ in range(rng.integers(15, 60)):
        steps = 8 * direction(rng.uniform(0, 7)) + rng.normal(0, rng.choice([0.2, 4]), (16, 2))
        canvas.line(rng.random(2) * plan.size + steps.cumsum(0), [rng.uniform(90, 180)] * 3)
    for fold in ([[1 / 3, 0], [1 / 3, 1]], [[2 / 3, 0], [2 / 3, 1]], [[0, 0.5], [1, 0.5]]):
        canvas.line(floats(fold) * plan.size, [rng.uniform(60, 240)] * 3)
    spots = floats(rng.random((60, 2)) * plan.size)
    clear = np.linalg.norm(spots[:, None] - plan.centres, axis=2).min(1) > 32
    for spot in spots[clear][:8]:
        ink = rng.uniform(50, 150) + rng.normal(0, 20, 3)
        canvas.line(spot + rng.normal(0, 1, (rng.integers(10, 50), 2)) * [10, 5], ink)
    for spot in spots[clear][8:9]:
        for row in range(6):
            canvas.write("8" * (2 * row + 2), spot + floats([0, 7 * row - 20]), 4.5, _DARK)


def _score_track(canvas: Canvas, plan: Plan, rng: Generator) -> None:
    ground = floats(rng.choice([(140, 45, 35), (110, 100, 95), (50, 75, 90), (70, 100, 70)]))
    tile = floats(rng.choice([(160, 50, 40), (35, 55, 75)])) + rng.normal(0, 10, 3)
    half, shape = SCORE_TRACK_WIDTH / 2, polygon(int(rng.choice([6, 8, 16])))
    corners = plan.corners + half * floats([[1, 1], [-1, 1], [-1, -1], [1, -1]])
    border = ground * rng.uniform(0.5, 1.5) + rng.uniform(0, 50)
    canvas.line(corners, border, SCORE_TRACK_WIDTH + rng.uniform(0, 10), closed=True)
    canvas.line(corners, ground, SCORE_TRACK_WIDTH - rng.uniform(0, 6), closed=True)
    counts = [round(float(side - SCORE_TRACK_WIDTH) / _SCORE_PITCH) for side in plan.size] * 2
    places = [
        corners[side] + (corners[(side + 1) % 4] - corners[side]) * step / count
        for side, count in enumerate(counts)
        for step in range(count)
    ]
    for number, place in enumerate(places):
        canvas.fill(place + 10.5 * shape, tile)
        canvas.line(place + 11 * shape, (200, 175, 130), closed=True)
        canvas.write(str(number), place, 8, (235, 228, 210))


def _names(canvas: Canvas, plan: Plan, rng: Generator) -> None:
    ink = _DARK + rng.random() * floats([110, 70, 50])
    for city, centre in zip(plan.board.cities, plan.cities, strict=True):
        spots = centre + polygon(12) * floats([10 + 2.4 * len(city.name), 13])
        room = np.linalg.norm(spots[:, None] - plan.centres, axis=2).min(1)
        canvas.write(city.name.upper(), spots[room.argmax()], 5.5, ink)


def _space(
    canvas: Canvas, centre: Floats, heading: Floats, track: Track, place: int, style: _Style
) -> None:
    def at(points: Floats) -> Floats:
        return placed(points, centre, heading)

    def fill(inset: float, colour: Floats) -> None:
        size = (
            SPACE_LENGTH_MM + style.grown_by - 2 * inset,
            SPACE_WIDTH_MM + style.grown_by - 2 * inset,
        )
        canvas.fill(at(box(*size)), colour)

    ink, rim = style.inks[track.colour], style.outline_width
    if track.tunnel:
        fill(0, _DARK)
        for along in (-8.0, 0.0, 8.0):
            canvas.fill(at(box(2, SPACE_WIDTH_MM + 2.5) + floats([along, 0])), _DARK)
        rim += 0.8
    else:
        fill(0, style.outline * style.edge)
        fill(0.4, style.outline)
    bevel = style.bevel * (1.6 if track.colour == GREY else 1)
    fill(rim, ink * (1 - bevel))
    fill(rim + 0.7, ink * (1 - bevel / 2))
    fill(rim + 1.4, ink)
    if track.tunnel and track.colour != GREY and style.bevel > 0.1:
        for along in (-8.5, 8.5):
            canvas.fill(at(box(6, SPACE_WIDTH_MM - 3) + floats([along, 0])), ink * 0.6)
    if place < track.ferry:
        engine = floats([[-7, 2], [-7, -2], [-3, -2], [-3, -1], [4, -1], [5, -3], [6, -1], [7, 2]])
        canvas.fill(at(engine), _DARK)
    elif track.colour != GREY:
        mark = ink * (1 + style.symbol) + 60 * abs(style.symbol) * (track.colour == "black")
        canvas.line(at(2.3 * polygon(3 + list(INKS).index(track.colour))), mark, closed=True)


def _cities(canvas: Canvas, plan: Plan, rng: Generator) -> None:
    dot = floats([205, 95, 45]) + rng.normal(0, 1, 3) * [12, 22, 10]
    ring = floats([1, 0.9, 0.78]) * rng.uniform(90, 220)
    for centre in plan.cities[[not city.country for city in plan.board.cities]]:
        canvas.disc(centre, 6.2, ring)
        canvas.disc(centre, 4.6, dot * 0.65)
        canvas.disc(centre, 3.6, dot)
        canvas.disc(centre - 1, 1.2, dot + 70)
