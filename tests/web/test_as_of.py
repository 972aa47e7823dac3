"""A write that says what its phone saw is refused only if it no longer means the same."""

import pytest

from tests.games import FINISH, SIXES, claim, claims, end_turn, hold, record

ACT, FIX, UNDO = "/api/actions", "/api/corrections", "/api/undo"
OMAHA, HOUSTON = claim("red", "Denver-Omaha"), claim("blue", "El Paso-Houston")
HELENA = claim("red", "Denver-Helena")
LAST_TURNS = record(*claims("red", *SIXES, "Dallas-Houston"), seats=("red", "blue", "green"))
MIA = {"colour": "red", "name": "Mia"}
STRICT = record() | {"options": {"turns": "strict"}}
TALLY = record(OMAHA) | {"options": {"turns": "tally"}}
TICKETS = record(hold("red", "Boston-Miami"), hold("blue", "Denver-El Paso"))


def remove(entry):
    return {"fix": "remove", "entry": entry}


def send(server, seen, path, body, **more):
    return server.http.post(path, json=body | {"as_of": seen["as_of"]}, **more)


def assert_refused(server, seen, path, body):
    before = server.get("/api/state")
    answer = send(server, seen, path, body)
    assert (answer.status_code, answer.json().get("out_of_date")) == (409, True), answer.text
    assert server.get("/api/state")["as_of"] == before["as_of"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/games", record()),
        (ACT, HOUSTON),
        (ACT, hold("red", "Boston-Miami")),
        (UNDO, {}),
        (FIX, remove(1)),
        ("/api/corrections/preview", remove(1)),
        ("/api/answers", {"question": "bump", "answer": "dismiss"}),
        ("/api/names", MIA),
        ("/api/seats", {"colour": "blue"}),
        ("/api/seat/ready", {}),
        ("/api/seat/leave", {}),
        ("/api/finale/skip", {}),
    ],
)
def test_a_write_meant_for_another_game_is_refused(server, path, body):
    server.post("/api/games", record(OMAHA))
    seen = server.post("/api/seats", {"colour": "red"})
    server.post("/api/games", record(OMAHA))
    assert_refused(server, seen, path, body)


@pytest.mark.parametrize(
    ("game", "meanwhile", "write"),
    [
        (record(OMAHA, FINISH), [(UNDO, {})], ("/api/games", record())),
        (record(OMAHA), [(ACT, HOUSTON)], (UNDO, {})),
        (record(OMAHA), [(ACT, HOUSTON)], (ACT, FINISH)),
        (record(OMAHA), [(ACT, HOUSTON)], (FIX, remove(1))),
        (record(), [(ACT, end_turn("red"))], (ACT, end_turn("red"))),
        (STRICT, [(ACT, OMAHA), (ACT, HOUSTON)], (ACT, end_turn("red"))),
        (LAST_TURNS, [(UNDO, {})], (ACT, end_turn("blue"))),
        (record(), [("/api/names", MIA)], ("/api/seats", MIA | {"name": "Ada"})),
        (record(FINISH), [(UNDO, {})], ("/api/seats", MIA)),
    ],
    ids=["rematch", "undo", "finish", "fix", "turn", "strict", "last turn", "named", "reopened"],
)
def test_a_write_whose_meaning_has_changed_is_refused(server, game, meanwhile, write):
    seen = server.post("/api/games", game)
    for path, body in meanwhile:
        now = server.post(path, body)
    assert_refused(server, seen, *write)
    assert send(server, now, *write).status_code == 200


@pytest.mark.parametrize(
    ("game", "writes"),
    [
        (record(), [(ACT, OMAHA), (ACT, HOUSTON), (ACT, HELENA)]),
        (STRICT, [(ACT, OMAHA), (ACT, HOUSTON)]),
        (LAST_TURNS, [(ACT, end_turn("green")), (ACT, end_turn("blue"))]),
        (TALLY, [(ACT, HOUSTON), (FIX, remove(1))]),
        (TICKETS, [(ACT, OMAHA), (FIX, remove(1)), (FIX, remove(2))]),
        (
            TICKETS,
            [(FIX, remove(1)), ("/api/names", MIA), (ACT, FINISH)],
        ),
    ],
    ids=["claims", "strict claims", "last turns", "tally", "tickets", "finish"],
)
def test_people_who_play_at_once_all_succeed(server, game, writes):
    seen = server.post("/api/games", game)
    assert [send(server, seen, *write).status_code for write in writes] == [200] * len(writes)


def test_a_face_up_card_is_not_taken_once_another_lies_there(server):
    opening = server.post("/api/games", record() | {"options": {"dealt": True}})
    for colour in "red", "blue":
        server.http.cookies.clear()
        server.post("/api/seats", {"colour": colour})
        keep = {"do": "keep", "player": colour, "tickets": [1, 2]}
        assert send(server, opening, ACT, keep).status_code == 200
    seen = server.get("/api/state")
    place = next(n for n, card in enumerate(seen["dealt"]["row"], 1) if card != "locomotive")
    take = {"do": "draw", "player": "red", "place": place}
    assert send(server, seen, ACT, take).status_code == 200
    assert_refused(server, seen, ACT, take | {"do": "draw-second"})


def test_of_two_rematches_one_starts_and_its_retry_is_no_refusal(server):
    seen, key = server.post("/api/games", record(OMAHA, FINISH)), {"Idempotency-Key": "rematch"}
    started = send(server, seen, "/api/games", record(), headers=key).json()
    assert_refused(server, seen, "/api/games", record())
    for state in seen, started:
        retried = send(server, state, "/api/games", record(), headers=key)
        assert retried.json()["game"] == started["game"]


def test_a_resume_does_not_end_a_game_that_began_meanwhile(server):
    unfinished = server.post("/api/games", record(OMAHA))["game"]
    seen = server.post("/api/games", record(OMAHA, FINISH))
    server.post(UNDO)
    assert_refused(server, seen, f"/api/games/{unfinished}/resume", {})


@pytest.mark.parametrize("sent", [7, "", "1", "1.-1", "1." + "9" * 5000, {"game": 1}], ids=range(6))
def test_a_malformed_as_of_is_named(server, sent):
    answer = server.http.post(ACT, json=OMAHA | {"as_of": sent})
    assert (answer.status_code, "copy it from the state" in answer.text) == (422, True)
