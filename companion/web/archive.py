"""Routes for the history of games: its list, statistics, export, import, settling and deletion."""

from collections.abc import Iterable
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from companion.csv_text import Row, as_csv
from companion.errors import Illegal, Malformed
from companion.rules.marks import MarkView
from companion.rules.match import Match
from companion.rules.outdating import any_move
from companion.rules.record import Record, play_record
from companion.rules.schema import Json, read
from companion.rules.view_types import Dispute
from companion.runtime import archive
from companion.runtime.archive import Archive
from companion.runtime.host import reopen
from companion.runtime.state import State
from companion.runtime.statistics import Statistics, statistics
from companion.store.store import MAX_ID
from companion.store.summary import Result, Standing, Summary, result_of
from companion.web import spreadsheet
from companion.web.openapi import Actions, answers_with
from companion.web.routing import (
    Encoded,
    TableRoute,
    ask,
    is_repeat,
    services,
    snapshot,
    state_response,
    write,
)
from companion.words import tr

router = APIRouter(route_class=TableRoute)


def _archive(request: Request) -> Archive:
    return Archive(services(request).loop)


GameId = Annotated[int, Path(ge=1, le=MAX_ID)]
Games = Annotated[Archive, Depends(_archive)]
Separator = Literal["comma", "semicolon"]
_RECORD = {"$ref": "#/components/schemas/Record"}
_A_RECORD = {"requestBody": {"content": {"application/json": {"schema": _RECORD}}}}


class ListedGame(TypedDict):
    id: int
    edition: str
    title: str
    played: str | None
    finished: bool
    on_table: bool
    imported: bool
    players: list[Standing]
    marks: list[MarkView]
    disputes: list[Dispute]


class GamesPage(TypedDict):
    games: list[ListedGame]
    # The `before` of the next page.
    next: int | None


class ReplayedGame(ListedGame, archive.Review):
    pass


class Imported(TypedDict):
    # None for a repeated request.
    game: int | None


def _listed(request: Request, summary: Summary) -> ListedGame:
    return {
        "id": summary.id,
        "edition": summary.edition,
        "title": summary.title,
        "played": summary.played,
        "finished": summary.finished,
        "on_table": summary.id == snapshot(request).game_id,
        "imported": summary.imported,
        "players": summary.players,
        "marks": summary.mark_views,
        "disputes": list(summary.disputes),
    }


def _csv(name: str, rows: Iterable[Row], separator: Separator) -> Response:
    return Response(
        as_csv(rows, "," if separator == "comma" else ";"),
        media_type="text/csv",
        headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
    )


@router.get("/games")
def list_games(
    request: Request,
    games: Games,
    before: Annotated[int | None, Query(ge=1, le=MAX_ID)] = None,
    limit: Annotated[int, Query(ge=1, le=archive.BATCH)] = 20,
) -> GamesPage:
    """Lists the stored games, the latest first."""
    found = games.page(before, limit + 1)
    return {
        "games": [_listed(request, summary) for summary in found[:limit]],
        "next": found[limit - 1].id if len(found) > limit else None,
    }


@router.get("/statistics")
def player_statistics(games: Games) -> Statistics:
    return statistics(games.everything())


@router.get("/games.csv", response_class=Response, responses=answers_with("text/csv"))
def all_games_as_csv(games: Games, separator: Separator = "comma") -> Response:
    return _csv("games", spreadsheet.all_games([*games.everything()][::-1]), separator)


@router.post("/games/import", openapi_extra=_A_RECORD)
async def import_game(request: Request, games: Games, raw: Json) -> Imported:
    """Adds a record to the past games, unless that game is there already."""

    def replayed() -> tuple[Match, Result | None, str | None, archive.Search | None]:
        record = read(Record, raw, tr("the record"))
        if not record.actions:
            raise Malformed(tr("That record has no actions, so there is no game to add."))
        match = play_record(record, services(request).edition)
        played = record.played.isoformat() if record.played else None
        # A finished game's copy is found by its result, with no search.
        return (
            match,
            result_of(match),
            played,
            None if match.finished else games.search(match, played),
        )

    found = await run_in_threadpool(replayed)
    return {"game": (await ask(request, lambda host: archive.add(host, *found))).value}


@router.get("/games/{game}/replay")
def replay(request: Request, games: Games, game: GameId) -> Encoded[ReplayedGame]:
    listed, review = _listed(request, games.summary(game)), archive.review(games.stored(game))
    # Encoded on this thread, since a long game would hold up the streams.
    return Encoded.of(ReplayedGame(**listed, **review))


@router.get("/games/{game}/sheet.csv", response_class=Response, responses=answers_with("text/csv"))
def sheet_as_csv(games: Games, game: GameId, separator: Separator = "comma") -> Response:
    result = games.stored(game).result
    if not result:
        raise Illegal(tr("That game is not finished, so it has no score sheet."))
    summary, sheet = games.summary(game), result["sheet"]
    rows = spreadsheet.score_sheet(summary, sheet) if sheet else spreadsheet.all_games([summary])
    return _csv(f"game-{game}", rows, separator)


@router.post("/games/{game}/resume")
async def resume_game(request: Request, games: Games, game: GameId) -> Encoded[State]:
    """Puts an unfinished game back on the table, under a new id."""
    # A repeated request must succeed, although the game now has another id.
    if await is_repeat(request):
        return state_response(snapshot(request))
    stored = await run_in_threadpool(games.stored, game)
    match = await run_in_threadpool(reopen, stored)
    return await write(request, lambda host: archive.resume(host, stored, match), any_move)


@router.post("/games/{game}/settle")
async def settle_dispute(
    request: Request, games: Games, game: GameId, action: Annotated[Json, Actions()]
) -> Encoded[State]:
    """Enters a `settle` action in a finished game, on the table or not."""
    # A repeated request must succeed, although there is no dispute now.
    if await is_repeat(request):
        return state_response(snapshot(request))
    stored = await run_in_threadpool(games.stored, game)
    match = await run_in_threadpool(archive.ruled, stored, action)
    return await write(request, lambda host: archive.settle(host, stored, match))


@router.post("/games/{game}/delete")
async def delete_game(request: Request, game: GameId) -> Encoded[State]:
    """Erases a stored game. The one on the table is refused."""
    return await write(request, lambda host: archive.delete(host, game))
