"""A camera is the table's only sensor: where it is sure, nobody taps."""

import pytest

from companion import editions
from companion.errors import Illegal
from companion.rules.corrections import Remove, Replace
from companion.table.sights import Sight
from tests.filmed import Filmed, refusal, together
from tests.games import FINISH, FOUR, claim

OMAHA, HOUSTON, MIAMI = "Denver-Omaha", "El Paso-Houston", "Atlanta-Miami"
SANTA_FE, RALEIGH = "Denver-Santa Fe", "Nashville-Raleigh"
REVEAL = {"do": "reveal"}


@pytest.fixture
def table(tmp_path):
    table = Filmed(tmp_path)
    table.start()
    yield table
    table.store.close()


def test_a_sure_sight_claims_at_once_with_a_sound(table):
    table.put("red", OMAHA, wait=0)
    assert (table.totals, table.waiting, table.asked) == ([7, 0], [], [])
    assert (table.rig.sounds, table.said) == (["accepted"], f"{table.turns[-1]}.")


def test_an_unsure_sight_waits_and_phones_ask_with_the_guess_first(table):
    table.put("blue", OMAHA, sure=False)
    question = table.question("whose")
    assert (table.totals, table.waiting, question["urgent"]) == ([0, 0], [OMAHA], True)
    guesses = [(answer["id"], answer.get("guess")) for answer in question["answers"]]
    assert guesses == [("blue", True), ("red", None), ("dismiss", None)]
    table.answer("whose", "red")
    assert (table.totals, table.asked) == ([7, 0], [])


def test_a_sight_that_becomes_sure_claims(table):
    table.put("blue", OMAHA, sure=False, wait=40)
    table.put("red", OMAHA)
    assert (table.totals, table.asked) == ([7, 0], [])


def test_a_hand_costs_no_revision_and_no_write(table):
    table.put("red", OMAHA, wait=20)
    revision, writing = table.state["revision"], table.store.writing
    table.store.writing = None
    for busy in True, False, True:
        table.show(busy=busy)
    table.store.writing = writing
    assert table.state["revision"] == revision


def test_a_phone_that_repeats_the_cameras_claim_is_not_refused(table):
    table.put("red", OMAHA)
    table.phone("act", claim("red", OMAHA))
    assert len(table.turns) == 1


def test_an_undone_claim_is_not_made_again_until_the_trains_are_new(table):
    table.put("red", OMAHA)
    table.phone("undo")
    table.put("red", OMAHA, sure=False)
    table.put("red", OMAHA)
    table.restart()
    assert (table.totals, table.waiting) == ([0, 0], [OMAHA])
    table.take_off(OMAHA)
    table.put("red", OMAHA)
    assert table.totals == [7, 0]


def test_a_correction_overrules_the_camera_without_a_question(table):
    table.put("red", OMAHA)
    table.phone("correct", Replace(entry=1, action=claim("blue", OMAHA)))
    table.restart()
    assert (table.totals, table.asked) == ([0, 7], [])


def test_a_phones_claim_in_another_colour_is_asked_about_once(table):
    table.phone("act", claim("red", OMAHA))
    table.put("blue", OMAHA, sure=False)
    assert table.asked == []
    table.put("blue", OMAHA)
    assert (table.totals, table.asked) == ([7, 0], ["unconfirmed"])
    table.answer("unconfirmed", "red")
    table.take_off(OMAHA)
    table.put("blue", OMAHA)
    table.restart()
    assert (table.totals, table.asked) == ([7, 0], [])


def test_a_camera_that_changes_its_mind_asks(table):
    table.put("red", OMAHA)
    table.put("blue", OMAHA)
    assert table.totals == [7, 0]
    table.answer("unconfirmed", "blue")
    assert (table.totals, table.asked) == ([0, 7], [])


def test_an_illegal_claim_flashes_and_is_explained(table):
    table.put("red", "Dallas-Houston")
    table.put("blue", "Dallas-Houston#2", wait=0)
    assert (table.totals, table.rig.sounds) == ([1, 0], ["accepted", "refused"])
    assert "is closed" in table.said
    assert table.track("Dallas-Houston#2") in table.rig.scene.refused_at
    table.answer("unscored", "other")
    assert table.asked == ["whose"]
    table.take_off("Dallas-Houston#2")
    assert table.asked == []


def test_refused_trains_that_are_cleared_away_never_score_unasked(table):
    table.put("red", "Dallas-Houston", wait=100)
    table.put("blue", "Dallas-Houston#2")
    table.phone("act", REVEAL)
    table.take_off("Dallas-Houston", "Dallas-Houston#2")
    table.phone("correct", Remove(entry=1))
    assert (table.totals, table.asked) == ([0, 0], ["whose"])


def test_knocked_trains_change_no_score(table):
    table.put("red", OMAHA)
    table.take_off(OMAHA)
    assert (table.totals, table.state["missing"]) == ([7, 0], [table.track(OMAHA)])
    table.put("red", OMAHA)
    table.put("red", MIAMI)
    assert (table.totals, table.asked) == ([17, 0], [])


def test_a_claim_whose_trains_were_taken_back_holds_the_finish(table):
    table.put("red", OMAHA)
    table.take_off(OMAHA)
    table.restart()
    table.phone("act", REVEAL)
    assert "whether the claim on Denver–Omaha stands" in refusal(table)
    table.answer("missing", table.track(OMAHA))
    assert (table.totals, table.asked) == ([0, 0], [])


def test_clearing_the_board_after_the_turns_asks_nothing(table):
    table.put("red", OMAHA)
    table.put("blue", MIAMI)
    table.phone("act", REVEAL)
    table.take_off(OMAHA, MIAMI)
    table.phone("act", FINISH)


def test_a_last_claim_that_is_lifted_by_itself_is_asked_about(table):
    table.put("red", OMAHA)
    table.phone("act", REVEAL)
    table.take_off(OMAHA)
    assert table.asked == ["missing"]


def test_trains_that_move_are_asked_about_and_another_colours_are_not(table):
    table.put("red", OMAHA)
    table.take_off(OMAHA)
    table.put("blue", HOUSTON)
    table.put("red", MIAMI)
    assert (table.totals, table.asked) == ([7, 15], ["moved"])
    table.answer("moved", "yes")
    assert (table.totals, table.asked) == ([10, 15], [])


def test_a_bump_claims_nothing_and_ends_when_it_is_put_right(table):
    table.put("red", OMAHA)
    table.put("blue", MIAMI)
    before = table.sights.pieces
    table.reach_in(10)
    table.show(pieces={table.track("Dallas-Houston"): Sight("red", True)}, busy=False)
    assert (table.totals, table.asked) == ([7, 10], ["bump"])
    table.show(pieces=before)
    assert table.asked == []


def test_three_tracks_that_fill_in_no_time_are_a_bump(table):
    table.reach_in(1)
    together(table, red=[OMAHA, SANTA_FE], blue=[MIAMI])
    assert (table.totals, table.asked) == ([0, 0], ["bump"])
    table.answer("bump", "dismiss")
    assert (table.totals, table.asked) == ([9, 10], [])


def test_three_claims_under_busy_hands_are_no_bump(table):
    table.reach_in(6)
    together(table, red=[OMAHA, SANTA_FE], blue=[MIAMI])
    assert (table.totals, table.asked) == ([9, 10], [])


def test_strict_turns_follow_the_claims_though_nobody_enters_a_draw(table):
    table.start(seats=FOUR, turns="strict")
    for colour, route in ("red", OMAHA), ("green", MIAMI), ("blue", HOUSTON), ("blue", RALEIGH):
        table.put(colour, route)
        assert table.state["turn"] == FOUR[FOUR.index(colour) + 1]
    assert (table.totals, table.asked) == ([7, 19, 10, 0], [])


@pytest.mark.parametrize("turns", ["free", "strict"])
def test_a_game_ends_with_no_tap(table, turns):
    table.start(seats=FOUR, turns=turns, trains=8)
    table.put("blue", HOUSTON)
    table.put("yellow", MIAMI)
    assert table.state["phase"] == "final-round"
    table.put("blue", SANTA_FE)
    table.phone("act", FINISH)
    assert table.state["winners"] == ["blue"]


def test_trains_from_before_the_start_are_leftovers_and_later_ones_are_claims(table):
    table.put("red", OMAHA)
    table.start()
    table.put("blue", MIAMI)
    assert (table.totals, table.state["strays"]) == ([0, 10], [table.track(OMAHA)])
    table.take_off(OMAHA)
    assert table.asked == []


def test_the_camera_is_told_only_of_claims_that_it_has_seen_and_nobody_doubts(table):
    table.put("red", OMAHA, wait=20)
    table.phone("act", claim("red", MIAMI))
    table.phone("act", claim("red", HOUSTON))
    table.put("blue", HOUSTON)
    brief = table.camera.briefs[-1]
    assert (brief.players, brief.owners) == (("red", "blue"), {table.track(OMAHA): "red"})
    table.answer("unconfirmed", "red")
    assert table.track(HOUSTON) in table.camera.briefs[-1].owners


def test_a_map_with_no_measurements_is_said_so_and_holds_nothing(table):
    games = map(editions.load, editions.ids())
    unmeasured = next(game for game in games if game.board and not game.is_measured)
    table.start(edition=unmeasured.box.id, seats=unmeasured.box.colours[:2])
    assert "has not been measured" in table.state["warnings"][0]
    assert table.camera.briefs[-1] is None
    table.phone("act", FINISH)


def test_a_map_can_be_chosen_for_setting_up_unless_a_game_is_followed(table):
    europe = editions.load("europe")
    with pytest.raises(Illegal, match="another map"):
        table.host.hardware.camera.choose(europe)
    table.phone("act", FINISH)
    table.host.hardware.camera.choose(europe)
    table.advance(0)
    assert table.camera.briefs[-1].board is europe.board
    table.start()
    assert table.camera.briefs[-1].board.id == "north-america"
