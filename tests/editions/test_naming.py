"""One rule for a folder's name, in `edition new`, `edition check` and the list of editions."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from companion.cli.edition import check_edition, new_edition
from companion.editions import Shelf, ids, limits
from companion.errors import Malformed
from tests.editions.folders import example


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("europe", "already an edition “europe”"),
        ("Märklin", "already an edition “marklin”"),
        ("my map", "already an edition “my-map”"),
        ("_x", "cannot start with “_”"),
        (".x", "cannot start with “.”"),
        ("+++", "1 to 40 letters"),
        ("x" * 41, "1 to 40 letters"),
    ],
)
def test_a_name_that_is_never_offered_is_neither_made_nor_passed(tmp_path, name, why):
    shelf = example(tmp_path / "editions", "My-Map").parent
    for parent in tmp_path / "elsewhere", shelf:
        with pytest.raises(Malformed, match=why):
            new_edition(parent / name, tmp_path)
        assert not (parent / name).exists()
        with pytest.raises(Malformed, match=why):
            check_edition(example(parent, name), None, tmp_path)
    assert [game.box.id for game in Shelf(tmp_path).games()] == [*ids(), "my-map"]


def test_a_copy_of_an_edition_is_checked_as_its_replacement(tmp_path, capsys):
    check_edition(example(tmp_path / "editions"), None, tmp_path)
    assert "To play it" not in capsys.readouterr().out
    with pytest.raises(Malformed, match="already an edition “lake”"):
        new_edition(tmp_path / "lake", tmp_path)
    check_edition(example(tmp_path), None, tmp_path)
    assert "in place of the “lake” that is already there" in capsys.readouterr().out


def test_no_edition_is_made_past_the_limit(tmp_path):
    for number in range(limits.FOLDERS):
        (tmp_path / "editions" / f"map {number}").mkdir(parents=True)
    with pytest.raises(Malformed, match="past the limit of 50 editions"):
        new_edition(tmp_path / "editions" / "one more", tmp_path)


@pytest.mark.parametrize(
    ("name", "on_path", "terminal"),
    [('-Zoë\'s "big" $map; *', True, "utf-8"), ("~Łódź 100%", False, "ascii")],
)
def test_the_command_that_new_prints_runs_when_pasted(tmp_path, name, on_path, terminal):
    program = Path(sys.executable).with_name("ttr-companion")
    env = os.environ | {"PATH": str(program.parent if on_path else tmp_path)}
    env["PYTHONIOENCODING"] = terminal
    how = {"cwd": tmp_path, "env": env, "capture_output": True, "text": True, "check": True}
    made = subprocess.run([program, "edition", "new", "--data", "-my data", "--", name], **how)
    (pasted,) = (line for line in made.stdout.splitlines() if "edition check" in line)
    assert pasted.startswith("  ttr-companion ") == on_path
    checked = subprocess.run(["/bin/sh", "-c", pasted], **how)
    assert str(tmp_path / "-my data" / "editions") in checked.stdout
    assert (tmp_path / name / "map.svg").exists()
