"""The routes that take a picture, on a real server with its picture process."""

import base64
import io
import os
import shutil
import signal
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from PIL import Image

from companion import editions
from companion.photo.limits import MAX_BYTES
from companion.web.limits import PICTURES_EACH
from tests.games import SIXES, claim, claims, play, record
from tests.pi.fake_pi import until
from tests.pictures import blank, photo_of, played_out
from tests.served import PATIENCE, Served, accepted
from tests.web.sockets import answer, connect, head

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")


def read(server, picture, **query):
    return server.http.post("/api/pictures/read", content=picture, params=query)


def misread(reading, owners):
    """The tracks whose owner it has wrong, and does not doubt."""
    sure = ((id_, track) for id_, track in enumerate(reading["tracks"]) if not track["doubt"])
    return [id_ for id_, track in sure if track["guesses"][0] != owners.get(id_)]


def children(server):
    tasks = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [int(pid) for task in tasks for pid in task.read_text().split()]


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


def sending(stack, server, size, *headers):
    """A phone that has announced a picture, and sent none of it."""
    announced = head("POST /api/pictures/read", f"Content-Length: {size}", *headers)
    return connect(stack, server.port, announced)


@pytest.mark.parametrize(
    ("edition", "boxes"), [("north-america", {"north-america", "usa-1910"}), ("europe", {"europe"})]
)
def test_a_picture_is_read_as_the_board_it_shows_and_only_its_sender_learns(server, edition, boxes):
    match, before = played_out(edition), server.get("/api/state")
    response = read(server, photo_of(match))
    reading = accepted(response)
    assert reading["editions"][0]["id"] == edition
    assert boxes <= {box["id"] for box in reading["editions"]}
    assert misread(reading, match.status.owners) == []
    assert sum(bool(track["doubt"]) for track in reading["tracks"]) < 10
    cut = Image.open(io.BytesIO(base64.b64decode(reading["picture"].partition(",")[2])))
    assert cut.size == (2 * reading["board"]["width"], 2 * reading["board"]["height"])
    assert response.headers["Cache-Control"] == "no-store"
    assert server.get("/api/state")["revision"] == before["revision"]


def test_a_check_knows_the_game_and_names_another_board(server):
    game = server.get("/api/state")["game"]
    reading = accepted(read(server, photo_of(play(claim("red", SIXES[0]))), game=game))
    guessed = {guess for track in reading["tracks"] for guess in track["guesses"]}
    assert {None, "red"} <= guessed <= {None, "red", "blue"}
    refused = read(server, photo_of(played_out("europe")), game=game)
    assert (refused.status_code, "Europe" in refused.json()["detail"]) == (422, True)
    assert read(server, blank(), game=game - 1).status_code == 409
    game = server.post("/api/games", record(edition="marklin", seats=("red", "white")))["game"]
    assert server.get(f"/api/games/{game}/edition")["measured"] is False
    assert "cannot be read from a photo" in read(server, blank(), game=game).json()["detail"]


def test_an_edition_of_the_users_own_is_offered_with_its_board(server):
    folder = server.data / "editions" / "ours"
    folder.mkdir(parents=True)
    (folder / "edition.toml").write_text('format = 1\nbased_on = "europe"\ntitle = "Ours"\n')
    reading = accepted(read(server, photo_of(played_out("europe"))))
    shutil.rmtree(folder)
    assert [box["id"] for box in reading["editions"]] == ["europe", "ours"]


def test_a_board_that_the_owner_measured_is_offered_beside_the_shipped_one(server):
    folder, shipped = server.data / "editions" / "ours", Path(editions.__file__).parent / "europe"
    shutil.copytree(shipped, folder, ignore=shutil.ignore_patterns("tickets.csv"))
    settings = 'format = 1\nbased_on = "europe"\ntitle = "Ours"\nboard_mm = [797, 526]\n'
    (folder / "edition.toml").write_text(settings)
    reading = accepted(read(server, photo_of(played_out("europe"))))
    shutil.rmtree(folder)
    assert {box["id"] for box in reading["editions"]} == {"europe", "ours"}


@pytest.mark.parametrize(
    ("picture", "words", "no_board"),
    [(b"", "empty", False), (b"<html>", "gran.jpg", False), (blank(), "board", True)],
    ids=["empty", "no picture", "no board"],
)
def test_a_refusal_says_why_and_whether_corners_could_help(server, picture, words, no_board):
    refused = read(server, picture, name="gran.jpg")
    assert refused.status_code == 422
    assert words in refused.json()["detail"]
    assert refused.json().get("no_board", False) is no_board


@pytest.mark.parametrize("corners", [[0.5] * 8, [0, 0, 1, 1] * 2, [0.5] * 7, ["nan"] * 8])
def test_corners_that_enclose_nothing_are_refused(server, corners):
    assert read(server, blank(), corners=corners).status_code == 422


def test_a_picture_that_no_browser_shows_comes_back_as_a_jpeg(server):
    shown = server.http.post("/api/pictures/show", content=blank(kind="HEIF"))
    assert Image.open(io.BytesIO(shown.content)).format == "JPEG"


def test_no_code_or_too_many_bytes_are_refused_before_any_is_sent(server):
    code = f"Authorization: Bearer {server.code}"
    with ExitStack() as stack:
        assert answer(stack, sending(stack, server, 5_000_000)).status == 401
        refused = answer(stack, sending(stack, server, MAX_BYTES + 1, code))
        assert (refused.status, b"30 MB" in refused.read()) == (413, True)
    assert read(server, iter([bytes(MAX_BYTES), b"!"])).status_code == 413


def test_the_queue_is_bounded_and_a_phone_that_gives_up_frees_its_place(server):
    with ExitStack() as stack:
        for _ in range(PICTURES_EACH):
            sending(stack, server, 1000, f"Authorization: Bearer {server.code}")
        until(lambda: read(server, b"").status_code == 429)
    until(lambda: read(server, b"").status_code == 422)
    assert "Traceback" not in server.console


def test_accepted_changes_are_made_together_announced_and_only_as_they_were_seen(server):
    board = editions.load("north-america").board
    owners = {board.find(route.split("-"))[0].id: "blue" for route in SIXES[:2]}

    def compared():
        found = server.post("/api/corrections/compare", {"seen": {"owners": owners}})
        return found["correction"] | {"as_of": found["as_of"]}

    stale = compared()
    server.post("/api/actions", claim("red", "Denver-Omaha"))
    assert server.http.post("/api/corrections", json=stale).status_code == 409
    spoilt = compared()
    spoilt["fixes"].append({"fix": "insert", "action": claim("blue", "Denver-Omaha")})
    assert server.http.post("/api/corrections", json=spoilt).status_code == 409
    assert len(server.get("/api/state")["owners"]) == 1
    state = server.post("/api/corrections", compared())
    assert [player["total"] for player in state["players"]] == [7, 30]
    assert state["notices"][-1]["kind"] == "announcement"
    server.restart()
    assert server.get("/api/state")["history"] == state["history"]


def test_the_simulator_photographs_its_own_trains(tmp_path):
    with Served(tmp_path, sim=True) as sim:
        state = sim.post("/api/games", record(*claims("blue", *SIXES[:2])))
        sim.post("/api/sim/trains", {"route": SIXES[0].split("-"), "present": True})
        picture = sim.http.post("/api/sim/photo", json={"seed": 1}).content
        reading = accepted(read(sim, picture, game=state["game"]))
        (placed,) = sim.get("/api/sim/trains")["tracks"]
        assert reading["tracks"][placed]["guesses"][0] == "blue"
        assert misread(reading, {placed: "blue"}) == []


@on_linux
def test_the_server_stays_small_writes_no_picture_and_plays_on(tmp_path):
    with Served(tmp_path) as server, ExitStack() as stack:
        server.post("/api/games", record())
        assert children(server) == []
        # Far past the size at which a web framework spools an upload to disk.
        large = blank() + bytes(5_000_000)
        assert read(server, large).json()["no_board"]
        (worker,) = children(server)
        written = Path(f"/proc/{server.process.pid}/io").read_text().split("write_bytes:")[1]
        assert int(written.split()[0]) < len(large)
        loaded = Path(f"/proc/{server.process.pid}/maps").read_text()
        assert [name for name in ("/numpy/", "/cv2/", "/PIL/") if name in loaded] == []

        os.kill(worker, signal.SIGSTOP)
        waiting = sending(stack, server, 2, f"Authorization: Bearer {server.code}")
        waiting.sendall(b"??")
        assert server.post("/api/actions", claim("red", "Denver-Omaha"))["owners"]
        server.process.terminate()
        assert answer(stack, waiting).status == 503
        assert server.process.wait(PATIENCE) == 0
        assert has_ended(worker)
        assert "Traceback" not in server.console


@on_linux
def test_the_picture_process_does_not_outlive_a_killed_server(tmp_path):
    with Served(tmp_path) as server:
        read(server, b"??")
        (worker,) = children(server)
    until(lambda: has_ended(worker))
