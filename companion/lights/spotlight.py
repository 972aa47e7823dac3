"""One line of the score sheet on the map, while the finale counts it."""

from dataclasses import dataclass

from companion.lights.journey import Journey


@dataclass(frozen=True)
class Spotlight:
    """A `way` to draw in `seconds`. Its tracks in `gap` are those that its player lacks."""

    way: Journey
    gap: frozenset[int]
    seconds: float

    def head(self, now: float) -> int:
        """Returns how many spaces have been drawn."""
        return int(len(self.way.spaces) * min(1.0, max(0.0, now - self.way.since) / self.seconds))

    def moves(self, now: float) -> bool:
        return bool(self.gap) or self.head(now) < len(self.way.spaces)
