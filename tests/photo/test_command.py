"""`ttr-companion photo`."""

import json
import re

import numpy as np
import pytest
from PIL import Image

from companion.sim.photograph import photograph
from tests.cli.test_commands import run
from tests.photo.boards import EUROPE, track

OWNERS = {"Dieppe-Paris": "red", "Brest-Dieppe": "red", "Kyiv-Budapest": "blue"}


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    path = tmp_path_factory.mktemp("photo") / "Größe.jpg"
    owners = {track(EUROPE, name).id: colour for name, colour in OWNERS.items()}
    hidden = [track(EUROPE, "Cadiz-Madrid").id]
    Image.fromarray(photograph(EUROPE, owners, {"Wien": "blue"}, 1, hidden)).save(path, quality=92)
    return path


def test_json_has_the_claims_the_stations_and_the_doubts(photo, tmp_path):
    read = json.loads(
        run("photo", photo, "--edition", "Europe", "--json", "--data", tmp_path).stdout
    )
    assert read["claims"] == [
        {"player": "red", "route": ["Brest", "Dieppe"], "track": 1},
        {"player": "blue", "route": ["Budapest", "Kyiv"], "track": 1},
        {"player": "red", "route": ["Dieppe", "Paris"], "track": 1},
    ]
    doubted = [doubt.get("city") for doubt in read["doubts"]]
    sure = [station for station in read["stations"] if station["city"] not in doubted]
    assert sure == [{"player": "blue", "city": "Wien"}]
    assert {"route": ["Cadiz", "Madrid"], "why": "hidden"} in read["doubts"]


def test_it_finds_the_edition_prints_each_colour_and_draws_its_reading(photo, tmp_path):
    printed = run("photo", photo, "-o", tmp_path / "read.png", "--data", tmp_path).stdout
    words = " ".join(re.sub(r"[^\w\s–:]", " ", printed).split())
    assert "red 2 routes 3 3 Brest–Dieppe 2 2 Dieppe–Paris 1 1 Longest path 3" in words
    assert "blue 1 route 6 15 Budapest–Kyiv 6 15 Longest path 6" in words
    assert "Station in Wien" in words
    assert "Cadiz–Madrid: it cannot be seen" in words
    before, after = (np.asarray(Image.open(path)) for path in (photo, tmp_path / "read.png"))
    assert 0.001 < (before != after).any(2).mean() < 0.05


def test_it_names_the_other_editions_that_fit(photo, tmp_path):
    (folder := tmp_path / "editions" / "ours").mkdir(parents=True)
    (folder / "edition.toml").write_text('format = 1\nbased_on = "europe"\ntitle = "Ours"\n')
    done = run("photo", photo, "--json", "--data", tmp_path)
    answer = json.loads(done.stdout)
    assert (answer["edition"], answer["also_fits"], done.stderr) == ("europe", ["ours"], "")
    assert "also fits ours: choose with --edition" in run("photo", photo, "--data", tmp_path).stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["{photo}", "--edition", "usa-1910"], "the board of Ticket to Ride: Europe"),
        (["{photo}", "--edition", "marklin"], "no measured board"),
        (["{photo}", "--edition", "game-of-trains"], "no measured board"),
        (["{photo}", "-o", "{photo}"], "is the photo itself"),
        (["{photo}", "-o", "{folder}/read.pdf"], "must end in .jpg"),
        (["{photo}", "-o", "{folder}/no/read.png"], "Could not write"),
        (["{folder}/absent.jpg"], "absent.jpg"),
        ([__file__], "test_command.py is not a JPEG"),
    ],
)
def test_refusals_name_their_cause(photo, tmp_path, arguments, words):
    typed = [argument.format(photo=photo, folder=tmp_path) for argument in arguments]
    done = run("photo", *typed, "--data", tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
    assert "Traceback" not in done.stderr
