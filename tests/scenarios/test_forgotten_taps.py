"""A forgotten tap blocks nobody, and the end cannot hang."""

import pytest

from companion.errors import Illegal
from tests.games import FINISH, SIXES, claim, claims, end_turn

OMAHA, MIAMI, NASHVILLE = "Denver-Omaha", "Atlanta-Miami", "Atlanta-Nashville"
THREE = ("red", "blue", "green")


@pytest.fixture
def near_end(table):
    """Red has three trains left."""
    table.start(*claims("red", *SIXES), seats=THREE)
    return table


def test_phones_ask_whose_it_is_once_the_tap_is_overdue(table):
    table.place(OMAHA)
    assert not table.question("whose")["urgent"]
    table.advance(20)
    assert table.question("whose")["urgent"]
    assert table.rig.scene.forgotten == {table.track(OMAHA)}


def test_late_claims_enter_the_history_in_the_order_of_their_trains(table):
    table.place(OMAHA)
    table.place(NASHVILLE, wait=30)
    table.play("blue", MIAMI)
    table.answer("whose", "red")
    table.phone("act", claim("blue", NASHVILLE))
    assert [line.split()[2] for line in table.turns] == [
        "Denver–Omaha",
        "Atlanta–Nashville",
        "Atlanta–Miami",
    ]


def test_a_late_claim_uses_up_no_last_turn(near_end):
    near_end.place(OMAHA, wait=30)
    near_end.play("red", NASHVILLE)
    near_end.answer("whose", "blue")
    assert near_end.totals[1] == 7
    assert near_end.state["owed"] == ["blue", "green", "red"]


def test_unowned_trains_hold_up_the_finish_until_they_are_dismissed(table):
    table.place(OMAHA)
    with pytest.raises(Illegal, match="whose trains are on Denver–Omaha"):
        table.phone("act", FINISH)
    table.answer("whose", "dismiss")
    table.phone("act", FINISH)
    assert table.state["phase"] == "finished"


def test_a_track_can_still_get_its_owner_when_the_turns_are_over(table):
    table.place(OMAHA)
    table.phone("act", {"do": "reveal"})
    table.answer("whose", "blue")
    assert (table.totals, table.state["phase"]) == ([0, 7], "reveal")


def test_a_late_claim_past_the_trigger_offers_to_start_the_final_round_now(near_end):
    near_end.place(NASHVILLE, wait=30)
    near_end.play("blue", OMAHA)
    near_end.answer("whose", "red")
    assert near_end.state["owed"] == ["green", "red"]
    near_end.answer("final-round", "now")
    assert near_end.state["owed"] == ["blue", "green", "red"]
    assert near_end.state["questions"] == []


def test_also_when_it_would_make_a_later_turn_illegal(near_end):
    near_end.place(NASHVILLE, wait=30)
    near_end.play("blue", OMAHA)
    near_end.play("blue", MIAMI)
    near_end.answer("whose", "red")
    near_end.restart()
    assert "Blue claimed Atlanta–Miami" in near_end.question("unscored")["text"]
    near_end.answer("unscored", "count")
    assert (near_end.totals, near_end.state["owed"]) == ([106, 17, 0], ["blue", "green", "red"])


def test_that_question_outlasts_a_restart_and_more_turns_and_holds_up_the_finish(near_end):
    near_end.place(NASHVILLE, wait=30)
    near_end.play("blue", OMAHA)
    near_end.answer("whose", "red")
    near_end.restart()
    near_end.advance(60)
    near_end.tap("green")
    near_end.tap("red")
    with pytest.raises(Illegal, match="when the final round began"):
        near_end.phone("act", FINISH)
    near_end.answer("final-round", "keep")
    near_end.phone("act", FINISH)


@pytest.mark.parametrize(
    ("answer", "owed"), [("now", ["green", "red", "blue"]), ("keep", ["green", "red"])]
)
def test_it_is_asked_also_if_another_player_has_started_the_round_since(table, answer, owed):
    table.start(
        *claims("red", "Miami-New Orleans"), *claims("blue", *SIXES[:1]), seats=THREE, trains=9
    )
    table.place(NASHVILLE, wait=30)
    table.play("blue", "Dallas-Houston")
    table.answer("whose", "red")
    assert table.question("final-round")["answers"][0]["text"] == "Keep the round that Blue started"
    table.answer("final-round", answer)
    assert (table.totals, table.state["owed"], table.state["questions"]) == ([16, 16, 0], owed, [])


def test_it_is_not_asked_if_no_turn_was_played(near_end):
    near_end.play("blue", OMAHA)
    near_end.place(NASHVILLE, wait=30)
    near_end.phone("undo")
    near_end.phone("act", claim("green", OMAHA))
    near_end.answer("whose", "red")
    assert (near_end.state["owed"], near_end.state["questions"]) == (["blue", "green", "red"], [])


def test_with_strict_turns_the_round_can_start_now_too(table):
    table.start(seats=THREE, trains=5, turns="strict")
    table.place(OMAHA, wait=30)
    for player in "red", "blue":
        table.phone("act", end_turn(player))
    table.answer("whose", "red")
    assert table.state["owed"] == ["green", "red"]
    table.answer("final-round", "now")
    assert (table.totals, table.state["owed"]) == ([7, 0, 0], ["green", "red", "blue"])


def test_idle_taps_end_last_turns_and_the_starters_only_after_the_others(near_end):
    near_end.play("red", NASHVILLE)
    assert near_end.rig.scene.owed == ("blue", "green", "red")
    near_end.tap("red")
    assert "plays after all the others" in near_end.said
    near_end.tap("green")
    assert near_end.state["owed"] == ["blue", "red"]
    near_end.play("blue", OMAHA)
    near_end.tap("red")
    assert near_end.state["phase"] == "reveal"


def test_everyone_has_played_moves_on(near_end):
    near_end.play("red", NASHVILLE)
    near_end.phone("act", {"do": "reveal"})
    assert (near_end.state["phase"], near_end.rig.scene.owed) == ("reveal", ())


@pytest.mark.parametrize("meant", ["end-turn", "track"])
def test_a_tap_that_could_mean_either_takes_no_old_track_and_the_phones_ask(near_end, meant):
    near_end.place(OMAHA, wait=30)
    near_end.play("red", NASHVILLE)
    near_end.tap("blue")
    assert (near_end.waiting, near_end.state["owed"][0]) == ([OMAHA], "blue")
    near_end.answer("which", near_end.track(OMAHA) if meant == "track" else meant)
    assert near_end.totals[1] == (7 if meant == "track" else 0)
    assert ("blue" in near_end.state["owed"]) == (meant == "track")
    assert near_end.question("which") is None


def test_that_tap_ends_the_turn_once_the_old_track_is_somebody_elses(near_end):
    near_end.place(OMAHA, wait=30)
    near_end.play("red", NASHVILLE)
    near_end.tap("blue")
    near_end.restart()
    near_end.answer("whose", "green")
    assert (near_end.totals[2], near_end.state["owed"]) == (7, ["green", "red"])


def test_the_starters_forgotten_last_claim_is_scored_after_the_round_was_ended(near_end):
    near_end.play("red", NASHVILLE)
    near_end.advance(40)
    near_end.place("Dallas-Houston", wait=30)
    near_end.phone("act", {"do": "reveal"})
    near_end.answer("whose", "red")
    assert (near_end.totals[0], near_end.state["questions"]) == (107, [])


@pytest.mark.parametrize("others_play", [False, True])
def test_trains_that_follow_a_last_tap_are_still_that_turns(near_end, others_play):
    near_end.play("red", NASHVILLE)
    near_end.tap("blue")
    if others_play:
        near_end.tap("green")
        near_end.tap("red")
    near_end.place(OMAHA)
    near_end.answer("whose", "blue")
    assert near_end.totals[1] == 7
    assert near_end.state["owed"] == ([] if others_play else ["green", "red"])


def test_so_are_those_that_follow_a_strict_tap(table):
    table.start(seats=THREE, turns="strict")
    table.tap("red")
    table.place(OMAHA)
    table.answer("whose", "red")
    assert (table.totals, table.state["turn"], len(table.turns)) == ([7, 0, 0], "blue", 1)


def test_an_answer_ends_the_strict_turns_that_nobody_tapped(table):
    table.start(seats=THREE, turns="strict")
    table.play("green", OMAHA)
    assert (table.totals, "It is Red’s turn" in table.said) == ([0, 0, 0], True)
    table.answer("whose", "green")
    assert (table.totals, table.state["turn"], len(table.turns)) == ([0, 0, 7], "red", 3)


def test_a_forgotten_track_holds_up_no_strict_turn(table):
    table.start(turns="strict")
    table.place(OMAHA, wait=30)
    table.phone("act", end_turn("red"))
    for player in "blue", "red", "blue":
        table.tap(player)
    assert (table.state["turn"], len(table.turns), table.waiting) == ("red", 4, [OMAHA])


def test_a_second_last_claim_is_not_scored_unless_people_say_that_it_was_in_time(near_end):
    near_end.play("red", NASHVILLE)
    near_end.play("blue", OMAHA)
    near_end.place(MIAMI)
    near_end.answer("whose", "blue")
    assert "already had their last turn" in near_end.question("unscored")["text"]
    with pytest.raises(Illegal, match="Atlanta–Miami"):
        near_end.phone("act", FINISH)
    near_end.answer("unscored", "count")
    assert (near_end.totals[1], near_end.state["owed"]) == (17, ["green", "red"])


def test_an_answer_that_the_rules_forbid_says_why_and_can_be_changed(table):
    table.start(*claims("red", "Miami-New Orleans"), trains=9)
    table.place(OMAHA)
    table.answer("whose", "red")
    question = table.question("unscored")
    assert "Red has 3 left" in question["text"]
    assert [answer["id"] for answer in question["answers"]] == ["other", "dismiss"]
    table.answer("unscored", "other")
    table.answer("whose", "blue")
    assert table.totals == [15, 7]


def test_trains_that_did_not_stay_cost_no_last_turn(near_end):
    near_end.play("red", NASHVILLE)
    near_end.place(OMAHA, wait=0.05)
    near_end.tap("blue", wait=0.05)
    near_end.lift(OMAHA)
    assert "blue" in near_end.state["owed"]


def test_nor_does_a_tap_while_the_sensors_are_down(near_end):
    near_end.play("red", NASHVILLE)
    near_end.sensors_fail()
    near_end.tap("blue")
    assert "blue" in near_end.state["owed"]
    assert "on a phone" in near_end.said


def test_taps_pass_a_strict_turn_on_with_or_without_trains(table):
    table.start(turns="strict")
    table.tap("red")
    table.play("blue", OMAHA)
    table.tap("blue")
    assert (table.totals, table.state["turn"]) == ([0, 7], "red")
    assert "It is Red’s turn" in table.said


def test_a_turn_that_was_ended_without_its_claim_becomes_that_claim(table):
    table.start(turns="strict")
    table.place(OMAHA, wait=30)
    table.phone("act", end_turn("red"))
    table.play("blue", MIAMI)
    table.answer("whose", "red")
    assert (table.totals, table.state["turn"], len(table.turns)) == ([7, 10], "red", 2)


def test_trains_placed_a_turn_early_are_claimed_on_their_players_turn(table):
    table.start(turns="strict")
    table.place(OMAHA)
    table.phone("act", end_turn("red"))
    table.answer("whose", "blue")
    assert (table.totals, table.state["turn"]) == ([0, 7], "red")
