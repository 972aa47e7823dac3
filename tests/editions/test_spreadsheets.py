import pytest

from companion.editions.shelf import read_own
from tests.editions.folders import edition, example, mistakes, write

CITIES = "name,x,y\nMünchen,0.25,0.5\nNew York,0.75,0.5\n"
ROUTES = "a,b,length,colour,tunnel\nMünchen,New York,4,grey,1\n"
GERMAN = "name;x;y\r\nMünchen;0,25;0,5\r\nNew York;0,75;0,5\r\n"


@pytest.fixture
def folder(tmp_path):
    return example(tmp_path, cities=CITIES, routes=ROUTES, tickets="a,b,points\nMünchen,New York,4")


@pytest.mark.parametrize(
    "cities",
    [
        GERMAN,
        GERMAN.encode("cp1252"),
        GERMAN.encode("utf-8-sig"),
        GERMAN.replace(";", "\t").encode("utf-16"),
        "sep=:\n" + GERMAN.replace(";", ":"),
        CITIES.replace("\n", "\r"),
        'name,x,y\nMu\u0308nchen,"0,25",50 %\n New\u00a0York ,7.5E-01,.5',
        "My cities, by name;;\n;;\n Y ;Notes;City Name;X (0-1)\n0,5;a, b;München;0,25\n;;\n"
        '0,5;"two\nlines";New York;0,75\n;a note;;',
    ],
)
def test_cities_read_the_same_however_they_are_saved(folder, cities):
    clean = edition(folder)
    assert edition(write(folder, cities=cities)) == clean


@pytest.mark.parametrize("yes", ["TRUE", "WAHR", "VRAI", "ИСТИНА", "Yes", "sí", "x", "1,0"])
def test_routes_read_the_same_however_they_are_typed(folder, yes):
    clean = edition(folder)
    routes = f"From;To;Spaces;Color;Tunnel?;Ferry\nmuenchen;NEW YORK;4,0;Gray;{yes};FALSCH"
    assert edition(write(folder, routes=routes)) == clean


@pytest.mark.parametrize(
    ("city", "page"), [("Łódź", "cp1250"), ("Москва", "cp1251"), ("Jūrmala", "cp1257")]
)
def test_a_code_page_that_cannot_be_known_is_asked_for(folder, city, page):
    files = {"cities": CITIES, "routes": ROUTES, "tickets": "a,b,points"}
    write(folder, **{f: text.replace("München", city).encode(page) for f, text in files.items()})
    assert "does not say which encoding it uses: line 2 has" in mistakes(folder)[0]
    assert f"“{city}” in {page}" in mistakes(folder)[0]
    assert edition(write(folder, toml=f"encoding = '{page}'")).cities[0].name == city


def test_a_column_that_is_not_used_is_named(folder):
    write(folder, routes=ROUTES.replace("tunnel", "galleria"))
    (warning,) = read_own(folder).findings.warnings
    assert str(warning) == "routes.csv, row 1: Not used: “galleria”."
