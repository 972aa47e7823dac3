"""How much one caller, or all of them, may ask of the server. docs/limits.md lists the limits."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from fastapi import HTTPException
from starlette.datastructures import Headers
from starlette.types import Message, Receive, Scope

from companion.editions.zips import ZIP_BYTES
from companion.photo.limits import MAX_BYTES as PICTURE_BYTES
from companion.rules.schema import MAX_BYTES
from companion.words import tr

STREAMS_EACH, STREAMS_IN_ALL = 100, 300
READS_EACH, READS_IN_ALL, READS_AT_ONCE = 100, 300, 2
# The limit on a request to join is small, since anyone may send one on every connection at once.
JOIN_BYTES = 10_000
BODY_SECONDS = 20.0
PICTURES = "/api/pictures"
PICTURE_SECONDS = 120.0
# Few pictures may wait, since each is held in memory.
PICTURES_EACH, PICTURES_IN_ALL = 2, 3
OWN_EDITIONS = "/api/own-editions"
ZIPS = f"{OWN_EDITIONS}/zip"
UPLOADS_EACH, UPLOADS_IN_ALL = 2, 2


def address(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


class Quota:
    """A concurrency limit, in all and for each address. Past it, a request gets 429."""

    def __init__(self, each: int, in_all: int, refusal: str) -> None:
        self._each, self._in_all, self._refusal = each, in_all, refusal
        self._held: Counter[str] = Counter()

    @contextmanager
    def held_by(self, client: str) -> Iterator[None]:
        if self._held[client] >= self._each or self._held.total() >= self._in_all:
            raise HTTPException(429, self._refusal, {"Retry-After": "5"})
        self._held[client] += 1
        try:
            yield
        finally:
            self._held -= Counter([client])


def stream_quota() -> Quota:
    words = tr("Too many screens are following the table. Close some tabs, and try again.")
    return Quota(STREAMS_EACH, STREAMS_IN_ALL, words)


def picture_quota() -> Quota:
    words = tr("The companion is busy with other pictures. Try again in a moment.")
    return Quota(PICTURES_EACH, PICTURES_IN_ALL, words)


def upload_quota() -> Quota:
    words = tr("The companion is busy with other uploads. Try again in a moment.")
    return Quota(UPLOADS_EACH, UPLOADS_IN_ALL, words)


def brings_picture(method: str, path: str) -> bool:
    return method == "POST" and path.startswith(f"{PICTURES}/")


class Reads:
    """A queue for costly reads, so that threads and the game loop stay free for play."""

    def __init__(self) -> None:
        words = tr("The companion is busy with too many requests. Try again in a moment.")
        self._places = Quota(READS_EACH, READS_IN_ALL, words)
        self._working = asyncio.Semaphore(READS_AT_ONCE)

    @asynccontextmanager
    async def turn(self, client: str) -> AsyncIterator[None]:
        with self._places.held_by(client):
            async with self._working:
                yield


def limited_body(scope: Scope, receive: Receive) -> Receive:
    """Wraps `receive` to refuse a body that is too large or too slow.

    One whose Content-Length is too large is refused at once.
    """
    most = {"/api/join": JOIN_BYTES, ZIPS: ZIP_BYTES}.get(scope["path"], MAX_BYTES)
    seconds = BODY_SECONDS
    if brings_picture(scope["method"], scope["path"]):
        most, seconds = PICTURE_BYTES, PICTURE_SECONDS
    deadline: float | None = asyncio.get_running_loop().time() + seconds
    size = 0

    def check(count: int) -> None:
        if count > most:
            limit = (
                tr("{size} MB", size=most // 1_000_000)
                if most > MAX_BYTES
                else tr("{size} kB", size=f"{most // 1000:,}")
            )
            raise HTTPException(413, tr("That is larger than the limit of {limit}.", limit=limit))

    async def receive_within_limits() -> Message:
        nonlocal size, deadline
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            words = tr(
                "The request did not arrive within {seconds} s. Try again.",
                seconds=f"{seconds:.0f}",
            )
            raise HTTPException(408, words, {"Connection": "close"}) from None
        size += len(message.get("body", b""))
        check(size)
        if not message.get("more_body"):
            deadline = None
        return message

    declared = Headers(scope=scope).get("Content-Length", "")
    check(int(declared) if declared.isdecimal() else 0)
    # A GET is left alone: none reads its body, and a stream waits on `receive` for the disconnect.
    return receive if scope["method"] == "GET" else receive_within_limits
