"""The real firmware against the real driver."""

import random
import re
import subprocess
import sys
import time
from contextlib import closing

import pytest

from companion.config.settings import MAX_CHIPS
from companion.devices import hub
from companion.devices.health import Fault
from companion.devices.hub import Hub
from companion.devices.scanner import Scanner
from tests.devices.stepper import Stepper
from tests.firmware.pico import FIRMWARE

PATIENCE = 30


class Table(Stepper):
    """A scanner on the hub, which has already seen a train on input 3."""

    def __init__(self, pico):
        super().__init__(lambda clock: Scanner(Hub(pico.open, 2), clock))
        self.driver.fit({})
        pico.chain.active = frozenset({3})
        self.until(lambda: self.sensed == [{3}])

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.readings
            self.step()

    def fails_with(self, *problems):
        self.until(lambda: self.problems[-1] in problems)
        assert self.driver.sensed() is None
        assert set(self.sensed) == {frozenset({3})}

    def recovers_with(self, active):
        self.until(lambda: self.problems[-1] is None and self.sensed[-1] == active)
        assert set(self.sensed) == {frozenset({3}), frozenset(active)}


@pytest.fixture
def table(pico):
    table = Table(pico)
    yield table
    table.driver.close()


def patient(pico, chips=2):
    return closing(Hub(pico.open, chips, PATIENCE))


def test_one_firmware_reads_a_chain_of_any_length(pico):
    dice = random.Random(1)
    for chips in 1, 13, MAX_CHIPS:
        pico.chain.chips, inputs = chips, range(8 * chips)
        with patient(pico, chips) as driver:
            for active in [], [0], [inputs[-1]], dice.sample(inputs, 4 * chips), inputs:
                pico.chain.active = frozenset(active)
                assert driver.read() == set(active)


def test_a_broken_chain_fails_its_check(pico):
    for fault, value in ("cut_after", 1), ("data_stuck", False), ("slip", 1), ("chips", 3):
        sound = getattr(pico.chain, fault)
        with patient(pico) as driver:
            setattr(pico.chain, fault, value)
            with pytest.raises(Fault, match="check chip"):
                driver.read()
            setattr(pico.chain, fault, sound)
            assert driver.read() == set()


@pytest.mark.parametrize(
    ("tamper", "problem"),
    [
        pytest.param(lambda line: b"", hub.SILENT, id="silence"),
        pytest.param(lambda line: random.Random(line).randbytes(200), hub.GARBLED, id="garbage"),
        pytest.param(lambda line: line[:16], hub.GARBLED, id="first half"),
        pytest.param(lambda line: line[10:], hub.GARBLED, id="second half"),
        pytest.param(lambda line: line[:14] + b"00" + line[16:], hub.GARBLED, id="changed bits"),
    ],
)
def test_bad_lines_claim_nothing(pico, table, tamper, problem):
    pico.tamper = tamper
    pico.chain.active = frozenset({3, 9})
    table.fails_with(problem)
    pico.chain.active = frozenset({3, 12})
    pico.tamper = lambda line: line
    table.recovers_with({3, 12})


def test_a_repeated_line_is_not_a_second_scan(pico, table):
    glitch = []

    def repeat_the_glitch(line):
        if not glitch and line[14:18] == b"f7fd":
            glitch.append(line)
        return glitch[0] * 3 if glitch else line

    pico.tamper = repeat_the_glitch
    pico.chain.active = frozenset({3, 9})
    table.until(lambda: glitch)
    table.fails_with(hub.GARBLED)


def test_a_late_answer_is_passed_over_for_the_fresh_one(pico):
    lines = []
    pico.tamper = lambda line: lines.append(line) or b"\xff half a li" + b"".join(lines)
    with patient(pico) as driver:
        for number in range(3):
            pico.chain.active = frozenset({number})
            assert driver.read() == {number}


def test_unplugging_is_a_fault_until_it_is_plugged_in(pico, table):
    pico.unplug()
    try:
        table.fails_with(hub.UNPLUGGED)
        pico.chain.active = frozenset({5})
    finally:
        pico.plug_in()
    table.recovers_with({5})


def test_a_restart_claims_nothing(pico, table):
    pico.halt()
    table.fails_with(hub.SILENT)
    pico.say(b"MPY: soft reboot\r\n")
    pico.chain.active = frozenset({3, 4})
    pico.boot()
    table.recovers_with({3, 4})


def test_the_firmware_answers_the_manuals_question_and_nothing_else(pico):
    manual = FIRMWARE.with_name("README.md").read_bytes()
    question, answer = re.search(rb"```text\n(.*\n)(.*\n)```", manual).groups()
    pico.chain.active = frozenset({0, 15})
    noise = [b"AT+GCAP", b"\xff\xfe\x00", b"x" * 500, hub.WAKE, b"#scan2 00000001 04"]
    noise += [b"#scan1 00000001 " + size for size in (b"", b"00", b"41", b"-1", b"zz", b"04 04")]
    with closing(pico.open()) as port:
        port.timeout = PATIENCE
        port.write(b"\n".join([*noise, question]))
        assert port.readline() == answer
    assert pico.chain.scans == 1


def test_the_firmware_compiles_for_the_pico(tmp_path):
    compiled = tmp_path / "main.mpy"
    command = [sys.executable, "-m", "mpy_cross", "-march=armv6m", "-o", compiled, FIRMWARE]
    subprocess.run(command, check=True)
    assert compiled.read_bytes().startswith(b"M")
