"""Which input and which pixels belong to which track."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count, islice

from companion.rules.board import Board


@dataclass(frozen=True)
class Wiring:
    """The inputs and pixels of a board's tracks.

    `sensors` maps input numbers to track ids; `pixels` maps track ids to a pixel a space.

    A track that is not wired is left out, and a space without a pixel is None.
    """

    sensors: Mapping[int, int]
    pixels: Mapping[int, tuple[int | None, ...]]
    pixel_count: int

    def tracks(self, inputs: frozenset[int]) -> frozenset[int]:
        return frozenset(self.sensors[number] for number in inputs if number in self.sensors)

    @classmethod
    def in_order(cls, board: Board) -> "Wiring":
        """Wires every track, in the order of the board's own list."""
        numbers = count()
        pixels = {track.id: tuple(islice(numbers, track.length)) for track in board.tracks}
        return cls({track.id: track.id for track in board.tracks}, pixels, next(numbers))
