"""Editions that say where their cities and spaces lie."""

from dataclasses import replace

import pytest

from companion import editions
from companion.editions import limits, shipped
from companion.editions.shelf import read_own
from companion.rules.board import Measurements, Spot
from tests.editions.folders import MEASURED, edition, example, mistakes, write

EUROPE = editions.load("europe").board
AS_WRITTEN = Measurements(
    400,
    300,
    cities=((100, 200), (184, 200), (250, 90)),
    spaces=(
        (Spot(128, 195, 0), Spot(156, 195, 178.5)),
        (Spot(156, 205.5, 0), Spot(128, 205.5, 0)),
        (Spot(184, 175, 90), Spot(184, 147, 90)),
    ),
)


def measured(parent, **files):
    return write(parent / "lake", **MEASURED | files)


def warnings(folder):
    return [str(finding) for finding in read_own(folder).findings.warnings]


def europes(name):
    return shipped.base("europe").sheets[f"{name}.csv"].read_text("utf-8")


def test_the_measurements_reach_the_game_as_written(tmp_path):
    folder = measured(tmp_path)
    board = editions.build(edition(folder).plain()).board
    assert board.measurements == AS_WRITTEN
    assert (board.cities[0].x, board.cities[0].y) == (0.25, 0.667)
    assert warnings(folder) == []


@pytest.mark.parametrize(
    "spaces",
    [
        "a,b,track,space,x_mm,y_mm,angle\nNorth,B,1,1,184,147,90\nB,North,1,1,184,175,90\n"
        "b,a,1,1,156,195,178.5\nb,a,1,2,128,195,0\nA,B,2,1,128,205.5,0\nA,B,2,2,156,205.5,0",
        "From;To;Track;Space;X (mm);Y (mm);Angle\r\n"
        "A;B;;1;128 mm;195;0°\r\nA;B;;2;156;195;178,5\r\n"
        "B;A;2;1;156;205,5;0\r\nB;A;2;2;128;205,5;0\r\n"
        "B;North;;1;184;175;90\r\nB;North;;2;184;147;90",
    ],
    ids=["from the other city", "from a spreadsheet"],
)
def test_other_ways_to_write_the_same_spaces(tmp_path, spaces):
    assert edition(measured(tmp_path, spaces=spaces)).measurements == AS_WRITTEN


@pytest.mark.parametrize(
    ("file", "old", "new", "mistake"),
    [
        ("spaces", "A,B,1,2,156,195,178.5\n", "", "row 2: Track 1 of A–B has no row for space 2"),
        (
            "spaces",
            "A,B,1,2,",
            "A,B,1,3,",
            "row 3: A–B (red) has no space 3: routes.csv gives it 2",
        ),
        ("spaces", "A,B,1,2,", "A,B,1,1,", "row 3: Space 1 of A–B (red) is in row 2 too"),
        ("spaces", "A,B,1,2,", "B,A,1,2,", "row 3: Space 2 of A–B (red) is in row 2 too"),
        ("spaces", "A,B,1,2,", "A,B,3,2,", "row 3: A–B has no track 3: it has 2"),
        ("spaces", "B,North,1,2", "A,North,1,2", "row 7: No route joins A and North"),
        ("spaces", "B,North,1,2", "B,Nort,1,2", "row 7: There is no city “Nort”. Did you mean"),
        ("spaces", "184,147", "184,347", "row 7: Space 2 of B–North is off the board, at 184, 347"),
        ("spaces", "184,147", "-184,147", "row 7: Space 2 of B–North is off the board"),
        ("spaces", "184,147", "184,47", "row 7: Space 2 of B–North is 128 mm from space 1"),
        ("spaces", "128,195", "28,195", "row 2: Space 1 of A–B (red) is 72 mm from A (cities.csv"),
        ("spaces", "156,205.5", "156,195", "row 4: Space 1 of B–A (blue) lies on top of space 2"),
        ("spaces", "128,195", "100,200", "row 2: Space 1 of A–B (red) lies on top of A"),
        ("spaces", "184,147", "far,147", "row 7: Column “x_mm”: “far” should be a number of mill"),
        ("spaces", "147,90", "147,900", "row 7: Column “angle”: “900” should be a number of deg"),
        ("spaces", ",angle", "", "row 1: The heading “angle” is missing"),
        ("spaces", "147,90\n", "147,90\n" + "A,B,1,1,1,1,1\n" * limits.SPACES, "the limit is 500"),
        ("cities", "A,,100,200", "A,,1000,200", "row 2: A is off the board"),
        ("cities", "A,,100,200", "A,,,200", "row 2: Column “x_mm” is empty"),
        ("cities", "x_mm,y_mm", "x,y_mm", "row 1: The heading “x_mm” is missing"),
        ("toml", "[400, 300]", "[400]", "a width and a height, each 250 to 999"),
        ("toml", "[400, 300]", "[40, 30]", "a width and a height, each 250 to 999"),
        ("toml", "[400, 300]", "[nan, 300]", "a width and a height, each 250 to 999"),
    ],
    ids=lambda value: value[:20],
)
def test_one_slip_is_one_mistake_in_its_file(tmp_path, file, old, new, mistake):
    (found,) = mistakes(measured(tmp_path, **{file: MEASURED[file].replace(old, new, 1)}))
    assert found.startswith("edition.toml, line 3" if file == "toml" else f"{file}.csv")
    assert mistake in found


def test_a_track_with_no_rows_is_named(tmp_path):
    spaces = MEASURED["spaces"].partition("B,North")[0]
    assert mistakes(measured(tmp_path, spaces=spaces)) == [
        "spaces.csv: Track 1 of B–North has no row for space 1 or 2, counted from B."
    ]


@pytest.mark.parametrize(
    "route", ["Amsterdam,Frankfurt", "Amsterdam,Essen", "Petrograd,Stockholm", "Kharkov,Rostov"]
)
def test_spaces_counted_from_the_wrong_city_are_a_mistake(tmp_path, route):
    spaces = europes("spaces").replace(route, ",".join(reversed(route.split(","))))
    folder = write(
        tmp_path / "ours", toml='based_on = "europe"\nboard_mm = [795, 525]', spaces=spaces
    )
    (mistake,) = mistakes(folder)
    assert "counted from the wrong end" in mistake


def test_a_size_needs_its_spaces(tmp_path):
    folder = write(measured(tmp_path), spaces=None)
    assert mistakes(folder) == ["spaces.csv: The file is missing."]


def test_without_a_size_a_folder_reads_as_if_it_had_no_measurements(tmp_path):
    folder = example(tmp_path, spaces="my notes")
    assert edition(folder).measurements is None
    (warning,) = warnings(folder)
    assert "spaces.csv: Not used until edition.toml gives the board’s size" in warning


@pytest.mark.parametrize("id_", ["north-america", "usa-1910", "usa-1910-mega", "europe"])
def test_the_retail_boards_are_measured(id_):
    board = editions.load(id_).board
    assert (board.measurements.width, board.measurements.height) == (795, 525)
    assert [len(own) for own in board.measurements.spaces] == [t.length for t in board.tracks]


def test_house_rules_keep_the_shipped_measurements(tmp_path):
    folder = write(tmp_path / "ours", toml='based_on = "europe"', tickets="a,b,points\nRoma,Wien,5")
    assert edition(folder).board == EUROPE


def test_other_routes_on_a_shipped_map_are_laid_out_automatically(tmp_path):
    routes = europes("routes") + "Lisboa,Brest,6,red,0,0\n"
    folder = write(tmp_path / "ours", toml='based_on = "europe"', routes=routes)
    board = editions.build(edition(folder).plain()).board
    assert replace(board, tracks=board.tracks[:-1]) == replace(
        EUROPE, id="own-ours", measurements=None
    )
    assert warnings(folder) == []


def test_other_cities_on_a_shipped_map_are_laid_out_automatically(tmp_path):
    cities = "\n".join(row.rsplit(",", 2)[0] for row in europes("cities").splitlines())
    folder = write(tmp_path / "ours", toml='based_on = "europe"', cities=cities)
    assert editions.build(edition(folder).plain()).board.measurements is None


def test_a_shipped_map_can_be_measured_afresh(tmp_path):
    spaces = europes("spaces").replace("246.7,178.9", "247,180")
    folder = write(
        tmp_path / "ours", toml='based_on = "europe"\nboard_mm = [795, 525]', spaces=spaces
    )
    board = edition(folder).board
    assert board.id == "europe"
    assert board.measurements.spaces == ((Spot(247, 180, 116),), *EUROPE.measurements.spaces[1:])
