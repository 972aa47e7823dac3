"""Two tables play one game, but red holds other tickets at each. Blue must not tell them apart."""

import json
import re
import time

import pytest

from tests.games import claim, hold, record
from tests.served import PATIENCE, Served

# At the first table red's tickets are joined, named twice, and blue's too. At the second, none is.
HANDS = [
    ["Denver-El Paso", "Denver-El Paso", "Boston-Miami"],
    ["Seattle-New York", "Duluth-Houston", "Chicago-Santa Fe"],
]
PARAMETERS = {"game": "1", "edition": "north-america", "id_": "north-america", "folder": "lake"}
TIME_OF_DAY = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.+Z-]*")


class Table:
    """What blue can see of one table, with the code and a seat of their own."""

    def __init__(self, served, hand):
        self.served, self.hand, self.notices = served, hand, set()
        served.post("/api/games", record())
        served.post("/api/seats", {"colour": "red"})
        served.http.cookies.clear()
        served.http.headers["X-Seat-Token"] = served.post("/api/seats", {"colour": "blue"})["token"]
        served.http.cookies.clear()

    def read(self, path):
        with self.served.http.stream("GET", path) as answer:
            if "event-stream" in answer.headers.get("Content-Type", ""):
                line = next(line for line in answer.iter_lines() if line.startswith("data:"))
                return self._timeless(answer.status_code, line.removeprefix("data:"))
            return self._timeless(answer.status_code, answer.read().decode("latin-1"))

    def write(self, path, body):
        answer = self.served.http.post(path, json=body)
        return self._timeless(answer.status_code, answer.text)

    def _timeless(self, status, text):
        """Notices lapse by the clock, and that is a revision, so they are compared apart."""
        text = TIME_OF_DAY.sub("", text)
        if '"revision"' not in text:
            return status, text
        state = json.loads(text)
        self.notices |= {(notice["kind"], notice["text"]) for notice in state.get("notices", ())}
        return status, state | {"notices": None, "revision": None}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folders = [tmp_path_factory.mktemp("secrecy") for _ in HANDS]
    with Served(folders[0], sim=True) as first, Served(folders[1], sim=True) as second:
        yield [Table(served, hand) for served, hand in zip((first, second), HANDS, strict=True)]


def read_alike(tables):
    """Every GET route. Lights move, so each pair is given time to show the same."""
    routes = tables[0].served.get("/openapi.json")["paths"]
    paths = [route.format(**PARAMETERS) for route, methods in routes.items() if "get" in methods]
    assert {"/api/seat/events", "/api/sim/leds", "/api/games/1/record"} <= set(paths)
    # The sample is a new random game each time, and nothing of the table goes into it.
    paths.remove("/api/sim/sample")
    for path in paths:
        deadline = time.monotonic() + (PATIENCE if path == "/api/sim/leds" else 0)
        while (seen := [table.read(path) for table in tables])[0] != seen[1]:
            assert time.monotonic() < deadline, (path, seen)
            time.sleep(0.05)
    assert tables[0].notices == tables[1].notices


def write_alike(tables, path, body):
    first, second = (table.write(path, body(table) if callable(body) else body) for table in tables)
    assert first == second, (path, body)
    return first[0]


def test_nothing_differs_by_ticket_until_the_game_is_scored(tables):
    def act(action):
        return write_alike(tables, "/api/actions", action)

    for place in range(3):
        assert act(lambda table, place=place: hold("red", table.hand[place])) == 200
    for route in "Denver-Santa Fe", "Santa Fe-El Paso":
        for table in tables:
            table.served.post("/api/sim/trains", {"route": route.split("-"), "present": True})
            table.served.wait_for(lambda state: state["waiting"])
        assert act(claim("red", route)) == 200
    assert act(hold("blue", "Boston-Miami")) == 200
    read_alike(tables)

    statuses = set()
    for verb in "settle", "hold", "release":
        statuses.add(act(hold("red", "Duluth-Houston", verb)))
    statuses.add(act(hold("red", "Boston-Miami", "settle")))
    statuses.add(act(hold("red", "Denver-Boston")))
    statuses.add(act({"do": "finish"}))
    assert statuses == {200, 409, 422}
    entry = tables[0].served.get("/api/games/1/history")[0]["id"]
    for fix in (
        {"fix": "move", "entry": entry, "after": entry + 1},
        {"fix": "replace", "entry": entry + 1, "action": hold("red", "Denver-El Paso")},
        {"fix": "insert", "after": entry, "action": hold("red", "Seattle-New York", "release")},
        {"fix": "insert", "after": entry + 5, "action": {"do": "finish"}},
        {"fix": "remove", "entry": entry},
    ):
        write_alike(tables, "/api/corrections/preview", fix)
        write_alike(tables, "/api/corrections", fix)
    assert act({"do": "release-all", "player": "red"}) == 200
    assert act(lambda table: hold("red", table.hand[0])) == 200
    assert act({"do": "reveal"}) == 200
    read_alike(tables)

    # The tables did differ all along, and the comparison can see it.
    first, second = (t.write("/api/actions", {"do": "finish", "override": True}) for t in tables)
    assert first[0] == second[0] == 200
    assert first != second
