"""A camera is the table's only sensor: where it is sure, nobody taps."""

import pytest

from companion import editions
from companion.errors import Illegal
from companion.rules.corrections import Remove, Replace
from companion.table.sights import Sight, Sights
from tests.filmed import Filmed
from tests.games import FINISH, FOUR, SIXES, claim, claims

OMAHA, HOUSTON, MIAMI = "Denver-Omaha", "El Paso-Houston", "Atlanta-Miami"
SANTA_FE, RALEIGH = "Denver-Santa Fe", "Nashville-Raleigh"
REVEAL = {"do": "reveal"}


@pytest.fixture
def table(tmp_path):
    table = Filmed(tmp_path)
    table.start()
    yield table
    table.store.close()


def refusal(table):
    with pytest.raises(Illegal) as refused:
        table.phone("act", FINISH)
    return str(refused.value)


def together(table, **pieces):
    """Shows several new pieces in one sight. Each keyword is a colour."""
    new = {table.spot(n): Sight(c, True) for c, names in pieces.items() for n in names}
    table.show(pieces={**table.sights.pieces, **new}, busy=False)


def meanwhile(table, **pieces):
    table.camera_fails()
    together(table, **pieces)
    table.camera_recovers()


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


def test_a_tap_answers_for_an_unsure_sight(table):
    table.put("blue", OMAHA, sure=False)
    table.tap("red")
    assert (table.totals, table.asked) == ([7, 0], [])


def test_a_hand_costs_no_revision_and_no_write(table):
    table.put("red", OMAHA, wait=20)
    revision, writing = table.state["revision"], table.store.writing
    table.store.writing = None
    for busy in True, False, True:
        table.show(busy=busy)
    table.store.writing = writing
    assert table.state["revision"] == revision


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


def test_claims_that_left_while_the_camera_was_down_are_asked_about_after_the_turns(table):
    table.put("red", OMAHA)
    table.put("blue", MIAMI, wait=100)
    table.camera_fails()
    table.take_off(OMAHA, MIAMI)
    table.phone("act", REVEAL)
    table.camera_recovers()
    table.answer("missing", "dismiss")
    table.phone("act", FINISH)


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


@pytest.mark.parametrize("gap", ["down", "covered", "restart"])
def test_catching_up_is_no_bump(table, gap):
    routes = {"red": [OMAHA, SANTA_FE], "blue": [MIAMI]}
    pieces = {table.track(r): Sight(colour, True) for colour in routes for r in routes[colour]}
    if gap == "down":
        meanwhile(table, **routes)
    elif gap == "covered":
        table.show(hidden=frozenset(pieces))
        table.show(pieces=pieces, hidden=frozenset())
    else:
        table.sights = Sights("north-america", pieces)
        table.restart()
    assert (table.totals, table.asked) == ([9, 10], [])


def test_unseen_places_are_not_empty(table):
    table.put("red", OMAHA)
    table.sights = Sights("north-america", unseen=frozenset([table.track(OMAHA)]))
    table.restart()
    assert (table.state["missing"], table.asked) == ([], [])


def test_catching_up_asks_whose_turn_it_is_in_strict_turns(table):
    table.start(seats=FOUR, turns="strict")
    meanwhile(table, red=[OMAHA], green=[MIAMI])
    table.restart()
    table.answer("turn", "blue")
    assert (table.totals, table.state["turn"], table.asked) == ([7, 0, 10, 0], "blue", [])


def test_catching_up_costs_nobody_a_last_turn_and_asks(table):
    table.start(*claims("red", *SIXES), seats=FOUR)
    meanwhile(table, red=[SANTA_FE], blue=[OMAHA], yellow=[MIAMI])
    assert table.state["owed"] == ["blue", "green", "yellow", "red"]
    table.answer("turn", "green")
    assert (table.state["owed"], table.asked) == (["green", "yellow", "red"], [])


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


def test_joining_a_game_under_way_takes_one_answer(table):
    table.camera_fails()
    table.start()
    meanwhile(table, red=[OMAHA, SANTA_FE], blue=[MIAMI, HOUSTON])
    assert (table.totals, table.asked) == ([0, 0], ["leftovers"])
    table.answer("leftovers", "claims")
    assert (table.totals, table.asked) == ([9, 25], [])


def test_trains_on_a_place_that_was_unseen_at_the_start_may_be_leftovers(table):
    table.show(unseen=frozenset([table.track(OMAHA)]))
    table.start()
    table.restart()
    table.show(pieces={table.track(OMAHA): Sight("red", True)}, unseen=frozenset())
    assert (table.totals, table.asked) == ([0, 0], ["leftovers"])


def test_a_dismissed_sight_is_asked_about_again_only_when_it_changes(table):
    table.put("red", OMAHA, sure=False)
    table.answer("whose", "dismiss")
    table.restart()
    assert (table.asked, len(table.state["warnings"])) == ([], 1)
    table.put("red", OMAHA)
    assert (table.totals, table.asked) == ([0, 0], ["whose"])


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        ("partly", "Only some spaces have trains on Denver–Omaha"),
        ("hidden", "cannot see Denver–Omaha"),
        ("busy", "Take hands off the board"),
        ("down", "does not see the board"),
    ],
)
def test_what_the_camera_may_have_missed_holds_the_finish(table, trouble, words):
    table.is_filming = trouble != "down"
    where = {trouble: frozenset([table.track(OMAHA)])} if trouble in ("partly", "hidden") else {}
    table.show(busy=trouble == "busy", **where)
    assert words in refusal(table)
    table.phone("act", {**FINISH, "override": True})
    assert words in table.said


def test_a_track_that_stays_half_filled_is_pointed_out_once(table):
    def reminders():
        return [n["text"] for n in table.state["notices"] if "only some" in n["text"]]

    table.put("blue", MIAMI)
    table.show(partly=frozenset(map(table.track, [OMAHA, MIAMI, HOUSTON])), wait=5)
    assert reminders() == []
    table.show(partly=frozenset(map(table.track, [OMAHA, MIAMI])), wait=8)
    assert reminders() == [
        "The camera sees trains on only some spaces of Denver–Omaha. "
        "Fill the rest, or straighten them."
    ]
    table.show(wait=20)
    assert (reminders(), table.totals, table.asked) == ([], [0, 10], [])


@pytest.mark.parametrize("trouble", ["hidden", "unseen"])
def test_a_free_track_that_stays_out_of_sight_is_pointed_out(table, trouble):
    table.put("blue", MIAMI)
    table.show(**{trouble: frozenset(map(table.track, [OMAHA, MIAMI]))}, wait=20)
    assert table.state["notices"] == []
    table.advance(12)
    assert table.said.startswith("The camera cannot see Denver–Omaha, so")


def test_a_covered_claim_does_not_hold_the_finish(table):
    table.put("red", OMAHA)
    table.show(hidden=frozenset([table.track(OMAHA)]))
    table.phone("act", FINISH)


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
