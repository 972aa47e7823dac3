"""Whole folders as a map maker has them, and the advice for what they leave in doubt."""

import re

import pytest

from companion.editions import shipped, zips
from companion.editions.shelf import Shelf, read_own
from companion.editions.uploads import take_in
from tests.editions.folders import edition, mistakes, write

ROUTES = "Town 1,Town 2,Cars\nAsh,Birch,2\nBirch,Cedar,3\nCedar,Dale,1\nDale,Ash,4\n"
TICKETS = "Town 1,Town 2,Score\nAsh,Cedar,5\nBirch,Dale,4\nAsh,Dale,3\n"


def folder_of(parent, files, name="great_lakes"):
    (parent / name).mkdir(parents=True)
    for file, text in files.items():
        (parent / name / file).write_text(text, "utf-8")
    return parent / name


def warnings(folder):
    return "\n".join(map(str, read_own(folder).findings.warnings))


def tracks(found):
    return sorted(
        (*sorted((t.a, t.b)), t.length, t.colour, t.tunnel, t.ferry) for t in found.tracks
    )


def upload(shelf, files):
    packed = zips.pack("great_lakes", {name: text.encode() for name, text in files.items()})
    return take_in(shelf, zips.unpack(packed, "sent.zip"))


def test_routes_alone_are_an_edition_named_after_their_folder(tmp_path):
    folder = folder_of(tmp_path / "editions", {"routes.csv": ROUTES})
    assert "edition.toml: There is no such file" in warnings(folder)
    assert "tickets.csv: There are no tickets" in warnings(folder)
    assert Shelf(tmp_path).load("great-lakes").box.title == "Great lakes"


@pytest.mark.parametrize("settings", [{}, {"edition.toml": "# Größe\ntrains = 30"}])
def test_an_upload_with_no_title_keeps_that_of_its_folder(tmp_path, settings):
    shelf, files = Shelf(tmp_path), {"routes.csv": ROUTES, **settings}
    assert [upload(shelf, files).outcome for _ in "12"] == ["added", "unchanged"]
    found = edition(shelf.folder / "great-lakes")
    assert (found.title, found.trains) == ("Great lakes", 30 if settings else 45)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((name, "edition.toml") for name in ("edition.tml", "Edition.toml.txt", "lake.toml")),
        *((name, "tickets.csv") for name in ("tickts.csv", "tickets.xlsx", "tickets.csv.txt")),
        ("citys.csv", "cities.csv"),
    ],
)
def test_a_misnamed_file_is_not_done_without(tmp_path, typed, meant):
    shelf, files = Shelf(tmp_path), {"routes.csv": ROUTES, typed: "?"}
    told = f"{typed}: Not read. If it is meant to be {meant}"
    assert told in upload(shelf, files).findings.summary()
    folder = folder_of(shelf.folder, files)
    assert told in shelf.problems()[0]
    (folder / typed).unlink()
    assert not shelf.problems()


def test_other_files_beside_a_map_are_let_be(tmp_path):
    others = dict.fromkeys(("tickets.pdf", "routes.xlsx", "cities.json", "notes.txt"), "")
    assert edition(folder_of(tmp_path, {"routes.csv": ROUTES, **others})).tracks


def test_a_stray_folder_is_one_clear_mistake(tmp_path):
    (told,) = mistakes(folder_of(tmp_path, {"holiday.jpg": ""}, "photos"))
    assert told.startswith("photos: It holds no edition")


@pytest.mark.parametrize("foot", ["Total,,{}", ",,{}", "Yhteensä,,{}", "TOTAL:,all,{}\nMean,,2.5"])
def test_totals_are_passed_over(tmp_path, foot):
    folder = write(
        tmp_path / "a", routes=ROUTES + foot.format(10), tickets=TICKETS + foot.format(12)
    )
    found = edition(folder)
    assert [track.length for track in found.tracks] == [2, 3, 1, 4]
    assert [ticket.points for ticket in found.tickets] == [5, 4, 3]


def test_subtotals_are_passed_over(tmp_path):
    tickets = TICKETS + "Subtotal,,12\nBirch,Cedar,3\nSubtotal,,3\nGrand total,,15"
    assert len(edition(write(tmp_path / "a", routes=ROUTES, tickets=tickets)).tickets) == 4


def test_degrees_under_unknown_headings_are_asked_about(tmp_path):
    rows = "\nAsh,21.01,52.23\nBirch,19.94,50.06\nCedar,17.04,51.11\nDale,18.65,54.35"
    folder = write(tmp_path / "a", routes=ROUTES, cities="Miasto,Długość,Szerokość" + rows)
    assert "“x” could be “Długość” or “Szerokość”" in mistakes(folder)[0]
    cities = edition(write(folder, cities="Miasto,x,y" + rows)).cities
    assert min(cities, key=lambda city: city.y).name == "Dale"


def test_a_last_row_that_only_resembles_a_total_is_read(tmp_path):
    adds_up = write(tmp_path / "a", routes=ROUTES, tickets=TICKETS + "Birch,Cedar,12")
    assert len(edition(adds_up).tickets) == 4
    cities = "name,x,y,kind\nAsh,.1,.1,city\nBirch,.4,.1,city\nCedar,.25,.5,city\nDale,.75,.9,"
    assert len(edition(write(adds_up, cities=cities)).cities) == 4
    lacks_a_city = write(tmp_path / "b", routes=ROUTES + "Ash,,3")
    assert mistakes(lacks_a_city) == ["routes.csv, row 6: Column “b” is empty."]


def coloured(heading, cells):
    return "".join(map("{},{}\n".format, ROUTES.splitlines(), [heading, *cells.split(",")]))


def test_the_line_suggested_for_a_letter_settles_it(tmp_path):
    folder = write(tmp_path / "a", routes=coloured("Color", "R,B,b,X"))
    (told,) = mistakes(folder)
    lines = told.rpartition(": ")[2].split(" or ")
    for line, meant in zip(lines, ("black", "blue"), strict=True):
        (folder / "edition.toml").write_text(line)
        assert [track.colour for track in edition(folder).tracks] == ["red", meant, meant, "grey"]


@pytest.mark.parametrize(
    ("cells", "key", "colours"),
    [
        ("B,BL,R,X", 'B = "blue"', "blue black red grey"),
        ("Y,N,N,Y", 'Y = "yellow", N = "black"', "yellow black black yellow"),
        ("1,2,2,3", '1 = "red", 2 = "pink", 3 = "any"', "red purple purple grey"),
        ("赤,sky blue,赤,X", '"赤" = "red", "Sky Blue" = "blue"', "red blue red grey"),
    ],
)
def test_a_key_names_any_colours(tmp_path, cells, key, colours):
    folder = write(tmp_path / "a", toml=f"colour_key = {{ {key} }}", routes=coloured("色", cells))
    assert [track.colour for track in edition(folder).tracks] == colours.split()


def test_a_key_must_name_a_real_colour(tmp_path):
    folder = write(tmp_path / "a", toml='colour_key.B = "bleck"', routes=ROUTES)
    (told,) = mistakes(folder)
    assert "edition.toml, line 3" in told and "Did you mean black?" in told


def test_names_that_differ_by_an_accent_are_one_or_two_as_the_maker_says(tmp_path):
    folder = write(tmp_path / "a", routes=ROUTES.replace("Ash", "Horby").replace("Cedar", "Hörby"))
    (told,) = mistakes(folder)
    one, *two = re.findall(r"spellings\.\S+ = \[.*?\]", told)
    assert len(edition(write(folder, toml=one)).cities) == 3
    assert len(edition(write(folder, toml="\n".join(two))).cities) == 4
    assert "Horby" not in warnings(folder)


def test_names_that_a_route_joins_are_two_cities(tmp_path):
    folder = write(tmp_path / "a", routes=ROUTES.replace("Ash", "Horby").replace("Dale", "Hörby"))
    assert len(edition(folder).cities) == 4


def test_europe_on_a_grid_comes_out_whole_and_north_up(tmp_path):
    truth = shipped.base("europe").edition
    cities = (f"{c.name},{round(c.x * 120)},{round(80 - c.y * 80)}" for c in truth.cities)
    routes = (f"{t.a},{t.b},{t.length},{t.colour},{t.tunnel},{t.ferry}" for t in truth.tracks)
    folder = write(
        tmp_path / "a",
        cities="\n".join(["label,pos_x,pos_y", *cities]),
        routes="\n".join(["from,to,length,color,tunnel,ferry_locomotives", *routes]),
    )
    found = edition(folder)
    assert tracks(found) == tracks(truth)
    ys = {city.name: city.y for city in found.cities}
    assert ys["Edinburgh"] < 0.2 < 0.8 < ys["Palermo"]
    assert "flip_y = true" in warnings(write(folder, toml="flip_y = false"))
