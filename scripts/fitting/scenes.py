"""Straightened boards whose every space is known: invented ones, and real ones with additions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.photo.patches import COLOURS, EMPTY, HIDDEN, USUAL_COLOURS
from companion.photo.plan import Floats, Plan, floats
from companion.rules.board import CARD_COLOURS, GREY
from companion.sim.photograph import camera
from companion.sim.photograph.canvas import Canvas, clouds, developed
from companion.sim.photograph.clutter import lay_anything
from companion.sim.photograph.merchandise import paint_merchandise
from companion.sim.photograph.pieces import paint_pieces, set_out
from companion.sim.photograph.printed import paint_board

UNLABELLED = -1
# The inks that a train can be mistaken for come up more often than on a real board.
_INKS = (*CARD_COLOURS, GREY, GREY, GREY, "red", "red", "yellow", "yellow", "blue", "black")
_RARE_COLOURS = COLOURS[len(USUAL_COLOURS) :]
# What to draw from, to teach white and purple.
ANY_COLOUR = (*COLOURS, "white", "white", "purple")


@dataclass(frozen=True)
class Scene:
    """A straightened board and what is on it.

    `labels` has the classifier's right answer for each space, and then for each city.
    """

    plan: Plan
    canvas: Canvas
    eye: Floats
    labels: NDArray[np.int64]

    @property
    def places(self) -> Floats:
        return floats([*self.plan.centres, *self.plan.cities])


def invented(
    plan: Plan, rng: Generator, px_per_mm: float, colours: Sequence[str] = USUAL_COLOURS
) -> Scene:
    plan = _reprinted(plan, rng, (*_INKS, *(c for c in colours if c in _RARE_COLOURS)))
    empty = np.full(len(plan.centres) + len(plan.cities), EMPTY)
    eye = camera.stand(plan, rng, min(abs(rng.normal(0, 22)), 52))
    scene = Scene(plan, paint_board(plan, rng, px_per_mm), eye, empty)
    if rng.random() < 0.4:
        _add_gloss(scene.canvas, rng)
    return with_trains(scene, rng, rng.uniform(0.2, 0.85), colours)


def _reprinted(plan: Plan, rng: Generator, inks: Sequence[str]) -> Plan:
    """Returns the board with other inks, perhaps mirrored, and with each route moved a little."""
    board, mirror = plan.board, floats(rng.choice([-1, 1], 2))
    tracks = tuple(replace(track, colour=str(rng.choice(inks))) for track in board.tracks)
    moved = plan.centres + rng.normal(0, 1.2, (len(tracks), 2))[plan.routes]
    return replace(
        plan,
        board=replace(board, tracks=tracks),
        centres=floats(plan.size / 2 + (moved - plan.size / 2) * mirror),
        cities=floats(plan.size / 2 + (plan.cities - plan.size / 2) * mirror),
        headings=plan.headings * mirror,
    )


def _add_gloss(canvas: Canvas, rng: Generator) -> None:
    """Adds a lamp's reflection, which pales the flat print more than the trains."""
    shape = canvas.picture.shape
    gloss = np.clip(clouds(rng, shape, 130 * canvas.px_per_mm) - 0.4, 0, 1) * rng.uniform(0.2, 0.65)
    gloss *= 1 + rng.uniform(0, 0.25) * clouds(rng, shape, canvas.px_per_mm)
    canvas.picture[:] = developed(canvas.picture + (250 - floats(canvas.picture)) * gloss)


def with_trains(
    scene: Scene, rng: Generator, share: float, colours: Sequence[str] = USUAL_COLOURS
) -> Scene:
    """Puts trains on a share of the empty tracks, and stations on some empty cities."""
    plan, labels = scene.plan, scene.labels.copy()

    def any_colour(ink: str) -> str | None:
        if rng.random() > share:
            return None
        if ink in colours and rng.random() < 0.25:
            return ink
        return str(rng.choice(_RARE_COLOURS if rng.random() < 0.01 else colours))

    trains: list[str | None] = []
    for track in plan.board.tracks:
        owner, mixed = any_colour(track.colour), rng.random() < 0.2
        for label in labels[len(trains) : len(trains) + track.length]:
            colour = any_colour(track.colour) if mixed else owner
            trains.append(colour if label == EMPTY else None)
    cities = [
        any_colour("") if label == EMPTY and rng.random() < 0.5 else None
        for label in labels[len(trains) :]
    ]
    stations = {city.name: c for city, c in zip(plan.board.cities, cities, strict=True) if c}
    canvas = replace(scene.canvas, picture=scene.canvas.picture.copy())
    paint_pieces(
        canvas, set_out(plan, trains, stations, rng, 0.3 + 4 * rng.random() ** 2), scene.eye, rng
    )
    for index, colour in enumerate([*trains, *cities]):
        if colour:
            labels[index] = 1 + COLOURS.index(colour)
    return replace(scene, canvas=canvas, labels=labels)


def with_merchandise(scene: Scene, rng: Generator) -> Scene:
    """Puts tokens and passengers on the cities that have no station. They change no label."""
    plan, canvas = scene.plan, replace(scene.canvas, picture=scene.canvas.picture.copy())
    free = np.flatnonzero(scene.labels[len(plan.centres) :] == EMPTY)
    board = replace(plan.board, cities=tuple(plan.board.cities[city] for city in free))
    paint_merchandise(
        canvas, replace(plan, board=board, cities=plan.cities[free]), COLOURS, scene.eye, rng
    )
    return replace(scene, canvas=canvas)


def with_clutter(scene: Scene, rng: Generator, things: int) -> tuple[Scene, Floats]:
    """Covers parts of the board, and returns a mask of them too."""
    canvas = replace(scene.canvas, picture=scene.canvas.picture.copy())
    covered = np.zeros(canvas.picture.shape[:2], np.float32)
    for _ in range(things):
        lay = _blot_out if rng.random() < 0.25 else lay_anything
        covered = np.maximum(covered, lay(canvas, floats(rng.random(2) * scene.plan.size), rng))
    along = [[-9, 0], [-4, 0], [0, 0], [4, 0], [9, 0]]
    points = floats([*scene.plan.on_spaces(along), *scene.plan.cities[:, None] + along])
    x, y = np.clip(points * canvas.px_per_mm, 0, np.array(covered.shape[::-1]) - 1).astype(int).T
    share = covered[y, x].mean(0)
    labels = np.select([share > 0.7, share > 0.3], [HIDDEN, UNLABELLED], scene.labels)
    return replace(scene, canvas=canvas, labels=labels), covered


def _blot_out(canvas: Canvas, centre: Floats, rng: Generator) -> Floats:
    """Paints a patch of glare or darkness that hides everything, and returns its mask."""
    y, x = np.indices(canvas.picture.shape[:2], np.float32) / canvas.px_per_mm
    distance = np.hypot(x - centre[0], y - centre[1]) / rng.uniform(35, 80)
    blot = np.clip(1.6 * np.exp(-(distance**2)), 0, 1)
    level = 255 if rng.random() < 0.7 else 3
    canvas.picture[:] = developed(
        canvas.picture + (level - floats(canvas.picture)) * blot[..., None]
    )
    return floats(blot > 0.88)
