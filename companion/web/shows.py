"""Routes for what is only shown: the finale, and a stored game on the lights."""

from fastapi import APIRouter, Request
from pydantic import StrictInt

from companion.rules.schema import Model
from companion.runtime.state import State
from companion.web.games import Played
from companion.web.routing import Encoded, TableRoute, write

router = APIRouter(prefix="/api", route_class=TableRoute)


class Moment(Model):
    """A moment of a game: just after the entry with this number, or 0 for the start."""

    after: StrictInt


@router.post("/finale/play")
async def play_finale(request: Request) -> Encoded[State]:
    return await write(request, lambda host: host.play_finale())


@router.post("/finale/skip")
async def skip_finale(request: Request) -> Encoded[State]:
    """Ends the finale on every screen."""
    return await write(request, lambda host: host.skip_finale())


@router.post("/games/{game}/lights")
async def light_moment(request: Request, match: Played, moment: Moment) -> Encoded[State]:
    """Lights a stored game as it stood then, for a few seconds, if the lights are free."""
    return await write(request, lambda host: host.light_replay(match, moment.after))
