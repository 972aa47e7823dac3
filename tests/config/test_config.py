import re

import pytest

from companion.config import Config, load_config, reference_config
from companion.config.pins import Pi
from companion.config.settings import Buttons, Buzzer, Lights, Reader, Sensors
from companion.errors import Malformed
from companion.lights.palette import COLOUR_SAFE


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "config.toml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "config.toml")

    return load


def test_with_no_file_or_no_sections_there_are_no_devices(load):
    assert load("format = 1") == load_config(None)
    assert load_config(None).pins == {}


def test_the_reference_config_uses_the_pin_table_and_shows_the_true_defaults(load):
    defaults = Config(
        format=1,
        sensors=Sensors(),
        reader=Reader(),
        lights=Lights(),
        buttons=Buttons(undo=Pi.UNDO.value, shutdown=Pi.SHUTDOWN.value),
        buzzer=Buzzer(),
    )
    assert load(reference_config()) == defaults
    assert sorted(defaults.pins.values()) == sorted(Pi)
    uncommented = load(re.sub(r"^# (\w+ = )", r"\1", reference_config(), flags=re.MULTILINE))
    assert uncommented.lights.palette == defaults.lights.palette
    assert uncommented.model_dump(exclude={"lights": "colours"}) == defaults.model_dump(
        exclude={"lights": "colours"}
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_as_windows_saves_it(load, encoding):
    assert load(reference_config().replace("\n", "\r\n"), encoding) == load(reference_config())


def test_a_colour_overrides_its_preset(load):
    config = load('format = 1\n[lights]\npreset = "colour-safe"\ncolours.black = [1, 2, 3]')
    assert (config.lights.palette.black, config.lights.palette.red) == ((1, 2, 3), COLOUR_SAFE.red)


def test_the_chains_pins_are_free_when_it_is_on_the_hub(load):
    config = load('format = 1\n[sensors]\nvia = "hub"\n[buzzer]\npin = 17')
    assert config.pins == {"buzzer.pin": 17}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("[lights]\nbrightnes = 1", "“lights.brightnes” is unknown: did you mean “brightness”"),
        ("[light]", "“light” is unknown: did you mean “lights”"),
        ("[buzzer]\nhosts = []", "“buzzer.hosts” belongs in another section"),
        ("[lights]\n[buzzer]\npin = 21", "lights.pin and buzzer.pin are both on GPIO21"),
        ("[reader]\n[buttons]\nundo = 14", "reader’s TX and buttons.undo are both on GPIO14"),
        ('[sensors]\nvia = "hub"\n[reader]\nport = "/dev/ttr-hub"', "both /dev/ttr-hub"),
        ("[buzzer]\npin = 40", "“buzzer.pin” is wrong.*27"),
        ("[lights]\nbrightness = 50", "“lights.brightness” is wrong"),
        ("[lights]\nmilliamps = 4", "must be over 309"),
        ("[lights.colours]\nteal = [0, 9, 9]", "no light “teal”"),
        ("[lights.colours]\nred = [256, 0, 0]", "255"),
        ("[timings]\nsettle = nan", "“timings.settle” is wrong"),
        ("[lights]\nbrightness = 0,5", "not valid TOML.*line 3"),
    ],
)
def test_a_mistake_is_named(load, text, why):
    with pytest.raises(Malformed, match=rf"config\.toml.*{why}"):
        load(f"format = 1\n{text}")


@pytest.mark.parametrize(("text", "why"), [("", "“format” is missing"), ("format = 2", "is 2")])
def test_it_has_a_version(load, text, why):
    with pytest.raises(Malformed, match=why):
        load(text)
