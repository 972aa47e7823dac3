"""A phone's stream says that it is at the table."""

import json

from tests.games import record


def test_a_stream_brings_back_its_phone_and_a_seat_reserved_for_it(server):
    server.post("/api/seats", {"colour": "red"})
    server.restart()
    assert [seat["present"] for seat in server.get("/api/state")["seats"]] == [False]
    assert server.post("/api/games", record())["seats"] == []
    with server.http.stream("GET", "/api/seat/events") as stream:
        first = json.loads(next(stream.iter_lines()).removeprefix("data:"))
    assert (first["seat"]["colour"], first["seats"][0]["present"]) == ("red", True)
