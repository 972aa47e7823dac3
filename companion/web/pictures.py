"""Routes that take a picture. It stays in memory, and goes back only to whoever sent it."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field
from starlette.requests import ClientDisconnect
from typing_extensions import TypedDict

from companion.errors import Illegal, Malformed
from companion.photo.jobs import Answer, Job, Read, Show
from companion.photo.limits import MAX_BYTES
from companion.photo.reading import TRACE_IT, Corners, Known, Sighting
from companion.rules.game import AnyGame
from companion.rules.match import Match
from companion.runtime.snapshot import Snapshot
from companion.web.board_plan import BoardPlan, board_plan, data_url
from companion.web.edition_views import CatalogueView, catalogue_view
from companion.web.limits import PICTURES, address
from companion.web.openapi import TAKES_PICTURE, answers_with
from companion.web.routing import TableRoute, services, snapshot
from companion.words import sentences, shipped_text, tr


class _PictureRoute(TableRoute):
    takes_json = False


router = APIRouter(prefix=PICTURES, route_class=_PictureRoute)

FileName = Annotated[str, Query(min_length=1, max_length=255)]
# A board's corner may lie a little outside the picture.
Fraction = Annotated[float, Field(ge=-0.5, le=1.5, allow_inf_nan=False)]


class Readable(TypedDict):
    max_bytes: int
    boards: list[str]


class PhotoReading(TypedDict):
    # The editions that are played on this board.
    editions: list[CatalogueView]
    # Those that fit about as well, but for which the photo must be read again.
    rivals: list[CatalogueView]
    board: BoardPlan
    corners: Corners
    tracks: tuple[Sighting, ...]
    stations: Mapping[str, Sighting]
    # The straightened board, as a data URL.
    picture: str


def measured_match(latest: Snapshot) -> Match:
    match = latest.playing()
    if not match.game.is_measured:
        title = shipped_text(match.game.box.title)
        why = tr("This {edition} board cannot be read from a photo.", edition=title)
        raise Illegal(sentences(why, match.game.board and TRACE_IT))
    return match


async def carry_out(
    request: Request, job: Job, picture: bytes = b"", *, upload: bool = False
) -> tuple[Answer, bytes]:
    """Runs a job in the picture process. With `upload`, the request's body is its picture."""
    with services(request).picture_quota.held_by(address(request.scope)):
        content = await _uploaded(request) if upload else picture
        return await services(request).pictures.do(job, content)


@router.get("")
def what_can_be_read(request: Request) -> Readable:
    boards = _by_board(services(request).shelf.games())
    return {"max_bytes": MAX_BYTES, "boards": [games[0].box.title for games in boards]}


@router.post("/read", openapi_extra=TAKES_PICTURE)
async def read(
    request: Request,
    name: FileName = "photo",
    game: int | None = None,
    edition: str | None = None,
    corners: Annotated[list[Fraction] | None, Query(min_length=8, max_length=8)] = None,
) -> PhotoReading:
    """Reads a photo as the board of `game`, which is on the table, or else whichever it shows.

    Of several that fit about as well, it takes `edition`.
    """
    boards = _by_board(await run_in_threadpool(services(request).shelf.games))
    definitions = tuple(games[0].definition for games in boards)
    places = {one.box.id: place for place, games in enumerate(boards) for one in games}
    wanted = places.get(edition) if edition and game is None else None
    marked = paired(corners) if corners else None
    job = Read(name=name, editions=definitions, wanted=wanted, corners=marked)
    if game is not None:
        match = measured_match(snapshot(request).of_game(game))
        known = Known(match.setup.colours, match.status.doubles_closed)
        only = {"editions": (match.game.definition,), "known": known, "others": definitions}
        boards, job = [[match.game]], job.model_copy(update=only)
    answer, picture = await carry_out(request, job, upload=True)
    shown = boards[answer.edition]
    # The reading holds for another printing of the same tracks too.
    editions = shown + [
        game
        for games in boards
        if games is not shown
        for game in games
        if _is_alike(game, shown[0])
    ]
    rivals = [game for place in answer.rivals for game in boards[place] if game not in editions]
    assert editions[0].board and answer.reading
    return {
        "editions": [catalogue_view(game) for game in editions],
        "rivals": [catalogue_view(game) for game in rivals],
        "board": board_plan(editions[0].board),
        "corners": answer.reading.corners,
        "tracks": answer.reading.tracks,
        "stations": answer.reading.stations,
        "picture": data_url(picture),
    }


@router.post(
    "/show",
    openapi_extra=TAKES_PICTURE,
    response_class=Response,
    responses=answers_with("image/jpeg"),
)
async def show(request: Request, name: FileName = "photo") -> Response:
    """Returns the whole photo as the reader sees it, so that its sender can mark the corners."""
    _, picture = await carry_out(request, Show(name=name), upload=True)
    return Response(picture, media_type="image/jpeg")


async def _uploaded(request: Request) -> bytearray:
    content = bytearray()
    try:
        async for chunk in request.stream():
            content += chunk
    except ClientDisconnect:
        raise Malformed(tr("The picture was cut short.")) from None
    if not content:
        raise Malformed(tr("The picture is empty."))
    return content


def paired(numbers: list[float]) -> Corners:
    a, b, c, d = zip(numbers[::2], numbers[1::2], strict=True)
    return a, b, c, d


def _is_alike(game: AnyGame, other: AnyGame) -> bool:
    """Says whether two editions have the same tracks and pieces, however they were measured."""
    return all(
        game.definition.get(key) == other.definition.get(key) for key in ("tracks", "colours")
    ) and ("stations" in game.definition) == ("stations" in other.definition)


def _by_board(games: Iterable[AnyGame]) -> list[list[AnyGame]]:
    """Groups the editions that can be read, putting together those that look alike in a photo."""
    groups: dict[object, list[AnyGame]] = {}
    for game in games:
        if game.board and game.board.measurements:
            looks = game.board.measurements, game.board.tracks, game.box.colours
            groups.setdefault(looks, []).append(game)
    return list(groups.values())
