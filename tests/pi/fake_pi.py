"""A make-believe Pi: the real `serve` and `strip` processes, over the stand-ins beside this."""

import json
import os
import select
import subprocess
import sys
import threading
import time
import tty
from pathlib import Path

from companion.config import load_config, reference_config
from companion.devices.pn532 import PAUSE
from companion.sim.pn532 import SimPN532
from companion.sim.strip import SimStrip
from companion.table.taps import GONE
from tests.served import PATIENCE, Served

COMMAND = Path(sys.executable).with_name("ttr-companion")
STAND_INS = Path(__file__).with_name("stand_ins")
SYSTEMCTL = """#!/bin/sh
echo "$@" >> "$TTR_FAKE_PI/systemctl.log"
echo "Access denied" >&2
exit 1
"""


def until(look):
    deadline = time.monotonic() + PATIENCE
    while not (seen := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return seen


class FakePi:
    """It is wired as the reference build. Processes that it starts end with `stack`."""

    def __init__(self, folder, monkeypatch, stack):
        self.folder, self._stack = folder, stack
        self.config, self.socket = folder / "config.toml", folder / "frames"
        self.config.write_text(reference_config(), "utf-8")
        self.configure('port = "auto"', f'port = "{folder / "uart"}"')
        self.configure('# socket = "/run/ttr-strip/frames"', f'socket = "{self.socket}"')
        self.configure("# hold = 3", "hold = 0.2")
        self._reader, self._polls = SimPN532(), 0
        self._world = {"chips": 13, "active": [], "down": [], "busy": []}
        self.set(installed=True, permitted=True, root=True)
        (folder / "systemctl").write_text(SYSTEMCTL)
        (folder / "systemctl").chmod(0o755)
        monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
        monkeypatch.setenv("PYTHONPATH", str(STAND_INS), prepend=os.pathsep)
        monkeypatch.setenv("TTR_FAKE_PI", str(folder))
        monkeypatch.setenv("RPI_LGPIO_REVISION", "c03114")
        monkeypatch.setenv("BLINKA_FORCEBOARD", "RASPBERRY_PI_4B")
        monkeypatch.setenv("BLINKA_FORCECHIP", "BCM2XXX")

    @property
    def lights(self):
        return load_config(self.config).lights

    def configure(self, old, new):
        text = self.config.read_text("utf-8")
        assert old in text
        self.config.write_text(text.replace(old, new), "utf-8")

    def set(self, **changes):
        self._world |= changes
        (self.folder / "draft").write_text(json.dumps(self._world))
        (self.folder / "draft").replace(self.folder / "world.json")

    def lines(self, name):
        """The whole lines that a stand-in has written."""
        file = self.folder / name
        return file.read_text().split("\n")[:-1] if file.exists() else []

    def pixels(self):
        strip = SimStrip(self.lights.pixels)
        pin, data = until(lambda: self.lines("strip"))[-1].split()
        assert int(pin) == self.lights.pin
        strip.receive(bytes.fromhex(data))
        return strip.pixels()

    def lit(self):
        return any(map(any, self.pixels()))

    def serve(self):
        return self._stack.enter_context(Served(self.folder, args=["--config", self.config]))

    def start_strip(self, *options):
        process = subprocess.Popen([COMMAND, "strip", "--config", self.config, *options])
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
        return process

    def tap(self, uid):
        """First the reader must see for a while that the card is not just lying there."""
        self._reader.cards, enough = (), self._polls + 2 * GONE / PAUSE
        until(lambda: self._polls > enough)
        self._reader.cards = (bytes.fromhex(uid),)

    def plug_in_reader(self):
        chip_end, host_end = os.openpty()
        tty.setraw(host_end)
        (self.folder / "uart").symlink_to(os.ttyname(host_end))
        unplugged = threading.Event()

        def answer():
            while not unplugged.is_set():
                if select.select([chip_end], [], [], 0.05)[0]:
                    os.write(chip_end, self._reader.hear(os.read(chip_end, 1024)))
                    self._polls += 1
            os.close(chip_end)
            os.close(host_end)

        thread = threading.Thread(target=answer)
        thread.start()
        self._stack.callback(thread.join)
        self._stack.callback(unplugged.set)
