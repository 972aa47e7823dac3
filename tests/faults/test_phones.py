"""Phones that stop reading or sending, against a real server."""

import signal
from contextlib import ExitStack

import pytest

from tests.games import claim, end_turn, record
from tests.pi.fake_pi import FakePi, until
from tests.pi.test_start_up import calibrated
from tests.served import PATIENCE, Served
from tests.web.sockets import connect, head, states, stream


@pytest.fixture
def stack():
    with ExitStack() as opened:
        yield opened


def half_sent(stack, served):
    connect(stack, served.port)
    connect(stack, served.port, b"GET /api/state HTTP/1.1\r\nHo")
    code = f"Authorization: Bearer {served.code}"
    return connect(stack, served.port, head("POST /api/undo", code, "Content-Length: 9") + b"{}")


def stalled(stack, served):
    """Answers that it never reads, more than the kernel will hold, and then a stream."""
    asked = head("GET /openapi.json") * 60 + head("GET /api/events")
    return connect(stack, served.port, asked)


def test_others_play_on_and_a_phone_that_reads_again_catches_up(tmp_path, stack):
    served = stack.enter_context(Served(tmp_path))
    served.post("/api/games", record())
    asleep, awake = states(stream(stack, served.port)), states(stream(stack, served.port))
    stalled(stack, served)
    for _ in range(30):
        revision = served.post("/api/actions", end_turn("red"))["revision"]
        assert any(state["revision"] >= revision for state in awake)
    assert any(state["revision"] >= revision for state in asleep)


def test_half_sent_requests_hold_up_nobody_and_do_nothing(tmp_path, stack):
    served = stack.enter_context(Served(tmp_path))
    served.post("/api/games", record())
    with ExitStack() as phones:
        for _ in range(50):
            half_sent(phones, served)
        served.post("/api/actions", claim("red", "Denver-Omaha"))
    assert len(served.post("/api/actions", claim("blue", "Denver-Santa Fe"))["owners"]) == 2
    assert "Traceback" not in served.console


def test_sigterm_ends_the_streams_and_darkens_the_strip(tmp_path, monkeypatch, stack):
    fake_pi = FakePi(tmp_path, monkeypatch, stack)
    fake_pi.start_strip()
    served = calibrated(fake_pi)
    served.post("/api/actions", claim("red", "Denver-Santa Fe"))
    until(fake_pi.lit)
    reading = [stream(stack, served.port, path) for path in ("/api/events", "/api/seat/events")]
    stream(stack, served.port)
    stalled(stack, served)
    half_sent(stack, served)
    served.get("/openapi.json")
    served.process.send_signal(signal.SIGTERM)
    assert served.process.wait(PATIENCE) == 0
    # A stream that was cut, not ended, would raise here.
    assert all(b"data:" in one.read() for one in reading)
    until(lambda: not fake_pi.lit())
