"""Each limit of docs/limits.md: what is within it works, and what is past it is refused."""

import asyncio
import json
import threading
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
from fastapi import APIRouter, FastAPI, HTTPException

from companion.errors import Malformed
from companion.rules.log import MAX_ENTRIES
from companion.rules.schema import MAX_BYTES, MAX_DEPTH, MAX_NAME, read_json
from companion.web import limits
from companion.web.middleware import GuardMiddleware
from companion.web.routing import OpenRoute
from tests.games import FINISH, claim, end_turn, hold, record
from tests.pi.fake_pi import until
from tests.web.sockets import answer, connect, head, states, stream


@pytest.mark.parametrize("send", [bytes, lambda body: iter([body])], ids=["whole", "chunked"])
def test_body_size(server, send):
    body = json.dumps(claim("red", "Denver-Omaha")).encode()
    refused = server.http.post("/api/actions", content=send(body.ljust(MAX_BYTES + 1)))
    assert (refused.status_code, "1,000 kB" in refused.json()["detail"]) == (413, True)
    assert server.http.post("/api/actions", content=send(body.ljust(MAX_BYTES))).is_success


@pytest.mark.parametrize(("path", "size"), [("actions", 10**12), ("join", limits.JOIN_BYTES + 1)])
def test_a_large_body_is_refused_before_it_is_sent(server, path, size):
    with ExitStack() as stack:
        phone = connect(stack, server.port, head(f"POST /api/{path}", f"Content-Length: {size}"))
        assert answer(stack, phone).status == 413


@pytest.mark.parametrize("depth", [MAX_DEPTH + 1, 100_000])
def test_nesting(server, depth):
    assert read_json(b"[" * MAX_DEPTH + b"]" * MAX_DEPTH)
    refused = server.http.post("/api/games", content=b"[" * depth + b"]" * depth)
    assert (refused.status_code, f"{MAX_DEPTH} deep" in refused.json()["detail"]) == (422, True)


def test_a_number_cannot_be_infinite():
    with pytest.raises(Malformed, match="too large"):
        read_json(b"[1e999]")


def test_names(server):
    def sit(name):
        return server.http.post("/api/seats", json={"colour": "red", "name": name})

    assert f"at most {MAX_NAME}" in sit("é" * (MAX_NAME + 1)).json()["detail"]
    assert sit("é" * MAX_NAME).is_success


def test_a_record_of_too_many_actions(server):
    refused = server.http.post("/api/games", json=record(*[end_turn("red")] * (2 * MAX_ENTRIES)))
    assert (refused.status_code, "at most" in refused.json()["detail"]) == (422, True)


def test_a_full_game_can_be_undone_finished_and_played_back(server):
    server.post("/api/games", record(*[end_turn("red")] * MAX_ENTRIES))
    refused = server.http.post("/api/actions", json=end_turn("blue"))
    assert (refused.status_code, "10,000" in refused.json()["detail"]) == (409, True)
    assert server.post("/api/undo")["history"][-1]["id"] == MAX_ENTRIES - 1
    server.post("/api/actions", hold("red", "Denver-El Paso"))
    game = server.post("/api/actions", FINISH)["game"]
    assert server.post("/api/games", server.get(f"/api/games/{game}/record"))["phase"] == "finished"


def test_streams_are_limited_and_a_closed_one_frees_its_place(server):
    with ExitStack() as stack:
        with ExitStack() as last:
            streams = [stream(stack, server.port) for _ in range(limits.STREAMS_EACH - 1)]
            streams.append(stream(last, server.port, "/api/seat/events"))
            with ExitStack() as extra:
                refused = stream(extra, server.port)
                assert (refused.status, refused.headers["Retry-After"]) == (429, "5")
                assert "Close some tabs" in json.load(refused)["detail"]
            server.post("/api/actions", claim("red", "Denver-Omaha"))
            assert all(any(state["owners"] for state in states(one)) for one in streams)
        until(lambda: stream(stack, server.port).status == 200)


def test_places_are_limited_for_each_address_and_in_all():
    places = limits.Quota(2, 3, "Full.")
    with places.held_by("a"), places.held_by("a"):
        with pytest.raises(HTTPException), places.held_by("a"):
            pass
        with places.held_by("b"), pytest.raises(HTTPException), places.held_by("c"):
            pass
        with places.held_by("c"):
            pass


@pytest.fixture
def slow():
    """Our middleware and routes round a read that lasts until it is let go."""
    router, app = APIRouter(route_class=OpenRoute), FastAPI()
    found = SimpleNamespace(working=[], let_go=threading.Event())

    @router.get("/api/statistics")
    def read():
        found.working.append(1)
        found.let_go.wait()

    router.get("/api/seat")(lambda: "on a thread")
    router.post("/api/advice")(lambda: "on a thread")
    app.include_router(router)
    transport = httpx.ASGITransport(GuardMiddleware(app, ()))
    found.http = httpx.AsyncClient(transport=transport, base_url="http://localhost")
    return found


def test_slow_reads_leave_threads_for_play(slow):
    async def crowd():
        asked = [slow.http.get("/api/statistics") for _ in range(limits.READS_EACH + 1)]
        reads = list(map(asyncio.create_task, asked))
        try:
            async with asyncio.timeout(60):
                assert (await next(asyncio.as_completed(reads))).status_code == 429
                assert (await slow.http.get("/api/seat")).is_success
                assert (await slow.http.post("/api/advice")).is_success
            assert len(slow.working) <= limits.READS_AT_ONCE
        finally:
            slow.let_go.set()
        assert sum(r.is_success for r in await asyncio.gather(*reads)) == limits.READS_EACH

    asyncio.run(crowd())


def test_a_body_that_never_ends_is_refused(slow, monkeypatch):
    async def body():
        yield b"{"
        await asyncio.Event().wait()

    monkeypatch.setattr(limits, "BODY_SECONDS", 0.01)
    assert asyncio.run(slow.http.post("/api/advice", content=body())).status_code == 408
