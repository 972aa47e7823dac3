"""A tap's claim that had another explanation is marked, and holds up the finish."""

import pytest

from companion.errors import Illegal, Unavailable
from companion.lights.palette import Palette
from companion.runtime import archive
from companion.runtime.host import reopen
from companion.table.evidence import MOST_SPARE
from tests.games import FINISH, SIXES, claim, claims

OMAHA, HOUSTON, MIAMI = "Denver-Omaha", "El Paso-Houston", "Atlanta-Miami"
NASHVILLE = "Atlanta-Nashville"
THREE = ("red", "blue", "green")


def unconfirmed(table):
    tracks = table.host.table.referee.board.tracks
    return ["-".join(tracks[track].route) for track in table.state["unconfirmed"]]


def say(table, route, answer):
    (question,) = (q for q in table.state["questions"] if q["tracks"] == [table.track(route)])
    table.phone("answer", question["id"], answer)


@pytest.fixture
def doubted(table):
    """Blue's trains got Red's card, and then Blue's own."""
    table.play("red", OMAHA)
    table.tap("blue")
    return table


@pytest.fixture
def final_round(table):
    table.start(*claims("red", *SIXES, NASHVILLE), seats=THREE)
    return table


def test_it_scores_for_now_and_shows_on_lights_and_screens(doubted):
    assert (doubted.totals, unconfirmed(doubted)) == ([7, 0], [OMAHA])
    assert doubted.question("unconfirmed")["text"].endswith("but Blue tapped too.")
    doubted.advance(5)
    assert Palette().red in doubted.colours(OMAHA) != {Palette().red}


def test_it_holds_up_the_finish_through_a_restart(doubted):
    doubted.restart()
    doubted.advance(3600)
    with pytest.raises(Illegal, match="confirmed who has Denver–Omaha"):
        doubted.phone("act", FINISH)


def test_and_when_the_game_is_put_aside_and_resumed(doubted):
    stored = doubted.store.game(doubted.host.game_id)
    doubted.start()
    archive.resume(doubted.host, stored, reopen(stored))
    doubted.advance(1)
    assert (doubted.totals, unconfirmed(doubted)) == ([7, 0], [OMAHA])


def test_a_power_cut_straight_after_the_claim_is_saved_leaves_it_unconfirmed(table, monkeypatch):
    table.tap("blue")
    table.place(OMAHA)
    with monkeypatch.context() as cut:
        cut.setattr(table.host, "_remember_trains", lambda: None)
        table.tap("red")
    table.restart()
    assert (table.totals, unconfirmed(table)) == ([7, 0], [OMAHA])


@pytest.mark.parametrize(
    ("answer", "totals"), [("red", [7, 0]), ("blue", [0, 7]), ("dismiss", [0, 0])]
)
def test_one_touch_confirms_or_changes_it_for_good(doubted, answer, totals):
    doubted.answer("unconfirmed", answer)
    doubted.restart()
    assert (doubted.totals, doubted.state["questions"]) == (totals, [])


@pytest.mark.parametrize(("player", "totals"), [("red", [7, 0]), ("blue", [0, 7])])
def test_so_does_a_claim_sent_as_an_action(doubted, player, totals):
    doubted.phone("act", claim(player, OMAHA))
    assert (doubted.totals, unconfirmed(doubted)) == (totals, [])


def test_an_answer_that_cannot_be_saved_changes_nothing(doubted, monkeypatch):
    def full_disk(match):
        raise Unavailable("The disk is full.")

    monkeypatch.setattr(doubted.host.table.referee, "_save", full_disk)
    with pytest.raises(Unavailable):
        doubted.answer("unconfirmed", "blue")
    assert (doubted.totals, unconfirmed(doubted)) == ([7, 0], [OMAHA])


def test_an_override_goes_past_it_and_says_so(doubted):
    doubted.phone("act", FINISH | {"override": True})
    assert ("confirmed" in doubted.said, unconfirmed(doubted)) == (True, [])


def test_no_number_of_taps_buries_it(doubted):
    doubted.advance(120)
    for _ in range(3 * MOST_SPARE):
        doubted.tap("red")
    assert unconfirmed(doubted) == [OMAHA]
    assert len(doubted.host.table.referee.evidence.taps) <= MOST_SPARE + 2


def test_an_answer_given_before_the_guess_was_made_still_lands(table):
    table.tap("blue")
    table.place(OMAHA)
    question = table.question("whose")["id"]
    table.tap("red")
    table.phone("answer", question, "blue")
    assert table.totals == [0, 7]


def test_claims_made_past_a_forgotten_track_are_all_cleared_by_its_answer(table):
    table.start(seats=THREE)
    table.place(OMAHA, wait=30)
    table.play("blue", HOUSTON)
    table.play("green", MIAMI)
    assert unconfirmed(table) == [MIAMI, HOUSTON]
    say(table, OMAHA, "red")
    assert table.state["questions"] == []


def test_but_not_that_of_the_player_who_forgot(table):
    table.place(OMAHA, wait=30)
    table.play("red", HOUSTON)
    table.tap("blue")
    assert (table.totals, unconfirmed(table)) == ([15, 7], [OMAHA, HOUSTON])
    say(table, OMAHA, "red")
    say(table, HOUSTON, "blue")
    assert (table.totals, table.state["questions"]) == ([7, 15], [])


def test_a_second_tap_that_takes_a_forgotten_track_is_doubted(table):
    table.place(OMAHA, wait=30)
    table.play("red", HOUSTON)
    table.tap("red")
    say(table, HOUSTON, "red")
    assert unconfirmed(table) == [OMAHA]


def test_answering_for_one_of_two_tracks_leaves_the_tap_to_the_other(table):
    table.place(OMAHA, HOUSTON)
    table.tap("red")
    table.restart()
    say(table, HOUSTON, "blue")
    assert (table.totals, unconfirmed(table)) == ([7, 15], [OMAHA])


@pytest.mark.parametrize("taps_again", [False, True])
def test_a_player_who_taps_first_does_not_keep_a_forgotten_track(table, taps_again):
    table.place(OMAHA, wait=30)
    table.tap("red")
    table.place(HOUSTON)
    table.tap("red") if taps_again else table.answer("whose", "red")
    assert unconfirmed(table) == [OMAHA]


def test_tapping_first_casts_no_doubt_on_a_claim_made_a_while_ago(table):
    table.play("red", OMAHA)
    table.advance(20)
    table.tap("blue")
    table.play("blue", HOUSTON)
    table.advance(60)
    assert (table.totals, table.state["questions"]) == ([7, 15], [])


def test_but_a_tap_that_no_trains_follow_does_even_if_the_finish_comes_first(table):
    table.play("red", OMAHA)
    table.advance(20)
    table.tap("blue")
    with pytest.raises(Illegal, match="confirmed"):
        table.phone("act", FINISH)
    assert unconfirmed(table) == [OMAHA]


def test_a_double_tap_casts_no_doubt_on_the_next_claim(table):
    table.play("red", OMAHA)
    table.tap("red", wait=8)
    table.play("blue", HOUSTON)
    assert table.state["questions"] == []


def test_nor_does_a_wrong_card_that_is_undone(table):
    table.play("blue", MIAMI)
    table.play("red", OMAHA)
    table.phone("undo")
    table.tap("blue")
    assert (table.totals, table.state["questions"]) == ([0, 17], [])


def test_once_a_player_is_known_to_tap_first_trains_after_their_tap_may_be_theirs(table):
    table.start(turns="strict")
    table.tap("red")
    table.play("blue", OMAHA)
    assert unconfirmed(table) == []
    table.tap("red")
    table.place(HOUSTON)
    table.answer("whose", "red")
    assert unconfirmed(table) == [OMAHA]


@pytest.mark.parametrize(("pause", "doubted"), [(14, []), (16, [OMAHA])])
def test_a_tap_that_could_end_a_turn_is_certain_only_for_fresh_trains(final_round, pause, doubted):
    final_round.place(OMAHA, wait=pause)
    final_round.tap("green")
    assert (final_round.totals[2], unconfirmed(final_round)) == (7, doubted)


@pytest.mark.parametrize("round_is_ended", [False, True])
def test_so_is_the_starters_tap_and_one_after_the_round(final_round, round_is_ended):
    final_round.place(OMAHA if round_is_ended else "Dallas-Houston", wait=20)
    if round_is_ended:
        final_round.phone("act", {"do": "reveal"})
    final_round.tap("green" if round_is_ended else "red")
    assert len(unconfirmed(final_round)) == 1


def test_a_claim_that_goes_to_another_player_leaves_both_last_turns_played(final_round):
    final_round.place(OMAHA, wait=20)
    final_round.tap("green")
    final_round.answer("unconfirmed", "blue")
    assert (final_round.totals[1:], final_round.state["owed"]) == ([7, 0], ["red"])


def test_two_swapped_last_claims_are_put_right_one_answer_at_a_time(final_round):
    for player, route in ("green", OMAHA), ("blue", MIAMI):
        final_round.place(route, wait=20)
        final_round.tap(player)
    say(final_round, OMAHA, "blue")
    say(final_round, MIAMI, "green")
    assert (final_round.totals[1:], final_round.state["questions"]) == ([7, 10], [])


def test_tap_place_tap_in_a_last_turn_claims_the_track_unconfirmed(final_round):
    final_round.tap("blue")
    final_round.play("blue", OMAHA)
    assert (final_round.totals[1], unconfirmed(final_round)) == (7, [OMAHA])
    assert final_round.state["owed"] == ["green", "red"]


def test_a_claim_by_route_alone_means_the_track_that_has_the_trains(table):
    table.place("Dallas-Houston#2")
    table.phone("act", claim("red", "Dallas-Houston"))
    assert (table.state["owners"], table.waiting) == (
        {str(table.track("Dallas-Houston#2")): "red"},
        [],
    )


def test_a_forgotten_track_does_not_explain_an_early_tap_that_ended_a_turn(table):
    table.start(turns="strict")
    table.tap("red")
    table.place(MIAMI, wait=20)
    table.phone("act", {"do": "end-turn", "player": "blue"})
    table.tap("red")
    table.play("blue", OMAHA)
    say(table, MIAMI, "red")
    assert unconfirmed(table) == [OMAHA]


def test_trains_from_before_the_last_turn_ended_may_be_that_turns(table):
    table.start(turns="strict")
    table.place(OMAHA)
    table.phone("act", {"do": "end-turn", "player": "red"})
    table.tap("blue")
    assert unconfirmed(table) == [OMAHA]


def test_an_early_tap_stays_in_doubt_when_the_trains_after_it_are_lifted(table):
    table.place(OMAHA, wait=20)
    table.tap("red")
    table.place(HOUSTON)
    table.lift(HOUSTON)
    assert unconfirmed(table) == [OMAHA]


def test_trains_that_seem_put_back_may_be_new_if_their_owner_claims_at_once(table):
    table.play("red", OMAHA)
    table.lift(OMAHA)
    table.place(OMAHA)
    table.play("red", HOUSTON)
    table.answer("moved", "yes")
    say(table, OMAHA, "blue")
    assert (table.totals, table.state["questions"]) == ([15, 7], [])


def test_and_so_may_those_that_a_bump_seems_to_have_left_alone(table):
    table.play("red", OMAHA)
    table.play("blue", MIAMI)
    table.sense({table.track(HOUSTON)}, 2)
    table.place(OMAHA, MIAMI, wait=90)
    table.answer("bump", "dismiss")
    say(table, HOUSTON, "red")
    assert table.question("moved")["text"].endswith("from Denver–Omaha?")


def test_a_refused_second_tap_doubts_the_claim_made_just_before_the_first(table):
    table.start(turns="strict")
    table.play("red", OMAHA)
    table.tap("blue")
    assert unconfirmed(table) == []
    table.tap("blue")
    assert unconfirmed(table) == [OMAHA]


def test_naming_another_owner_does_not_rule_out_a_move_from_a_tapped_claim(table):
    table.play("blue", OMAHA)
    table.lift(OMAHA)
    table.place(HOUSTON)
    table.phone("act", claim("red", HOUSTON))
    table.answer("moved", "yes")
    assert (table.totals, table.state["questions"]) == ([15, 0], [])
