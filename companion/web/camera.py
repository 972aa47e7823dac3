"""Routes for the camera's set-up page. They are not public API.

Whatever comes from the camera is the answer to a POST, so it needs the code and is never cached.
"""

import asyncio
import time
import zlib
from collections.abc import Awaitable, Callable
from math import inf
from typing import Literal

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from companion.devices.rig import Camera
from companion.errors import NotFound
from companion.rules.board import Board
from companion.rules.schema import Model, Word
from companion.runtime.host import Host
from companion.table.readings import CAMERA
from companion.table.sights import Place, Sights
from companion.web.board_plan import BoardPlan, board_plan, data_url
from companion.web.routing import TableRoute, at_once, services
from companion.words import tr

# Seconds: the camera's rest between two pictures, and the longest wait for one.
REST, PATIENCE = 1.0, 3.0

Status = Literal[
    "no-camera", "not-used", "trouble", "no-map", "searching", "could-be-better", "ready"
]


class Choice(Model):
    edition: Word


class MeasuredBoard(TypedDict):
    id: str
    # The first edition that is played on it.
    edition: str
    title: str


class SeenPlace(TypedDict):
    """What the camera reads on a track, by its id, or in a city, by its name."""

    place: Place
    reading: Literal["sure", "unsure", "partly", "hidden"]
    colour: str | None


class FoundBoard(TypedDict):
    plan: BoardPlan
    # The straightened board, as a data URL, unless it is out of sight for a moment.
    picture: str | None
    # Empty places are left out.
    places: list[SeenPlace]


class CameraView(TypedDict):
    status: Status
    # What to check or to change, in plain sentences.
    advice: list[str]
    # The id of the board that it looks for, and whether a game on the table has decided that.
    board: str | None
    following: bool
    found: FoundBoard | None


class Viewfinder:
    """Shares each picture among all who wait, and rests between two, so watching goes first."""

    def __init__(
        self,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        self._clock, self._sleep = clock, sleep
        self._taking: asyncio.Task[bytes | None] | None = None
        self._rested_at = -inf

    async def picture(self, camera: Camera) -> bytes | None:
        self._taking = self._taking or asyncio.create_task(self._take(camera))
        return await asyncio.shield(self._taking)

    async def _take(self, camera: Camera) -> bytes | None:
        try:
            await self._sleep(max(0, self._rested_at - self._clock()))
            return await asyncio.wait_for(asyncio.wrap_future(camera.picture()), PATIENCE)
        except TimeoutError:
            return None
        finally:
            self._taking, self._rested_at = None, self._clock() + REST


def camera_router() -> APIRouter:
    router = APIRouter(prefix="/api/camera", route_class=TableRoute, include_in_schema=False)
    viewfinder = Viewfinder()

    @router.get("/boards")
    def measured_boards(request: Request) -> list[MeasuredBoard]:
        boards: dict[str, MeasuredBoard] = {}
        for game in services(request).shelf.games():
            if game.board and game.is_measured:
                id_ = _measured_id(game.board)
                board = MeasuredBoard(id=id_, edition=game.box.id, title=game.box.title)
                boards.setdefault(id_, board)
        return list(boards.values())

    @router.post("/board")
    async def choose(request: Request, body: Choice) -> CameraView:
        """Has the camera look for this edition's board, until a game begins."""
        game = await run_in_threadpool(services(request).shelf.load, body.edition)

        def look_for_it(host: Host) -> None:
            if host.hardware.rig.camera is None:
                raise NotFound(tr("This table has no camera."))
            host.hardware.camera.choose(game)

        await at_once(request, look_for_it)
        return await at_once(request, camera_view)

    @router.post("/view")
    async def view(request: Request) -> CameraView:
        camera = await at_once(request, lambda host: host.hardware.rig.camera)
        asked = await at_once(request, camera_view)
        if not (camera and asked["found"]):
            return asked
        picture = await viewfinder.picture(camera)
        shown = await at_once(request, camera_view)
        # Another game may have begun meanwhile, on another board.
        if picture and shown["found"] and shown["board"] == asked["board"]:
            shown["found"]["picture"] = data_url(picture)
        return shown

    return router


def camera_view(host: Host) -> CameraView:
    """Says how the camera is doing and what it reads, with no picture."""
    camera, link = host.hardware.rig.camera, host.hardware.camera
    board = link.brief.board if link.brief else None

    def view(status: Status, advice: list[str], found: FoundBoard | None = None) -> CameraView:
        return {
            "status": status,
            "advice": advice,
            "board": _measured_id(board) if board else None,
            "following": link.is_following,
            "found": found,
        }

    if camera is None:
        return view("no-camera", [])
    if board is None and (why := link.why_unused):
        return view("not-used", [why])
    if trouble := host.faults.get(CAMERA):
        return view("trouble", [trouble])
    if board is None:
        return view("no-map", [])
    if (sights := link.sights) is None or sights.board != board.id:
        return view("searching", [])
    advice = [*camera.advice]
    if sights.hidden:
        advice.append(tr("Some places are out of its sight. Uncover those that are crossed out."))
    found = FoundBoard(plan=board_plan(board), picture=None, places=_places(sights))
    return view("could-be-better" if advice else "ready", advice, found)


def _measured_id(board: Board) -> str:
    """Names a map as it was measured, since two editions may each have measured the same one."""
    return f"{board.id}-{zlib.crc32(repr(board.measurements).encode()):08x}"


def _places(sights: Sights) -> list[SeenPlace]:
    places: dict[Place, SeenPlace] = {}
    for track in sights.partly:
        places[track] = {"place": track, "reading": "partly", "colour": None}
    for place, sight in sights.pieces.items():
        places[place] = SeenPlace(
            place=place, reading="sure" if sight.sure else "unsure", colour=sight.colour
        )
    for place in sights.hidden:
        places[place] = {"place": place, "reading": "hidden", "colour": None}
    return sorted(places.values(), key=lambda seen: str(seen["place"]))
