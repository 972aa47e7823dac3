from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import editions
from companion.computers.selfplay import deal
from companion.editions import limits, shipped
from companion.editions.shelf import read_own
from companion.errors import Malformed
from companion.rules.view_types import Level
from tests.editions.folders import HEAD, edition, example, mistakes, plus, write

WITH_COUNTRY = {
    "cities": "name,kind,x,y\nA,,0.1,0.1\nB,city,0.5,0.5\nNorth,country,0.3,0.1",
    "routes": "a,b,length,colour\nA,North,2,red\nB,North,2,red",
    "entrances": "country,from_city,x,y\nNorth,A,0.2,0.1\nNorth,B,0.5,0.3",
    "tickets": "a,b,points\nA,North,2",
}
STACKS = "[passengers]\neach = 3\nstacks = [{colour = 'red', tokens = [%s], cities = %s}]"


@pytest.mark.parametrize(
    ("file", "row", "words"),
    [
        ("cities", "ASH FORD,0.1,0.1", "row 8: ASH FORD is the same name as Ashford, in row 3"),
        ("cities", "Far,left,0.1", "row 8: Column “x”: “left” should be a number"),
        ("cities", "Far,0.1,NaN", "row 8: Column “y”: “NaN”"),
        ("cities", "Far,0.1,", "row 8: Column “y” is empty"),
        ("cities", "Far,0,1,0,2", "row 8: It has more cells than the 3 headings"),
        ("cities", "Twin,0.301,0.35", "row 8: Twin lies on top of Ashford"),
        ("cities", "Krak?w,0.1,0.1", "has lost a letter"),
        ("cities", "A\x1b[2J,0.1,0.1", "“A?[2J” is not a name"),
        ("routes", "Ashfrod,Dunmore,2,red", "row 10: There is no city “Ashfrod”. Did you mean Ash"),
        ("routes", "Ashford,ashford,2,red", "not Ashford to itself"),
        ("routes", "Ashford,Dunmore,2.5,red", "whole number from 1 to 9"),
        ("routes", "Ashford,Dunmore,2,rde", "Did you mean red?"),
        ("routes", "Ashford,Dunmore,2,red,maybe", "should be yes or no"),
        ("routes", "Ashford,Dunmore,2,red,no,3", "cannot need 3 locomotives"),
        ("routes", "Ashford,Dunmore,2,red,no,yes", "number of locomotives"),
        ("routes", "Brookvale,Ashford,4,red\n" * 2, "row 11: Brookvale–Ashford has more than"),
        ("routes", '"Ashford,Dunmore,2,red\nA,B,1,red', "row 10: A quotation mark is not closed"),
        ("routes", "Ashford,Dunmore,2,red\n" * limits.TRACKS, "the limit is 160"),
        ("tickets", "Cliffside,Ashford,4", "row 7: Cliffside–Ashford is in row 3 too"),
        ("tickets", "Ashford,Elmwik,4", "Did you mean Elmwick?"),
        ("tickets", "Ashford,Elmwick,-4", "from 1 to 999"),
        ("tickets", "\n" * limits.FILE_BYTES, "larger than the limit of 100 kB"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_one_wrong_row_is_one_mistake(tmp_path, file, row, words):
    (found,) = mistakes(example(tmp_path, **{file: plus(file, row)}))
    assert found.startswith(f"{file}.csv")
    assert words in found


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ("trians = 4", "line 3: “trians” is unknown: did you mean “trains”?"),
        ("trains = 0", "line 3: “trains” takes 5 to 200"),
        ("aspect = nan", "“aspect” takes"),
        ("colours = ['red', 'orange']", "no player colour “orange”"),
        ("colours = ['pink', 'Purple']", "names purple twice"),
        ("track_points = []", "“track_points” takes"),
        ("track_points = [1, 'x']", "“track_points[2]” is wrong"),
        ("bonuses = {stations-left = 3}", "needs a [stations] table"),
        ("bonuses = {longest-path-bonus = 3}", "only breaks ties"),
        ("bonuses = {longest = 3}", "longest-path"),
        ("map = 'north-america'", "“map” cannot be set here"),
        ("based_on = '../europe/x/y/z'", "There is no shipped edition"),
        ("based_on = 'game-of-trains'", "has no map"),
        ("encoding = 'rot13'", "should name a code page"),
        ("[stations]\nunbuilt_points = 4\neach = 9", "line 5: “stations.each” takes 1 to 3"),
        (STACKS % (2, 4), "line 5: The stacks are for 4 cities, and the map has 5"),
        (STACKS % (100, 5), "1 to 99 points for a token"),
        ("[spellings]\nAshford = ['Dunmore']", "line 4: “Dunmore” already means Dunmore"),
        ("trains = ", "not valid TOML"),
    ],
)
def test_one_wrong_setting_is_one_mistake(tmp_path, toml, words):
    (found,) = mistakes(example(tmp_path, toml=toml))
    assert found.startswith("edition.toml")
    assert words in found


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("tickets", "a,b,points\nA,B,4", "No tracks join A–B, and no way leads through a country"),
        ("entrances", "country,from_city,x,y\nNorth,A,0.2,0.1", "North is entered from B"),
        ("entrances", WITH_COUNTRY["entrances"] + "\nA,B,0.9,0.9", "A is not a country"),
        ("entrances", WITH_COUNTRY["entrances"] + "\nNorth,B,0.9,0.9", "is in row 3 too"),
        ("routes", "a,b,length,colour\nA,North,2,red", "No route joins B and North"),
        ("routes", "a,b,length,colour,tunel\nA,North,2,red,1", "Did you mean “tunnel”?"),
        ("routes", "a,from,b,length,colour\nA,A,North,2,red", "both mean “a”"),
        ("routes", b"PK\x03\x04", "This is a workbook"),
        ("routes", "", "needs a row with the headings a, b and length"),
        ("routes", None, "The file is missing"),
    ],
)
def test_countries_and_whole_files(tmp_path, file, text, words):
    folder = example(tmp_path, **WITH_COUNTRY)
    assert mistakes(folder) == []
    (found,) = mistakes(write(folder, **{file: text}))
    assert words in found


def test_a_newer_format_is_not_guessed_at(tmp_path):
    (found,) = mistakes(example(tmp_path, toml=b"format = 2\nnew = 1"))
    assert "the format is 2" in found


def test_the_limits_that_keep_a_game_quick(tmp_path):
    cities = [f"C{n},{n % 8 / 8},{n // 8 / 8}" for n in range(64)]

    def found(pairs, length=1, toml=""):
        routes = [f"C{a},C{b},{length},red" for a, b in pairs]
        files = {
            "cities": "\n".join(["name,x,y", *cities]),
            "routes": "\n".join(["a,b,length,colour", *routes]),
        }
        return " ".join(mistakes(example(tmp_path, **files, tickets="a,b,points", toml=toml)))

    chain = [(n, n + 1) for n in range(63)]
    assert found(chain, toml="trains = 50") == ""
    assert "the limit is 50 trains" in found(chain, toml="trains = 51")
    assert "C0 has 13 routes" in found((0, n) for n in range(1, 14))
    assert "504 spaces in all" in found(chain, 8, "track_points = [1, 1, 1, 1, 1, 1, 1, 1]")
    assert "too crowded" in found([*combinations(range(8), 2)] * 2, 6)


def test_an_edition_based_on_another_keeps_what_it_does_not_change(tmp_path):
    toml = "based_on = 'Märklin printed'\n[passengers]\neach = 2"
    own = edition(write(tmp_path / "ours", toml=toml, tickets="a,b,points\nMunich,Kiel,20"))
    assert own.board == editions.load("marklin").board
    assert (own.passengers.each, own.passengers.ride_any_track) == (2, True)
    assert (own.tickets, own.stand_in_tickets) == ((("München", "Kiel", 20, ""),), False)


def test_a_changed_map_does_not_take_the_shipped_maps_wiring(tmp_path):
    files = {"routes": "a,b,length,colour\nDenver,Omaha,1,red", "tickets": "a,b,points"}
    folder = write(tmp_path / "ours", toml="based_on = 'north-america'", **files)
    assert edition(folder).board.id == "own-ours"


@pytest.mark.parametrize("id_", [id_ for id_ in editions.ids() if editions.load(id_).board])
def test_shipped_editions_pass_without_a_warning(id_):
    assert shipped.base(id_).findings.warnings == []


def test_piles_that_no_ticket_is_in_are_a_warning_and_refuse_a_deal(tmp_path):
    folder = write(tmp_path / "ours", toml="based_on = 'europe'", tickets="a,b,points\nRoma,Riga,9")
    assert "cannot be dealt" in str(read_own(folder).findings.warnings)
    with pytest.raises(Malformed, match="no ticket has the “deck” long"):
        deal(editions.build(edition(folder).plain()), [Level.EASY] * 2, 1)


SCRAPS = st.sampled_from([*',;"\n\r\t\0=[]', "sep=", "Ashford", "x", "1e99", "é", "a,b", "# "])


@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    st.sampled_from(["cities", "routes", "tickets", "entrances", "toml"]),
    st.booleans(),
    st.binary(max_size=12) | st.lists(SCRAPS, max_size=12).map("".join).map(str.encode),
)
def test_any_file_gives_a_game_or_a_mistake(tmp_path_factory, file, appended, junk):
    start = HEAD if file == "toml" else "" if file == "entrances" else plus(file)
    content = (start.encode() if appended else b"") + junk
    reading = read_own(example(tmp_path_factory.mktemp("junk"), **{file: content}))
    assert reading.findings.mistakes or editions.build(reading.edition.plain()).board.tracks
