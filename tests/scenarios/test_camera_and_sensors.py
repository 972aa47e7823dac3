"""With sensors or buttons as well as a camera, each does what it is best at."""

import pytest

from companion.errors import Illegal
from tests.filmed import Filmed
from tests.games import FINISH

# Only the tracks at Denver are wired.
OMAHA, SANTA_FE, MIAMI = "Denver-Omaha", "Denver-Santa Fe", "Atlanta-Miami"


@pytest.fixture
def table(tmp_path):
    table = Filmed(tmp_path)
    table.rig.wired = lambda track: "Denver" in track.route
    table.start()
    yield table
    table.store.close()


def test_the_sensor_says_at_once_that_trains_are_there_and_the_camera_whose(table):
    table.reach_in()
    table.place(OMAHA, wait=0.3)
    assert table.waiting == [OMAHA]
    table.put("red", OMAHA)
    assert (table.totals, table.asked) == ([7, 0], [])


def test_a_tap_for_sensed_trains_does_not_wait_for_the_camera(table):
    table.reach_in()
    table.place(OMAHA)
    table.tap("red", wait=0)
    assert table.totals == [7, 0]


def test_the_camera_notices_a_wrong_card(table):
    table.play("blue", OMAHA)
    table.put("red", OMAHA)
    assert (table.totals, table.asked) == ([0, 7], ["unconfirmed"])


def test_the_camera_clears_a_doubt_about_a_tap(table):
    table.tap("blue")
    table.play("red", OMAHA)
    assert table.asked == ["unconfirmed"]
    table.put("red", OMAHA)
    assert (table.totals, table.asked) == ([7, 0], [])


def test_an_unwired_track_is_the_cameras_alone_even_after_a_restart(table):
    table.put("red", MIAMI)
    table.is_filming = False
    table.restart()
    assert (table.totals, table.asked) == ([10, 0], [])


def test_trains_lifted_before_the_camera_reports_them_claim_nothing(table):
    table.place(OMAHA)
    table.lift(OMAHA, wait=0.5)
    table.put("red", OMAHA, wait=1)
    table.take_off(OMAHA, wait=10)
    assert (table.totals, table.asked) == ([0, 0], [])


def test_trains_that_a_sensor_misses_for_long_are_a_question(table):
    table.put("red", OMAHA, wait=1)
    assert table.asked == []
    with pytest.raises(Illegal, match="Denver–Omaha"):
        table.phone("act", FINISH)
    table.advance(5)
    table.restart()
    assert (table.totals, table.asked) == ([0, 0], ["whose"])
    table.answer("whose", "red")
    table.restart()
    assert (table.totals, table.asked) == ([7, 0], [])


def test_trains_that_move_under_a_hand_are_asked_about(table):
    table.place(OMAHA)
    table.put("red", OMAHA)
    table.reach_in()
    table.lift(OMAHA)
    table.place(SANTA_FE)
    table.take_off(OMAHA, wait=0)
    table.put("red", SANTA_FE)
    assert (table.totals, table.asked[0]) == ([7, 0], "moved")


def test_trains_that_the_camera_misses_are_a_question(table):
    table.place(OMAHA, wait=20)
    assert table.question("whose")["urgent"]


def test_the_camera_sees_past_a_sensor_that_is_stuck_on(table):
    table.place(OMAHA)
    table.answer("whose", "dismiss")
    table.put("red", OMAHA)
    assert table.totals == [7, 0]


def test_the_camera_goes_on_when_the_sensors_fail(table):
    table.start(turns="strict")
    table.sensors_fail()
    table.put("red", OMAHA, wait=10)
    table.tap("blue")
    assert (table.totals, table.state["turn"]) == ([7, 0], "red")


def test_the_sensors_go_on_when_the_camera_fails(table):
    table.camera_fails()
    table.play("red", OMAHA)
    table.put("red", OMAHA)
    table.camera_recovers()
    assert (table.totals, table.asked) == ([7, 0], [])


def test_a_board_that_is_wired_throughout_finishes_without_its_camera(table):
    table.rig.wired = lambda track: True
    table.start()
    table.camera_fails()
    table.phone("act", FINISH)


def test_with_the_camera_down_and_no_sensors_a_tap_ends_no_turn(table):
    table.rig.wired = lambda track: False
    table.start(turns="strict")
    table.camera_fails()
    table.tap("red")
    assert (table.state["turn"], "camera" in table.said) == ("red", True)


def test_a_push_button_places_trains_but_lifts_none_that_the_camera_sees(table):
    table.rig.momentary = True
    table.start()
    table.put("red", OMAHA, sure=False)
    for route in OMAHA, SANTA_FE:
        table.place(route, wait=0.08)
        table.lift(route)
    table.camera_fails()
    table.camera_recovers()
    assert table.waiting == [OMAHA, SANTA_FE]
    table.put("blue", SANTA_FE)
    assert table.totals == [0, 2]


def test_a_doubt_outlives_the_camera(table):
    table.put("red", MIAMI)
    table.put("blue", MIAMI)
    table.camera = table.rig.camera = None
    table.is_filming = False
    table.restart()
    table.answer("unconfirmed", "blue")
    table.phone("act", FINISH)
