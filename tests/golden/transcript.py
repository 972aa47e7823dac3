"""Plays the records beside this on a real server, and notes what it answers and stores."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.served import Served

RECORDS = sorted(Path(__file__).with_name("records").glob("*.json"))
# As docs/api.md lists them. `revision` and `game` only count up.
PUBLIC = {
    *("edition", "title", "family", "options", "phase", "players", "winners", "turn", "owed"),
    *("owners", "waiting", "passengers", "merchandise", "stations"),
    *("face_up", "abilities", "stage"),
}


def transcript(folder):
    with Served(folder) as server:
        noted = {"idle": _public(server.get("/api/state")), "editions": server.get("/api/editions")}
        for edition in noted["editions"]:
            del edition["about"]
        for path in RECORDS:
            noted[path.stem] = _play(server, json.loads(path.read_bytes()))
    return noted


def _play(server, record):
    actions = record["actions"]
    halfway = server.post("/api/games", record | {"actions": actions[: len(actions) // 2]})
    exported = server.get(f"/api/games/{halfway['game']}/record")
    undone = server.post("/api/undo") if "dealt" not in record["options"] else None
    finished = server.post("/api/games", record)
    export = server.get(f"/api/games/{finished['game']}/record")
    refused = [server.http.post("/api/actions", json=a) for a in (actions[-1], {"do": "dance"})]
    return {
        "halfway": _public(halfway),
        "exported halfway": [action["do"] for action in exported["actions"]],
        "undone": undone and _public(undone),
        "finished": _public(finished),
        "exported whole": all(export[field] == record[field] for field in record),
        "refusals": [refusal.status_code for refusal in refused],
        "stored": _stored(server.data, finished["game"], record),
    }


def _public(state):
    return {field: value for field, value in state.items() if field in PUBLIC}


def _stored(data, game, record):
    with closing(sqlite3.connect(f"{(data / 'games.sqlite3').as_uri()}?mode=ro", uri=True)) as link:
        outcome, *columns = link.execute(
            "SELECT outcome, standings, setup, result, definition FROM games"
            " JOIN editions ON editions.id = edition WHERE games.id = ?",
            (game,),
        ).fetchone()
        entries = link.execute("SELECT kind, body FROM entries WHERE game = ?", (game,)).fetchall()
        (version,) = link.execute("PRAGMA user_version").fetchone()
    standings, setup, result, definition = map(json.loads, columns)
    return {
        "version": version,
        "outcome": outcome,
        "standings": standings,
        "setup is the record's": setup == {part: record[part] for part in ("players", "options")},
        "entries are its actions": [(kind, json.loads(body)) for kind, body in entries]
        == [("add", action) for action in record["actions"]],
        "result": {field: type(value).__name__ for field, value in result.items()},
        "sheet": result["sheet"],
        "definition": {
            name: value[:2] if isinstance(value, list) else value
            for name, value in definition.items()
            if name != "about"
        },
    }
