"""What is kept beside each game, so that lists and statistics need no replay. It is all public."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NotRequired

from typing_extensions import TypedDict

from companion.rules.game import Figures
from companion.rules.match import Match
from companion.rules.views import MatchView, public_view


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
