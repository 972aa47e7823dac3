import csv
import io
import json

import pytest

from companion import editions
from companion.computers.selfplay import selfplay
from companion.rules.record import write_record
from companion.rules.view_types import Level
from tests.games import FINISH, SIXES, claim, end_turn, hold, record
from tests.served import Served
from tests.stored import rewrite

SHORT = [claim("red", "Denver-Santa Fe"), claim("blue", "Helena-Seattle")]
DISPUTED = [hold("red", "Boston-Miami"), hold("blue", "Boston-Miami")]
SETTLE = hold("blue", "Boston-Miami", do="settle")


def game(*actions, names=("Ann", "Bob"), **more):
    players = [{"colour": c, "name": n} for c, n in zip(("red", "blue"), names, strict=True)]
    return record(*actions, **more) | {"players": players}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("archive")) as served:
        yield served


@pytest.fixture
def server(running):
    """The history has only the game on the table."""
    running.http.cookies.clear()
    running.post("/api/games", record(seats=["yellow", "black"]))
    for old in running.get("/api/games?limit=50")["games"][1:]:
        running.post(f"/api/games/{old['id']}/delete")
    return running


def add(server, raw):
    return server.post("/api/games/import", raw)["game"]


def rows(response, **dialect):
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")), **dialect))


def test_pages_follow_the_sequence_and_not_the_dates(server):
    table = server.get("/api/state")["game"]
    ids = [add(server, game(*SHORT) | {"played": f"{year}-05-01"}) for year in (2030, 1970, 2001)]
    first = server.get("/api/games?limit=2")
    second = server.get(f"/api/games?limit=2&before={first['next']}")
    listed = first["games"] + second["games"]
    assert [g["id"] for g in listed] == [*ids[::-1], table]
    assert [g["on_table"] for g in listed] == [False, False, False, True]
    assert second["next"] is None
    assert server.get(f"/api/games/{ids[1]}/record")["played"] == "1970-05-01"


def test_the_list_follows_a_rename_a_finish_and_its_undo(server):
    def latest():
        return server.get("/api/games")["games"][0]

    server.post("/api/games", game(*SHORT))
    server.post("/api/seats", {"colour": "red", "name": "Zoë"})
    unfinished = latest()
    assert unfinished["players"][0] == {"colour": "red", "name": "Zoë"}
    server.post("/api/actions", FINISH | {"override": True})
    assert [(p["won"], p["figures"]["total"]) for p in latest()["players"]] == [
        (False, 2),
        (True, 25),
    ]
    server.post("/api/undo")
    assert latest() == unfinished
    assert server.get("/api/statistics")["games"] == 0


def test_statistics_go_by_person_and_edition(server):
    best = add(server, game(*SHORT, FINISH, names=("ZOË", "Bob")))
    add(server, game(SHORT[0], FINISH, names=("zoe\u0308", "Blue")))
    add(server, game(claim("red", "Paris-Dieppe"), FINISH, names=("Zoë", "Bob"), edition="europe"))
    add(server, game(*SHORT))
    found = server.get("/api/statistics")
    assert (found["games"], found["unnamed"]) == (3, 1)
    assert found["players"] == [
        {"name": "Zoë", "games": 3, "wins": 2},
        {"name": "Bob", "games": 2, "wins": 1},
    ]
    america = found["editions"][1]
    assert america["players"][1] == {"name": "Zoë", "games": 2, "wins": 1, "average": 7, "best": 12}
    assert america["records"]["total"] == {
        "value": 25,
        "game": best,
        "name": "Bob",
        "colour": "blue",
    }


def test_a_computer_is_nobody_in_the_statistics(server):
    played = write_record(selfplay(editions.load("north-america"), [Level.EASY] * 2, 1))
    played["players"][0]["name"] = "Zoë"
    add(server, played)
    found = server.get("/api/statistics")
    assert (found["games"], found["unnamed"], found["players"]) == (1, 0, [])


def test_statistics_and_csv_reach_past_one_batch(server):
    for points in range(1, 53):
        add(server, game(hold("red", "Denver-Miami", points=points), FINISH))
    assert server.get("/api/statistics")["games"] == 52
    assert len(rows(server.http.get("/api/games.csv"))) == 2 * 53
    for old in server.get("/api/games?limit=10")["games"]:
        server.post(f"/api/games/{old['id']}/delete")


def test_a_replay_has_the_public_view_at_each_step(server):
    played = add(server, game(SHORT[0], hold("red", "Denver-El Paso"), SHORT[1], FINISH))
    found = server.get(f"/api/games/{played}/replay")
    state, seen = {}, []
    for step in found["steps"]:
        state |= step["changes"]
        seen.append((step["id"], len(state["owners"]), [p["total"] for p in state["players"]]))
    assert seen == [(0, 0, [0, 0]), (1, 1, [2, 0]), (3, 2, [2, 15]), (4, 2, [-2, 25])]
    assert (found["result"], found["warning"]) == (state, None)


def test_an_unfinished_game_reads_alike_whatever_is_held(server):
    def everything(ticket):
        played = add(server, game(*SHORT, hold("red", ticket)))
        paths = [f"/api/games/{played}/{part}" for part in ("replay", "record", "history")]
        replay, *others = map(server.get, paths)
        assert server.http.get(f"/api/games/{played}/sheet.csv").status_code == 409
        table = [row | {"game": ""} for row in rows(server.http.get("/api/games.csv"))[-2:]]
        # Were other tickets to make it another game, importing would test guesses at them.
        guess = game(*SHORT, hold("red", "Denver-El Paso"))
        assert server.http.post("/api/games/import", json=guess).status_code == 409
        server.post(f"/api/games/{played}/delete")
        return replay | {"id": 0}, others, table

    assert everything("Denver-El Paso") == everything("Los Angeles-Miami")


def test_a_game_that_no_longer_replays_keeps_its_sheet(server):
    played = add(server, game(*SHORT, FINISH))
    before = server.get(f"/api/games/{played}/replay")
    body = json.dumps(claim("blue", "Helena-Atlantis"))
    rewrite(server.data, "UPDATE entries SET body = ? WHERE game = ? AND number = 2", body, played)
    after = server.get(f"/api/games/{played}/replay")
    assert "no longer replays" in after["warning"]
    assert (after["result"], after["steps"]) == (before["result"], before["steps"][:2])


@pytest.mark.parametrize("name", ["=1+1", "-x", "@a", "+1", "007", "1e3", "TRUE", "May 5"])
def test_names_stay_text_in_a_spreadsheet(server, name):
    played = add(server, game(*SHORT, FINISH, names=(name, 'Zoë, "Z"')))
    for path in "/api/games.csv", f"/api/games/{played}/sheet.csv":
        assert {row["name"] for row in rows(server.http.get(path))} >= {f"'{name}", 'Zoë, "Z"'}


def test_a_sheet_adds_up_with_either_separator(server):
    actions = [*SHORT, hold("red", "Denver-El Paso"), FINISH]
    played = add(server, game(*actions, names=("a,=1", "Bob")))
    response = server.http.get(f"/api/games/{played}/sheet.csv?separator=semicolon")
    assert response.headers["Content-Disposition"] == f'attachment; filename="game-{played}.csv"'
    red = [row for row in rows(response, delimiter=";") if row["name"] == "a,'=1"]
    assert sum(int(row["points"]) for row in red) == int(red[0]["total"]) == -2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_import_is_read_as_saved_and_leaves_the_table_alone(server, encoding):
    before = server.get("/api/state")["game"]
    text = json.dumps(game(*SHORT, FINISH, names=("Zoë", "Bob")), ensure_ascii=False, indent=2)
    server.http.post("/api/games/import", content=text.replace("\n", "\r\n").encode(encoding))
    imported = server.get("/api/games")["games"][0]
    assert (imported["players"][0]["name"], imported["played"]) == ("Zoë", None)
    assert server.get("/api/state")["game"] == before


def test_a_bad_import_names_the_action_and_adds_nothing(server):
    response = server.http.post("/api/games/import", json=game(*SHORT, SHORT[1]))
    assert "action 3" in response.json()["detail"]
    assert server.http.post("/api/games/import", json=game()).status_code == 422
    assert len(server.get("/api/games")["games"]) == 1


def test_a_game_played_here_is_not_imported_again(server):
    played = server.post("/api/games", game(*SHORT, hold("red", "Denver-El Paso"), FINISH))["game"]
    exported = server.get(f"/api/games/{played}/record")
    exported["players"][0]["name"] = "Annie"
    response = server.http.post("/api/games/import", json=exported)
    assert response.status_code == 409
    assert f"as game {played}" in response.json()["detail"]


@pytest.mark.parametrize("dealt", [False, True])
def test_an_unfinished_game_is_imported_once(server, dealt):
    played = server.post("/api/games", game(dealt=dealt))["game"]
    for colour in "red", "blue":
        server.post("/api/seats", {"colour": colour})
        first = {"do": "keep", "player": colour, "tickets": [1, 2]}
        server.post("/api/actions", first if dealt else hold(colour, "Denver-El Paso"))
    for action in (
        [{"do": do, "player": "red"} for do in ("draw", "draw-second")] if dealt else SHORT
    ):
        server.post("/api/actions", action)
    exported = server.get(f"/api/games/{played}/record")
    refused = server.http.post("/api/games/import", json=exported)
    assert refused.status_code == 409
    assert f"as game {played}" in refused.json()["detail"]

    server.post("/api/games", record())
    server.post(f"/api/games/{played}/delete")
    key = {"Idempotency-Key": f"import {played}"}
    sent = [server.http.post("/api/games/import", json=exported, headers=h) for h in (key, key, {})]
    assert [answer.status_code for answer in sent] == [200, 200, 409]
    add(server, exported | {"actions": [*exported["actions"], end_turn("blue")]})


def test_a_tied_record_is_shared_whatever_the_order_of_import(server):
    def holders(*games):
        ids = [add(server, raw) for raw in games]
        best = server.get("/api/statistics")["editions"][0]["records"]["total"]
        for played in ids:
            server.post(f"/api/games/{played}/delete")
        return [holder["name"] for holder in (best, *best.get("shared_with", ()))]

    tied = [
        game(claim("red", route), FINISH, names=(name, "Bob")) | {"played": f"2026-05-0{day}"}
        for route, name, day in zip(SIXES, ("Zoë", "Cy", "Ann", "ZOË"), (1, 2, 2, 3), strict=False)
    ]
    assert holders(*tied) == holders(*tied[::-1]) == ["Zoë", "Ann", "Cy"]


def test_two_players_with_one_name_are_told_apart_by_colour(server):
    add(server, game(SHORT[1], FINISH, names=("Ann", "Bob")))
    add(server, game(*SHORT, FINISH, names=("Ann", "ann")))
    players = server.get("/api/statistics")["editions"][0]["players"]
    assert {p["name"]: (p["games"], p["wins"]) for p in players} == {
        "Ann": (1, 0),
        "Bob": (1, 1),
        "Ann (red)": (1, 0),
        "ann (blue)": (1, 1),
    }


def test_a_disputed_ticket_is_noted_everywhere_until_it_is_settled_from_the_history(server):
    def notes():
        paths = "/api/games.csv", f"/api/games/{played}/sheet.csv"
        return {row["notes"] for path in paths for row in rows(server.http.get(path))} - {""}

    def listed():
        return server.get("/api/games")["games"][1]

    played = server.post("/api/games", game(*SHORT, *DISPUTED, FINISH))["game"]
    server.post("/api/games", record())
    assert listed()["disputes"] == [{"ticket": ["Boston", "Miami"], "players": ["red", "blue"]}]
    assert notes() == {
        "Provisional: Ann and Bob named Boston–Miami, and it counts for each of them."
    }
    found = server.get("/api/statistics")
    assert (found["games"], found["provisional"]) == (0, [played])

    path = f"/api/games/{played}/settle"
    assert server.http.post(path, json=SHORT[0]).status_code == 422
    server.post(path, SETTLE)
    assert server.http.post(path, json=SETTLE | {"player": "red"}).status_code == 409
    assert [player["figures"]["total"] for player in listed()["players"]] == [2, 13]
    assert (listed()["disputes"], notes(), server.get("/api/statistics")["games"]) == ([], set(), 1)
    assert server.get(f"/api/games/{played}/record")["actions"][-1] == SETTLE


def test_the_history_settles_the_game_on_the_table_too(server):
    played = server.post("/api/games", game(*DISPUTED, FINISH))["game"]
    assert server.post(f"/api/games/{played}/settle", SETTLE)["sheet"]["disputes"] == []


def test_marks_are_in_the_list_the_result_the_spreadsheets_and_the_records(server):
    played = server.post("/api/games", game(*SHORT, hold("red", "Denver-El Paso")))["game"]
    (mark,) = server.get("/api/games")["games"][0]["marks"]
    assert mark["kind"] == "own-tickets"
    server.post("/api/actions", FINISH)
    assert server.get(f"/api/games/{played}/replay")["result"]["marks"] == [mark]
    for path in "/api/games.csv", f"/api/games/{played}/sheet.csv":
        assert rows(server.http.get(path))[-1]["notes"] == mark["text"]
    assert server.get("/api/statistics")["editions"][0]["records"]["total"]["marked"]


def test_a_result_that_was_not_reached_here_says_so(server):
    server.post("/api/games", game(*SHORT))
    server.post("/api/actions", FINISH)
    add(server, game(SHORT[0], FINISH))
    server.post("/api/games", game(SHORT[1], FINISH))
    assert [g["imported"] for g in server.get("/api/games")["games"]] == [True, True, False, False]


def test_a_replaced_game_resumes_once_with_its_secrets(server):
    old = server.post("/api/games", game(*SHORT, hold("red", "Denver-El Paso")))
    server.post("/api/games", record())
    path, key = f"/api/games/{old['game']}/resume", {"Idempotency-Key": "resume"}
    resumed, repeat = (server.http.post(path, headers=key).json() for _ in range(2))
    assert resumed["owners"] == old["owners"]
    assert repeat["game"] == resumed["game"]
    assert len(server.get("/api/games")["games"]) == 3
    server.post("/api/seats", {"colour": "red"})
    assert server.get("/api/seat")["tickets"][0]["ticket"] == ["Denver", "El Paso"]
    finished = add(server, game(*SHORT, FINISH))
    assert server.http.post(f"/api/games/{finished}/resume").status_code == 409


def test_a_deleted_game_leaves_nothing_on_the_disk(server):
    def on_disk():
        content = b"".join(path.read_bytes() for path in server.data.glob("games.sqlite3*"))
        return [word in content for word in (b"Wilhelmina", b'["Boston","Phoenix"]')]

    played = add(server, game(hold("red", "Boston-Phoenix", points=9), names=("Wilhelmina", "Bob")))
    assert on_disk() == [True, True]
    server.post(f"/api/games/{played}/delete")
    assert on_disk() == [False, False]
    assert server.http.get(f"/api/games/{played}/replay").status_code == 404
    assert server.http.post(f"/api/games/{played}/delete").status_code == 404


def test_changes_need_the_code_and_spare_the_table(server):
    table, played = server.get("/api/state")["game"], add(server, game(*SHORT))
    assert server.http.post(f"/api/games/{table}/delete").status_code == 409
    for path in "import", f"{played}/delete", f"{played}/resume", f"{played}/settle":
        response = server.http.post(f"/api/games/{path}", headers={"Authorization": ""})
        assert response.status_code == 401
    assert len(server.get("/api/games")["games"]) == 2


def test_a_last_game_that_cannot_be_opened_can_be_read_and_deleted(tmp_path):
    with Served(tmp_path) as served:
        played = served.post("/api/games", game(*SHORT, FINISH))["game"]
        rewrite(served.data, "UPDATE editions SET definition = ?", '{"family": "chess"}')
        served.restart()
        found = served.get(f"/api/games/{played}/replay")
        assert found["result"]["winners"] == ["blue"]
        assert "no longer be replayed" in found["warning"]
        assert served.post(f"/api/games/{played}/delete")["warnings"] == []
        served.restart()
        assert served.get("/api/state")["warnings"] == []
