"""The immutable state of the table at one revision, which any thread may read."""

import json
from dataclasses import dataclass
from functools import cached_property

from companion.errors import Illegal
from companion.rules.match import Match
from companion.runtime.seats import Seats
from companion.runtime.state import OwnSeat, State


def as_json(value: object) -> str:
    # ASCII, because some clients split a stream's lines at Unicode's other line ends too.
    return json.dumps(value, separators=(",", ":"))


def check_game(meant: int | None, on_table: int | None) -> None:
    if meant not in (None, on_table):
        raise Illegal("That is for another game than the one on the table.")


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
        check_game(game, self.game_id)
        return self

    def text_for(self, token: str | None) -> str:
        """Returns `text` with one more field, `seat`, which has this token's secrets."""
        return f'{self.text[:-1]},"seat":{as_json(self.secrets(token))}}}'

    def secrets(self, token: str | None) -> OwnSeat | None:
        """Returns the secrets of this token's seat. This is the only way to a player's secrets."""
        seat = self.seats.of(token)
        if seat is None:
            return None
        if self.match is None or seat.colour not in self.match.setup.colours:
            return {"colour": seat.colour}
        return {"colour": seat.colour, **self.match.game.secrets(self.match.state, seat.colour)}
