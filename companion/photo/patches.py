"""Cuts a straightened picture into the close-ups that the classifier judges."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.photo.plan import Floats, Picture, Plan, floats, turned
from companion.rules.board import CARD_COLOURS, GREY

PX_PER_MM = 1.4
LENGTH, WIDTH = 56, 40
USUAL_COLOURS = ("red", "blue", "green", "yellow", "black")
# A classifier's answers, in order: nothing, each of these colours, and "cannot be seen".
COLOURS = (*USUAL_COLOURS, "white", "purple")
EMPTY, HIDDEN = 0, len(COLOURS) + 1

_INKS = (*CARD_COLOURS, GREY)
# The columns of a patch's facts: its own ink, the inks on either side of it, and so on.
_OWN, _ABOVE, _BELOW = (n * len(_INKS) for n in range(3))
_TUNNEL, _FERRY, _CITY, _LEAN_ALONG, _LEAN_ACROSS, _CHART = (3 * len(_INKS) + n for n in range(6))
LEAN = slice(_LEAN_ALONG, _CHART)
# The colour chart: its likeness to the usual trains, and its difference from those of its ink.
CHART = slice(_CHART, _CHART + 2 * len(USUAL_COLOURS) + 3)
FACTS = CHART.stop

_PAPER_LEVEL = 190
_LIGHT_PX_PER_MM = 0.2


@dataclass(frozen=True)
class Patches:
    """A picture of each space and then of each city, with facts of what is printed there."""

    pictures: NDArray[np.uint8]
    facts: Floats

    def __getitem__(self, which: slice | NDArray[np.intp] | NDArray[np.bool_]) -> Self:
        return type(self)(self.pictures[which], self.facts[which])

    def mirrored(self, *, along: bool, across: bool) -> Self:
        pictures, facts = self.pictures, self.facts.copy()
        if along:
            pictures = pictures[:, :, ::-1]
            facts[:, _LEAN_ALONG] *= -1
        if across:
            pictures = pictures[:, ::-1]
            facts[:, _LEAN_ACROSS] *= -1
            facts[:, _ABOVE:_TUNNEL] = np.roll(facts[:, _ABOVE:_TUNNEL], len(_INKS), axis=1)
        return type(self)(pictures, facts)

    def inked(self, colours: Sequence[str]) -> Self:
        """Adds the colour that each patch is printed in, where no map has said."""
        facts = self.facts.copy()
        facts[np.arange(len(facts)), [_OWN + _INKS.index(colour) for colour in colours]] = 1
        return type(self)(self.pictures, facts)

    def charted(self, answers: NDArray[np.int64]) -> Self:
        """Adds how each patch's colour compares with the trains that `answers` finds elsewhere.

        One player's trains look alike all over a picture, and seldom just like the printed ink.
        """
        middles = self.pictures[:, WIDTH // 2 - 4 : WIDTH // 2 + 4, 16:-16:2]
        shades = np.median(middles.reshape(len(middles), -1, 3), axis=1)
        likenesses = np.zeros((len(shades), len(USUAL_COLOURS), 2))
        difference = np.zeros_like(shades)
        for index, colour in enumerate(USUAL_COLOURS):
            same_ink = self.facts[:, _OWN + _INKS.index(colour)] > 0
            trains = shades[(answers == 1 + index) & ~same_ink]
            if len(trains) >= 5:
                apart = shades - np.median(trains, axis=0)
                likenesses[:, index, 0] = 0.3
                likenesses[:, index, 1] = np.exp(-np.linalg.norm(apart, axis=1) / 40)
                difference[same_ink] = np.tanh(apart[same_ink] / 40)
        chart = np.hstack([likenesses.reshape(len(shades), -1), difference])
        return type(self)(self.pictures, floats(np.hstack([self.facts[:, :_CHART], chart])))


def cut(
    straight: Picture, plan: Plan, places: Floats, eye: Floats, cover: Floats | None = None
) -> Patches:
    """Cuts a close-up of each space and then each city.

    `places` is where each space and then each city was found, and `eye` where the camera was.
    `cover` is a map of the board, at any scale, that is 1 where something lies on it.
    """
    headings = floats([*plan.headings, *[[1, 0]] * len(plan.cities)])
    axes = np.stack([headings, turned(headings)], axis=1)
    rows, columns = np.indices((WIDTH, LENGTH), np.float32)
    offsets = np.stack([columns - (LENGTH - 1) / 2, rows - (WIDTH - 1) / 2], -1).reshape(-1, 2)
    points = floats(places[:, None] * PX_PER_MM - 0.5 + offsets @ axes)
    strips = cv2.remap(
        balanced(straight, plan, cover),
        points[..., 0],
        points[..., 1],
        cv2.INTER_LINEAR,
        borderMode=cv2.BORDER_REPLICATE,
    )
    facts = _printed_facts(plan).copy()
    lean = np.clip((places - eye[:2]) / eye[2], -2, 2)
    facts[:, LEAN] = np.einsum("nij,nj->ni", axes, lean)
    return Patches(np.asarray(strips, np.uint8).reshape(-1, WIDTH, LENGTH, 3), facts)


def balanced(straight: Picture, plan: Plan, cover: Floats | None = None) -> Picture:
    """Evens out the light, by the paper between the tracks.

    Brightness follows shadows closely. Colour is taken from far around, as paper has its own.
    """
    small = cv2.resize(straight, plan.pixels(_LIGHT_PX_PER_MM), interpolation=cv2.INTER_AREA)
    level, paper = np.log(floats(small) + 4), _paper(plan)
    if cover is not None:
        covered = cv2.resize(cover, small.shape[1::-1], interpolation=cv2.INTER_AREA)
        paper = paper * (1.001 - floats(covered))[..., None]

    def around(values: Floats, weights: Floats, reach: float) -> Floats:
        def blurred(field: Floats) -> Floats:
            return floats(cv2.GaussianBlur(field, (0, 0), reach * _LIGHT_PX_PER_MM))

        return np.atleast_3d(blurred(values * weights)) / blurred(weights)[..., None]

    brightness = level.mean(2, keepdims=True)
    # What is much darker than its surroundings is a name or a stray train, not paper.
    paper = paper * np.exp(np.clip(3 * (brightness - around(brightness, paper, 25)), -4, 0))
    light = around(brightness, paper, 13) + around(level - brightness, paper, 70)
    gain = cv2.resize(_PAPER_LEVEL / np.exp(light), straight.shape[1::-1])
    return np.asarray(cv2.multiply(straight, gain, dtype=cv2.CV_8U), np.uint8)


@lru_cache(maxsize=4)
def _paper(plan: Plan) -> Floats:
    """Returns how likely each point is to be bare paper: on no track, inside the score track."""
    paper = 1 - plan.mask(_LIGHT_PX_PER_MM, grown_by=4)
    edge = round(30 * _LIGHT_PX_PER_MM)
    return floats(np.pad(paper[edge:-edge, edge:-edge], edge) + 1e-3)[..., None]


@lru_cache(maxsize=4)
def _printed_facts(plan: Plan) -> Floats:
    facts = np.zeros((len(plan.centres) + len(plan.cities), FACTS), np.float32)
    facts[len(plan.centres) :, _CITY] = 1
    for track in plan.board.tracks:
        spaces = np.flatnonzero(plan.tracks == track.id)
        facts[spaces, _OWN + _INKS.index(track.colour)] = 1
        facts[spaces, _TUNNEL], facts[spaces, _FERRY] = track.tunnel, bool(track.ferry)
        for other in plan.board.beside(track):
            apart = plan.centres[plan.tracks == other.id][None] - plan.centres[spaces, None]
            nearest = apart[np.arange(len(spaces)), np.linalg.norm(apart, axis=2).argmin(1)]
            across = (nearest * turned(plan.headings[spaces])).sum(1)
            for side, distance in ((_ABOVE, -across), (_BELOW, across)):
                facts[
                    spaces[(distance > 4) & (distance < 15)], side + _INKS.index(other.colour)
                ] = 1
    return facts
