import json
import shutil
from xml.etree import ElementTree

import pytest

from companion import editions
from companion.errors import Malformed
from tests.cli.test_commands import run
from tests.editions.folders import example, plus, write
from tests.games import FINISH, claim, end_turn, hold, record
from tests.served import Served


def test_a_folder_cannot_take_another_editions_name(tmp_path):
    for name in "Märklin", "My Map", "my-map":
        example(tmp_path / "editions", name, toml=f"about = '{name}'")
    shelf = editions.Shelf(tmp_path)
    assert [game.box.id for game in shelf.games()] == [*editions.ids(), "my-map"]
    assert shelf.load("Märklin") is editions.load("marklin")
    assert shelf.load("my-map").box.about == "My Map"
    assert ["Rename the folder" in problem for problem in shelf.problems()] == [True, True]


def test_a_typed_name_is_never_a_path(tmp_path):
    outside = example(tmp_path, "outside")
    example(tmp_path / "editions")
    for typed in "../outside", str(outside), "..":
        with pytest.raises(Malformed, match="There is no edition"):
            editions.Shelf(tmp_path).load(typed)


def test_new_then_check_draws_the_map_with_names_as_text(tmp_path):
    folder = tmp_path / "lake"
    assert run("edition", "new", folder).returncode == 0
    assert run("edition", "new", folder).returncode == 2
    done = run("edition", "check", folder)
    assert (done.returncode, "Warning" in done.stdout) == (0, False)
    cities = plus("cities", "<b>&,0.4,0.45", "Far,0.2,0.5")
    write(folder, cities=cities, routes=plus("routes", "<b>&,Far,5,red"))
    said = run("edition", "check", folder).stdout
    assert "Elmwick–Ashford and <b>&–Far overlap." in said
    assert "print it: Trains on Elmwick–Ashford would meet those on <b>&–Far." in said
    picture = ElementTree.parse(folder / "map.svg")
    assert {"<b>&", "Ashford"} <= {text.text for text in picture.iterfind(".//{*}text")}
    assert len(picture.findall(".//{*}polygon")) == 37


def test_check_says_how_large_a_crowded_map_prints(tmp_path):
    folder = example(tmp_path)
    cities = plus("cities", "A,0.1,0.1", "B,0.14,0.1", "C,0.12,0.153", "D,0.16,0.153")
    routes = plus("routes", *(f"{a},{b},1,red" for a, b in ("AB", "AC", "BC", "BD", "CD")))
    write(folder, cities=cities, routes=routes)
    said = run("edition", "check", folder).stdout
    assert "the map prints 20% larger than usual: 918 × 607 mm" in said
    assert "if you print it" not in said


def test_check_names_every_mistake_in_one_run(tmp_path):
    files = {
        "cities": plus("cities", "Far,left,0"),
        "routes": plus("routes", "Ashfort,Far,0,red"),
        "tickets": plus("tickets", "Far,Far,1"),
    }
    done = run("edition", "check", example(tmp_path, toml="trians = 1", **files))
    assert done.returncode == 2
    assert [line.partition(":")[0] for line in done.stderr.splitlines()[:-1]] == [
        "cities.csv, row 8",
        "edition.toml, line 3",
        "routes.csv, row 10",
        "routes.csv, row 10",
        "tickets.csv, row 7",
    ]


def test_a_map_is_added_played_and_replayed_and_its_game_outlives_it(tmp_path):
    with Served(tmp_path, sim=True) as served:

        def listed():
            return {box["id"] for box in served.get("/api/editions")} - set(editions.ids())

        assert listed() == set()
        folder = example(served.data / "editions")
        example(served.data / "editions", "broken", routes=plus("routes", "Ashfort,Dunmore,1,red"))
        assert listed() == {"lake"}
        assert "routes.csv, row 10" in served.http.get("/api/editions/broken").text
        assert "routes.csv, row 10" in served.console
        assert {"id": "own-lake", "title": "My map"} in served.get("/api/workshop/maps")
        assert len(served.get("/api/workshop/maps/own-lake")["tracks"]) == 7

        game = served.post("/api/games", record(edition="lake"))["game"]
        served.post("/api/actions", claim("red", "Brookvale-Cliffside"))
        write(folder, routes="broken")
        assert listed() == set()
        shutil.rmtree(folder)
        served.restart()
        for action in (
            claim("blue", "Dunmore-Elmwick"),
            claim("red", "Brookvale-Elmwick"),
            end_turn("blue"),
            end_turn("red"),
            hold("red", "Cliffside-Elmwick"),
            hold("blue", "Ashford-Dunmore"),
            FINISH,
        ):
            state = served.post("/api/actions", action)
        totals = [10 + 15 + 9 + 10, 10 - 9]
        assert [player["total"] for player in state["players"]] == totals
        assert len(served.get(f"/api/games/{game}/edition")["board"]["cities"]) == 5
        (tmp_path / "game.json").write_text(json.dumps(served.get(f"/api/games/{game}/record")))

    example(served.data / "editions")
    replayed = json.loads(
        run("replay", tmp_path / "game.json", "--json", "--data", served.data).stdout
    )
    assert ([p["total"] for p in replayed["players"]], replayed["winners"]) == (totals, ["red"])
    run("template", "lake", "--data", served.data, "-o", tmp_path / "lake.pdf")
    assert (tmp_path / "lake.pdf").read_bytes().startswith(b"%PDF")
