"""The route that works out a correction from what is true on the table."""

from fastapi import APIRouter, Request

from companion.rules.rework import Asked, WorkedOut, worked_out
from companion.rules.schema import Json, Model
from companion.web.routing import TableRoute, same_game

router = APIRouter(prefix="/api", route_class=TableRoute)


class Said(Model):
    """What people say is true on the table, in the game's own terms."""

    truth: Json


class AskedAt(Asked):
    as_of: str


class WorkedOutAt(WorkedOut):
    as_of: str


@router.post("/corrections/work-out")
def work_out(request: Request, said: Said) -> AskedAt | WorkedOutAt:
    """Returns a correction to send, or else a further question. It changes nothing."""
    latest = same_game(request)
    outcome = worked_out(latest.playing(), said.truth)
    if outcome["question"] is None:
        return WorkedOutAt(**outcome, as_of=latest.public["as_of"])
    return AskedAt(**outcome, as_of=latest.public["as_of"])
