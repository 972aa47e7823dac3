"""What is kept beside each game, so that lists and statistics need no replay. It is all public."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NotRequired

from typing_extensions import TypedDict

from companion.rules.game import Figures
from companion.rules.marks import Mark, MarkView, mark_views
from companion.rules.match import Match
from companion.rules.view_types import Dispute
from companion.rules.views import MatchView, caveats, public_view


class Standing(TypedDict):
    """A player of a stored game. The last three fields come with its finish."""

    colour: str
    name: str
    won: NotRequired[bool]
    computer: NotRequired[bool]
    figures: NotRequired[dict[str, int]]


@dataclass(frozen=True)
class Summary:
    id: int
    edition: str
    title: str
    played: str | None
    finished: bool
    # In seat order.
    players: list[Standing]
    marks: tuple[Mark, ...] = ()
    # While there is one, the result is provisional.
    disputes: tuple[Dispute, ...] = ()
    # It came as a record and was not played on, so this table cannot vouch for it.
    imported: bool = False

    @property
    def mark_views(self) -> list[MarkView]:
        return mark_views(self.marks, self._names)

    @property
    def caveats(self) -> list[str]:
        return list(caveats(self.mark_views, self.disputes, self._names))

    @property
    def _names(self) -> dict[str, str]:
        return {player["colour"]: player["name"] for player in self.players}


@dataclass(frozen=True)
class Result:
    """How a game ended. `outcome` is equal for two copies of it, whatever the players' names."""

    view: MatchView
    standings: list[Standing]
    outcome: str


def result_of(match: Match) -> Result | None:
    if not match.finished:
        return None
    view, figures = public_view(match), match.game.figures
    standings = [
        Standing(
            colour=player["colour"],
            name=player["name"],
            won=player["colour"] in view["winners"],
            computer=player["colour"] in match.status.computers,
            figures=_picked(player, figures.statistics),
        )
        for player in view["players"]
    ]
    return Result(view, standings, _outcome(view, figures))


def _outcome(view: MatchView, figures: Figures) -> str:
    # Stored digests were made with a blank name.
    players = {
        player["colour"]: _picked(player, ("colour", *figures.identifying)) | {"name": None}
        for player in view["players"]
    }
    ending = [view["edition"], view["owners"], players]
    return hashlib.sha256(json.dumps(ending, sort_keys=True).encode()).hexdigest()


def _picked(player: Mapping[str, Any], fields: tuple[str, ...]) -> dict[str, Any]:
    return {field: player[field] for field in fields}
