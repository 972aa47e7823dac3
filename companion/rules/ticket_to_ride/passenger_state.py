"""Where the passengers and the merchandise are."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.rules.board import Track


@dataclass(frozen=True)
class Token:
    # Where a passenger took it. Empty if it was entered in a tally.
    city: str
    points: int


@dataclass(frozen=True)
class PassengerState:
    # By city: whose passenger stands there, and which tokens lie there, top first.
    standing: Mapping[str, str] = field(default_factory=dict)
    merchandise: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    # By player: the passengers still to place, and the tokens held.
    left: Mapping[str, int] = field(default_factory=dict)
    tokens: Mapping[str, tuple[Token, ...]] = field(default_factory=dict)
    # The track of each player's latest turn, while a passenger may still board there.
    boarding: Mapping[str, Track | None] = field(default_factory=dict)
    # Whether anyone has made a trip, and whether the first layout was replaced.
    travelled: bool = False
    laid_again: bool = False

    def cities_of(self, colour: str) -> list[str]:
        """Lists the cities in which a player's passengers stand."""
        return [city for city, owner in self.standing.items() if owner == colour]

    def with_tokens(self, colour: str, tokens: tuple[Token, ...]) -> "PassengerState":
        return replace(self, tokens={**self.tokens, colour: tokens})

    def with_boarding(self, colour: str, track: Track | None) -> "PassengerState":
        return replace(self, boarding={**self.boarding, colour: track})
