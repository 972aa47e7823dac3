"""Turns a real photo's trains white or purple, as no photo of such trains is at hand.

The ink of the same hue changes with them. So a yellow train on a yellow track becomes the hardest
case, white on white, and the marks of recolouring are no sign of a train.
"""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from companion.photo import patches
from companion.photo.patches import COLOURS, EMPTY
from companion.photo.plan import Floats, floats
from companion.rules.board import GREY
from companion.sim.photograph.canvas import developed
from scripts.fitting.scenes import Scene

# Each plastic lies between these two, in light that makes the paper 190.
_PLASTICS = {
    "white": ((190, 186, 172), (236, 236, 234)),
    "purple": ((70, 36, 100), (150, 92, 172)),
}
# Degrees from the trains' hue: what is nearer than the first changes, and past the second nothing.
_HUES = (13, 24)


def recoloured(scene: Scene, old: str, new: str, rng: Generator) -> Scene:
    """Changes the trains, stations and tracks of one colour. With no such trains, nothing changes.

    A pixel is taken as so much plastic and so much white sheen, and only the plastic is replaced.
    """
    plan, picture = scene.plan, scene.canvas.picture
    theirs = scene.labels == 1 + COLOURS.index(old)
    if theirs.sum() < 5:
        return scene
    even = floats(patches.balanced(picture, plan))
    x, y = (scene.places * scene.canvas.px_per_mm).astype(int).T
    shades = cv2.blur(even, (5, 5))[y, x]
    plastic = floats(np.median(shades[theirs], axis=0))
    # Beside tan paper that has been evened out, what is truly grey looks blue.
    greys = np.flatnonzero([plan.board.tracks[t].colour == GREY for t in plan.tracks])
    grey = np.median(shades[greys[scene.labels[greys] == EMPTY]], axis=0)
    tint, tints = _tint(plastic), _tint(even)
    amount = tints @ tint / (tint @ tint)
    cosine = amount * np.linalg.norm(tint) / (np.linalg.norm(tints, axis=2) + 1e-3)
    share = np.interp(np.degrees(np.arccos(np.clip(cosine, -1, 1))), _HUES, (1, 0))
    share *= np.interp(amount, (0.08, 0.25), (0, 1))
    first, second = floats(_PLASTICS[new])
    wanted = first + (second - first) * rng.random() + rng.normal(0, 3 if new == "white" else 8, 3)
    wanted *= (grey / grey.mean()) ** rng.uniform(0.3, 1.1)
    # Brightness is kept from the pixel itself, as a JPEG holds it more sharply than colour.
    change = amount[..., None] * (_tint(floats(wanted)) - tint) - (tints - amount[..., None] * tint)
    change += np.minimum(1.3 * amount, 1)[..., None] * (wanted.mean() - plastic.mean())
    light = cv2.blur(floats(picture) + 1, (41, 41)) / cv2.blur(even + 1, (41, 41))
    tracks = tuple(replace(t, colour=new) if t.colour == old else t for t in plan.board.tracks)
    return replace(
        scene,
        plan=replace(plan, board=replace(plan.board, tracks=tracks)),
        canvas=replace(
            scene.canvas, picture=developed(picture + share[..., None] * change * light)
        ),
        labels=np.where(theirs, 1 + COLOURS.index(new), scene.labels),
    )


def _tint(colours: Floats) -> Floats:
    return floats(colours - colours.mean(-1, keepdims=True))
