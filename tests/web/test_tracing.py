"""The tracer's routes on a real server, from a photo of an empty board to a game on it."""

import io
import math

import httpx
import pytest
from PIL import Image

from companion.editions import Shelf
from companion.photo.picture import encode_jpeg
from companion.sim.photograph import Shot, photograph
from tests.browser.trace_boards import CORNERS, photo_of
from tests.games import record
from tests.photo.traced import invented, marklin
from tests.pi.fake_pi import until
from tests.pictures import blank
from tests.served import Served, accepted
from tests.tracing.drafts import Tracer, draft_of, empty_photo, lake


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("tracing"), sim=True, args=["--camera", "sim"]) as served:
        yield served


def test_every_route_needs_the_code_and_reads_work_by_cookie(table):
    tracer = Tracer(table)
    picture, path = accepted(tracer.upload(blank()))["picture"], tracer.path
    reads = ["/api/tracings", path, picture, f"{path}/check", f"{path}/survey"]
    writes = [f"{path}/{to}" for to in ("draft", "size", "undo", "redo", "follow", "lay", "finish")]
    writes += ["/api/tracings", f"{path}/delete", path.replace("/api", "/api/pictures")]
    with httpx.Client(base_url=table.url, trust_env=False) as phone:
        assert {phone.get(read).status_code for read in reads} == {401}
        assert {phone.post(write).status_code for write in writes} == {401}
        phone.post("/api/join", json={"code": table.code})
        assert {phone.post(write).status_code for write in writes} == {403}
        assert phone.get(picture, headers={"Origin": "null"}).status_code == 403
        assert phone.get(picture).headers["Cache-Control"] == "no-store"
        assert phone.get(picture).status_code == 200


def test_only_the_bare_board_is_kept_until_the_tracing_is_deleted(table):
    photo, exif, tracer = io.BytesIO(), Image.Exif(), Tracer(table)
    exif[0x010E] = "Taken at home"
    Image.new("RGB", (1200, 900), "teal").save(photo, "JPEG", exif=exif, comment="Taken at home")
    picture = accepted(tracer.upload(photo.getvalue()))["picture"]
    kept = table.http.get(picture).content

    def stored():
        return b"".join(file.read_bytes() for file in table.data.rglob("*") if file.is_file())

    assert Image.open(io.BytesIO(kept)).size == (1590, 1050)
    assert b"Taken at home" not in kept + stored()
    photos = stored().count(b"JFIF")
    table.post(f"{tracer.path}/delete")
    assert (table.http.get(picture).status_code, stored().count(b"JFIF")) == (404, photos - 1)


def test_a_new_photo_of_another_size_is_one_step_and_is_taken_once(table):
    tracer = Tracer(table)
    tracer.do("draft", draft=lake())
    before = tracer.view = accepted(tracer.upload(blank()))
    after, again = (
        accepted(tracer.upload(blank(1300), size=(397.5, 525), headers={"Idempotency-Key": "k"}))
        for _ in range(2)
    )
    assert (after, after["draft"]["cities"][0]["x"]) == (again, 50)
    assert after["picture"] != before["picture"]
    stale = tracer.send("size", board_mm=[300, 300])
    assert (stale.status_code, stale.json()["tracing"]) == (409, after)
    tracer.view = after
    undone = tracer.do("undo")
    assert (undone["draft"], undone["picture"]) == (before["draft"], before["picture"])


@pytest.mark.parametrize(
    ("what", "body", "status", "words"),
    [
        ("draft", {"draft": lake() | {"format": 2}}, 422, "format"),
        ("draft", {"draft": lake() | {"based_on": "game-of-trains"}}, 422, "no map"),
        ("draft", {"draft": lake() | {"cities": lake()["cities"] * 2}}, 422, "id of its own"),
        ("draft", {"draft": lake() | {"cities": lake()["cities"] * 60}}, 422, "cities"),
        ("draft", {"draft": lake() | {"rules": {"map": "europe"}}}, 422, "map"),
        ("size", {"board_mm": [10, 500]}, 422, "board_mm"),
        ("follow", {"a": [1, 1], "b": None, "length": 10}, 422, "length"),
        ("lay", {}, 404, "no photo"),
        ("undo", {}, 409, "nothing to undo"),
        ("finish", {}, 409, "mistake"),
    ],
)
def test_a_bad_request_says_why_and_changes_nothing(table, what, body, status, words):
    tracer = Tracer(table)
    refused = tracer.send(what, **body)
    assert (refused.status_code, words in refused.json()["detail"]) == (status, True)
    assert table.get(tracer.path) == tracer.view
    table.post(f"{tracer.path}/delete")


def test_the_list_shows_a_damaged_tracing_beside_the_others(table):
    damaged, sound = Tracer(table), Tracer(table, title="Sound")
    (table.data / "tracings" / f"{damaged.view['id']}.sqlite3").write_text("Oops")
    listed = accepted(table.http.get("/api/tracings", headers={"Accept-Language": "de"}))
    by_id = {tracing["id"]: tracing for tracing in listed["tracings"]}
    assert "beschädigt" in by_id[damaged.view["id"]]["problem"]
    assert (by_id[sound.view["id"]]["title"], by_id[sound.view["id"]]["problem"]) == ("Sound", None)
    assert [(m["id"], m["board_mm"]) for m in listed["maps"]] == [("marklin", [525, 795])]


def test_finishing_writes_for_the_callers_spreadsheet_and_asks_before_overwriting(table):
    tracer = Tracer(table)
    tracer.do("draft", draft=lake())
    assert tracer.do("finish", headers={"Accept-Language": "de"})["edition"]["id"] == "lake"
    cities = table.data / "editions" / "lake" / "cities.csv"
    assert "Ash;city;100,0;100,0" in cities.read_text("utf-8")
    assert not tracer.do("draft", draft=lake() | {"title": "Pond"})["edition"]["up_to_date"]
    cities.write_text(cities.read_text("utf-8").replace("100,0", "101"), "utf-8")
    assert tracer.send("finish").json()["edited"]
    assert tracer.do("finish", overwrite=True)["edition"] == {"id": "lake", "up_to_date": True}
    assert "Ash,city,100.0,100.0" in cities.read_text("utf-8")


def is_read_at_once(table, tracer, truth, colours):
    """Finishes the tracing, and reads a photo of the true board with trains on it."""
    assert table.get(f"{tracer.path}/check")["mistakes"] == []
    id_ = tracer.do("finish")["edition"]["id"]
    board = Shelf(table.data).load(id_).board
    singles = [t for t in truth.board.tracks if len(truth.board.beside(t)) == 1 and t.length > 1]
    placed = dict(zip(singles[::3], colours * 3, strict=False))
    owners = {track.id: colour for track, colour in placed.items()}
    upright = board.measurements.height > board.measurements.width
    shot = Shot(size=(1200, 1600) if upright else (1600, 1200))
    photo = encode_jpeg(photograph(truth.edition, owners, {}, 1, shot=shot))
    reading = accepted(table.http.post("/api/pictures/read", content=photo))
    assert reading["editions"][0]["id"] == id_
    truths = {frozenset(track.route): colour for track, colour in placed.items()}
    read = list(zip(board.tracks, reading["tracks"], strict=True))
    wrong = [(t, seen) for t, seen in read if seen["guesses"][0] != truths.get(frozenset(t.route))]
    assert [(track, seen) for track, seen in wrong if not seen["doubt"]] == []
    assert len(wrong) <= 1
    assert sum(bool(seen["doubt"]) for _, seen in read) < 10
    return id_


def test_a_new_board_is_traced_and_read_at_once(table):
    truth, tracer = invented(1, (400, 300), 18), Tracer(table)
    tracer.photograph(truth.board)
    dots, draft, tracks = table.get(f"{tracer.path}/survey")["dots"], draft_of(truth), []
    for city in draft["cities"]:
        city["x"], city["y"] = min(dots, key=lambda dot: math.dist(dot, (city["x"], city["y"])))
    at = {city["id"]: (city["x"], city["y"]) for city in draft["cities"]}
    for a, b in dict.fromkeys((track["a"], track["b"]) for track in draft["tracks"]):
        taken = [space for track in tracks for space in track["spaces"]]
        stroke = {"a": at[a], "b": at[b], "cities": list(at.values()), "taken": taken}
        for suggested in table.post(f"{tracer.path}/follow", stroke):
            tracks.append({"id": len(tracks), "a": a, "b": b, **suggested})
    tracer.do("draft", draft=draft | {"title": "Остров", "tracks": tracks})
    is_read_at_once(table, tracer, truth, ["red", "blue"])


def test_marklin_is_laid_and_plays_at_once(table):
    tracer = Tracer(table, based_on="marklin")
    tracer.photograph(marklin().board)
    assert tracer.do("lay")["fits"]
    id_ = is_read_at_once(table, tracer, marklin(), ["white", "purple", "red"])

    table.post("/api/games", record(edition=id_, seats=["white", "purple"]))
    until(lambda: table.post("/api/camera/view")["status"] == "ready")
    first, second = ["Berlin", "Dresden"], ["Augsburg", "Nürnberg"]
    table.post("/api/sim/trains", {"route": first, "present": True, "player": "white"})
    # The camera asks about a game's first white trains, and then knows their shade.
    (asked,) = table.wait_for(lambda state: state["questions"])["questions"]
    assert (asked["answers"][0]["id"], asked["answers"][0]["guess"]) == ("white", True)
    table.post("/api/answers", {"question": asked["id"], "answer": "white"})
    table.post("/api/sim/trains", {"route": second, "present": True, "player": "white"})
    owners = table.wait_for(lambda state: len(state["owners"]) == 2)["owners"]
    assert owners == {str(marklin().board.find(route)[0].id): "white" for route in (first, second)}


def test_the_work_follows_the_board_to_other_corners_a_turn_and_another_photo(table):
    truth, tracer = invented(1, (400, 300), 18), Tracer(table)
    tracer.photograph(truth.board)
    tracer.do("draft", draft=draft_of(truth))
    photo, corners = empty_photo(truth.board)
    corners = list(corners)

    def spots():
        cities = [(city["x"], city["y"], 0) for city in tracer.draft["cities"]]
        return cities, [space for track in tracer.draft["tracks"] for space in track["spaces"]]

    def lie_at(wanted):
        for now, then in zip(spots(), (cities, spaces), strict=True):
            assert max(map(math.dist, [s[:2] for s in now], [wanted(*s[:2]) for s in then])) < 1.5

    cities, spaces = spots()
    # The bottom left corner comes first, so the board turns clockwise.
    tracer.view = accepted(tracer.upload(photo, corners[6:] + corners[:6], (300, 400)))
    lie_at(lambda x, y: (300 - y, x))
    assert all(abs((a[2] - b[2]) % 180 - 90) < 1 for a, b in zip(spots()[1], spaces, strict=True))
    askew = [share + 0.03 * (-1) ** (n // 3) for n, share in enumerate(corners)]
    tracer.view = accepted(tracer.upload(photo, askew, (400, 300)))
    assert max(map(math.dist, spots()[0], cities)) > 10
    another = photo_of(truth.board)
    tracer.view = accepted(tracer.upload(another, sum(CORNERS, ()), (400, 300)))
    lie_at(lambda x, y: (x, y))
    # Another map gives it nothing to follow.
    followed = tracer.draft
    other = photo_of(invented(2, (400, 300), 12).board)
    tracer.view = accepted(tracer.upload(other, sum(CORNERS, ()), (400, 300)))
    assert tracer.draft == followed
