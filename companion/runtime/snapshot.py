"""The immutable state of the table at one revision, which any thread may read."""

import json
from dataclasses import dataclass
from functools import cached_property

from pydantic_core import PydanticSerializationError, to_json

from companion.errors import Illegal, OutOfDate
from companion.rules.match import Match
from companion.runtime.seats import Seats
from companion.runtime.state import OwnSeat, State


def as_json(value: object) -> str:
    # ASCII, because some clients split a stream's lines at Unicode's other line ends too.
    try:
        return to_json(value, ensure_ascii=True).decode()
    except PydanticSerializationError:
        # Slower, but it takes the lone surrogates that a file's name may bring into a warning.
        return json.dumps(value, separators=(",", ":"))


def prepare(match: Match, seats: Seats) -> None:
    """Works out what a snapshot of this match will need. The match keeps it."""
    _ = match.view
    for seat in seats.taken:
        if seat.colour in match.setup.colours:
            match.secrets(seat.colour)


@dataclass(frozen=True)
class Snapshot:
    public: State
    match: Match | None
    seats: Seats

    @property
    def revision(self) -> int:
        return self.public["revision"]

    @property
    def game_id(self) -> int | None:
        return self.public["game"]

    @cached_property
    def text(self) -> str:
        """The public state as JSON, encoded once however many streams send it."""
        return as_json(self.public)

    def playing(self) -> Match:
        if self.match is None:
            raise Illegal("No game is being played. Start one first.")
        return self.match

    def of_game(self, game: int | None) -> "Snapshot":
        """Returns this snapshot, or refuses if the caller meant another game than its own."""
        if game not in (None, self.game_id):
            raise OutOfDate("That is for another game than the one on the table.")
        return self

    def text_for(self, token: str | None) -> str:
        """Returns `text` with `seat`, this token's secrets, and any `seat_lost` for it to read."""
        news = self.seats.unread_by(token)
        lost = f',"seat_lost":{as_json(news)}' if news else ""
        return f'{self.text[:-1]}{lost},"seat":{as_json(self.secrets(token))}}}'

    def secrets(self, token: str | None) -> OwnSeat | None:
        """Returns the secrets of this token's seat. This is the only way to a player's secrets."""
        seat = self.seats.of(token)
        if seat is None:
            return None
        if self.match is None or seat.colour not in self.match.setup.colours:
            return {"colour": seat.colour}
        return {"colour": seat.colour, **self.match.secrets(seat.colour)}
