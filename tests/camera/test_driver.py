"""The driver over the real process, which is killed and stopped. The driver's clock is virtual."""

import os
import signal
import time
from dataclasses import replace
from pathlib import Path

import pytest

from companion.config.camera import parse_source
from companion.devices import camera
from companion.devices.camera import CameraDriver
from companion.devices.camera_messages import HUNG
from companion.sim.photograph.film import Still
from companion.table.readings import Seen
from tests.camera.evening import Filmed
from tests.camera.stand_ins import Phone, install_rpicam, is_running, live
from tests.devices.stepper import Stepper
from tests.served import PATIENCE


class Driven(Stepper):
    def __init__(self, source):
        super().__init__(lambda clock: CameraDriver(parse_source(source), clock))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.driver.close()

    @property
    def seen(self):
        return [reading.sights for reading in self.readings if isinstance(reading, Seen)]

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.readings
            self.step()

    def until_it_sees(self, track):
        self.readings.clear()
        self.until(lambda: self.seen and self.seen[-1] and track in self.seen[-1].pieces)


def test_it_is_briefed_again_after_a_crash_and_a_hang_and_marks_each_gap():
    filmed = Filmed()
    track = filmed.track("Denver-Santa Fe")
    still = Still(filmed.trains(track, "blue"))
    with (
        Phone(lambda: live(lambda: filmed.film.shoot(still), 10)) as phone,
        Driven(f"http://ann:secret@{phone.host}/") as driven,
    ):
        driver = driven.driver
        assert driver.picture().result(0) is None
        driver.brief(filmed.brief)
        driven.until_it_sees(track)
        assert driven.problems == [None]
        for name in "cmdline", "environ":
            if (path := Path(f"/proc/{driver.pid}/{name}")).exists():
                assert b"ann:secret" not in path.read_bytes()

        abandoned, picture = driver.picture(), driver.picture()
        abandoned.cancel()
        driven.until(picture.done)
        assert picture.result().startswith(b"\xff\xd8")

        # A new game hears of the trains that stand there, though nothing has moved.
        driver.brief(replace(filmed.brief, game=2))
        driven.until_it_sees(track)

        picture = driver.picture()
        os.kill(driver.pid, signal.SIGKILL)
        driven.until(lambda: driver.pid is None)
        assert (driven.problems, driven.seen[-1]) == ([camera.STOPPED], None)
        assert picture.result(0) is None
        driven.until_it_sees(track)
        assert driven.problems == [None]

        os.kill(hung := driver.pid, signal.SIGSTOP)
        driven.step()
        driven.now += camera.LATE
        driven.step()
        assert (driven.problems[-1], driven.seen[-1]) == (camera.SLOW, None)
        driven.now += HUNG
        driven.step()
        assert driven.problems[-1] == camera.STOPPED and not is_running(hung)


def test_a_process_that_cannot_start_is_tried_ever_less_often(monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", str(tmp_path / "gone"))
    with Driven("pi") as driven:
        assert list(filter(None, (driven.step() for _ in range(14)))) == [1, 2, 4, 8, 16, 30, 30]
        assert driven.problems == [camera.STOPPED]


@pytest.mark.parametrize("ending", ["closed", "crashed", "orphaned"])
def test_rpicam_ends_with_the_process(tmp_path, monkeypatch, ending):
    # It writes no more, so no broken pipe would end it.
    install_rpicam(tmp_path, monkeypatch, "send(); time.sleep(600)")
    with Driven("pi") as driven:
        driven.until(lambda: driven.driver.resolution)
        pids = driven.driver.pid, int((tmp_path / "started").read_text().split()[0])
        if ending == "closed":
            driven.driver.close()
        elif ending == "crashed":
            os.kill(pids[0], signal.SIGKILL)
            driven.until(lambda: driven.driver.pid is None)
        else:
            driven.driver._child.link.close()
        deadline = time.monotonic() + PATIENCE
        while any(map(is_running, pids)):
            assert time.monotonic() < deadline
            time.sleep(0.02)
