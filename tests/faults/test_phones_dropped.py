"""A silent phone is dropped, and costs little till then. The wait is cut short here."""

import asyncio
import threading
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest
import uvicorn

from companion.web import connection
from tests.pi.fake_pi import until
from tests.served import free_port
from tests.web.sockets import answer, connect, head

CHUNK = 50_000


@pytest.fixture
def server():
    async def endless(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})
        size = CHUNK if scope["path"] == "/flood" else 1
        await receive()
        gone = asyncio.ensure_future(receive())
        while not gone.done():
            await send({"type": "http.response.body", "body": bytes(size), "more_body": True})
            await asyncio.sleep(0.001)

    port = free_port()
    options = {"ws": "none", "lifespan": "off", "log_config": None, "host": "127.0.0.1"}
    real = uvicorn.Server(uvicorn.Config(endless, port=port, http=connection.Connection, **options))
    thread = threading.Thread(target=real.run)
    thread.start()
    until(lambda: real.started)
    with ExitStack() as stack:
        yield SimpleNamespace(real=real, port=port, stack=stack, open=real.server_state.connections)
    real.should_exit = True
    thread.join()


def dropped(phone):
    with suppress(ConnectionResetError):
        while phone.recv(CHUNK):
            pass
    return True


@pytest.mark.parametrize("sent", [b"", b"GET / HT", head("POST /", "Content-Length: 9") + b"{"])
def test_a_half_sent_request_is_dropped_and_an_older_stream_is_not(server, monkeypatch, sent):
    monkeypatch.setattr(connection, "PATIENCE", 1)
    following = answer(server.stack, connect(server.stack, server.port, head("GET /")))
    assert dropped(connect(server.stack, server.port, sent))
    assert following.read(1)
    assert len(server.open) == 1


def test_a_picture_may_take_longer_to_arrive(server, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE", 1)
    sending = head("POST /api/pictures/read", "Content-Length: 9") + b"{"
    connect(server.stack, server.port, sending)
    assert dropped(connect(server.stack, server.port))
    assert len(server.open) == 1


def test_a_stream_that_is_not_read_holds_little_and_is_dropped(server, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE", 2)
    connect(server.stack, server.port, head("GET /flood"))
    (phone,) = until(lambda: list(server.open))
    held = [0]
    until(lambda: held.append(phone.transport.get_write_buffer_size()) or not server.open)
    assert max(held) < 3 * CHUNK


@pytest.mark.parametrize("limit", ["CONNECTIONS_EACH", "CONNECTIONS_IN_ALL"])
def test_connections_are_limited(server, monkeypatch, limit):
    monkeypatch.setattr(connection, limit, 2)
    monkeypatch.setattr(connection, "PATIENCE", 3600)
    first = connect(server.stack, server.port)
    connect(server.stack, server.port)
    assert dropped(connect(server.stack, server.port))
    first.close()
    until(lambda: len(server.open) == 1)
    assert answer(server.stack, connect(server.stack, server.port, head("GET /"))).status == 200


def test_a_stalled_phone_does_not_hold_up_the_exit(server, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE", 3600)
    connect(server.stack, server.port, head("GET /flood"))
    until(lambda: any(phone.flow and phone.flow.write_paused for phone in list(server.open)))
    server.real.should_exit = True
    until(lambda: not server.open)
