"""The route that works out a correction from what is true on the table."""

from fastapi import APIRouter, Request
from pydantic import StrictInt

from companion.rules.rework import Asked, WorkedOut, worked_out
from companion.rules.schema import Json, Model
from companion.web.routing import TableRoute, snapshot

router = APIRouter(prefix="/api", route_class=TableRoute)


class Said(Model):
    """What people say is true on the table, in the game's own terms."""

    game: StrictInt | None = None
    truth: Json


class AskedAt(Asked):
    game: int | None
    revision: int


class WorkedOutAt(WorkedOut):
    game: int | None
    revision: int


@router.post("/corrections/work-out")
def work_out(request: Request, said: Said) -> AskedAt | WorkedOutAt:
    latest = snapshot(request).of_game(said.game)
    outcome = worked_out(latest.playing(), said.truth)
    if outcome["question"] is None:
        return WorkedOutAt(**outcome, game=latest.game_id, revision=latest.revision)
    return AskedAt(**outcome, game=latest.game_id, revision=latest.revision)
