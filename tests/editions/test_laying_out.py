"""Maps whose cities have no positions, or no file at all."""

from itertools import combinations
from random import Random
from statistics import correlation

import pytest

from companion.editions import limits, shipped
from companion.printing.map_svg import overlaps
from tests.editions.folders import edition, example, mistakes, plus, write
from tests.editions.networks import (
    Read,
    cities_csv,
    crossings,
    folder_of,
    misfit,
    planar,
    real,
)


def nearest(read):
    return min(abs(a - b) for a, b in combinations(read.places.values(), 2))


def shipped_files(id_, *names):
    return {name: shipped.base(id_).sheets[f"{name}.csv"].read_text("utf-8") for name in names}


@pytest.mark.parametrize("id_", ["north-america", "europe", "marklin"])
def test_a_shipped_map_is_laid_out_from_its_routes_the_right_way_up(tmp_path, id_):
    read = Read(write(tmp_path / "ours", toml="", **shipped_files(id_, "routes", "tickets")))
    assert overlaps(read.board) == []
    truth, _ = real(id_)
    ours = [read.places[name] for name in truth]
    assert correlation([at.real for at in ours], [at.real for at in truth.values()]) > 0.9
    assert correlation([at.imag for at in ours], [at.imag for at in truth.values()]) < -0.9
    assert "laid out from the routes" in read.notes
    assert not any("Did you mean" in warning for warning in read.warnings)


@pytest.mark.parametrize("seed", range(8))
def test_a_planar_map_has_no_crossing_and_long_routes_are_long(tmp_path, seed):
    _, routes = planar(seed, 8 + 4 * seed)
    read = Read(folder_of(tmp_path, routes))
    assert crossings(read.places, routes) == 0
    assert nearest(read) > 45
    drawn = [abs(read.places[a] - read.places[b]) for a, b, _ in routes]
    assert correlation(drawn, [spaces for *_, spaces in routes]) > 0.9


def test_the_order_of_the_rows_makes_no_difference(tmp_path):
    _, routes = planar(1, 15)
    first = Read(folder_of(tmp_path, routes)).board.cities
    Random(1).shuffle(routes)
    assert Read(folder_of(tmp_path, [(b, a, n) for a, b, n in routes])).board.cities == first


@pytest.mark.parametrize(
    "routes",
    [
        [("A", "B", 1)],
        [(f"C{n}", f"C{n + 1}", 6) for n in range(40)],
        [("Hub", f"C{n}", 1) for n in range(limits.ROUTES_AT_A_CITY)],
        [(f"A{n}", f"B{n}", 3) for n in range(12)],
        [(f"{part}{a}", f"{part}{b}", 3) for part in "ABC" for a, b in combinations(range(4), 2)],
    ],
    ids=["one route", "a long line", "a star", "pairs", "islands"],
)
def test_odd_shapes_find_room(tmp_path, routes):
    read = Read(folder_of(tmp_path, routes))
    assert crossings(read.places, routes) == 0
    assert nearest(read) > 40


def test_a_map_that_must_cross_crosses_no_more_than_that(tmp_path):
    routes = [(f"C{a}", f"C{b}", 4) for a, b in combinations(range(5), 2)]
    assert crossings(Read(folder_of(tmp_path, routes)).places, routes) == 1


def test_it_keeps_to_a_given_aspect(tmp_path):
    _, routes = planar(1, 15)
    read = Read(folder_of(tmp_path, routes, "aspect = 0.6"))
    downs = [city.y for city in read.board.cities]
    assert (read.board.aspect, crossings(read.places, routes)) == (0.6, 0)
    assert max(downs) - min(downs) > 0.7


def test_a_list_of_names_checks_the_routes_and_gives_countries_their_entrances(tmp_path):
    files = shipped_files("marklin", "cities", "routes")
    files["cities"] = "\n".join(row.rsplit(",", 2)[0] for row in files["cities"].splitlines())
    folder = write(tmp_path / "ours", toml="based_on = 'marklin'", **files)
    board, retail = edition(folder).board, shipped.load("marklin").board
    gates = [{(e.country, e.from_city) for e in one.entrances} for one in (board, retail)]
    assert gates[0] == gates[1]
    assert overlaps(board) == []
    (found,) = mistakes(write(folder, routes=files["routes"].replace("Kiel", "Keil", 1)))
    assert "Did you mean Kiel?" in found


def test_entrances_say_which_places_are_countries(tmp_path):
    routes = [("A", "B", 3), ("A", "North", 3)]
    read = Read(folder_of(tmp_path, routes, entrances="country,from_city,x,y\nNorth,A,0.5,0"))
    assert read.board.countries == {"North"}
    assert [(gate.x, gate.y) for gate in read.board.entrances] == [(0.5, 0)]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("unit", [3, 1 / 1000])
def test_cities_with_no_position_go_among_those_that_have_one(tmp_path, seed, unit):
    places, routes = planar(seed, 24)
    missing = Random(seed).sample(sorted(places), 4)
    given = {name: None if name in missing else at * unit for name, at in places.items()}
    toml = "aspect = 1" if unit < 1 else ""
    read = Read(folder_of(tmp_path, routes, toml, cities=cities_csv(given)))
    assert misfit(read.places, {n: at for n, at in places.items() if n not in missing}) < 0.5
    assert crossings(read.places, routes) == 0
    assert nearest(read) > 40
    (warning,) = read.warnings
    assert all(name in warning for name in missing)


def test_a_misspelt_city_is_warned_of(tmp_path):
    folder = example(tmp_path, cities=None, routes=plus("routes", "Ashfrod,Dunmore,2,red"))
    assert Read(folder).warnings == [
        "routes.csv, row 10: Ashfrod is taken for a city of its own. Did you mean Ashford?",
        "routes.csv: Only one route reaches Ashfrod. Check the spelling.",
    ]


def test_case_accents_and_spellings_make_no_second_city(tmp_path):
    routes = [("Köln", "Wien", 3), ("Köln", "Roma", 3), ("Koln", "Bern", 3), ("Bern", "Vienna", 3)]
    routes += [("ROMA", "bern", 3)]
    read = Read(folder_of(tmp_path, routes, "[spellings]\nWien = ['Vienna']\n'Köln' = ['Koln']"))
    assert [*read.places] == ["Bern", "Köln", "Roma", "Wien"]
    assert read.warnings == []


def test_a_base_that_is_not_found_is_the_only_mistake(tmp_path):
    folder = write(tmp_path / "ours", toml="based_on = 'nowhere'", cities="name\nA\nB")
    (found,) = mistakes(folder)
    assert "nowhere" in found


def test_the_limit_on_cities_holds(tmp_path):
    routes = [(f"C{n}", f"C{n + 1}", 1) for n in range(limits.CITIES)]
    (found,) = mistakes(folder_of(tmp_path, routes))
    assert "the limit of 80 cities" in found
