"""Debounces the track sensors."""

from collections import defaultdict, deque
from dataclasses import dataclass

# More flips than a fumbled train makes: a loose wire, or a magnet at the edge of range.
CHATTER_FLIPS, CHATTER_WINDOW = 10, 10.0
CHATTER_CALM = 3.0


@dataclass(frozen=True)
class Change:
    """A settled change of one sensor. `at` is when it last flipped, not when it settled."""

    at: float
    track: int
    present: bool


class Settler:
    """Reports a change once its sensor is steady, and sets aside sensors that chatter."""

    def __init__(self, settle: float) -> None:
        self._settle = settle
        self.occupied: set[int] = set()
        self.chattering: set[int] = set()
        self._raw: frozenset[int] = frozenset()
        self._unsettled: dict[int, float] = {}
        self._flips: defaultdict[int, deque[float]] = defaultdict(
            lambda: deque(maxlen=CHATTER_FLIPS)
        )

    @property
    def settling(self) -> set[int]:
        return self._unsettled.keys() - self.chattering

    @property
    def due(self) -> float | None:
        return min(map(self._settles_at, self._unsettled), default=None)

    def reset(self, occupied: frozenset[int]) -> None:
        """Takes a reading as already settled, since nothing is known of the time before it."""
        self._raw, self.occupied = occupied, set(occupied)
        self._unsettled.clear()
        self.chattering.clear()

    def sense(self, at: float, occupied: frozenset[int]) -> None:
        for track in occupied ^ self._raw:
            self._unsettled[track] = at
            flips = self._flips[track]
            flips.append(at)
            if len(flips) == CHATTER_FLIPS and at - flips[0] <= CHATTER_WINDOW:
                self.chattering.add(track)
        self._raw = occupied

    def settle(self, now: float) -> list[Change]:
        changes = []
        for track in sorted(t for t in self._unsettled if self._settles_at(t) <= now):
            at, present = self._unsettled.pop(track), track in self._raw
            # It was ignored while it chattered, so its level is reported even if unchanged.
            if present != (track in self.occupied) or track in self.chattering:
                changes.append(Change(at, track, present))
            self.chattering.discard(track)
            (self.occupied.add if present else self.occupied.discard)(track)
        return changes

    def _settles_at(self, track: int) -> float:
        return self._unsettled[track] + (CHATTER_CALM if track in self.chattering else self._settle)
