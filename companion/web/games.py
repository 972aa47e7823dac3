"""Routes for editions and stored games."""

import threading
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Depends, Request

from companion.geometry import drawing
from companion.rules.game import AnyGame
from companion.rules.match import Match
from companion.rules.record import write_record
from companion.rules.schema import Json, Word
from companion.rules.views import history
from companion.runtime.archive import Archive
from companion.runtime.host import reopen
from companion.web import archive
from companion.web.pictures import is_measured
from companion.web.routing import TableRoute, services

router = APIRouter(prefix="/api", route_class=TableRoute)
router.include_router(archive.router)

# A map takes seconds to lay out on a Pi. Five phones asking at once should wait for one layout.
_drawing = threading.Lock()


def _match(request: Request, game: archive.GameId) -> Match:
    loop = services(request).loop
    latest = loop.snapshot
    if latest.game_id == game and latest.match:
        return latest.match
    return reopen(Archive(loop).stored(game))


def _described(game: AnyGame) -> Json:
    with _drawing:
        board = drawing(game.board) if game.board else None
    return {**asdict(game.box), **game.catalogue(), "board": board, "measured": is_measured(game)}


Played = Annotated[Match, Depends(_match)]


@router.get("/editions")
def list_editions(request: Request) -> list[Json]:
    return [asdict(game.box) for game in services(request).shelf.games()]


@router.get("/editions/{edition}")
def next_edition(request: Request, edition: Word) -> Json:
    return _described(services(request).edition(edition))


@router.get("/games/{game}/edition")
def played_edition(match: Played) -> Json:
    return _described(match.game)


@router.get("/games/{game}/history")
def whole_history(match: Played) -> list[Json]:
    return history(match)


@router.get("/games/{game}/record")
def record(request: Request, game: archive.GameId, match: Played) -> Json:
    played = Archive(services(request).loop).summary(game).played
    return write_record(match) | ({"played": played} if played else {})
