"""The feed by itself, over a stand-in for the game loop that only holds a snapshot."""

import asyncio
import json
from types import SimpleNamespace

from companion.runtime.seats import Seat, Seats, digest
from companion.runtime.snapshot import Snapshot, as_json
from companion.web import feed


def at(revision):
    return Snapshot({"revision": revision}, None, Seats())


def follow(script):
    async def run():
        loop = SimpleNamespace(snapshot=at(1))
        opened = feed.Feed(loop)
        opened.open()
        events = opened.seated("no seat’s token").body_iterator
        states = (json.loads(event.removeprefix("data: ")) async for event in events)
        assert await anext(states) == {"revision": 1, "seat": None}
        await asyncio.wait_for(script(loop, states), 30)
        opened.close()
        assert [state async for state in states] == []

    asyncio.run(run())


def test_a_slow_stream_skips_to_the_latest():
    async def script(loop, states):
        for revision in 2, 3, 4:
            loop.snapshot = at(revision)
            loop.on_change()
            await asyncio.sleep(0)
        assert (await anext(states))["revision"] == 4

    follow(script)


def test_a_quiet_table_is_sent_again_and_again(monkeypatch):
    monkeypatch.setattr(feed, "HEARTBEAT", 0.001)

    async def script(loop, states):
        assert [(await anext(states))["revision"] for _ in range(3)] == [1, 1, 1]

    follow(script)


def test_the_host_hears_of_a_seats_stream_as_it_opens_and_closes():
    heard = []
    host = SimpleNamespace(seating=SimpleNamespace(hear=lambda *told: heard.append(told)))
    seats = Seats((Seat("red", "Mia", digest("token")),))
    loop = SimpleNamespace(snapshot=Snapshot({"revision": 1}, None, seats), ask=lambda do: do(host))

    async def run():
        events = feed.Feed(loop).seated("token").body_iterator
        await anext(events)
        assert heard == [("token", 1)]
        # As the server does when the phone hangs up.
        waiting = asyncio.ensure_future(anext(events))
        await asyncio.sleep(0)
        waiting.cancel()
        await asyncio.wait([waiting])
        assert heard == [("token", 1), ("token", -1)]

    asyncio.run(run())


def test_a_warning_with_an_undecodable_file_name_is_still_sent():
    assert as_json({"warnings": ["caf\udce9 \u2028"]}) == '{"warnings":["caf\\udce9 \\u2028"]}'
