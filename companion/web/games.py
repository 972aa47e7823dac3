"""Routes for editions and stored games."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request

from companion.rules.match import Match
from companion.rules.primer import Primer
from companion.rules.record import write_record
from companion.rules.schema import Json, Word
from companion.rules.views import HistoryLine, history
from companion.runtime.archive import Archive
from companion.runtime.host import reopen
from companion.web import archive
from companion.web.edition_views import BoxView, EditionView, box_view, edition_view
from companion.web.routing import TableRoute, services

router = APIRouter(prefix="/api", route_class=TableRoute)
router.include_router(archive.router)


def _match(request: Request, game: archive.GameId) -> Match:
    loop = services(request).loop
    latest = loop.snapshot
    if latest.game_id == game and latest.match:
        return latest.match
    return reopen(Archive(loop).stored(game))


Played = Annotated[Match, Depends(_match)]


@router.get("/editions")
def list_editions(request: Request) -> list[BoxView]:
    """Lists the editions that can be played."""
    return [box_view(game) for game in services(request).shelf.games()]


@router.get("/editions/{edition}")
def next_edition(request: Request, edition: Word) -> EditionView:
    """Returns an edition as its next game would have it, with what was taught of it."""
    return edition_view(services(request).edition(edition))


@router.get("/games/{game}/edition")
def played_edition(match: Played) -> EditionView:
    """Returns the edition as that game stored it."""
    return edition_view(match.game)


@router.get("/games/{game}/rules")
def rules_and_points(match: Played) -> Primer:
    """Returns that game's rules in words, for “How to play”."""
    return match.game.primer(match.setup)


@router.get("/games/{game}/history")
def whole_history(match: Played) -> list[HistoryLine]:
    return history(match)


@router.get("/games/{game}/record")
def record(request: Request, game: archive.GameId, match: Played) -> Json:
    """Returns a game's record, without whatever is still secret."""
    played = Archive(services(request).loop).summary(game).played
    return write_record(match) | ({"played": played} if played else {})
