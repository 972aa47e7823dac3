"""What all routes share: the running table, the guard on writes, and how JSON is read."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from email.message import Message
from functools import wraps
from inspect import iscoroutinefunction
from typing import Any, Generic, TypeVar, cast

from fastapi import Request, Response
from fastapi.routing import APIRoute
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect

from companion.editions import Shelf
from companion.errors import Malformed
from companion.photo.process import PictureProcess
from companion.rules.game import AnyGame
from companion.rules.outdating import Outdates, nothing
from companion.rules.schema import read_json
from companion.runtime.as_of import AsOf
from companion.runtime.host import Host
from companion.runtime.loop import Done, GameLoop
from companion.runtime.snapshot import Snapshot, as_json
from companion.runtime.state import State
from companion.store.store import Receipt
from companion.tracing.store import Tracings
from companion.web.access import Access, check_origin
from companion.web.feed import Feed
from companion.web.language import said, spoken
from companion.web.limits import Quota, Reads, address, picture_quota, upload_quota
from companion.web.openapi import NEEDS_CODE, refusals
from companion.words import tr

T = TypeVar("T")
MAX_KEY = 255
# Play depends on these reads, so they never queue behind others.
_UNQUEUED_READS = ("/api/state", "/api/me", "/api/seat", "/api/events", "/api/sim/")


@dataclass(frozen=True)
class Services:
    """The parts of the running companion that routes use."""

    loop: GameLoop
    feed: Feed
    access: Access
    shelf: Shelf
    tracings: Tracings
    pictures: PictureProcess = field(default_factory=PictureProcess)
    picture_quota: Quota = field(default_factory=picture_quota)
    upload_quota: Quota = field(default_factory=upload_quota)

    def edition(self, typed: str) -> AnyGame:
        """Loads an edition, with all that the owner has taught of it."""
        return self.loop.box_facts.taught(self.shelf.load(typed))


class Encoded(Response, Generic[T]):
    """JSON that a route has encoded itself. `T` declares what it holds."""

    media_type = "application/json"

    @classmethod
    def of(cls, value: T) -> "Encoded[T]":
        return cls(as_json(said(value)))


def services(request: Request) -> Services:
    found: Services = request.app.state.services
    return found


def snapshot(request: Request) -> Snapshot:
    return services(request).loop.snapshot


def same_game(request: Request) -> Snapshot:
    """Returns the latest snapshot, or refuses if the request's `as_of` is of another game."""
    latest = snapshot(request)
    if as_of := request.scope.get("as_of"):
        as_of.check(latest.game_id, latest.match)
    return latest


def state_response(latest: Snapshot) -> Encoded[State]:
    return Encoded(latest.text_in(spoken()))


async def receipt(request: Request) -> Receipt | None:
    key = request.headers.get("Idempotency-Key")
    if not key:
        return None
    if len(key) > MAX_KEY:
        raise Malformed(tr("An Idempotency-Key has at most {most} characters.", most=MAX_KEY))
    # An upload is known by its query and its size, so that it need not be held to be compared.
    upload = request.url.query, request.headers.get("Content-Length")
    body = await request.json() if isinstance(request, _JsonRequest) else upload
    asked = repr((request.scope["path"], body))
    return Receipt(key, hashlib.sha256(asked.encode()).hexdigest())


async def ask(
    request: Request, command: Callable[[Host], T], outdates: Outdates = nothing
) -> Done[T]:
    """Runs a command on the game loop. A write runs at most once for each Idempotency-Key.

    One that came with `as_of` is refused in another game, or after an entry that `outdates` it.
    """
    once = await receipt(request) if request.method != "GET" else None
    as_of: AsOf | None = request.scope.get("as_of")

    def checked(host: Host) -> T:
        if as_of:
            as_of.check(host.game_id, host.match, outdates)
        return command(host)

    return await asyncio.wrap_future(services(request).loop.ask(checked, once))


async def at_once(request: Request, command: Callable[[Host], T]) -> T:
    """Runs a read, or an idempotent write, on the game loop without storing its key."""
    done = await asyncio.wrap_future(services(request).loop.ask(command))
    return cast(T, done.value)


async def is_repeat(request: Request) -> bool:
    """Says whether this request's Idempotency-Key has been carried out already."""
    once = await receipt(request)
    return await at_once(request, lambda host: host.journal.is_repeat(once))


async def write(
    request: Request, command: Callable[[Host], object], outdates: Outdates = nothing
) -> Encoded[State]:
    return state_response((await ask(request, command, outdates)).snapshot)


class _JsonRequest(Request):
    """A request whose body is parsed as strictly as a record file, whatever its Content-Type.

    Any body may have `as_of`. It is moved to the scope, so no model declares it, and a retry with a
    later one still matches its Idempotency-Key.
    """

    async def body(self) -> bytes:
        try:
            return await super().body() or b"{}"
        except ClientDisconnect:
            raise Malformed(tr("It was cut short.")) from None

    async def json(self) -> Any:
        if not hasattr(self, "_json"):
            try:
                self._json = read_json(await self.body(), self.scope["charset"])
            except Malformed as error:
                raise Malformed(tr("The request could not be read. {why}", why=error)) from None
            if isinstance(self._json, dict) and (sent := self._json.pop("as_of", None)) is not None:
                self.scope["as_of"] = AsOf.parse(sent)
        return self._json


def _charset(request: Request) -> str | None:
    """Returns the body's charset. Clients say Latin-1 or ASCII by default, which tells nothing."""
    header = Message()
    header["Content-Type"] = request.headers.get("Content-Type", "")
    charset = header.get_content_charset()
    return None if charset in ("iso-8859-1", "latin1", "latin-1", "us-ascii", "ascii") else charset


def _translating(endpoint: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps a route's function to translate its answer, which FastAPI's encoding would not."""

    async def awaited(**arguments: Any) -> Any:
        return said(await endpoint(**arguments))

    def called(**arguments: Any) -> Any:
        return said(endpoint(**arguments))

    return wraps(endpoint)(awaited if iscoroutinefunction(endpoint) else called)


class OpenRoute(APIRoute):
    """A route that needs no table code."""

    needs_code = False
    takes_json = True
    queues_reads = True

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        write = "POST" in (options.get("methods") or ())
        options["responses"] = refusals(write=write) | (options.get("responses") or {})
        # mypy checks answers. FastAPI's own check would drop the fields that a game adds.
        options["response_model"] = Any
        if write and self.needs_code:
            options["openapi_extra"] = NEEDS_CODE | (options.get("openapi_extra") or {})
        super().__init__(path, _translating(endpoint), **options)

    def guard(self, request: Request) -> None:
        check_origin(request, required=False)

    def guard_read(self, request: Request) -> None:
        """Refuses a read that is not for everyone."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle: Callable[[Request], Awaitable[Response]] = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            if request.method != "GET":
                # Checked before the body is read, so that a stranger's body is never parsed.
                self.guard(request)
                if self.takes_json:
                    request.scope["charset"] = _charset(request)
                    MutableHeaders(scope=request.scope)["Content-Type"] = "application/json"
                    request = _JsonRequest(request.scope, request.receive)
                    await request.json()
                return await handle(request)
            self.guard_read(request)
            if self.queues_reads and not request.scope["path"].startswith(_UNQUEUED_READS):
                reads: Reads = request.scope["reads"]
                async with reads.turn(address(request.scope)):
                    return await handle(request)
            return await handle(request)

        return guarded


class TableRoute(OpenRoute):
    """A route on which reading is open, and every write needs the table code."""

    needs_code = True

    def guard(self, request: Request) -> None:
        services(request).access.check_write(request)


class PrivateRoute(TableRoute):
    """A route on which reading needs the table code too."""

    def guard_read(self, request: Request) -> None:
        services(request).access.check_read(request)
