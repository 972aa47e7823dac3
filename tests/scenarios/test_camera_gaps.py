"""What a camera could not see, and how the table catches up with it."""

import pytest

from companion.table.sights import Sight, Sights
from tests.filmed import Filmed, meanwhile, refusal
from tests.games import FINISH, FOUR, SIXES, claims

OMAHA, HOUSTON, MIAMI = "Denver-Omaha", "El Paso-Houston", "Atlanta-Miami"
SANTA_FE, RALEIGH = "Denver-Santa Fe", "Nashville-Raleigh"
REVEAL = {"do": "reveal"}


@pytest.fixture
def table(tmp_path):
    table = Filmed(tmp_path)
    table.start()
    yield table
    table.store.close()


def test_claims_that_left_while_the_camera_was_down_are_asked_about_after_the_turns(table):
    table.put("red", OMAHA)
    table.put("blue", MIAMI, wait=100)
    table.camera_fails()
    table.take_off(OMAHA, MIAMI)
    table.phone("act", REVEAL)
    table.camera_recovers()
    table.answer("missing", "dismiss")
    table.phone("act", FINISH)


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
