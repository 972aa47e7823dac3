"""Routes for joining the table and for a player's own seat."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import StrictBool, StringConstraints
from typing_extensions import TypedDict

from companion.rules.outdating import for_naming
from companion.rules.problems import plainly
from companion.rules.schema import Model, PlayerName, Word
from companion.runtime.host import Host
from companion.runtime.seats import RecentTokens
from companion.runtime.snapshot import as_json
from companion.runtime.state import OwnSeat, State
from companion.web.access import CODE_COOKIE, SEAT_COOKIE, seat_token, set_cookie, unauthorised
from companion.web.language import said
from companion.web.openapi import answers_with
from companion.web.routing import (
    Encoded,
    OpenRoute,
    TableRoute,
    ask,
    services,
    snapshot,
    state_response,
    write,
)
from companion.words import tr

open_router = APIRouter(prefix="/api", route_class=OpenRoute)
router = APIRouter(prefix="/api", route_class=TableRoute)

_NOT_SEATED = tr("This phone has no seat, or another phone has taken it over.")


class Join(Model):
    code: Annotated[Word, plainly(tr("Type the table’s code, as it is shown with its QR code."))]


class TakeSeat(Model):
    """A request for a seat. A phone that sends the same `secret` again can recover its token."""

    colour: Word
    name: PlayerName | None = None
    # Needed where another phone sits, unless that one is absent between games.
    take_over: StrictBool = False
    secret: Annotated[str, StringConstraints(min_length=16, max_length=255)] | None = None


class Rename(Model):
    colour: Word
    name: PlayerName


class Ready(Model):
    ready: StrictBool = True


class Me(TypedDict):
    """What this caller's cookies allow."""

    joined: bool
    seat: str | None


async def _heard(request: Request) -> str | None:
    """Returns the caller's seat token, after noting that its phone is here."""
    token = seat_token(request)
    await services(request).feed.hear(token)
    return token


def _recent_tokens(request: Request) -> RecentTokens:
    state = request.app.state
    if not hasattr(state, "recent_tokens"):
        state.recent_tokens = RecentTokens()
    recent: RecentTokens = state.recent_tokens
    return recent


@open_router.post("/join")
async def join(request: Request, body: Join) -> Encoded[State]:
    """Checks the table code, and sets the cookie that allows writes."""
    access = services(request).access
    access.check_code(request, body.code)
    response = state_response(snapshot(request))
    set_cookie(response, CODE_COOKIE, access.cookie)
    return response


@router.get("/me")
async def me(request: Request) -> Me:
    token = await _heard(request)
    seat = snapshot(request).seats.of(token)
    return {
        "joined": services(request).access.has_cookie(request),
        "seat": seat.colour if seat else None,
    }


@router.post("/seats")
async def take_seat(request: Request, body: TakeSeat) -> Encoded[State]:
    """Takes a seat, and returns the state with the seat's `token`."""
    recent, sent = _recent_tokens(request), seat_token(request)

    def sit(host: Host) -> str:
        held = recent.live(body.secret, host.seating.seats) or sent
        token = host.take_seat(body.colour, body.name, held, take_over=body.take_over)
        if body.secret:
            recent.add(body.secret, token)
        return token

    done = await ask(request, sit, for_naming(body.colour))
    # A repeated request gets the token only by its `secret`. An Idempotency-Key is not a secret,
    # and must not stand in for one.
    token = done.value or recent.live(body.secret, done.snapshot.seats)
    response = Encoded[State](as_json(said({**done.snapshot.public, "token": token})))
    if token:
        set_cookie(response, SEAT_COOKIE, token)
    return response


@router.post("/names")
async def rename(request: Request, body: Rename) -> Encoded[State]:
    return await write(
        request, lambda host: host.rename(body.colour, body.name), for_naming(body.colour)
    )


@router.get("/seat")
async def own_secrets(request: Request) -> OwnSeat:
    token = await _heard(request)
    found = await run_in_threadpool(snapshot(request).secrets, token)
    if found is None:
        raise unauthorised(_NOT_SEATED)
    return found


@router.get("/seat/events", response_class=Response, responses=answers_with("text/event-stream"))
async def own_events(request: Request) -> Response:
    """Streams the state as `/api/events` does, with what `Snapshot.added_for` gives this phone."""
    return services(request).feed.seated(seat_token(request))


@router.post("/seat/ready")
async def ready(request: Request, body: Ready) -> Encoded[State]:
    """Says whether this player's tickets are all in."""
    token = await _heard(request)
    if token is None or snapshot(request).seats.of(token) is None:
        raise unauthorised(_NOT_SEATED)
    return await write(request, lambda host: host.seating.set_ready(token, ready=body.ready))


@router.post("/seat/leave")
async def leave(request: Request) -> Encoded[State]:
    """Gives up the seat. The cookie stays, so that sitting there again is no takeover."""
    token = seat_token(request) or ""
    return await write(request, lambda host: host.seating.leave(token))


@router.post("/seat/read")
async def mark_read(request: Request) -> Encoded[State]:
    """Says that someone has read, on this phone, that its seat was taken over."""
    token = seat_token(request) or ""
    return await write(request, lambda host: host.seating.mark_read(token))
