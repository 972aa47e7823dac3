"""A trip along tracks, as the spaces that it passes in order."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.rules.board import Board

SPACES_A_SECOND = 6.0
# A long trip goes faster, so that the next turn does not wait for it.
LONGEST_SECONDS = 8.0
# The path stays lit this long after the arrival.
LINGER_SECONDS = 1.5


@dataclass(frozen=True)
class Journey:
    """A player's trip, animated from `since`."""

    player: str
    # Each is a track's id and one of its spaces, counted from the track's `a`.
    spaces: tuple[tuple[int, int], ...]
    since: float

    @classmethod
    def along(
        cls, board: Board, player: str, cities: Sequence[str], tracks: Sequence[int], since: float
    ) -> "Journey":
        spaces = []
        for start, id_ in zip(cities, tracks, strict=False):
            track = board.tracks[id_]
            order = range(track.length)[:: 1 if start == track.a else -1]
            spaces += [(id_, space) for space in order]
        return cls(player, tuple(spaces), since)

    def runs(self, now: float) -> bool:
        return now < self.since + len(self.spaces) / self._speed + LINGER_SECONDS

    def head(self, now: float) -> int:
        """Returns how many spaces lie behind the traveller."""
        return int(max(0.0, now - self.since) * self._speed)

    @property
    def _speed(self) -> float:
        return max(SPACES_A_SECOND, len(self.spaces) / LONGEST_SECONDS)
