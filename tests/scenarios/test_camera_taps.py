"""People tap their cards, though a camera is the table's only sensor."""

import pytest

from tests.filmed import Filmed, refusal
from tests.games import SIXES, claims

OMAHA, HOUSTON, MIAMI = "Denver-Omaha", "El Paso-Houston", "Atlanta-Miami"
SANTA_FE, RALEIGH = "Denver-Santa Fe", "Nashville-Raleigh"
REVEAL = {"do": "reveal"}


@pytest.fixture
def table(tmp_path):
    table = Filmed(tmp_path)
    table.start()
    yield table
    table.store.close()


def test_a_tap_answers_for_an_unsure_sight(table):
    table.put("blue", OMAHA, sure=False)
    table.tap("red")
    assert (table.totals, table.asked) == ([7, 0], [])


@pytest.mark.parametrize("turns", ["free", "strict"])
@pytest.mark.parametrize("sure", [True, False])
def test_a_tap_that_beats_the_camera_waits_for_it(table, turns, sure):
    table.start(turns=turns)
    table.reach_in()
    table.tap("red", wait=0.8)
    table.put("red", OMAHA, sure=sure)
    assert (table.turns, table.asked) == (["Red claimed Denver–Omaha for 7 points"], [])
    assert table.rig.sounds == ["accepted"]


def test_a_tap_out_of_habit_ends_no_last_turn(table):
    table.start(*claims("red", *SIXES[:3], *SIXES[4:], HOUSTON))
    table.put("red", SANTA_FE)
    table.put("blue", OMAHA)
    table.tap("blue")
    assert table.state["owed"] == ["red"]
    assert "refused" not in table.rig.sounds


def test_the_starters_own_tap_does_not_end_their_last_turn(table):
    table.start(*claims("red", *SIXES))
    table.put("red", SANTA_FE)
    table.tap("blue", wait=0)
    table.tap("red")
    assert table.state["phase"] == "final-round"


def test_a_tap_under_a_resting_arm_still_ends_a_turn(table):
    table.start(turns="strict")
    table.reach_in()
    table.tap("red", wait=4)
    assert table.state["turn"] == "blue"


@pytest.mark.parametrize("tap_first", [True, False])
def test_another_players_tap_is_a_disagreement_that_survives_a_restart(table, tap_first):
    table.reach_in()
    if tap_first:
        table.tap("blue", wait=0.5)
    table.put("red", OMAHA)
    if not tap_first:
        table.tap("blue")
    table.restart()
    assert table.state["unconfirmed"] == [table.track(OMAHA)]
    assert "Blue tapped" in table.question("unconfirmed")["text"]
    assert "Nobody has confirmed" in refusal(table)
    table.answer("unconfirmed", "blue")
    table.restart()
    assert (table.totals, table.asked) == ([0, 7], [])


def test_a_tap_before_ones_own_trains_disputes_nothing_for_long(table):
    table.put("red", OMAHA)
    table.tap("blue")
    table.put("blue", MIAMI)
    assert (table.totals, table.asked) == ([7, 10], [])


def test_a_habitual_tap_leaves_another_players_unsure_trains_alone(table):
    table.put("blue", MIAMI, sure=False)
    table.put("red", OMAHA)
    table.tap("red")
    assert (table.totals, table.waiting) == ([7, 0], [MIAMI])


def test_a_late_habitual_tap_that_takes_unsure_trains_is_in_doubt(table):
    table.put("red", OMAHA)
    table.put("blue", MIAMI, sure=False)
    table.tap("red")
    assert table.state["unconfirmed"] == [table.track(MIAMI)]


def test_a_tap_taken_for_habit_still_counts_against_another_players(table):
    table.put("blue", HOUSTON, wait=40)
    table.tap("blue")
    table.put("red", OMAHA, sure=False)
    table.tap("red")
    assert table.state["unconfirmed"] == [table.track(OMAHA)]


def test_a_slow_tap_against_the_cameras_guess_claims_but_is_in_doubt(table):
    table.put("blue", OMAHA, sure=False, wait=12)
    table.tap("red")
    assert (table.totals, table.asked) == ([7, 0], ["unconfirmed"])
