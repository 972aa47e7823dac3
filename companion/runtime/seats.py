"""Which phone may read which player's secrets."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace

from typing_extensions import TypedDict

from companion.rules.schema import Json
from companion.words import packed, reworded, unpacked

# Phones that never come back leave their news unread. The oldest goes once there are this many.
MOST_UNREAD = 100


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
    # The id of the game that was on the table when this phone sat down here.
    since_game: int = 0


class TakenSeat(TypedDict):
    colour: str
    name: str
    ready: bool
    # Its phone has a stream open, or was heard lately.
    present: bool


@dataclass(frozen=True)
class Seats:
    """Every phone's standing. Only a `taken` seat reads secrets, and a colour has one at most."""

    taken: tuple[Seat, ...] = ()
    # Their phones were absent when this game began, and sit down again when they are heard.
    reserved: tuple[Seat, ...] = ()
    # Given up during this game, and free since.
    left: tuple[Seat, ...] = ()
    # By token digest, what a phone that lost its seat is told until someone has read it.
    unread: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def restore(cls, taken: Iterable[Json], former: Json) -> "Seats":
        lists = taken, former.get("reserved", ()), former.get("left", ())
        seated, reserved, left = (tuple(Seat(**seat) for seat in seats) for seats in lists)
        unread = reworded(former.get("unread", {}), unpacked(former.get("unread_wording")))
        return cls(seated, reserved, left, unread)

    def remember(self) -> tuple[list[Json], Json]:
        former = asdict(self)
        if self.unread:
            former["unread_wording"] = packed(self.unread)
        return list(former.pop("taken")), former

    def of(self, token: str | None) -> Seat | None:
        return _held(self.taken, token)

    def reserved_for(self, token: str | None) -> Seat | None:
        return _held(self.reserved, token)

    def knows(self, token: str | None) -> bool:
        return bool(self.of(token) or self.reserved_for(token))

    def unread_by(self, token: str | None) -> str | None:
        return self.unread.get(digest(token)) if token and self.unread else None

    def at(self, colour: str) -> Seat | None:
        return next((seat for seat in self.taken if seat.colour == colour), None)

    def last_at(self, colour: str) -> Seat | None:
        """Finds the seat of the phone that has this colour, or had it last in this game."""
        seats = *self.taken, *self.reserved, *self.left
        return next((seat for seat in seats if seat.colour == colour), None)

    @property
    def unready(self) -> tuple[str, ...]:
        return tuple(seat.colour for seat in self.taken if not seat.ready)

    def with_seat(self, seat: Seat) -> "Seats":
        def others(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
            return tuple(other for other in seats if other.colour != seat.colour)

        taken = tuple(seat if other.colour == seat.colour else other for other in self.taken)
        taken = taken if seat in taken else (*taken, seat)
        return replace(self, taken=taken, reserved=others(self.reserved), left=others(self.left))

    def left_by(self, phone: str) -> "Seats":
        own = [seat for seat in (*self.taken, *self.reserved) if seat.token_digest == phone]
        taken = tuple(seat for seat in self.taken if seat not in own)
        reserved = tuple(seat for seat in self.reserved if seat not in own)
        return replace(self, taken=taken, reserved=reserved, left=(*self.left, *own))

    def read_by(self, phone: str) -> "Seats":
        return replace(self, unread={p: news for p, news in self.unread.items() if p != phone})

    def handed_to(self, seat: Seat, phone: str, news: str) -> "Seats":
        """Moves a phone to `seat`, which has its new token. Whoever loses that seat gets `news`."""
        seats = self.left_by(phone)

        def current(held: str) -> str:
            return seat.token_digest if held == phone else held

        unread = {current(held): words for held, words in seats.unread.items()}
        for loser in *seats.taken, *seats.reserved:
            if loser.colour == seat.colour:
                unread[loser.token_digest] = news
        left = tuple(replace(s, token_digest=current(s.token_digest)) for s in seats.left)
        unread = dict([*unread.items()][-MOST_UNREAD:])
        return replace(seats, left=left, unread=unread).with_seat(seat)


def _held(seats: Iterable[Seat], token: str | None) -> Seat | None:
    wanted = digest(token) if token else None
    return next((seat for seat in seats if seat.token_digest == wanted), None)
