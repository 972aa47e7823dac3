import pytest

from companion.config.current import Limits
from companion.devices.painter import Painter, lay_out
from companion.devices.strip import Strip
from companion.devices.wiring import Wiring
from companion.lights.palette import DARK, Palette
from companion.lights.scene import Scene
from companion.sim.strip import SimStrip, neopixel_library
from tests.devices.stepper import Stepper, board_of

BOARD = board_of(2)
RED = Palette().red
OWNED = Scene(BOARD, owners={1: "red"})


@pytest.fixture
def strip():
    return SimStrip(6)


@pytest.fixture
def stepper(strip):
    lights = Strip(neopixel_library(), strip, Limits(brightness=1))
    stepper = Stepper(lambda clock: Painter(lights, Palette(), clock))
    stepper.driver.fit(BOARD, Wiring.in_order(BOARD))
    return stepper


def test_the_wiring_may_reverse_a_run_skip_a_space_and_leave_out_a_track():
    a, b, c = (1, 1, 1), (2, 2, 2), (3, 3, 3)
    wiring = Wiring({}, {0: (3, None, 1)}, 4)
    assert lay_out({0: (a, b, c), 1: (a, a, a)}, wiring) == [DARK, c, DARK, a]


def test_a_still_scene_is_painted_once(stepper, strip):
    stepper.driver.scene = OWNED
    assert [stepper.step(), stepper.step()] == [None, None]
    assert (strip.pixels(), strip.frames) == ([DARK] * 3 + [RED] * 3, 1)


def test_a_moving_scene_is_looked_at_40_times_a_second_and_sent_when_it_differs(stepper, strip):
    stepper.driver.scene = Scene(BOARD, waiting=frozenset({0}))
    changes, shown = 0, None
    for _ in range(120):
        assert stepper.step() == pytest.approx(1 / 40)
        changes += strip.pixels() != shown
        shown = strip.pixels()
    assert strip.frames == changes > 2


def test_a_sweep_ends_on_its_last_frame_and_sleeps(stepper, strip):
    stepper.driver.scene = Scene(BOARD, owners={1: "red"}, claimed_at={1: stepper.now})
    stepper.run(10)
    assert strip.frames > 1
    assert (stepper.step(), strip.pixels()) == (None, [DARK] * 3 + [RED] * 3)


@pytest.mark.parametrize("scene", [Scene(), Scene(board_of(9, "other"), owners={0: "red"})])
def test_a_scene_of_no_map_or_another_is_dark(stepper, strip, scene):
    for stepper.driver.scene in (OWNED, scene):
        stepper.step()
    assert strip.pixels() == [DARK] * 6


def test_a_broken_strip_shows_and_is_repainted_when_it_is_back(stepper, strip):
    stepper.driver.scene, strip.broken = OWNED, True
    stepper.run(3)
    strip.broken = False
    stepper.run(1)
    assert "cannot be driven" in stepper.problems[0]
    assert stepper.problems[1:] == [None]
    assert strip.pixels()[3] == RED
