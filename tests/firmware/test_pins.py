import re

import pytest

from companion.config.pins import Pico
from tests.firmware.pico import FIRMWARE


@pytest.mark.parametrize("pin", Pico)
def test_the_firmware_and_its_manual_follow_the_pin_table(pin):
    assert f"\n{pin.name} = {pin.value}\n" in FIRMWARE.read_text("utf-8")
    wire = pin.name.removeprefix("CHAIN_").lower()
    manual = FIRMWARE.with_name("README.md").read_text("utf-8")
    assert re.search(rf"\| GP{pin.value} \| \d+ \| {wire} \|", manual)
