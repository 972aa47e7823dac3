"""Routes for the owner's editions: listing and removing them, and passing them on as zips."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, FastAPI, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Base64Bytes, Field
from starlette.requests import ClientDisconnect
from typing_extensions import TypedDict

from companion.editions import keeping, limits, zips
from companion.editions.naming import folders_in
from companion.editions.shelf import OwnEdition, Shelf
from companion.editions.uploads import IfTaken, Outcome, take_in
from companion.errors import Malformed, NotFound
from companion.geometry.overlaps import overlaps
from companion.rules.schema import Model
from companion.web.limits import OWN_EDITIONS, ZIPS, address
from companion.web.openapi import TAKES_PICTURE, answers_with
from companion.web.routing import TableRoute, services
from companion.words import tr

# A name has at most 255 bytes, and `_sendable` may write each as four characters.
Folder = Annotated[str, Path(max_length=4 * 255)]
Title = Annotated[str, Query(max_length=200)]
FileName = Annotated[str, Query(min_length=1, max_length=255)]


class _ZipRoute(TableRoute):
    takes_json = False


class MapCounts(TypedDict):
    cities: int
    tracks: int


class OwnEditionView(TypedDict):
    folder: str
    id: str
    title: str
    counts: MapCounts | None
    # Why it cannot be played.
    problem: str | None


class OwnEditions(TypedDict):
    editions: list[OwnEditionView]
    max_zip_bytes: int


class Uploaded(TypedDict):
    outcome: Outcome
    id: str
    title: str
    mistakes: list[str]
    warnings: list[str]
    # How the files were read, where that is news.
    notes: list[str]
    passed_over: list[str]


class LooseFile(Model):
    name: Annotated[str, Field(max_length=255)]
    content: Base64Bytes


class LooseFiles(Model):
    files: list[LooseFile]


@asynccontextmanager
async def _recovering(app: FastAPI) -> AsyncIterator[None]:
    await asyncio.to_thread(keeping.recover, app.state.services.shelf)
    yield


router = APIRouter(route_class=TableRoute, lifespan=_recovering)


@router.get(OWN_EDITIONS)
def own_editions(request: Request) -> OwnEditions:
    editions = [_view(*found) for found in services(request).shelf.own().items()]
    return {"editions": editions, "max_zip_bytes": zips.ZIP_BYTES}


@router.get(
    f"{OWN_EDITIONS}/{{folder}}/zip",
    response_class=Response,
    responses=answers_with("application/zip"),
)
def download(request: Request, folder: Folder) -> Response:
    """Returns a zip of the files that the edition is read from, and of nothing else."""
    shelf = services(request).shelf
    with shelf.lock:
        if (found := _find(shelf, folder)) is None:
            raise NotFound(tr("There is no edition “{typed}”.", typed=folder[: limits.FOLDER_NAME]))
        files = keeping.contents(shelf.folder / found)
    name = next(keeping.names_like(found))
    # An id has only letters, digits and hyphens. The plain name is for clients that know no other.
    plain = name if name.isascii() else "edition"
    saved = f"attachment; filename=\"{plain}.zip\"; filename*=UTF-8''{quote(name)}.zip"
    headers = {"Content-Disposition": saved}
    return Response(zips.pack(name, files), media_type="application/zip", headers=headers)


@router.post(f"{OWN_EDITIONS}/{{folder}}/remove")
def remove(request: Request, folder: Folder) -> OwnEditions:
    """Deletes the folder, if it is still there. Games that were played keep their copy."""
    shelf = services(request).shelf
    if found := _find(shelf, folder):
        keeping.remove(shelf, found)
    return own_editions(request)


@router.post(f"{OWN_EDITIONS}/files")
async def upload_files(
    request: Request, body: LooseFiles, title: Title = "", if_taken: IfTaken = "ask"
) -> Uploaded:
    """Takes an edition's files one by one, from someone who has not zipped them."""
    files = [(file.name, file.content) for file in body.files]
    with services(request).upload_quota.held_by(address(request.scope)):
        return await _taken_in(request, lambda: zips.gather(files), title, if_taken)


async def upload_zip(
    request: Request, name: FileName = "edition.zip", title: Title = "", if_taken: IfTaken = "ask"
) -> Uploaded:
    """Takes a zip, whose bytes are the body. `name` is what a refusal calls it."""
    with services(request).upload_quota.held_by(address(request.scope)):
        try:
            content = await request.body()
        except ClientDisconnect:
            raise Malformed(tr("It was cut short.")) from None
        return await _taken_in(request, lambda: zips.unpack(content, name), title, if_taken)


router.add_api_route(
    ZIPS, upload_zip, methods=["POST"], route_class_override=_ZipRoute, openapi_extra=TAKES_PICTURE
)


async def _taken_in(
    request: Request, opened: Callable[[], zips.Parcel], title: str, if_taken: IfTaken
) -> Uploaded:
    parcel = await run_in_threadpool(opened)
    shelf = services(request).shelf
    arrival = await run_in_threadpool(take_in, shelf, parcel, title.strip(), if_taken)
    findings, warnings = arrival.findings, list(map(str, arrival.findings.warnings))
    if arrival.outcome in ("added", "replaced"):
        warnings += await run_in_threadpool(_overlaps, shelf, arrival.id)
    return {
        "outcome": arrival.outcome,
        "id": arrival.id,
        "title": arrival.title,
        "mistakes": list(map(str, findings.in_order())),
        "warnings": warnings,
        "notes": [str(note) for note in findings.notes if not note.routine],
        "passed_over": parcel.passed_over,
    }


def _overlaps(shelf: Shelf, id_: str) -> list[str]:
    """Says what overlaps on the map, whose layout is then ready for its first game."""
    board = shelf.load(id_).board
    return [overlap.text for overlap in overlaps(board)] if board else []


def _view(folder: str, own: OwnEdition) -> OwnEditionView:
    board = own.game.board if own.game else None
    return {
        "folder": _sendable(folder),
        "id": own.id,
        "title": own.game.box.title if own.game else _sendable(folder),
        "counts": {"cities": len(board.cities), "tracks": len(board.tracks)} if board else None,
        "problem": own.problem or None,
    }


def _find(shelf: Shelf, sent: str) -> str | None:
    """Looks a name up among the folders. It is never made into a path."""
    return next((name for name in folders_in(shelf.folder) if _sendable(name) == sent), None)


def _sendable(folder: str) -> str:
    """Escapes the bytes of a folder's name that are not UTF-8, which JSON cannot carry."""
    return folder.encode(errors="backslashreplace").decode()
