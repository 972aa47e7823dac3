"""A frame being painted. What is painted later covers what was there."""

from collections.abc import Iterable

from companion.lights.palette import DARK, RGB, Palette
from companion.rules.board import Board

Frame = dict[int, tuple[RGB, ...]]


def dim(colour: RGB, level: float) -> RGB:
    # The last few steps are too coarse to hold a hue: yellow would fade out through red.
    if level < 0.02:
        return DARK
    red, green, blue = colour
    return int(red * level), int(green * level), int(blue * level)


class Canvas:
    def __init__(self, board: Board, palette: Palette) -> None:
        self.board = board
        self.palette = palette
        self.frame: Frame = {}

    def fill(self, tracks: Iterable[int], colour: RGB, level: float = 1.0) -> None:
        """Paints every space of these tracks alike."""
        space = (dim(colour, level),)
        for track in tracks:
            self.frame[track] = space * self.board.tracks[track].length

    def spot(self, track: int, space: int, colour: RGB, level: float = 1.0) -> None:
        """Paints one space, leaving the rest of its track as it is."""
        spaces = list(self.frame.get(track, (DARK,) * self.board.tracks[track].length))
        spaces[space] = dim(colour, level)
        self.frame[track] = tuple(spaces)

    def pattern(self, tracks: Iterable[int], colour: RGB, levels: Iterable[float]) -> None:
        """Paints one level a space, from the start of each track. Spare levels are unused."""
        spaces = tuple(dim(colour, level) for level in levels)
        for track in tracks:
            self.frame[track] = spaces[: self.board.tracks[track].length]
