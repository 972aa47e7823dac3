import queue

from companion.devices import worker
from companion.devices.device_rig import DeviceRig
from companion.devices.pn532 import CardReader
from companion.lights.scene import Scene
from companion.sim.cable import Cable
from companion.sim.pn532 import SimPN532
from tests.devices.stepper import Log, board_of


def test_a_rig_of_no_devices_wires_nothing_and_posts_nothing():
    rig, log = DeviceRig(), Log()
    rig.start(log.post)
    assert rig.fit(board_of(3)) is None
    rig.show(Scene())
    rig.stop()
    assert (rig.sensed(), rig.cards, log.readings) == (None, {}, [])


def test_an_unforeseen_error_shows_is_logged_and_does_not_end_the_driver(monkeypatch, caplog):
    errors = [KeyError("odd"), KeyError("odd")]

    def open_port():
        if errors:
            raise errors.pop()
        return Cable(SimPN532(), pty=False).open()

    monkeypatch.setattr(worker, "RETRY", 0)
    rig, posted = DeviceRig(reader=CardReader(open_port)), queue.Queue()
    rig.start(posted.put)
    try:
        assert "KeyError" in posted.get(timeout=20).problem
        assert posted.get(timeout=20).problem is None
    finally:
        rig.stop()
    assert caplog.messages == ["CardReader failed"]
