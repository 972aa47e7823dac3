"""Turns scenes into what each network is trained on, in simulated light, blur and misplacement."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.photo import patches, perspective
from companion.photo.networks import levelled
from companion.photo.patches import Patches
from companion.photo.plan import Picture, floats
from companion.sim.photograph import camera
from companion.sim.photograph.canvas import Canvas, developed, direction
from companion.sim.photograph.clutter import lay_card
from scripts.fitting.scenes import UNLABELLED, Scene, with_clutter

FRAME = (384, 288)


def close_ups(scene: Scene, rng: Generator, harshness: float) -> tuple[Patches, NDArray[np.int64]]:
    """Returns every labelled patch of a scene, and its label."""
    scene, _ = with_clutter(scene, rng, rng.poisson(0.7))
    px_per_mm = rng.uniform(0.8, 2)
    picture = perspective.resized(scene.canvas.picture, px_per_mm / scene.canvas.px_per_mm)
    picture = camera.expose(camera.light(picture, rng, harshness), rng, harshness * px_per_mm / 1.7)
    straight = cv2.resize(picture, scene.plan.pixels(patches.PX_PER_MM))
    places = scene.places + rng.normal(0, rng.uniform(0.3, 1.7), scene.places.shape)
    turns = rng.normal(0, 0.04, (len(scene.plan.headings), 1))
    plan = replace(scene.plan, headings=scene.plan.headings + turns * scene.plan.headings[:, ::-1])
    cut = patches.cut(straight, plan, floats(places), scene.eye + floats(rng.normal(0, 60, 3)))
    labelled = scene.labels != UNLABELLED
    return cut.charted(scene.labels)[labelled], scene.labels[labelled]


def wide_view(scene: Scene, rng: Generator) -> Picture:
    """Renders a small picture of the whole table, with a fourth channel that marks the tracks."""
    scene, covered = with_clutter(scene, rng, rng.poisson(0.6))
    plan, size = scene.plan, (2 * FRAME[0], 2 * FRAME[1])
    eye = camera.stand(plan, rng, min(abs(rng.normal(0, 28)), 58))
    to_frame = camera.view(plan, eye, rng.uniform(0, 360), size, rng.uniform(0.45, 1.5))
    table = Canvas(camera.on_table(scene.canvas.picture, plan, to_frame, size, rng), 0.7)
    tracks = developed(255 * plan.mask(scene.canvas.px_per_mm) * (1 - covered))
    to_board = perspective.scaling(scene.canvas.px_per_mm) @ np.linalg.inv(to_frame)
    marks = perspective.sample(tracks, to_board, size)
    for spot in floats(rng.random((rng.integers(12), 2)) * size):
        on_board = perspective.project(np.linalg.inv(to_frame), spot)
        if (abs(on_board - plan.size / 2) > plan.size / 2 + 40).any():
            lay_card(table, spot / table.px_per_mm, direction(rng.uniform(0, 7)), rng)
    harshness = rng.uniform(0.2, 1.2)
    picture = camera.light(perspective.resized(table.picture, 0.5), rng, harshness)
    picture = levelled(camera.expose(picture, rng, 0.4 * harshness))
    return np.dstack([picture, perspective.resized(marks, 0.5)])
