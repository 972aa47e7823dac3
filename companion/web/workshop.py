"""Routes for the workshop's and the doctor's pages. They are not public API."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypedDict

from companion.config.settings import MAX_PIXELS
from companion.errors import Malformed
from companion.geometry import Drawing
from companion.rules.board import Board
from companion.rules.schema import Model, Points, Word
from companion.runtime.host import Host
from companion.runtime.stickers import stickers_of
from companion.runtime.workshop_views import (
    InputsView,
    StickersView,
    WorkshopView,
    inputs_view,
    stickers_view,
    workshop_view,
)
from companion.web.edition_views import board_view
from companion.web.routing import TableRoute, ask, at_once, services
from companion.words import tr
from companion.workshop.cards import PLAYER, Meaning, StickerValue

router = APIRouter(prefix="/api/workshop", route_class=TableRoute, include_in_schema=False)


class Calibrate(Model):
    map: Word


class Answer(Model):
    step: StrictInt
    do: Word
    track: StrictInt | None = None
    number: StrictInt | None = None


class Card(Model):
    kind: Word = PLAYER
    value: Word


class NamedSticker(Model):
    kind: Word
    value: StickerValue


class NewSticker(NamedSticker):
    # Needed where the sticker `asks_points`, and has none yet.
    points: Points | None = None
    # Keeps the sticker that has this meaning already.
    second_copy: StrictBool = False
    # Takes a sticker that means something else, which `visit.problem` would otherwise refuse.
    reuse: StrictBool = False


class Pixels(Model):
    pixels: Annotated[list[StrictInt], Field(max_length=MAX_PIXELS)]


class MapTitle(TypedDict):
    id: str
    title: str


class PixelCount(TypedDict):
    count: int


def _maps(request: Request) -> dict[str, tuple[str, Board]]:
    """Returns each map's title and board, by id.

    Where editions share a map, the one with the map's id gives the title, and the first that is
    measured gives the board, which then looks like the one on the table.
    """
    maps: dict[str, tuple[str, Board]] = {}
    for game in services(request).shelf.games():
        if board := game.board:
            title, first = maps.get(board.id, (game.box.title, board))
            maps[board.id] = (
                game.box.title if game.box.id == board.id else title,
                board if board.measurements and not first.measurements else first,
            )
    return maps


def board_of(request: Request, id_: str) -> Board:
    if found := _maps(request).get(id_):
        return found[1]
    raise Malformed(tr("There is no map “{map}”.", map=id_[:80]))


async def change(request: Request, command: Callable[[Host], None]) -> WorkshopView:
    await ask(request, command)
    return await state(request)


@router.get("")
async def state(request: Request) -> WorkshopView:
    return await at_once(request, workshop_view)


@router.get("/maps")
def maps(request: Request) -> list[MapTitle]:
    return [{"id": id_, "title": title} for id_, (title, _) in _maps(request).items()]


@router.get("/maps/{id_}")
def map_drawing(request: Request, id_: str) -> Drawing:
    return board_view(board_of(request, id_))


@router.post("/wiring")
async def calibrate(request: Request, body: Calibrate) -> WorkshopView:
    board = await run_in_threadpool(board_of, request, body.map)
    return await change(request, lambda host: host.hardware.calibration.begin(board))


@router.post("/answers")
async def answer(request: Request, body: Answer) -> WorkshopView:
    """Answers a step of the wiring wizard, unless that step is over."""
    return await change(
        request,
        lambda host: host.hardware.calibration.answer(body.step, body.do, body.track, body.number),
    )


@router.post("/cards")
async def enrol(request: Request, body: Card) -> WorkshopView:
    """Begins a wait for the card's tap. The page polls until `visit` is null."""
    meaning = Meaning.typed(body.kind, body.value)
    return await change(request, lambda host: host.hardware.enrolment.enrol(meaning))


@router.post("/cards/forget")
async def forget(request: Request, body: Card) -> WorkshopView:
    meaning = Meaning.typed(body.kind, body.value)
    return await change(request, lambda host: host.hardware.enrolment.forget(meaning))


@router.get("/stickers/{edition}")
async def stickers(request: Request, edition: Word) -> StickersView:
    game = await run_in_threadpool(services(request).edition, edition)
    return await at_once(request, lambda host: stickers_view(host, game))


@router.post("/stickers/{edition}")
async def enrol_sticker(request: Request, edition: Word, body: NewSticker) -> StickersView:
    """Begins a wait for the sticker's tap. The page polls until `visit` is null."""
    game = await run_in_threadpool(services(request).edition, edition)
    sticker = stickers_of(game).find(body.kind, body.value, body.points)

    def enrol(host: Host) -> None:
        host.hardware.enrolment.enrol_sticker(sticker, copy=body.second_copy, reuse=body.reuse)

    await ask(request, enrol)
    return await stickers(request, edition)


@router.post("/stickers/{edition}/forget")
async def forget_sticker(request: Request, edition: Word, body: NamedSticker) -> StickersView:
    game = await run_in_threadpool(services(request).edition, edition)
    sticker = stickers_of(game).find(body.kind, body.value, None)
    meaning = Meaning(sticker.kind, sticker.value)
    await ask(request, lambda host: host.hardware.enrolment.forget(meaning))
    return await stickers(request, edition)


@router.post("/done")
async def done(request: Request) -> WorkshopView:
    """Ends the wizard or the wait for a tap, and gives the board back to the game."""
    return await change(request, lambda host: host.hardware.visits.end())


@router.get("/inputs")
async def inputs(request: Request) -> InputsView:
    return await at_once(request, inputs_view)


@router.post("/pixels")
async def pixels(request: Request, body: Pixels) -> PixelCount:
    """Lights just these pixels for a few seconds. With none, it ends the test."""
    _, board = next(iter((await run_in_threadpool(_maps, request)).values()))
    count = await at_once(request, lambda host: host.hardware.test_pixels(body.pixels, board))
    return {"count": count}
