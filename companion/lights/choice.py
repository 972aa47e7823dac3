"""A tap that could mean several tracks: they light in turn, and a second tap picks."""

from dataclasses import dataclass

SECONDS_EACH = 2.0


@dataclass(frozen=True)
class Choice:
    """The tracks that a player's tap could mean, offered in turn from `since`."""

    player: str
    tracks: tuple[int, ...]
    since: float

    def lit(self, now: float) -> int:
        """Returns the track on offer. The lights and the second tap both use it, so they agree."""
        return self.tracks[int(max(0.0, now - self.since) / SECONDS_EACH) % len(self.tracks)]
