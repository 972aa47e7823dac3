"""`serve --config`, as systemd starts it, from the pins to the phones and the strip's bytes."""

import socket
import subprocess
import sys
import time

from companion.config.pins import Pi
from companion.devices.buzzer import ACCEPTED, REFUSED
from companion.lights.palette import DARK
from tests.pi.fake_pi import until
from tests.served import PATIENCE, Served

RED_CARD = "04a1b2c3d4e5f6"
CARDS = f'format = 1\n[[cards]]\nuid = "{RED_CARD}"\nkind = "player"\nvalue = "red"\n'
WIRING = """format = 1
map = "north-america"
[[tracks]]
route = ["Denver", "Santa Fe"]
input = 42
pixels = [7, 6]
"""
PLAYERS = [{"colour": "red"}, {"colour": "blue"}]
GAME = {"format": 1, "edition": "north-america", "options": {"turns": "free"}, "players": PLAYERS}


def calibrated(fake_pi):
    (fake_pi.folder / "data/wiring").mkdir(parents=True)
    (fake_pi.folder / "data/wiring/north-america.toml").write_text(WIRING)
    (fake_pi.folder / "data/cards.toml").write_text(CARDS)
    served = fake_pi.serve()
    served.post("/api/games", GAME)
    return served


def warned(served, *phrases):
    served.wait_for(lambda state: all(any(p in w for w in state["warnings"]) for p in phrases))


def well(served):
    served.wait_for(lambda state: not state["warnings"])


def noticed(served, phrase):
    served.wait_for(lambda state: phrase in str(state["notices"]))


def press(fake_pi, pin, done):
    """A button counts only once it has been seen released, so it is pressed until it does."""

    def once():
        for down in [], [pin]:
            fake_pi.set(down=down)
            time.sleep(0.4)
            if done():
                return True
        return False

    until(once)
    fake_pi.set(down=[])


def still(fake_pi):
    before = fake_pi.lines("strip")
    time.sleep(1)
    return fake_pi.lines("strip") == before


def heard(fake_pi, tune):
    return any(f"{Pi.BUZZER} {hertz}" in fake_pi.lines("tones") for hertz, _ in tune)


def test_a_claim_reaches_the_strip_and_the_button_takes_it_back(fake_pi):
    fake_pi.configure("# black = [0, 210, 200]", "red = [200, 20, 40]")
    fake_pi.plug_in_reader()
    fake_pi.start_strip()
    served = calibrated(fake_pi)
    well(served)
    fake_pi.set(active=[42])
    served.wait_for(lambda state: state["waiting"])
    fake_pi.tap(RED_CARD)
    served.wait_for(lambda state: state["players"][0]["trains_left"] == 43)
    until(lambda: fake_pi.pixels() == [DARK] * 6 + [(100, 10, 20)] * 2 + [DARK] * 301)
    assert heard(fake_pi, ACCEPTED)
    assert not heard(fake_pi, REFUSED)

    fake_pi.tap("0badcafe")
    until(lambda: heard(fake_pi, REFUSED))
    press(fake_pi, Pi.UNDO, lambda: served.get("/api/state")["players"][0]["trains_left"] == 45)

    until(fake_pi.lit)
    served.kill()
    # Between two blinks it is dark too, so it must also have stopped changing.
    until(lambda: still(fake_pi) and not fake_pi.lit())


def test_each_absent_device_is_named_and_recovers_by_itself(fake_pi):
    fake_pi.set(
        installed=False, permitted=False, busy=[Pi.CHAIN_DATA, Pi.UNDO, Pi.BUZZER], chips=12
    )
    served = calibrated(fake_pi)
    warned(served, "library is missing", "serial port", "ttr-strip")
    served.post("/api/actions", {"do": "claim", "player": "red", "route": ["Miami", "Atlanta"]})
    served.post("/api/undo")
    fake_pi.set(installed=True)
    warned(served, "gpio group")
    fake_pi.set(permitted=True)
    warned(served, *(f"{pins} cannot be used (GPIO busy)" for pins in ("s pins", "’ pins", "pin")))
    fake_pi.set(busy=[])
    warned(served, "check chip")
    fake_pi.set(chips=13)
    fake_pi.plug_in_reader()
    fake_pi.start_strip()
    well(served)


def test_an_absent_hub_is_named_and_the_doctor_is_in(fake_pi):
    fake_pi.configure('via = "gpio"', 'via = "hub"')
    fake_pi.configure('# port = "/dev/ttr-hub"', f'port = "{fake_pi.folder / "usb"}"')
    served = calibrated(fake_pi)
    warned(served, "hub")
    assert served.get("/api/doctor")["sensors"]


def test_lgpio_leaves_nothing_in_the_working_directory(fake_pi, monkeypatch):
    (work := fake_pi.folder / "work").mkdir()
    monkeypatch.chdir(work)
    monkeypatch.setenv("LG_WD", str(work))
    fake_pi.set(permitted=False)
    warned(fake_pi.serve(), "gpio group")
    assert list(work.iterdir()) == []


def test_a_refused_shutdown_is_shown_to_the_phones(fake_pi):
    served = fake_pi.serve()
    press(fake_pi, Pi.SHUTDOWN, lambda: fake_pi.lines("systemctl.log"))
    assert set(fake_pi.lines("systemctl.log")) == {"poweroff"}
    noticed(served, "did not shut down (Access denied)")


def test_the_configs_timings_take_effect_in_the_simulator(fake_pi):
    fake_pi.configure("# settle = 0.25", "settle = 3600")
    with Served(fake_pi.folder, sim=True, args=["--config", fake_pi.config]) as served:
        served.post("/api/games", GAME)
        served.post("/api/sim/trains", {"route": ["Denver", "Santa Fe"], "present": True})
        time.sleep(1)
        assert served.get("/api/state")["waiting"] == []


def test_systemd_hears_ready_then_the_watchdog_then_stopping(fake_pi, monkeypatch):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(fake_pi.folder / "notify"))
        systemd.settimeout(PATIENCE)
        monkeypatch.setenv("NOTIFY_SOCKET", systemd.getsockname())
        monkeypatch.setenv("WATCHDOG_USEC", "2000000")
        served = fake_pi.serve()
        assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", *[b"WATCHDOG=1"] * 2]
        served.process.terminate()
        until(lambda: systemd.recv(99) == b"STOPPING=1")
        assert served.process.wait(PATIENCE) == 0


def test_a_table_of_phones_loads_no_device_library():
    program = """
import sys, companion.cli.serve as serve
serve.pi_rig(serve.load_config(None))
sys.exit(" ".join({"gpiozero", "serial", "neopixel"} & sys.modules.keys()) or 0)
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
