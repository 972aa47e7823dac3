"""Stands in for the NeoPixel back end. Each write adds its pin and bytes to the file `strip`."""

import json
import os
from pathlib import Path

from adafruit_blinka.microcontroller.generic_linux import raspberry_pi_pin

FOLDER = Path(os.environ["TTR_FAKE_PI"])
# Blinka looks for the chip in /dev itself, before it asks gpiod.
raspberry_pi_pin._chip_paths = lambda: [Path("/dev/gpiochip0")]


def neopixel_write(gpio, data):
    if not json.loads((FOLDER / "world.json").read_text())["root"]:
        raise RuntimeError("NeoPixel support requires running with sudo, please try again!")
    with (FOLDER / "strip").open("a") as strip:
        strip.write(f"{gpio._pin.id} {data.hex()}\n")
