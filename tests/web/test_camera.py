import asyncio
from concurrent.futures import Future

import httpx
import pytest

from companion import editions
from companion.table.readings import CAMERA, Health
from companion.web import camera
from companion.web.camera import REST, Viewfinder, camera_view
from tests.filmed import Filmed
from tests.games import record
from tests.served import Served


@pytest.fixture
def table(tmp_path):
    return Filmed(tmp_path)


def status(table):
    view = camera_view(table.host)
    return view["status"], view["advice"]


def test_the_page_goes_from_choosing_a_board_to_ready(table):
    table.camera_fails()
    assert status(table) == ("no-map", [])
    table.host.hardware.camera.choose(editions.load("europe"))
    table.camera_recovers()
    # Those sights are of another board.
    assert status(table) == ("searching", [])
    table.camera.advice = ["Switch on a lamp."]
    table.show(board="europe")
    assert status(table) == ("could-be-better", ["Switch on a lamp."])
    table.camera.advice = []
    assert status(table) == ("ready", [])
    assert table.state["camera"] == {"following": False, "trouble": None}


def test_trouble_takes_the_place_of_the_board(table):
    table.start()
    table.host.read(Health(table.now, CAMERA, "It is covered."))
    table.advance(0)
    assert status(table) == ("trouble", ["It is covered."])
    assert camera_view(table.host)["found"] is None
    assert table.state["camera"] == {"following": True, "trouble": "It is covered."}


def test_each_place_has_one_reading_and_a_hidden_one_is_not_ready(table):
    table.start()
    routes = "Denver-Omaha", "Helena-Omaha", "Dallas-El Paso", "Atlanta-Miami"
    sure, unsure, partly, hidden = map(table.track, routes)
    table.put("red", routes[0], routes[3])
    table.put("blue", routes[1], sure=False)
    table.show(partly=frozenset([partly]), hidden=frozenset([hidden]))
    view = camera_view(table.host)
    assert {
        seen["place"]: (seen["reading"], seen["colour"]) for seen in view["found"]["places"]
    } == {
        sure: ("sure", "red"),
        unsure: ("unsure", "blue"),
        partly: ("partly", None),
        hidden: ("hidden", None),
    }
    assert view["status"] == "could-be-better"


def test_a_map_that_is_not_measured_is_explained(table):
    table.start(edition="marklin", seats=("red", "white"))
    state, (why,) = status(table)
    assert (state, "has not been measured" in why) == ("not-used", True)


def test_a_card_game_is_not_asked_for_its_board(table):
    table.start(edition="game-of-trains")
    assert status(table) == ("not-used", ["Game of Trains has no board for the camera to watch."])
    assert table.state["warnings"] == []


class Shutter:
    """A camera, and the clock that its pictures are timed by."""

    def __init__(self):
        self.now, self.taken_at, self.is_hung = 0.0, [], False
        self.viewfinder = Viewfinder(lambda: self.now, self.sleep)

    async def sleep(self, seconds):
        self.now += seconds

    def picture(self):
        self.taken_at.append(self.now)
        future = Future()
        if not self.is_hung:
            future.set_result(b"%d" % len(self.taken_at))
        return future

    async def pages(self, count):
        return await asyncio.gather(*(self.viewfinder.picture(self) for _ in range(count)))


def test_open_pages_share_each_picture_and_the_camera_rests_between():
    shutter = Shutter()
    assert [asyncio.run(shutter.pages(20)) for _ in range(2)] == [[b"1"] * 20, [b"2"] * 20]
    assert shutter.taken_at == [0, REST]


def test_a_picture_that_never_comes_is_given_up(monkeypatch):
    shutter = Shutter()
    shutter.is_hung = True
    monkeypatch.setattr(camera, "PATIENCE", 0.01)
    assert asyncio.run(shutter.pages(1)) == [None]
    shutter.is_hung = False
    assert asyncio.run(shutter.pages(1)) == [b"2"]


def test_a_table_with_no_camera_says_so(server):
    assert server.get("/api/state")["camera"] is None
    assert server.post("/api/camera/view")["status"] == "no-camera"
    refused = server.http.post("/api/camera/board", json={"edition": "europe"})
    assert (refused.status_code, refused.json()["detail"]) == (404, "This table has no camera.")
    assert [board["edition"] for board in server.get("/api/camera/boards")] == [
        "north-america",
        "europe",
    ]


def test_the_view_needs_the_code_and_is_not_kept(tmp_path):
    with (
        Served(tmp_path, sim=True, args=["--camera", "sim"]) as served,
        httpx.Client(base_url=served.url, trust_env=False) as phone,
    ):
        for edition, refusal in ("marklin", "no measured map"), ("nowhere", "nowhere"):
            assert refusal in served.http.post("/api/camera/board", json={"edition": edition}).text
        served.post("/api/games", record())
        served.post("/api/sim/trains", {"route": ["Denver", "Omaha"], "present": True})
        served.wait_for(lambda state: state["owners"])
        assert served.http.post("/api/camera/board", json={"edition": "europe"}).status_code == 409

        for path in "/api/camera/view", "/api/camera/board":
            assert phone.get(path).status_code == 405
            assert phone.post(path).status_code == 401
            assert phone.post(path, headers={"Authorization": "Bearer wrong"}).status_code == 401
        phone.post("/api/join", json={"code": served.code})
        assert phone.post("/api/camera/view", headers={"Origin": "null"}).status_code == 403
        answer = phone.post("/api/camera/view", headers={"Origin": served.url})
        assert answer.headers["Cache-Control"] == "no-store"
        assert answer.json()["found"]["picture"].startswith("data:image/jpeg;base64,/9j/")
        stored = b"".join(file.read_bytes() for file in served.data.rglob("*") if file.is_file())
        assert b"JFIF" not in stored
        assert b"base64" not in stored
