import httpx
import pytest
from fastapi import HTTPException

from companion.web.access import GUESSES_EACH, GUESSES_IN_ALL, Guesses
from tests.games import FINISH, claim, hold, record
from tests.served import Served
from tests.web.test_play import states

OMAHA = claim("red", "Denver-Omaha")


@pytest.fixture
def phone(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


def sit(server, colour, **more):
    token = server.post("/api/seats", {"colour": colour, **more})["token"]
    server.http.cookies.clear()
    return {"X-Seat-Token": token}


def test_every_write_needs_the_code(phone):
    paths = phone.get("/openapi.json").json()["paths"]
    writes = [path for path, methods in paths.items() if "post" in methods and path != "/api/join"]
    assert "/api/actions" in writes
    assert {phone.post(path, content=b"{").status_code for path in writes} == {401}


def test_joining_sets_a_cookie_that_writes_only_from_our_own_pages(server, phone):
    phone.post("/api/join", json={"code": f" {server.code.lower()}"})
    assert phone.get("/api/me").json() == {"joined": True, "seat": None}
    assert server.code.lower() not in "".join(phone.cookies.values())
    for origin in [{}, {"Origin": "null"}, {"Origin": f"http://127.0.0.1:{server.port + 1}"}]:
        assert phone.post("/api/actions", json=OMAHA, headers=origin).status_code == 403
    assert phone.post("/api/actions", json=OMAHA, headers={"Origin": server.url}).is_success


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("[::1]:8000", 200),
        ("BOARD.test", 200),
        ("elsewhere.test", 403),
        ("127.0.0.1.elsewhere.test", 403),
        ("[", 403),
    ],
)
def test_the_host_must_be_an_address_localhost_or_configured(phone, host, status):
    assert phone.get("/api/state", headers={"Host": host}).status_code == status


def test_guesses_are_limited_but_a_joined_phone_plays_on(tmp_path):
    with Served(tmp_path) as served, httpx.Client(base_url=served.url, trust_env=False) as phone:
        phone.post("/api/join", json={"code": served.code})
        for guess in range(GUESSES_EACH):
            headers = {"X-Forwarded-For": f"127.0.0.{guess + 2}"}
            assert (
                phone.post("/api/join", json={"code": str(guess)}, headers=headers).status_code
                == 401
            )
        assert phone.post("/api/join", json={"code": served.code}).status_code == 429
        assert phone.post(
            "/api/seats", json={"colour": "red"}, headers={"Origin": served.url}
        ).is_success


def test_the_guess_limit_spans_clients_and_lapses():
    now = 0
    guesses = Guesses(lambda: now)
    for client in range(GUESSES_IN_ALL):
        guesses.check("another")
        guesses.add(str(client), "wrong")
    now = 59
    with pytest.raises(HTTPException, match="in 1 s"):
        guesses.check("another")
    now = 60
    guesses.check("another")


def test_only_the_seat_token_reads_tickets(server, phone):
    red, blue = sit(server, "red"), sit(server, "blue")
    assert "Miami" not in str(server.post("/api/actions", hold("red", "Boston-Miami")))
    (held,) = phone.get("/api/seat", headers=red).json()["tickets"]
    assert (held["ticket"], held["points"]) == (["Boston", "Miami"], 12)
    assert phone.get("/api/seat", headers=blue).json()["tickets"] == []
    assert server.http.get("/api/seat").status_code == 401


def test_a_takeover_is_asked_for_announced_and_cuts_off_the_old_stream(server, phone):
    old = sit(server, "red", name="Zoë")
    assert server.http.post("/api/seats", json={"colour": "red"}).status_code == 409
    with phone.stream("GET", "/api/seat/events", headers=old) as response:
        stream = states(response)
        assert next(stream)["seat"]["colour"] == "red"
        sit(server, "red", take_over=True)
        revision = server.post("/api/actions", hold("red", "Boston-Miami"))["revision"]
        state = next(state for state in stream if state["revision"] >= revision)
    assert state["seat"] is None
    assert "took over the red seat" in state["notices"][-1]["text"]
    assert phone.get("/api/seat", headers=old).status_code == 401


def test_finishing_asks_every_seated_phone(server):
    red = sit(server, "red", name="Zoë")
    refused = server.http.post("/api/actions", json=FINISH)
    assert (refused.status_code, "Zoë" in refused.text) == (409, True)
    server.http.post("/api/seat/ready", json={"ready": True}, headers=red)
    assert server.post("/api/actions", FINISH)["phase"] == "finished"


def test_a_tally_waits_only_for_a_seat_that_has_taken_part(server):
    red = sit(server, "red")
    sit(server, "blue")
    server.post("/api/games", record(turns="tally"))
    server.http.post("/api/actions", json=hold("red", "Boston-Miami"), headers=red)
    refused = server.http.post("/api/actions", json=FINISH)
    assert (refused.status_code, refused.json()["detail"]) == (409, "Still entering tickets: Red.")
    server.http.post("/api/seat/ready", json={"ready": True}, headers=red)
    assert server.post("/api/actions", FINISH)["phase"] == "finished"


def test_a_new_name_goes_to_the_player_and_their_seat(server):
    sit(server, "red")
    for typed, name in ("Zoë", "Zoë"), (" ", "Red"):
        state = server.post("/api/names", {"colour": "red", "name": typed})
        assert state["players"][0]["name"] == state["seats"][0]["name"] == name


def test_or_announces_the_override(server):
    sit(server, "blue")
    notice = server.post("/api/actions", {**FINISH, "override": True})["notices"][-1]
    assert notice["kind"] == "announcement"
    assert "scored without waiting" in notice["text"]
