"""Artwork of our own, far more varied than the simulator's, since the next box may be any box."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from companion.photo.plan import Floats, floats
from companion.photo.tracing.network import COLOURS
from companion.rules.board import GREY
from companion.sim.photograph.canvas import (
    Canvas,
    box,
    clouds,
    developed,
    direction,
    placed,
    polygon,
)
from companion.sim.photograph.printed import INKS

_ENGINE = floats([[-7, 2], [-7, -2], [-3, -2], [-3, -1], [3, -1], [4, -3], [6, -3], [6, 0], [8, 2]])
_DARK = floats([40, 34, 32])
# Inks that other printers use.
_OTHER_INKS = {"green": (55, 150, 70), "purple": (140, 80, 165), "blue": (80, 175, 225)}


def decorate(canvas: Canvas, dots: Floats, rng: Generator) -> None:
    """Tints and roughens the paper, and adds all that must not pass for a space or a city."""
    shape, side = canvas.picture.shape, canvas.picture.shape[0] / canvas.px_per_mm
    region = np.clip(clouds(rng, shape, 300) * rng.uniform(1, 20) + 0.5, 0, 1)
    tint = floats([(1, 1, 1), (1, 0.9, 0.7), (0.8, 0.9, 0.65), (0.7, 0.87, 1), (1, 0.85, 0.8)])
    first, second = tint[rng.integers(5, size=2)] ** floats(rng.uniform(0, 1.2, (2, 1)))
    grain = clouds(rng, shape, rng.uniform(3, 14)) * np.clip(clouds(rng, shape, 150), 0.2, 1.2)
    shade = rng.uniform(0.8, 1.08) * (1 + rng.uniform(0, 0.13) * grain)
    canvas.picture[:] = developed(canvas.picture * shade * (first + region * (second - first)))
    for _ in range(rng.integers(0, 14)):
        spot, ink = rng.random(2) * side, rng.uniform(30, 220) + rng.normal(0, 25, 3)
        blot = spot + rng.normal(0, 1, (rng.integers(5, 30), 2)).cumsum(0) * rng.uniform(1, 5)
        canvas.fill(blot, ink)
        canvas.line(blot, ink * 0.5, closed=True)
    for _ in range(rng.integers(0, 10)):
        steps = 7 * direction(rng.uniform(0, 7)) + rng.normal(0, rng.choice([0.1, 3]), (20, 2))
        line, ink = (
            rng.random(2) * side + steps.cumsum(0),
            rng.uniform(50, 160) + rng.normal(0, 15, 3),
        )
        canvas.line(line, ink, rng.uniform(0.3, 1.2))
    ink, height = _DARK + rng.random() * floats([110, 50, 40]), rng.uniform(4, 8)
    for dot in dots:
        name = "".join(rng.choice(list(string.ascii_uppercase + "OO08"), rng.integers(4, 11)))
        spot = dot + direction(rng.uniform(0, 7)) * [10 + 2.4 * len(name), 13]
        for nudge in range(rng.integers(1, 4)):
            canvas.write(name, spot + 0.3 * nudge, height, ink)


def fold(canvas: Canvas, rng: Generator) -> None:
    """Draws the creases and cuts of a folding board, which run through whatever is printed."""
    creased = Canvas(canvas.picture.copy(), canvas.px_per_mm)
    for axis in rng.integers(2, size=rng.integers(3)):
        ends = floats([[0, 0], [0, 999]]) + floats([rng.uniform(0, 264), 0])
        creased.line(
            ends[:, ::-1] if axis else ends, [rng.choice([40, 240])] * 3, rng.uniform(0, 1.5)
        )
    share = rng.uniform(0.3, 0.9)
    canvas.picture[:] = cv2.addWeighted(creased.picture, share, canvas.picture, 1 - share, 0)


class Style:
    """One way of printing spaces and cities."""

    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self.length, self.width = rng.uniform(25.3, 27.7), rng.uniform(8.3, 10.2)
        age = rng.random()
        self._inks = {}
        for name, pair in INKS.items():
            old, new = floats(pair)
            ink = old + (new - old) * np.clip(rng.normal(age, 0.3), -0.2, 1.15)
            if name in _OTHER_INKS and rng.random() < 0.3:
                ink += rng.random() * (_OTHER_INKS[name] - ink)
            self._inks[name] = ink + rng.normal(0, 4 if name in ("white", GREY) else 8, 3)
        self._outline = floats([1, 0.88, 0.72]) ** rng.uniform(-0.2, 1.1) * rng.uniform(55, 205)
        self._rim, self._edge = rng.uniform(0.3, 1.3), rng.uniform(0.5, 1)
        self._bevel, self._grey_bevel = rng.uniform(-0.08, 0.25), rng.uniform(0, 0.4)
        self._cut = rng.choice([0, 0, rng.uniform(0, 2.2)])
        self._symbol, self._solid = rng.uniform(-0.5, 0.4), rng.random() < 0.3
        self._teeth, self._tooth = rng.integers(3, 8), rng.uniform(0.7, 1.6)
        self._pointed, self._tunnel_rim = rng.random() < 0.5, rng.uniform(0.8, 2)
        self._tunnel_ink = _DARK * rng.uniform(0.5, 2)
        self._shaded = rng.choice([1, rng.uniform(0.55, 1)])
        self._engine = _ENGINE * [rng.uniform(0.7, 1.25), rng.uniform(0.8, 1.2)]
        self._radius, self._ring = rng.uniform(4.5, 7.5), rng.uniform(0.6, 0.85)
        self._ring_ink = floats([1, 0.9, 0.78]) ** rng.uniform(0, 2) * rng.uniform(50, 235)
        self._orange_dots = rng.random() < 0.55

    def space(self, canvas: Canvas, space: Floats) -> None:
        rng, colour = self._rng, COLOURS[int(space[4])]
        heading = direction(space[2] + np.pi * rng.integers(2))

        def at(points: Floats) -> Floats:
            return placed(points, space[:2], heading)

        def fill(inset: float, ink: Floats) -> None:
            size = floats([self.length, self.width]) - 2 * inset
            corners = np.vstack([box(*(size - cut)) for cut in 2 * self._cut * np.eye(2)])
            canvas.fill(at(cv2.convexHull(floats(corners))[:, 0]), ink)

        ink, rim = self._inks[colour] * rng.normal(1, 0.015), self._rim
        fill(0, self._outline * self._edge)
        fill(0.3, self._outline)
        if space[5]:
            rim = self._tunnel_rim
            fill(-0.2, self._tunnel_ink)
            half, out = self.length / self._teeth / 4, self.width / 2
            for along in (np.arange(self._teeth) * 4 + 2) * half - self.length / 2:
                tooth = box(2 * half, self.width + 2 * self._tooth)
                if self._pointed:
                    side = floats([[-2 * half, out], [0, out + 1.3 * self._tooth], [2 * half, out]])
                    tooth = np.vstack([side, -side])
                canvas.fill(at(tooth + floats([along, 0])), self._tunnel_ink)
        bevel = self._grey_bevel if colour == GREY else self._bevel
        for step in range(4):
            fill(rim + 0.55 * step, ink * (1 - bevel * (1 - step / 3)))
        if space[5] and self._shaded < 1:
            for along in (-8.3, 8.3):
                canvas.fill(at(box(5.5, self.width - 3.5) + floats([along, 0])), ink * self._shaded)
        if space[6]:
            self.locomotive(canvas, space)
        elif colour != GREY:
            mark = ink * (1 + self._symbol) + 70 * abs(self._symbol) * (colour == "black")
            outline = at(polygon(rng.integers(3, 9)) * rng.uniform(1.6, 2.8))
            canvas.line(outline, mark, closed=True)
            if self._solid:
                canvas.fill(outline, mark)

    def locomotive(self, canvas: Canvas, space: Floats) -> None:
        rng = self._rng
        engine = placed(self._engine * rng.choice([-1, 1], 2), space[:2], direction(space[2]))
        canvas.fill(engine, _DARK * rng.uniform(0.5, 2) + 150 * (COLOURS[int(space[4])] == "black"))

    def dot(self, canvas: Canvas, centre: Floats) -> None:
        rng, inner = self._rng, self._radius * self._ring
        ink = floats([205, 100, 45]) + rng.normal(0, 1, 3) * [15, 25, 12]
        if not self._orange_dots:
            ink = self._inks[rng.choice(["red", "yellow", "white", "black", "blue", "green"])]
        canvas.disc(centre, self._radius + 0.4, self._ring_ink * rng.uniform(0.3, 0.8))
        canvas.disc(centre, self._radius, self._ring_ink)
        shade, lit = rng.uniform(0.35, 0.9), direction(rng.uniform(0, 7))
        for step in np.linspace(0, 1, 5):
            glow = ink * (shade + step * (1.15 - shade)) + 90 * (step == 1) * rng.random()
            canvas.disc(centre + 0.25 * inner * step * lit, inner * (1 - 0.78 * step), glow)
