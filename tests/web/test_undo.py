"""An undo that names its turn takes back that turn or nothing."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.games import FINISH, claim, hold, record

OPENING = claim("red", "Denver-Omaha"), claim("blue", "El Paso-Houston")


def undo(server, state):
    return server.http.post("/api/undo", json={"turn": state["undo_turn"]})


def totals(server):
    return [player["total"] for player in server.get("/api/state")["players"]]


def test_with_no_turn_there_is_no_name(server):
    assert server.get("/api/state")["undo_turn"] is None
    assert server.http.post("/api/undo", json={"turn": "1-1"}).status_code == 409
    assert server.http.post("/api/undo", json={"turn": 1}).status_code == 422


def test_the_turn_outlasts_a_ticket_and_a_restart_though_the_revision_does_not(server):
    seen = server.post("/api/games", record(*OPENING))
    server.post("/api/actions", hold("red", "Boston-Miami"))
    assert server.http.post("/api/undo", json={"revision": seen["revision"]}).status_code == 409
    server.restart()
    assert undo(server, seen).status_code == 200
    assert totals(server) == [7, 0]


def test_of_many_undos_at_once_one_takes_back_the_turn(server):
    seen = server.post("/api/games", record(*OPENING))
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda _: undo(server, seen).status_code, range(4))
    assert (sorted(answers), totals(server)) == ([200, 409, 409, 409], [7, 0])


@pytest.mark.parametrize(
    "meanwhile",
    [
        [("/api/actions", claim("red", "Denver-Helena"))],
        [("/api/actions", FINISH)],
        [
            (
                "/api/corrections",
                {"fix": "replace", "entry": 2, "action": claim("blue", "Duluth-Helena")},
            )
        ],
        [("/api/undo", {}), ("/api/actions", OPENING[1])],
        [("/api/games", record(*OPENING))],
    ],
    ids=["another turn", "the finish", "corrected", "played again", "a new game"],
)
def test_a_turn_that_is_no_longer_the_last_is_refused(server, meanwhile):
    seen = server.post("/api/games", record(*OPENING))
    for path, body in meanwhile:
        now = server.post(path, body)
    refusal = undo(server, seen)
    assert (refusal.status_code, "no longer the last turn" in refusal.text) == (409, True)
    assert server.get("/api/state")["history"] == now["history"]
