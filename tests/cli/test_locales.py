"""The commands work in a locale that lacks the letters of their files and their output."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.editions.folders import example
from tests.games import FINISH, hold, record

LOCALES = {
    "C": {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    "latin-1 terminal": {"LC_ALL": "C.UTF-8", "PYTHONIOENCODING": "latin-1"},
}


def run(locale, *args):
    command = [Path(sys.executable).with_name("ttr-companion"), *args]
    env = os.environ | LOCALES[locale]
    return subprocess.run(command, env=env, capture_output=True, timeout=120, check=False)


@pytest.mark.parametrize(("locale", "zoe"), [("C", rb"Zo\u00eb"), ("latin-1 terminal", b"Zo\xeb")])
def test_a_record_is_replayed(tmp_path, locale, zoe):
    data = example(tmp_path / "żółw/editions", "Łódź").parents[1]
    raw = record(hold("blue", "Ashford-Dunmore"), FINISH, edition="łódź")
    raw["players"][0]["name"], raw["players"][1]["name"] = "Zoë", "Саша"
    (data / "игра.json").write_text(json.dumps(raw, ensure_ascii=False), "utf-8")
    command = "replay", data / "игра.json", "--data", data

    sheet = run(locale, *command)
    assert (sheet.returncode, sheet.stderr) == (0, b"")
    assert b"Ashford-Dunmore: not joined" in sheet.stdout
    assert zoe + b" wins." in sheet.stdout
    state = json.loads(run(locale, *command, "--json").stdout)
    assert [player["name"] for player in state["players"]] == ["Zoë", "Саша"]


def test_help_and_refusals_are_printed(tmp_path):
    assert run("C", "--help").returncode == 0
    refused = run("C", "replay", tmp_path / "ł.json")
    assert (refused.returncode, rb"\u0142.json: No such file" in refused.stderr) == (2, True)


def test_a_path_that_is_not_utf8_is_printed_as_it_is(tmp_path):
    folder = bytes(tmp_path) + b"/caf\xe9/lake"
    made = run("latin-1 terminal", "edition", "new", folder, "--data", tmp_path)
    assert (made.returncode, folder in made.stdout) == (0, True)
