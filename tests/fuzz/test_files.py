"""A spoilt config, wiring, cards or edition is refused in our own words, or else works."""

import csv
import io
import json
import tempfile
import tomllib
from pathlib import Path

import pytest
from fastapi.encoders import jsonable_encoder
from hypothesis import given

from companion import editions
from companion.config import load_config, reference_config
from companion.editions.shelf import read_own
from companion.editions.shipped import EXAMPLE
from companion.errors import Malformed
from companion.geometry import drawing
from companion.workshop.cards import Cards, Meaning
from companion.workshop.plan import Parts
from companion.workshop.wiring_file import WiringFile
from tests.editions.folders import MEASURED, example, mistakes
from tests.fuzz.mutations import DICE, ODD, as_toml, fuzzing, garbled, spoilt_toml
from tests.fuzz.samples import played, show_everything

BOARD = editions.load("north-america").board
CONFIG = tomllib.loads(reference_config()) | {"hosts": ["a.test"], "timings": {"settle": 0.5}}
CONFIG["lights"] |= {"colours": {"red": [255, 0, 0]}, "brightness": 0.5, "socket": "frames"}
WIRING = {
    "format": 1,
    "map": "north-america",
    "spare_pixels": [0, 1],
    "tracks": [
        {"route": ["Denver", "Santa Fe"], "input": 42, "pixels": [7, "none"]},
        {"route": ["Seattle", "Portland"], "track": 2, "input": "none", "pixels": [9]},
    ],
}
CARDS = {
    "format": 1,
    "cards": [{"uid": "04a1b2c3", "kind": "player", "value": "red"}],
    "stickers": [{"uid": "04:a1:b2:c3:d4:e5:f6", "kind": "card", "value": "7", "points": 3}],
}
EDITION = tomllib.loads((EXAMPLE / "edition.toml").read_text("utf-8")) | {
    "aspect": 1.55,
    "colours": ["red", "blue", "green"],
    "track_points": [1, 2, 4, 7, 10, 15],
    "bonuses": {"longest-path": 10},
    "tie_breaks": ["tickets-completed"],
    "stations": {"each": 3, "unbuilt_points": 4},
}


def use_config(path):
    config = load_config(path)
    assert config.timings.of_table.settle > 0
    assert not config.lights or (config.lights.palette and config.lights.limits)


def use_wiring(path):
    file = WiringFile(path, BOARD, Parts(104, 309))
    plan = file.load()
    file.save(plan)
    assert file.load() == plan


def use_cards(path):
    cards = Cards(path)
    before = cards.load()
    cards.forget(Meaning("player", "nobody"))
    assert cards.load() == before


@pytest.mark.parametrize(
    ("sample", "use", "load"),
    [
        (CONFIG, use_config, load_config),
        (WIRING, use_wiring, lambda p: WiringFile(p, BOARD, Parts(104, 309)).load()),
        (CARDS, use_cards, lambda p: Cards(p).load()),
    ],
    ids=["config", "wiring", "cards"],
)
def test_settings_files(tmp_path, sample, use, load):
    path = tmp_path / "file.toml"
    path.write_bytes(as_toml(sample))
    use(path)

    @fuzzing(150)
    @given(DICE)
    def spoil(dice):
        path.write_bytes(spoilt_toml(sample, dice))
        try:
            load(path)
        except Malformed as refusal:
            assert str(path) in str(refusal)
        else:
            use(path)

    spoil()


@pytest.mark.parametrize("key", ["", "a.b", "title.x"])
def test_an_editions_key_that_is_empty_or_holds_a_dot_is_unknown(tmp_path, key):
    (mistake,) = mistakes(example(tmp_path, toml=f'trains = 12\n"{key}" = 1\n'))
    assert f"“{key}” is unknown" in mistake


def spoilt_sheet(content, dice):
    if dice.random() < 0.2:
        return garbled(content, dice)
    rows = list(csv.reader(content.decode().splitlines()))
    for _ in range(dice.randint(1, 2)):
        row, other = dice.choice(rows), dice.choice(rows)
        at = dice.randrange(len(row))
        row[at] = dice.choice([dice.choice(ODD), other[at % len(other)]])
    out = io.StringIO()
    csv.writer(out, delimiter=dice.choice(",,;\t")).writerows(
        [*rows, *rows[: dice.randrange(9) // 7]]
    )
    return out.getvalue().encode()


@fuzzing(120)
@given(DICE)
def test_editions(dice):
    name = dice.choice(["toml", "cities", "routes", "tickets"])
    if name == "toml":
        content = spoilt_toml(EDITION, dice)
    else:
        content = spoilt_sheet((EXAMPLE / f"{name}.csv").read_bytes(), dice)
    use_edition({name: content}, dice)


@fuzzing(80)
@given(DICE)
def test_measured_editions(dice):
    name = dice.choice(["toml", "cities", "routes", "spaces", "spaces"])
    if name == "toml":
        content = spoilt_toml({"format": 1, "title": "A", "board_mm": [400, 300]}, dice)
    else:
        content = spoilt_sheet(MEASURED[name].encode(), dice)
    use_edition(MEASURED | {name: content}, dice)


def use_edition(files, dice):
    with tempfile.TemporaryDirectory() as parent:
        reading = read_own(example(Path(parent), **files))
    if reading.edition is None:
        assert reading.findings.summary()
        return
    game = editions.build(reading.edition.plain())
    json.dumps(jsonable_encoder([drawing(game.board), game.catalogue()]), allow_nan=False)
    show_everything(played(game, dice, 10))
