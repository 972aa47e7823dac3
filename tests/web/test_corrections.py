import pytest

from tests.games import FINISH, SIXES, claim, claims, end_turn, hold, record

PREVIEW = "/api/corrections/preview"
OPENING = [claim("red", "Denver-Omaha"), claim("blue", "Dallas-Houston")]
REASSIGN = {"fix": "replace", "entry": 1, "action": claim("blue", "Denver-Omaha")}


def totals(standing):
    return [player["total"] for player in standing["players"]]


def test_a_preview_shows_the_scores_and_changes_nothing(server):
    state = server.post("/api/games", record(*OPENING))
    seen = server.post(PREVIEW, REASSIGN)
    assert (totals(seen["before"]), totals(seen["after"])) == ([7, 1], [0, 8])
    assert server.get("/api/state")["history"] == state["history"]
    made = server.post("/api/corrections", REASSIGN | {"as_of": seen["as_of"]})
    assert made["players"] == seen["after"]["players"]
    assert made["notices"][-1]["text"] == seen["text"]


def test_a_conflict_names_the_later_entry(server):
    server.post("/api/games", record(*OPENING))
    seen = server.post(PREVIEW, REASSIGN | {"action": claim("red", "Dallas-Houston")})
    assert seen["after"] is None
    assert "Blue claimed Dallas–Houston" in seen["conflict"]


def test_a_correction_to_a_history_that_has_moved_on_is_refused(server):
    earlier = server.post("/api/games", record(*OPENING, claim("red", "Denver-Helena")))
    old = server.post("/api/games", record(*OPENING))
    now = server.post("/api/actions", claim("red", "Denver-Helena"))
    for stale in earlier, old:
        fix = REASSIGN | {"as_of": stale["as_of"]}
        assert server.http.post("/api/corrections", json=fix).status_code == 409
    assert server.get("/api/state")["owners"] == now["owners"]


@pytest.mark.parametrize("turns_since", [1, 2])
@pytest.mark.parametrize(
    "fix", [{"fix": "insert", "after": 8}, {"fix": "replace", "entry": 8}], ids=lambda f: f["fix"]
)
def test_a_late_claim_past_the_trigger_offers_the_final_round_now(server, fix, turns_since):
    since = claims("blue", "Denver-Omaha", "Denver-Helena")[:turns_since]
    server.post("/api/games", record(*claims("red", *SIXES), end_turn("red"), *since))
    seen = server.post(PREVIEW, fix | {"action": claim("red", "Dallas-Houston")})
    assert bool(seen["conflict"]) == (turns_since == 2)
    state = server.post("/api/corrections", seen["final_round_now"])
    assert (state["phase"], state["owed"]) == ("final-round", ["blue", "red"])


def test_no_answer_differs_by_which_tickets_are_held(server):
    named = hold("red", "Denver-El Paso")
    fixes = [
        {"fix": "remove", "entry": 3},
        {"fix": "move", "entry": 3, "after": 0},
        {"fix": "insert", "after": 4, "action": FINISH},
        {"fix": "insert", "after": 4, "action": named},
        {"fix": "insert", "after": 4, "action": named | {"do": "release"}},
        {"fix": "insert", "after": 4, "action": named | {"do": "settle"}},
        {"fix": "replace", "entry": 1, "action": FINISH},
        {"fix": "replace", "entry": 3, "action": end_turn("red")},
    ]

    def answers(ticket):
        joined = claims("red", "Denver-Santa Fe", "El Paso-Santa Fe")
        server.post("/api/games", record(*joined, hold("red", ticket), hold("blue", ticket)))
        seen = [server.post(PREVIEW, fix) | {"as_of": None} for fix in fixes]
        server.post("/api/corrections", fixes[-1])
        server.post("/api/corrections", {"fix": "remove", "entry": 4})
        return seen, server.get("/api/corrections")

    assert answers("Denver-El Paso") == answers("Boston-Miami")


def test_the_history_keeps_every_kind_of_change_across_a_restart(server):
    server.post("/api/games", record(*OPENING, end_turn("red"), end_turn("blue")))
    for fix in [
        REASSIGN,
        {"fix": "insert", "after": 1, "action": claim("red", "Denver-Helena")},
        {"fix": "remove", "entry": 2},
        {"fix": "move", "entry": 3, "after": 4},
    ]:
        server.post("/api/corrections", fix)
    server.restart()
    lines = server.get("/api/corrections")
    marks = [["corrected"], ["added"], ["removed"], [], ["moved"]]
    assert [line["changes"] for line in lines] == marks
    assert lines[0]["was"].startswith("Red claimed Denver–Omaha")
    assert lines[2]["text"].startswith("Blue claimed Dallas–Houston")
    recent = server.get("/api/state")["history"]
    assert [line["changes"] for line in recent] == [m for m in marks if m != ["removed"]]


def as_previewed(seen):
    return seen["correction"] | {"as_of": seen["as_of"]}


def test_a_preview_outlasts_a_ticket_but_no_other_change(server):
    server.post("/api/games", record(*OPENING))
    seen = server.post(PREVIEW, {"fix": "insert", "after": 0, "action": end_turn("red")})
    server.post("/api/actions", hold("blue", "Boston-Miami"))
    made = server.post("/api/corrections", as_previewed(seen))
    assert made["notices"][-1]["text"] == seen["text"]
    again = server.http.post("/api/corrections", json=as_previewed(seen))
    assert (again.status_code, "moved on" in again.text) == (409, True)


def test_two_swapped_last_turns_are_put_right_together_or_not_at_all(server):
    last = claim("blue", "Denver-Omaha"), claim("green", "Denver-Santa Fe")
    started = claims("red", *SIXES, "Dallas-Houston")
    old = server.post("/api/games", record(*started, *last, seats=("red", "blue", "green")))
    half = {"fix": "replace", "entry": 9, "action": last[0] | {"player": "green"}}
    other_half = {"fix": "replace", "entry": 10, "action": last[1] | {"player": "blue"}}
    spoilt = {"fix": "together", "fixes": [half, other_half, REASSIGN]}
    for refused in half, spoilt:
        assert server.http.post("/api/corrections", json=refused).status_code == 409
    assert server.get("/api/state")["history"] == old["history"]
    (swap,) = server.post(PREVIEW, half)["offers"]
    server.post("/api/corrections", as_previewed(server.post(PREVIEW, swap["correction"])))
    server.restart()
    assert (totals(old)[1:], totals(server.get("/api/state"))[1:]) == ([7, 2], [2, 7])
