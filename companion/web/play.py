"""Routes for the game on the table."""

from dataclasses import dataclass
from random import SystemRandom
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import StrictInt

from companion.rules.advice import Advice, advise
from companion.rules.corrections import Correction
from companion.rules.outdating import any_move, for_action, for_correction, nothing
from companion.rules.photo_check import Check, Findings, findings
from companion.rules.preview import Preview, preview
from companion.rules.record import Record, play_record
from companion.rules.schema import Json, Model, Word
from companion.rules.views import CorrectedLine, corrected_history
from companion.runtime.state import State
from companion.web.access import seat_token
from companion.web.openapi import Actions, TakesAsOf, answers_with
from companion.web.routing import (
    Encoded,
    TableRoute,
    same_game,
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
    as_of: str


@dataclass(frozen=True, kw_only=True)
class Compared(Findings):
    as_of: str


@router.get("/state")
async def state(request: Request) -> Encoded[State]:
    """Returns the public state."""
    return state_response(snapshot(request))


@router.get("/events", response_class=Response, responses=answers_with("text/event-stream"))
async def events(request: Request) -> Response:
    """Streams the public state as server-sent events: at once, on change and as a heartbeat."""
    return services(request).feed.public()


@router.post("/games")
async def start_game(
    request: Request, record: Annotated[Record, Actions(), TakesAsOf()]
) -> Encoded[State]:
    """Starts a game from a record, with or without actions."""
    match = await run_in_threadpool(play_record, record, services(request).edition, SystemRandom())
    return await write(request, lambda host: host.start(match), any_move)


@router.post("/actions")
async def act(request: Request, action: Annotated[Json, Actions(), TakesAsOf()]) -> Encoded[State]:
    """Enters one action, and returns the state once it is on disk."""
    token = seat_token(request)
    return await write(request, lambda host: host.act(action, token), for_action(action))


@router.post("/undo")
async def undo(request: Request, body: Annotated[Undo, TakesAsOf()]) -> Encoded[State]:
    """Takes back the turn entered last. With `revision`, refuses if the game has moved on."""
    # A named turn is checked by itself, and outlasts the computers' moves.
    outdates = nothing if body.turn else any_move
    return await write(request, lambda host: host.undo(body.revision, body.turn), outdates)


@router.post("/corrections")
async def correct(
    request: Request, correction: Annotated[Correction, Actions(), TakesAsOf()]
) -> Encoded[State]:
    """Changes the history. It is refused, naming the entry, if a later one would be illegal."""
    return await write(request, lambda host: host.correct(correction), for_correction(correction))


@router.post("/corrections/preview")
def preview_correction(
    request: Request, correction: Annotated[Correction, Actions(), TakesAsOf()]
) -> Previewed:
    """Tries a correction, with all that follows from it. It changes nothing."""
    latest = same_game(request)
    outcome = preview(latest.playing(), correction)
    return Previewed(**vars(outcome), as_of=latest.public["as_of"])


@router.post("/corrections/compare")
def compare_with_photo(request: Request, check: Check) -> Compared:
    """Lists where a photo's reading differs from the record. It changes nothing."""
    latest = snapshot(request).of_game(check.game)
    waiting = [track["id"] for track in latest.public["waiting"]]
    found = findings(latest.playing(), check, waiting)
    return Compared(**vars(found), as_of=latest.public["as_of"])


@router.get("/corrections")
def corrections(request: Request) -> Encoded[list[CorrectedLine]]:
    """Returns the whole history of the game on the table, removed lines too."""
    match = snapshot(request).match
    return Encoded.of(corrected_history(match) if match else [])


@router.post("/answers")
async def answer(request: Request, reply: Reply) -> Encoded[State]:
    """Answers one of the state's `questions`, unless it is no longer asked."""
    return await write(request, lambda host: host.answer(reply.question, reply.answer))


@router.post("/advice")
def ask_advice(request: Request, question: Json) -> Advice:
    """Asks the game for advice, such as a passenger's best trip. It changes nothing."""
    return advise(snapshot(request).playing(), question)
