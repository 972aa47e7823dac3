"""Notices trains on a board that should be empty, whose colours would pass for its tracks'."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.photo import networks, patches
from companion.photo.plan import Floats, Picture, Plan, floats
from companion.photo.tracing.network import COLOURS
from companion.photo.tracing.seen import Followed
from companion.photo.tracing.spaces import LIKELY, Points, Spaces, points
from companion.photo.tracing.survey import Survey
from companion.rules.board import Board

# An empty board has shown up to two trains this clearly, and a finished game at least 170.
_PLAIN, _FEWEST = 0.9, 6
# The camera is taken to be this far above the board's middle.
_HEIGHT_MM = 900


@dataclass(frozen=True)
class Trains:
    """A board's spaces, and the chance of a train on each."""

    spaces: Spaces
    chances: Floats

    @property
    def are_there(self) -> bool:
        return int((self.chances > _PLAIN).sum()) >= _FEWEST

    def doubting(self, route: tuple[Followed, ...]) -> tuple[Followed, ...]:
        """Marks a route unsure if it seems to carry trains, or if the board plainly does."""
        if not self.are_there and not any(map(self._lie_on, route)):
            return route
        return tuple(
            track.model_copy(update={"sure": False, "doubts": (*track.doubts, "trains")})
            for track in route
        )

    def _lie_on(self, track: Followed) -> bool:
        own = self.chances[self.spaces.overlap(points(track.spaces)).any(1)]
        return bool(len(own) and own.mean() > LIKELY)


def trains_on(picture: Picture, seen: Survey) -> Trains:
    """Shows each surveyed space to the reader's classifier, as printed in the colour it seems."""
    spaces = seen.spaces[seen.spaces.chances > LIKELY]
    if not len(spaces):
        return Trains(spaces, floats([]))
    size, centres = floats([seen.size.real, seen.size.imag]), _pairs(spaces.centres)
    unknown = Board("", float(size[0] / size[1]), (), ())
    plan = Plan(unknown, size, centres[:0], centres, _pairs(spaces.axes), np.arange(len(spaces)))
    straight = cv2.resize(picture, plan.pixels(patches.PX_PER_MM), interpolation=cv2.INTER_AREA)
    cut = patches.cut(
        np.asarray(straight, np.uint8), plan, centres, floats([*size / 2, _HEIGHT_MM])
    )
    # The wide classifier takes a dozen empty spaces for white or purple trains.
    chances = networks.shipped().classify(cut.inked([COLOURS[n] for n in spaces.colours.argmax(1)]))
    return Trains(spaces, floats(chances[:, patches.EMPTY + 1 : patches.HIDDEN].sum(1)))


def _pairs(places: Points) -> Floats:
    return floats(np.column_stack([places.real, places.imag]))
