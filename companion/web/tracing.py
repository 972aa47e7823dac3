"""Routes for tracing a board. They are not public API, and every one needs the table code.

None runs on the game loop: files are read and written in threads, and pictures in their process.
"""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from babel.numbers import get_decimal_symbol
from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypedDict

from companion.editions.limits import TRACK_LENGTH
from companion.errors import CompanionError, NotFound
from companion.photo.jobs import Follow, Register, Straighten, Survey
from companion.photo.tracing.seen import Followed, Matrix, Surveyed
from companion.rules.schema import Model, Word
from companion.store.store import Receipt
from companion.tracing import finishing, limits
from companion.tracing.check import check
from companion.tracing.draft import Draft, Point, Side, Size, Space, Typed, check_ids, resized
from companion.tracing.laying import lay_job, with_laid
from companion.tracing.starts import check_base, new_draft
from companion.tracing.store import Stale, Tracing, Unreadable, Write
from companion.tracing.views import (
    TracingCheck,
    TracingList,
    TracingSummary,
    TracingView,
    tracing_list,
)
from companion.web.language import said, spoken_tag
from companion.web.limits import PICTURES
from companion.web.pictures import FileName, Fraction, carry_out, paired
from companion.web.routing import PrivateRoute, receipt, services

TRACINGS = "/api/tracings"


class _TracingRoute(PrivateRoute):
    """A route that answers a stale write with the tracing as it stands."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handled(request: Request) -> Response:
            try:
                return await handle(request)
            except Stale as stale:
                view = await run_in_threadpool(_view, request, stale.current)
                answer = {"detail": str(stale), "out_of_date": True, "tracing": view}
                return JSONResponse(said(answer), 409)

        return handled


class _JobRoute(_TracingRoute):
    """A route that waits for the picture process, which has a queue of its own."""

    queues_reads = False


class _UploadRoute(_JobRoute):
    takes_json = False


router = APIRouter(prefix=TRACINGS, route_class=_TracingRoute, include_in_schema=False)
jobs = APIRouter(prefix=TRACINGS, route_class=_JobRoute, include_in_schema=False)
uploads = APIRouter(
    prefix=f"{PICTURES}/tracings", route_class=_UploadRoute, include_in_schema=False
)
routers = router, jobs, uploads

Once = Annotated[Receipt | None, Depends(receipt)]


class NewTracing(Model):
    title: Typed = ""
    based_on: Word | None = None


class Seen(Model):
    """A change to a tracing, which is refused unless it still has this revision."""

    revision: StrictInt


class Save(Seen):
    draft: Draft


class Resize(Seen):
    board_mm: Size


class Finish(Seen):
    # Also over files that have been changed by hand.
    overwrite: StrictBool = False


class Stroke(Model):
    """A route to follow. The page says what else is on the board, saved or not."""

    a: Point
    # None for a country.
    b: Point | None
    stroke: Annotated[tuple[Point, ...], Field(max_length=limits.STROKE)] = ()
    cities: Annotated[tuple[Point, ...], Field(max_length=limits.CITIES)] = ()
    taken: Annotated[tuple[Space, ...], Field(max_length=limits.SPACES)] = ()
    length: Annotated[StrictInt, Field(ge=1, le=TRACK_LENGTH)] | None = None


class LaidTracing(TypedDict):
    tracing: TracingView
    # Whether the photo shows this map, and if not, the quarter turns clockwise that would help.
    fits: bool
    turns: int


class DeletedTracing(TypedDict):
    id: str


def _view(request: Request, tracing: Tracing) -> TracingView:
    editions = finishing.traced_editions(services(request).shelf)
    return {
        "id": tracing.id,
        "revision": tracing.revision,
        "draft": tracing.draft,
        "picture": tracing.picture and f"{TRACINGS}/{tracing.id}/picture?of={tracing.picture}",
        "can_undo": tracing.can_undo,
        "can_redo": tracing.can_redo,
        "edition": finishing.edition_of(tracing, editions),
    }


@router.get("")
def tracings(request: Request) -> TracingList:
    kept, editions = services(request).tracings, finishing.traced_editions(services(request).shelf)
    summaries: list[TracingSummary] = []
    for id_ in kept.ids():
        problem: str | None
        try:
            tracing = kept.load(id_)
        except NotFound:
            continue
        except CompanionError as error:
            draft, edition, problem = new_draft("", None), None, str(error)
        else:
            draft, edition, problem = tracing.draft, finishing.edition_of(tracing, editions), None
        summaries.append(
            {
                "id": id_,
                "title": draft["title"],
                "based_on": draft["based_on"],
                "cities": len(draft["cities"]),
                "tracks": len(draft["tracks"]),
                "edition": edition,
                "problem": problem,
            }
        )
    return tracing_list(summaries)


@router.post("")
def begin(request: Request, body: NewTracing, once: Once) -> TracingView:
    draft = said(new_draft(body.title, body.based_on))
    return _view(request, services(request).tracings.create(draft, once))


@router.get("/{id_}")
def one(request: Request, id_: str) -> TracingView:
    return _view(request, services(request).tracings.load(id_))


@router.post("/{id_}/delete")
def delete(request: Request, id_: str) -> DeletedTracing:
    """Erases the tracing and its photos. An edition that was made from it stays."""
    services(request).tracings.delete(id_)
    return {"id": id_}


@router.post("/{id_}/draft")
def save(request: Request, id_: str, body: Save, once: Once) -> TracingView:
    """Saves the whole draft, whether or not it would pass the check."""
    check_ids(body.draft)
    check_base(body.draft["based_on"])
    write = Write(id_, body.revision, once)
    return _view(request, services(request).tracings.change(write, lambda _: body.draft))


@router.post("/{id_}/size")
def resize(request: Request, id_: str, body: Resize, once: Once) -> TracingView:
    write = Write(id_, body.revision, once)
    changed = services(request).tracings.change(write, lambda draft: resized(draft, body.board_mm))
    return _view(request, changed)


@router.post("/{id_}/undo")
def undo(request: Request, id_: str, body: Seen, once: Once) -> TracingView:
    return _view(request, services(request).tracings.undo(Write(id_, body.revision, once)))


@router.post("/{id_}/redo")
def redo(request: Request, id_: str, body: Seen, once: Once) -> TracingView:
    return _view(request, services(request).tracings.redo(Write(id_, body.revision, once)))


@router.get("/{id_}/check")
def findings(request: Request, id_: str) -> TracingCheck:
    tracing = services(request).tracings.load(id_)
    mistakes, warnings = check(tracing.draft)
    return {"revision": tracing.revision, "mistakes": mistakes, "warnings": warnings}


@router.post("/{id_}/finish")
def finish(request: Request, id_: str, body: Finish, once: Once) -> TracingView:
    """Writes the edition. A mistake refuses it, and so do files that were changed by hand."""
    # The files are for the spreadsheet of whoever finishes.
    separator = ";" if get_decimal_symbol(spoken_tag().replace("-", "_")) == "," else ","

    def shelve(tracing: Tracing) -> None:
        finishing.finish(tracing, services(request).shelf, separator, overwrite=body.overwrite)

    return _view(request, services(request).tracings.use(Write(id_, body.revision, once), shelve))


@router.get("/{id_}/picture")
def picture(request: Request, id_: str) -> Response:
    _, jpeg = services(request).tracings.load_with_picture(id_)
    return Response(jpeg, media_type="image/jpeg")


@uploads.post("/{id_}")
async def new_picture(
    request: Request,
    id_: str,
    revision: int,
    corners: Annotated[list[Fraction], Query(min_length=8, max_length=8)],
    width: Side,
    height: Side,
    once: Once,
    name: FileName = "photo",
) -> TracingView:
    """Keeps the straightened board as the tracing's photo. The upload itself is kept nowhere."""
    size = width, height
    job = Straighten(name=name, corners=paired(corners), board_mm=size)
    _, jpeg = await carry_out(request, job, upload=True)
    onto = await _from_the_last_picture(request, id_, jpeg)
    change, write = services(request).tracings.change, Write(id_, revision, once)
    tracing = await run_in_threadpool(change, write, lambda draft: resized(draft, size, onto), jpeg)
    return await run_in_threadpool(_view, request, tracing)


async def _from_the_last_picture(request: Request, id_: str, jpeg: bytes) -> Matrix | None:
    """Finds how the work must move to lie on a new picture, if there is work and a way to tell."""
    try:
        tracing, old = await run_in_threadpool(services(request).tracings.load_with_picture, id_)
    except (NotFound, Unreadable):
        return None
    if old == jpeg or not tracing.draft["cities"]:
        return None
    answer, _ = await carry_out(request, Register(old_bytes=len(old)), old + jpeg)
    return answer.registered


@jobs.get("/{id_}/survey")
async def survey(request: Request, id_: str) -> Surveyed:
    tracing, jpeg = await run_in_threadpool(services(request).tracings.load_with_picture, id_)
    answer, _ = await carry_out(request, Survey(board_mm=tracing.draft["board_mm"]), jpeg)
    assert answer.surveyed
    return answer.surveyed


@jobs.post("/{id_}/follow")
async def follow(request: Request, id_: str, body: Stroke) -> list[Followed]:
    """Suggests the tracks of a route. It changes nothing."""
    tracing, jpeg = await run_in_threadpool(services(request).tracings.load_with_picture, id_)
    job = Follow(board_mm=tracing.draft["board_mm"], **dict(body))
    answer, _ = await carry_out(request, job, jpeg)
    return list(answer.followed)


@jobs.post("/{id_}/lay")
async def lay(request: Request, id_: str, body: Seen, once: Once) -> LaidTracing:
    """Lays the shipped map on the photo, round whatever the owner has pinned."""
    kept, write = services(request).tracings, Write(id_, body.revision, once)
    tracing, jpeg = await run_in_threadpool(kept.load_with_picture, id_)
    answer, _ = await carry_out(request, await run_in_threadpool(lay_job, tracing.draft), jpeg)
    laid = answer.laid
    assert laid
    tracing = await run_in_threadpool(kept.change, write, lambda draft: with_laid(draft, laid))
    view = await run_in_threadpool(_view, request, tracing)
    return {"tracing": view, "fits": laid.fits, "turns": laid.turns}
