"""Routes for the game on the table."""

from dataclasses import asdict
from random import SystemRandom
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import StrictInt

from companion.rules.corrections import Correction
from companion.rules.photo_check import Check, findings
from companion.rules.preview import preview
from companion.rules.record import Record, play_record
from companion.rules.schema import Json, Model, Word
from companion.rules.views import corrected_history
from companion.runtime.snapshot import as_json
from companion.web.access import seat_token
from companion.web.openapi import Actions, answers_with
from companion.web.routing import TableRoute, services, snapshot, state_response, write

router = APIRouter(prefix="/api", route_class=TableRoute)


class Undo(Model):
    revision: StrictInt | None = None
    turn: Word | None = None


class Reply(Model):
    question: Word
    answer: Word


@router.get("/state")
async def state(request: Request) -> Response:
    return state_response(snapshot(request))


@router.get("/events", response_class=Response, responses=answers_with("text/event-stream"))
async def events(request: Request) -> Response:
    return services(request).feed.public()


@router.post("/games")
async def start_game(request: Request, record: Annotated[Record, Actions()]) -> Response:
    match = await run_in_threadpool(play_record, record, services(request).edition, SystemRandom())
    return await write(request, lambda host: host.start(match))


@router.post("/actions")
async def act(request: Request, action: Annotated[Json, Actions()]) -> Response:
    token = seat_token(request)
    return await write(request, lambda host: host.act(action, token))


@router.post("/undo")
async def undo(request: Request, body: Undo) -> Response:
    return await write(request, lambda host: host.undo(body.revision, body.turn))


@router.post("/corrections")
async def correct(request: Request, correction: Annotated[Correction, Actions()]) -> Response:
    return await write(request, lambda host: host.correct(correction))


@router.post("/corrections/preview")
def preview_correction(request: Request, correction: Annotated[Correction, Actions()]) -> Json:
    latest = snapshot(request).of_game(correction.game)
    outcome = preview(latest.playing(), correction)
    return {"game": latest.game_id, "revision": latest.revision, **outcome}


@router.post("/corrections/compare")
def compare_with_photo(request: Request, check: Check) -> Json:
    latest = snapshot(request).of_game(check.game)
    waiting = [track["id"] for track in latest.view["waiting"]]
    found = findings(latest.playing(), check, waiting)
    return {"game": latest.game_id, "revision": latest.revision, **asdict(found)}


@router.get("/corrections")
def corrections(request: Request) -> Response:
    match = snapshot(request).match
    lines = corrected_history(match) if match else []
    return Response(as_json(lines), media_type="application/json")


@router.post("/answers")
async def answer(request: Request, reply: Reply) -> Response:
    return await write(request, lambda host: host.answer(reply.question, reply.answer))


@router.post("/advice")
def advise(request: Request, question: Json) -> Json:
    match = snapshot(request).playing()
    return match.game.advise(match.state, question)
