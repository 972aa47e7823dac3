"""Positions in whatever unit a map maker uses."""

import math
from itertools import combinations
from random import Random

import pytest

from companion.editions.coordinates import coordinate
from companion.errors import Malformed
from companion.printing.map_svg import overlaps
from tests.editions.folders import MEASURED, edition, example, mistakes, plus, write
from tests.editions.networks import Read, cities_csv, crossings, folder_of, misfit, planar, real

PLACES, ROUTES = planar(1, 16)
GERMANY, GERMAN_ROUTES = real("marklin")
ONE_OF_EACH = [("A", "B", 5), ("B", "C", 5), ("C", "D", 5), ("D", "A", 5)]


def moved(places, move):
    return {name: move(at) for name, at in places.items()}


def in_degrees(parent, places, routes, headings="longitude,latitude", toml="", **how):
    return folder_of(parent, routes, toml, cities=cities_csv(places, headings, **how))


@pytest.mark.parametrize("seed", range(12))
def test_any_unit_and_origin_gives_the_same_shape_within_a_margin(tmp_path, seed):
    dice = Random(seed)
    places, routes = planar(seed, 14, size=dice.choice([800 + 500j, 400 + 800j]))
    scale, shift = 10 ** dice.uniform(-1.5, 3), complex(dice.uniform(-900, 900), -250)
    cities = cities_csv(moved(places, lambda at: (at + shift) * scale))
    read = Read(folder_of(tmp_path, routes, cities=cities))
    assert misfit(read.places, places) < 0.5
    for axis in (lambda at: at.real), (lambda at: at.imag):
        along = [*map(axis, read.places.values())]
        assert (min(along), axis(read.page) - max(along)) == pytest.approx((30, 30), abs=1)
    assert "are fitted to the page, with x running right and y down" in read.notes
    assert read.warnings == []


def test_a_grid_of_small_whole_numbers_is_not_taken_for_shares(tmp_path):
    places = {"A": 0j, "B": 1 + 0j, "C": 2 + 1j, "D": 1j}
    read = Read(folder_of(tmp_path, ONE_OF_EACH, cities=cities_csv(places)))
    assert misfit(read.places, places) < 0.5


@pytest.mark.parametrize("step", [100, 100j])
def test_cities_in_one_line_get_the_narrowest_page(tmp_path, step):
    places = {name: n * step for n, name in enumerate("ABCD", 1)}
    read = Read(folder_of(tmp_path, ONE_OF_EACH[:3], cities=cities_csv(places)))
    assert misfit(read.places, places) < 0.5
    assert read.board.aspect in (0.25, 4)


def test_an_aspect_stretches_them_to_fill_its_page(tmp_path):
    read = Read(folder_of(tmp_path, ROUTES, "aspect = 1", cities=cities_csv(PLACES)))
    downs = [city.y for city in read.board.cities]
    assert (read.board.aspect, min(downs), max(downs)) == (1, 0.03, 0.97)


@pytest.mark.parametrize("unit", [1, 1 / 1000])
@pytest.mark.parametrize(("key", "sign"), [("flip_x", -1), ("flip_y", 1)])
def test_an_axis_can_be_flipped(tmp_path, key, sign, unit):
    cities = cities_csv(moved(PLACES, lambda at: at * unit))
    plain = Read(folder_of(tmp_path, ROUTES, cities=cities))
    flipped = Read(folder_of(tmp_path, ROUTES, f"{key} = true", cities=cities))
    assert misfit(flipped.places, moved(plain.places, lambda at: sign * at.conjugate())) < 0.01


@pytest.mark.parametrize(
    "files", [{"toml": "based_on = 'marklin'\n"}, MEASURED], ids=["inherited", "measured"]
)
def test_a_flip_leaves_alone_what_is_inherited_or_measured(tmp_path, files):
    board = edition(write(tmp_path / "ours", **files)).board
    read = Read(write(tmp_path / "ours", toml=files["toml"] + "flip_y = true"))
    assert read.board == board
    assert "“flip_y” is not used" in read.warnings[0]


def test_shares_are_kept_as_written(tmp_path):
    board = edition(example(tmp_path, cities=plus("cities", "Far,1,0.123456", "Off,7%,0"))).board
    assert [(c.x, c.y) for c in board.cities[-3:]] == [(0.36, 0.62), (1, 0.123456), (0.07, 0)]
    assert board.aspect == 1.55


@pytest.mark.parametrize("cell", ["5.2", "52", "-0.1", "1.01"])
def test_one_slip_among_shares_is_a_mistake(tmp_path, cell):
    (found,) = mistakes(example(tmp_path, cities=plus("cities", f"Far,0.9,{cell}")))
    assert f"row 8: Column “y”: “{cell}” should be a number from 0 to 1" in found


@pytest.mark.parametrize("seed", range(10))
def test_a_digit_too_many_is_a_mistake_that_names_its_row(tmp_path, seed):
    places, routes = planar(seed, 20)
    row, name = Random(seed).choice(
        [(n, c) for n, c in enumerate(places, 2) if places[c].real > 250]
    )
    at = places[name]
    cities = cities_csv(places | {name: complex(10 * at.real, at.imag)})
    (found,) = mistakes(folder_of(tmp_path, routes, cities=cities))
    assert f"row {row}: {name} is at" in found
    assert f"Did you mean {at.real:g}, {at.imag:g}?" in found


@pytest.mark.parametrize(
    ("id_", "slips", "words"),
    [
        ("north-america", {"Denver": 104.99 + 39.74j}, "Did you mean -104.99, 39.74?"),
        ("marklin", {"Kiel": 54.32 + 10.14j}, "Did you mean 10.14, 54.32?"),
        ("marklin", {"Kiel": 0j}, "leave them empty"),
        ("marklin", {"Kiel": 101.4 + 54.32j, "Ulm": 99.9 + 48.4j}, "Did you mean"),
        ("europe", {"Paris": 2.35 + 4.886j}, "Did you mean 2.35, 48.86?"),
        ("europe", {"Paris": 2.35 + 488.6j}, "should be a latitude"),
        ("europe", {"Paris": 2350 + 48.86j}, "should be a longitude"),
    ],
)
def test_a_slip_among_degrees_is_a_mistake(tmp_path, id_, slips, words):
    places, routes = real(id_)
    found = mistakes(in_degrees(tmp_path, places | slips, routes))
    assert [words in one for one in found] == [True] * len(slips)


def test_two_cities_at_one_position_are_a_mistake(tmp_path):
    cities = cities_csv(PLACES | {"Halt 9": PLACES["Halt 2"]})
    (found,) = mistakes(folder_of(tmp_path, ROUTES, cities=cities))
    assert "row 11: Halt 9 lies on top of Halt 2" in found


def test_a_far_island_is_only_doubted_and_leaves_the_rest_room(tmp_path):
    places, routes = GERMANY | {"Reykjavik": -12 + 62j}, [*GERMAN_ROUTES, ("Kiel", "Reykjavik", 6)]
    read = Read(in_degrees(tmp_path, places, routes))
    assert ["Reykjavik is at -12, 62" in warning for warning in read.warnings] == [True]
    assert min(abs(a - b) for a, b in combinations(read.places.values(), 2)) > 35


@pytest.mark.parametrize("id_", ["north-america", "europe", "marklin"])
def test_true_geography_is_spread_until_nothing_overlaps_and_keeps_its_look(tmp_path, id_):
    places, routes = real(id_)
    read = Read(in_degrees(tmp_path, places, routes))
    narrowing = math.cos(math.radians(sum(places.values()).imag / len(places)))
    assert (
        misfit(read.places, moved(places, lambda at: complex(at.real * narrowing, -at.imag))) < 130
    )
    assert overlaps(read.board) == []
    assert "north up" in read.notes
    assert "the map is spread out" in read.notes
    assert read.warnings == []


@pytest.mark.parametrize("seed", range(5))
def test_a_crowd_in_the_middle_is_spread_with_no_new_crossing(tmp_path, seed):
    places, routes = planar(seed, 30)
    middle = sum(places.values()) / len(places)
    crowded = moved(places, lambda at: (at - middle) * abs(at - middle) ** 1.5)
    read = Read(folder_of(tmp_path, routes, cities=cities_csv(crowded)))
    assert min(abs(a - b) for a, b in combinations(read.places.values(), 2)) > 40
    assert crossings(read.places, routes) <= crossings(crowded, routes)
    turned = [(read.places[a] - read.places[b]) / (crowded[a] - crowded[b]) for a, b, _ in routes]
    assert all(turn.real > 0 for turn in turned)


@pytest.mark.parametrize(
    ("headings", "cells", "toml", "warning"),
    [
        ("Lat,Lng", lambda at: f"{at.imag},{at.real}", "", ""),
        ("x,y", lambda at: f"{at.real}°,{at.imag}°", "", ""),
        ("x,y", lambda at: f"{at.imag} N,{at.real} E", "", ""),
        ("x,y", lambda at: f"{at.real},{at.imag}", "degrees = true", ""),
        ("x,y", lambda at: f"{at.real},{at.imag}", "", "look like longitudes and latitudes"),
        ("lon,lat", lambda at: f"{at.real + 170},{at.imag}", "", ""),
        ("lon,lat", lambda at: f"{(at.real + 350) % 360 - 180},{at.imag}", "", ""),
        ("lon,lat", lambda at: f"{at.imag},{at.real + 100}", "", "in each other’s columns"),
    ],
    ids=["headed", "signs", "letters", "said", "guessed", "past 180", "date line", "swapped"],
)
def test_degrees_read_alike_however_they_are_written(tmp_path, headings, cells, toml, warning):
    places = {"A": 7.01 + 48.02j, "B": 13.03 + 48.04j, "C": 13.05 + 51.06j, "D": 7.07 + 51.08j}
    read = Read(in_degrees(tmp_path, places, ONE_OF_EACH, headings, toml, cells=cells))
    # At this latitude, a degree is 72 km eastwards and 111 km northwards.
    assert misfit(read.places, moved(places, lambda at: complex(72 * at.real, -111 * at.imag))) < 2
    assert [warning in found for found in read.warnings] == [True] * bool(warning)


def test_a_shipped_maps_cities_that_are_upside_down_are_noticed(tmp_path):
    folder = in_degrees(tmp_path, GERMANY, GERMAN_ROUTES, "x,y", "degrees = false\nflip_y = false")
    (warning,) = Read(folder).warnings
    assert warning.endswith("flip_y = true")
    assert Read(write(folder, toml="degrees = false\nflip_y = true")).warnings == []


def test_entrances_go_with_their_cities(tmp_path):
    cities = "name,kind,x,y\nA,,100,500\nB,,700,500\nNorth,country,400,-2000"
    entrances = "country,from_city,x,y\nNorth,A,200,200\nNorth,B,600,100"
    routes = [("A", "B", 6), ("A", "North", 5), ("B", "North", 6)]
    read = Read(folder_of(tmp_path, routes, cities=cities, entrances=entrances))
    gates = {f"from {gate.from_city}": read.point(gate) for gate in read.board.entrances}
    truth = {"A": 100 + 500j, "B": 700 + 500j, "from A": 200 + 200j, "from B": 600 + 100j}
    assert misfit(read.places | gates, truth) < 0.5
    assert read.places["North"] in gates.values()


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("-12,5", -12.5),
        ("640 px", 640),
        ("25 %", 0.25),
        ("3.7° W", -3.7),
        ("S33.9", -33.9),
        ("-0°30'", -0.5),
        ("48°51\u203236\u2033N", 48.86),
        ("48° 51' 36\" s", -48.86),
    ],
)
def test_a_coordinate_as_people_write_it(cell, value):
    assert coordinate(cell) == pytest.approx(value)


@pytest.mark.parametrize("cell", ["-3.7 W", "N 4 E", "48°61'", "1.2.3", "inf", "1e99", "°"])
def test_what_is_no_coordinate(cell):
    with pytest.raises(Malformed, match="should be a number"):
        coordinate(cell)
