"""One thing happens in the middle of another."""

import pytest

from companion.errors import Illegal
from companion.rules.corrections import Replace
from tests.games import FINISH, claim
from tests.stored import rewrite

OMAHA, HOUSTON, MIAMI = "Denver-Omaha", "El Paso-Houston", "Atlanta-Miami"
BOSTON = "Boston-New York"


@pytest.fixture
def bumped(table):
    """Red's trains and some waiting ones are knocked off, and one lands on Miami."""
    table.play("red", OMAHA)
    table.place(BOSTON)
    table.sense({table.track(MIAMI)}, wait=1.5)
    return table


def sensors_fail_and_return(table):
    table.sensors_fail()
    table.place()


@pytest.mark.parametrize("gap", [lambda table: table.restart(), sensors_fail_and_return])
def test_a_bump_outlasts_a_restart_or_a_fault(bumped, gap):
    gap(bumped)
    bumped.advance(60)
    bumped.tap("blue")
    assert (bumped.totals, bumped.waiting) == ([7, 0], [BOSTON])
    bumped.sense(map(bumped.track, [OMAHA, BOSTON]), wait=1.5)
    bumped.tap("blue")
    assert (bumped.totals, bumped.state["questions"]) == ([7, 2], [])


def test_a_bump_ends_when_a_phone_explains_the_last_difference(bumped):
    bumped.place(OMAHA, BOSTON)
    bumped.phone("act", claim("blue", MIAMI))
    assert bumped.question("bump") is None


def test_undo_during_a_bump_leaves_the_rest_to_be_put_right(bumped):
    bumped.phone("undo")
    assert bumped.question("bump")["tracks"] == sorted(map(bumped.track, [MIAMI, BOSTON]))


def test_trains_left_by_a_bump_hold_up_the_finish(table):
    table.place(OMAHA, HOUSTON, MIAMI)
    with pytest.raises(Illegal, match="whose trains are on"):
        table.phone("act", FINISH)


@pytest.mark.parametrize("restarts", [False, True])
def test_when_the_turns_end_in_a_bump_its_trains_are_asked_about(bumped, restarts):
    bumped.phone("act", {"do": "reveal"})
    if restarts:
        bumped.restart()
    assert bumped.waiting == [BOSTON, MIAMI]
    for _ in bumped.waiting:
        bumped.answer("moved", "no")
    bumped.answer("whose", "dismiss")
    bumped.tap("blue")
    assert bumped.totals == [7, 10]


def test_a_tap_does_not_change_a_final_score(table):
    table.place(OMAHA)
    table.phone("act", FINISH | {"override": True})
    table.tap("red")
    assert (table.state["owners"], "turns are over" in table.said) == ({}, True)


def test_a_tap_whose_trains_were_settling_as_the_sensors_failed_takes_no_others(table):
    table.place(OMAHA, wait=30)
    table.place(HOUSTON, wait=0.05)
    table.tap("blue", wait=0.05)
    table.sensors_fail()
    assert (table.totals, "sensors are not working" in table.said) == ([0, 0], True)


def test_a_tap_whose_trains_were_settling_does_not_reach_the_next_game(table):
    table.place(OMAHA, wait=0.05)
    table.tap("red", wait=0.05)
    table.start(turns="strict")
    assert (table.turns, table.state["strays"]) == ([], [table.track(OMAHA)])


def test_a_late_claim_does_not_part_a_passenger_from_the_claim_before(table):
    table.start(edition="marklin", seats=("red", "white"), merchandise={})
    table.play("red", "Berlin-Dresden")
    table.place("Berlin-Leipzig")
    table.phone("act", {"do": "place-passenger", "player": "red", "city": "Dresden"})
    table.tap("red")
    assert table.waiting == []
    table.phone("act", {"do": "place-passenger", "player": "red", "city": "Leipzig"})
    assert ["passenger" in line for line in table.turns] == [False, True, False, True]


def test_a_refused_correction_of_an_entry_that_no_longer_replays_changes_nothing(table):
    table.play("red", MIAMI)
    spoil = "UPDATE entries SET body = replace(body, 'Miami', 'Atlantis')"
    table.restart(lambda: rewrite(table.folder, spoil))
    with pytest.raises(Illegal):
        table.phone("correct", Replace(entry=1, action=claim("red", MIAMI)))
    assert "no longer replays" in table.state["warnings"][0]
