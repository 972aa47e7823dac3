"""Which phone may read which player's secrets."""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace

from typing_extensions import TypedDict

from companion.rules.match import Match
from companion.rules.schema import Json


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class RecentTokens:
    """The seat tokens handed out lately, each under a secret of the phone that asked for it.

    A phone whose answer was lost can thus ask again. They are kept only in memory, and one thread
    writes them.
    """

    KEPT = 32

    def __init__(self) -> None:
        self._tokens: dict[str, str] = {}

    def add(self, secret: str, token: str) -> None:
        self._tokens.pop(secret, None)
        self._tokens[secret] = token
        if len(self._tokens) > self.KEPT:
            del self._tokens[next(iter(self._tokens))]

    def live(self, secret: str | None, seats: "Seats") -> str | None:
        token = self._tokens.get(secret or "")
        return token if seats.of(token) else None


@dataclass(frozen=True)
class Seat:
    """A colour that a phone has taken. Only a digest of its token is kept."""

    colour: str
    name: str
    token_digest: str
    ready: bool = False


class TakenSeat(TypedDict):
    colour: str
    name: str
    ready: bool


@dataclass(frozen=True)
class Seats:
    taken: tuple[Seat, ...] = ()

    @classmethod
    def restore(cls, stored: Iterable[Json]) -> "Seats":
        return cls(tuple(Seat(**seat) for seat in stored))

    def remember(self) -> list[Json]:
        return [asdict(seat) for seat in self.taken]

    def view(self) -> list[TakenSeat]:
        return [{"colour": s.colour, "name": s.name, "ready": s.ready} for s in self.taken]

    def of(self, token: str | None) -> Seat | None:
        wanted = digest(token) if token else None
        return next((seat for seat in self.taken if seat.token_digest == wanted), None)

    def at(self, colour: str) -> Seat | None:
        return next((seat for seat in self.taken if seat.colour == colour), None)

    @property
    def unready(self) -> tuple[str, ...]:
        return tuple(seat.colour for seat in self.taken if not seat.ready)

    def with_seat(self, seat: Seat) -> "Seats":
        if self.at(seat.colour):
            return Seats(tuple(seat if s.colour == seat.colour else s for s in self.taken))
        return Seats((*self.taken, seat))

    def without(self, seat: Seat | None) -> "Seats":
        return Seats(tuple(other for other in self.taken if other != seat))

    def for_game(self, match: Match) -> "Seats":
        """Returns the seats for a new game: those whose person has the same colour again.

        One phone often enters a whole tally, so there a seat is ready until it enters a ticket.
        """
        playing = {
            (player.colour, player.name)
            for player in match.setup.players
            if player.colour not in match.status.computers
        }
        kept = (seat for seat in self.taken if (seat.colour, seat.name) in playing)
        return Seats(tuple(replace(seat, ready=match.status.tally) for seat in kept))
