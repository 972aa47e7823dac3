from tests.games import FINISH, claim, hold, record
from tests.served import Served


def test_what_a_game_teaches_outlives_it_but_tickets_only_once_it_is_finished(tmp_path):
    marklin = record(edition="marklin", seats=["red", "white"])
    with Served(tmp_path) as served:
        assert len(served.post("/api/games", marklin)["merchandise"]) == 35
        before = served.get("/api/editions/marklin")
        served.post("/api/actions", hold("red", "Kiel-Ulm", points=17))
        assert served.get("/api/editions/marklin") == before
        served.post("/api/actions", FINISH)
        served.post("/api/games", record(edition="game-of-trains"))
        served.post("/api/actions", {"do": "teach", "card": 9, "ability": "protect"})
        served.restart()
        state = served.post("/api/games", record(edition="game-of-trains"))
        assert state["abilities"] == {"9": "protect"}
        served.post("/api/games", marklin | {"edition": "marklin-printed"})
        served.post("/api/actions", hold("white", "Ulm-Kiel"))
        assert served.post("/api/actions", FINISH)["players"][1]["total"] == -17


def test_advice_changes_nothing(server):
    boarded = (
        claim("red", "Kiel-Hamburg"),
        {"do": "place-passenger", "player": "red", "city": "Kiel"},
    )
    raw = record(*boarded, edition="marklin", seats=["red", "white"], merchandise={"Hamburg": [4]})
    revision = server.post("/api/games", raw)["revision"]
    trip = server.post("/api/advice", {"player": "red", "path": ["Kiel"], "passenger_cards": 0})
    assert (trip["path"], trip["points"]) == (["Kiel", "Hamburg"], 4)
    assert server.post("/api/undo", {"revision": revision})["owners"] == {}


def test_the_owner_lists_what_was_taught_and_deletes_it_with_the_code(tmp_path):
    seven = {"topic": "game-of-trains", "section": "abilities", "key": "7"}
    abilities = {"7": "protect", "8": "move-left", "9": "protect"}
    with Served(tmp_path) as served:
        assert served.get("/api/lore") == []
        served.post("/api/editions/game-of-trains/lore", {"abilities": abilities})
        sections = {"abilities": abilities}
        listed = {"topic": "game-of-trains", "title": "Game of Trains", "sections": sections}
        stranger = served.http.post("/api/lore/forget", json=seven, headers={"Authorization": ""})
        assert (stranger.status_code, served.get("/api/lore")) == (401, [listed])

        served.post("/api/lore/forget", seven)
        assert served.http.post("/api/lore/forget", json=seven).status_code == 404
        served.restart()
        state = served.post("/api/games", record(edition="game-of-trains"))
        assert state["abilities"] == {"8": "move-left", "9": "protect"}
        served.post("/api/lore/forget", seven | {"key": None})
        assert served.get("/api/lore") == []
        assert served.get("/api/state")["abilities"] == state["abilities"]
