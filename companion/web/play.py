"""Routes for the game on the table."""

from dataclasses import dataclass
from random import SystemRandom
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import StrictInt

from companion.rules.advice import Advice, advise
from companion.rules.corrections import Correction
from companion.rules.photo_check import Check, Findings, findings
from companion.rules.preview import Preview, preview
from companion.rules.record import Record, play_record
from companion.rules.schema import Json, Model, Word
from companion.rules.views import CorrectedLine, corrected_history
from companion.runtime.state import State
from companion.web.access import seat_token
from companion.web.openapi import Actions, answers_with
from companion.web.routing import (
    Encoded,
    TableRoute,
    services,
    snapshot,
    state_response,
    write,
)

router = APIRouter(prefix="/api", route_class=TableRoute)


class Undo(Model):
    revision: StrictInt | None = None
    turn: Word | None = None


class Reply(Model):
    """The id of one of the table's questions, and of the chosen answer."""

    question: Word
    answer: Word


@dataclass(frozen=True, kw_only=True)
class Previewed(Preview):
    game: int | None
    revision: int


@dataclass(frozen=True, kw_only=True)
class Compared(Findings):
    game: int | None
    revision: int


@router.get("/state")
async def state(request: Request) -> Encoded[State]:
    """Returns the public state."""
    return state_response(snapshot(request))


@router.get("/events", response_class=Response, responses=answers_with("text/event-stream"))
async def events(request: Request) -> Response:
    """Streams the public state as server-sent events: at once, on change and as a heartbeat."""
    return services(request).feed.public()


@router.post("/games")
async def start_game(request: Request, record: Annotated[Record, Actions()]) -> Encoded[State]:
    """Starts a game from a record, with or without actions."""
    match = await run_in_threadpool(play_record, record, services(request).edition, SystemRandom())
    return await write(request, lambda host: host.start(match))


@router.post("/actions")
async def act(request: Request, action: Annotated[Json, Actions()]) -> Encoded[State]:
    """Enters one action, and returns the state once it is on disk."""
    token = seat_token(request)
    return await write(request, lambda host: host.act(action, token))


@router.post("/undo")
async def undo(request: Request, body: Undo) -> Encoded[State]:
    """Takes back the turn entered last. With `revision`, refuses if the game has moved on."""
    return await write(request, lambda host: host.undo(body.revision, body.turn))


@router.post("/corrections")
async def correct(request: Request, correction: Annotated[Correction, Actions()]) -> Encoded[State]:
    return await write(request, lambda host: host.correct(correction))


@router.post("/corrections/preview")
def preview_correction(request: Request, correction: Annotated[Correction, Actions()]) -> Previewed:
    latest = snapshot(request).of_game(correction.game)
    outcome = preview(latest.playing(), correction)
    return Previewed(**vars(outcome), game=latest.game_id, revision=latest.revision)


@router.post("/corrections/compare")
def compare_with_photo(request: Request, check: Check) -> Compared:
    latest = snapshot(request).of_game(check.game)
    waiting = [track["id"] for track in latest.public["waiting"]]
    found = findings(latest.playing(), check, waiting)
    return Compared(**vars(found), game=latest.game_id, revision=latest.revision)


@router.get("/corrections")
def corrections(request: Request) -> Encoded[list[CorrectedLine]]:
    match = snapshot(request).match
    return Encoded.of(corrected_history(match) if match else [])


@router.post("/answers")
async def answer(request: Request, reply: Reply) -> Encoded[State]:
    return await write(request, lambda host: host.answer(reply.question, reply.answer))


@router.post("/advice")
def ask_advice(request: Request, question: Json) -> Advice:
    return advise(snapshot(request).playing(), question)
