"""A tap that could mean several tracks: they light in turn, and a second tap picks."""

from dataclasses import dataclass

SECONDS_EACH = 2.0


@dataclass(frozen=True)
class Choice:
    player: str
    tracks: tuple[int, ...]
    since: float

    def lit(self, now: float) -> int:
        """The track on offer. The lights and the second tap both ask here, so they agree."""
        return self.tracks[int(max(0.0, now - self.since) / SECONDS_EACH) % len(self.tracks)]
