"""The reveal, a rematch and a power cut."""

import pytest

from companion.errors import Illegal
from tests.games import FINISH, SIXES, claims, hold, play
from tests.stored import rewrite

OMAHA, HOUSTON, MIAMI = "Denver-Omaha", "El Paso-Houston", "Atlanta-Miami"


def sit(table, colour, name=None):
    return table.phone("take_seat", colour, name, None, take_over=False)


def test_a_notice_names_who_sat_down_but_a_takeover_is_only_told(table):
    sit(table, "red", "Mia")
    table.phone("take_seat", "red", "Tom", None, take_over=True)
    told = [n.get("sat_down") for n in table.state["notices"] if n["kind"] == "announcement"]
    assert told == [{"colour": "red", "name": "Mia"}, None, None]


def test_trains_lifted_after_the_turns_are_not_missed(table):
    table.play("red", OMAHA)
    table.phone("act", {"do": "reveal"})
    table.lift(OMAHA)
    assert (table.state["missing"], table.state["questions"]) == ([], [])
    table.phone("act", FINISH)


def test_trains_placed_after_the_turns_hold_up_the_finish_until_they_are_lifted(table):
    table.phone("act", {"do": "reveal"})
    table.place(HOUSTON, MIAMI, "Boston-New York")
    with pytest.raises(Illegal, match="whose trains are on"):
        table.phone("act", FINISH)
    table.lift(HOUSTON, MIAMI, "Boston-New York")
    table.phone("act", FINISH)


def test_so_do_trains_that_are_still_settling(table):
    table.place(HOUSTON, wait=0.1)
    with pytest.raises(Illegal, match="El Paso–Houston"):
        table.phone("act", FINISH)


@pytest.mark.parametrize("order", [(OMAHA, HOUSTON), (HOUSTON, OMAHA)])
def test_clearing_the_board_answers_no_question(table, order):
    table.play("red", OMAHA)
    table.advance(90)
    table.place(HOUSTON, wait=90)
    table.phone("act", {"do": "reveal"})
    for route in order:
        table.lift(route)
    table.restart()
    assert table.question("whose")["text"] == "Whose trains were on El Paso–Houston?"
    table.answer("whose", "blue")
    table.phone("act", FINISH)
    assert table.state["players"][1]["route_points"] == 15


def test_the_board_is_not_watched_once_the_game_is_scored_unless_that_is_undone(table):
    table.phone("act", FINISH)
    table.place(HOUSTON)
    assert table.waiting == []
    table.phone("undo")
    assert table.waiting == [HOUSTON]


def test_undoing_the_very_last_claim_makes_its_track_wait(table):
    table.start(*claims("red", *SIXES, "Atlanta-Nashville"))
    table.play("red", "Denver-Santa Fe")
    table.phone("undo")
    assert (table.state["phase"], table.waiting) == ("final-round", ["Denver-Santa Fe"])


def test_the_winner_lights_up(table):
    table.play("red", OMAHA)
    table.phone("act", FINISH)
    table.phone("skip_finale")
    assert any(r > 200 and g == b == 0 for r, g, b in table.colours(MIAMI, seconds=6))


@pytest.fixture
def rematch(table):
    table.play("red", OMAHA)
    table.play("blue", HOUSTON)
    table.play("red", MIAMI)
    table.phone("act", FINISH)
    table.start()
    return table


def test_a_rematch_lights_the_leftovers_and_never_takes_them_for_claims(rematch):
    rematch.restart()
    rematch.tap("red")
    assert (rematch.totals, rematch.waiting, len(rematch.rig.scene.strays)) == ([0, 0], [], 3)


def test_clearing_leftovers_is_no_bump_and_frees_their_tracks(rematch):
    rematch.lift(OMAHA, HOUSTON, MIAMI, wait=0.3)
    rematch.play("blue", OMAHA)
    assert (rematch.totals, rematch.state["questions"]) == ([0, 7], [])


def test_trains_placed_before_the_game_was_started_can_be_kept(rematch):
    rematch.answer("leftovers", "claims")
    assert len(rematch.waiting) == 3


def test_they_keep_their_question_to_the_end(rematch):
    rematch.phone("act", {"do": "reveal"})
    assert rematch.question("leftovers")["urgent"]
    with pytest.raises(Illegal, match="whose trains are on"):
        rematch.phone("act", FINISH)
    rematch.answer("leftovers", "claims")
    for _ in range(3):
        rematch.answer("whose", "blue")
    assert rematch.totals == [0, 32]


def test_a_rematch_keeps_a_seat_only_for_the_same_person(table):
    red, blue = sit(table, "red"), sit(table, "blue", "Zoë")
    table.start(hold("blue", "Boston-Miami"))
    snapshot = table.host.snapshot()
    assert snapshot.secrets(red)["tickets"] == []
    assert snapshot.secrets(blue) is None


def test_after_a_power_cut_the_game_resumes_and_trains_placed_meanwhile_wait(table):
    token = sit(table, "red", "Zoë")
    table.play("red", OMAHA)
    table.place(HOUSTON, wait=30)
    table.play("blue", MIAMI)
    revision = table.state["revision"]
    table.rig.inputs |= {table.track("Boston-New York")}
    table.restart()
    assert (table.totals, table.waiting) == ([7, 10], [HOUSTON, "Boston-New York"])
    assert table.host.snapshot().secrets(token)["colour"] == "red"
    assert table.state["revision"] > revision
    table.answer("whose", "red")
    assert table.turns[1] == "Zoë claimed El Paso–Houston for 15 points"


def test_the_revision_outgrows_changes_that_were_never_saved(table):
    for _ in range(1500):
        table.tap("nobody", wait=0)
    revision = table.state["revision"]
    table.restart()
    assert table.state["revision"] > revision


def test_an_undo_from_before_a_restart_counts_only_if_nothing_was_played(table):
    table.play("red", OMAHA)
    stale = table.state["revision"]
    table.play("blue", MIAMI)
    fresh = table.state["revision"]
    table.restart()
    with pytest.raises(Illegal, match="moved on"):
        table.phone("undo", stale)
    table.phone("undo", fresh)
    assert table.totals == [7, 0]


def test_a_game_is_replayed_by_the_edition_that_it_stored(table):
    table.play("red", OMAHA)
    other_scoring = "UPDATE editions SET definition = json_set(definition, '$.track_points[3]', 9)"
    table.restart(lambda: rewrite(table.folder, other_scoring))
    assert table.totals == [9, 0]


def test_a_spoilt_log_keeps_the_turns_before_the_damage_and_warns(table):
    table.play("red", OMAHA)
    table.play("blue", MIAMI)
    spoil = "UPDATE entries SET body = replace(body, 'Miami', 'Atlantis')"
    table.restart(lambda: rewrite(table.folder, spoil))
    assert table.totals == [7, 0]
    assert "no longer replays" in table.state["warnings"][0]


def test_a_tally_asks_for_the_standing_trains_to_be_entered_not_lifted(table):
    table.place(OMAHA, wait=2)
    table.host.start(play(turns="tally"))
    table.advance(1)
    assert table.question("leftovers")["text"] == "The trains on Denver–Omaha are not entered yet."
    with pytest.raises(Illegal, match="Denver–Omaha"):
        table.phone("act", FINISH)
    table.phone("act", *claims("red", OMAHA))
    table.phone("act", FINISH)
