"""The public state, as `GET /api/state` answers with it, and what a seat is told besides."""

from typing import Literal

from typing_extensions import TypedDict

from companion.rules.view_types import Secrets
from companion.rules.views import MatchView
from companion.runtime.finale import FinaleView
from companion.runtime.seats import TakenSeat
from companion.table.notices import NoticeView
from companion.table.views import TableView


class CameraState(TypedDict):
    # Whether it watches the game on the table.
    following: bool
    # The warning that says why it sees nothing, if there is one.
    trouble: str | None


class HostView(TableView):
    """The fields that are there with a game or without."""

    revision: int
    game: int | None
    as_of: str
    undo_turn: str | None
    notices: list[NoticeView]
    finale: FinaleView | None
    seats: list[TakenSeat]
    sim: bool
    camera: CameraState | None


class NoMatchView(TypedDict):
    """Stands in for a `MatchView`. Its lists and objects are empty."""

    phase: Literal["idle"]
    edition: None
    title: None
    family: None
    turn: None
    sheet: None
    options: dict[str, None]
    owners: dict[str, str]
    players: list[None]
    winners: list[str]
    owed: list[str]


class PlayingState(MatchView, HostView):
    pass


class IdleState(NoMatchView, HostView):
    pass


State = PlayingState | IdleState


class OwnSeat(Secrets):
    """A seat's colour, with the game's secrets if that colour is playing."""

    colour: str


NO_MATCH: NoMatchView = {
    "phase": "idle",
    "edition": None,
    "title": None,
    "family": None,
    "turn": None,
    "sheet": None,
    "options": {},
    "owners": {},
    "players": [],
    "winners": [],
    "owed": [],
}
