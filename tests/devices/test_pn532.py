import termios
from types import SimpleNamespace

import pytest

from companion.devices.pn532 import SILENT, UNPLUGGED, CardReader
from companion.devices.pn532_frames import GARBLED
from companion.sim.cable import Cable
from companion.sim.pn532 import SimPN532
from tests.devices.stepper import Stepper

CARD = bytes.fromhex("a1b2c3d4")
OTHER = bytes.fromhex("04112233445566")


def reader(pty=False):
    chip = SimPN532()
    cable = Cable(chip, pty=pty)
    stepper = Stepper(lambda clock: CardReader(cable.open, clock))
    stepper.chip, stepper.cable = chip, cable
    return stepper


@pytest.fixture
def stepper():
    stepper = reader()
    stepper.run(2)
    return stepper


@pytest.mark.parametrize("length", [4, 7, 10])
def test_it_reads_each_size_of_uid(stepper, length):
    stepper.chip.cards = (bytes(range(250 - length, 250)),)
    stepper.run(3)
    assert stepper.tapped == [stepper.chip.cards[0].hex()]
    assert (stepper.problems, stepper.driver.firmware) == ([None], "1.6")


def test_a_card_that_rests_for_a_minute_with_missed_polls_is_one_tap(stepper):
    stepper.chip.cards = (CARD,)
    stepper.chip.miss(False, True, False, *[True] * 15)
    stepper.run(60)
    assert stepper.tapped == [CARD.hex()]


def test_a_resting_card_neither_hides_another_nor_taps_again_after_it(stepper):
    for stepper.chip.cards in ((CARD,), (OTHER, CARD), (CARD,)):
        stepper.run(3)
    assert stepper.tapped == [CARD.hex(), OTHER.hex()]


FAULTS = {
    "silent": (lambda stepper: setattr(stepper.chip, "silent", True), SILENT),
    "garbage": (lambda stepper: setattr(stepper.chip, "garbage", True), GARBLED),
    "unplugged": (lambda stepper: stepper.cable.unplug(), UNPLUGGED),
    "unplugged in mid-frame": (lambda stepper: stepper.cable.unplug(after=18), UNPLUGGED),
}


@pytest.mark.parametrize("seconds", [1, 30])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_shows_taps_nothing_and_passes(stepper, fault, seconds):
    cause, problem = FAULTS[fault]
    stepper.chip.cards = (CARD,)
    stepper.run(1)
    cause(stepper)
    stepper.run(seconds)
    assert (stepper.problems, stepper.driver.firmware) == ([None, problem], None)
    stepper.chip.silent = stepper.chip.garbage = False
    stepper.cable.plug_in()
    stepper.run(2)
    stepper.chip.cards = (OTHER,)
    stepper.run(1)
    assert stepper.problems == [None, problem, None]
    assert stepper.tapped == [CARD.hex(), OTHER.hex()]


def test_a_chip_that_lost_power_for_a_moment_is_set_up_again_without_fuss(stepper):
    stepper.chip.power_on()
    stepper.run(1)
    stepper.chip.cards = (CARD,)
    stepper.run(1)
    assert (stepper.problems, stepper.tapped) == ([None], [CARD.hex()])


def test_endless_noise_does_not_hang_it():
    nothing = dict.fromkeys(("write", "reset_input_buffer", "close"), lambda *data: None)
    port = SimpleNamespace(in_waiting=8, read=lambda size: b"U" * size, **nothing)
    stepper = Stepper(lambda clock: CardReader(lambda: port, clock))
    stepper.run(1)
    assert stepper.problems == [GARBLED]


def test_an_error_of_termios_is_an_unplugging():
    def gone():
        raise termios.error(5, "Input/output error")

    stepper = Stepper(lambda clock: CardReader(gone, clock))
    stepper.run(1)
    assert stepper.problems == [UNPLUGGED]


@pytest.mark.parametrize("after", [None, 18])
def test_pyserial_on_a_pty_is_unplugged_and_comes_back(after):
    stepper = reader(pty=True)
    stepper.run(0.2)
    stepper.cable.unplug(after)
    stepper.run(1)
    assert stepper.problems == [None, UNPLUGGED]
    stepper.cable.plug_in()
    stepper.run(2)
    stepper.chip.cards = (CARD,)
    stepper.run(0.2)
    stepper.driver.close()
    assert (stepper.problems[-1], stepper.tapped) == (None, [CARD.hex()])
