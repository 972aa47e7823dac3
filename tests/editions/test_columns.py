"""CSV files in the shapes that map makers give them. The map is always the same small one."""

import pytest

from companion import editions
from companion.editions.shelf import read_own
from tests.editions.folders import edition, example, mistakes, write

CITIES = "name,x,y\nAsh,0.1,0.1\nBrook,0.3,0.1\nCliff,0.3,0.4\nDun,0.1,0.4\n"
PAIRS = [("Ash", "Brook"), ("Brook", "Cliff"), ("Cliff", "Dun"), ("Dun", "Ash")]
LENGTHS = [3, 2, 4, 2]


def routes(heading, *columns, pairs=PAIRS):
    """Writes the four routes' ends, followed by a cell of each column."""
    cells = [column.split(" ") if isinstance(column, str) else column for column in columns]
    rows = [",".join(map(str, [*pair, *more])) for pair, *more in zip(pairs, *cells, strict=True)]
    return "\n".join([heading, *rows] if heading else rows)


@pytest.fixture
def folder(tmp_path):
    plain = routes("a,b,length,colour", LENGTHS, "red blue grey green")
    return example(tmp_path, cities=CITIES, routes=plain, tickets="a,b,points\nAsh,Cliff,5")


def said(folder):
    findings = read_own(folder).findings
    return "\n".join(map(str, [*findings.notes, *findings.warnings]))


def colours(folder):
    return " ".join(track.colour for track in edition(folder).tracks)


WORDS = "red blue grey green"


@pytest.mark.parametrize(
    "text",
    [
        routes("Town 1,Town 2,Cars,Colour", LENGTHS, WORDS),
        routes("origin,destination,distance,hue", LENGTHS, WORDS),
        routes("Skąd,Dokąd,Barwa,Ile", WORDS, LENGTHS),
        routes("", LENGTHS, WORDS),
        "My routes\n" + routes("", LENGTHS, WORDS),
        routes("0,1,2,3", LENGTHS, WORDS),
        routes("", LENGTHS, WORDS).replace(",", ";"),
        "Lake,by me\n\n" + routes("u,v,w,c", LENGTHS, "rot blau grau grün"),
        routes("source,target,distance,Ile,c", "310 205 460 180", LENGTHS, WORDS),
        routes("source,target,length,cars,c", "310 205 460 180", LENGTHS, WORDS),
        routes("source,target,weight,length,c", "4 2 7 2", LENGTHS, WORDS),
        routes("source,target,coinCost,carCost,c", "1 2 2 3", LENGTHS, WORDS),
        routes("source,target,points,Ile,c", "4 2 7 2", LENGTHS, WORDS),
        routes("p,q,n,c,owner", LENGTHS, WORDS, "red red blue blue"),
        routes(",p,q,n,c", LENGTHS, WORDS, pairs=[(n + 1, *p) for n, p in enumerate(PAIRS)]),
    ],
)
def test_routes_are_told_by_other_words_or_by_their_cells(folder, text):
    clean = edition(folder)
    assert edition(write(folder, routes=text)) == clean


@pytest.mark.parametrize(
    "files",
    [
        {"cities": CITIES.replace("name,x,y", "stop,pos_x,pos_y")},
        {"cities": CITIES.replace("name,x,y", "Miasto,W,H")},
        {"cities": CITIES.replace("name,x,y\n", "")},
        {"cities": CITIES.replace("name,x,y", "name,x,y,type").replace("0.4", "0.4,port")},
        {"tickets": "Town 1,Town 2,Worth\nAsh,Cliff,5"},
        {"cities": "M,row,col\nAsh,0.1,0.1\nBrook,0.1,0.3\nCliff,0.4,0.3\nDun,0.4,0.1"},
        {"tickets": "Ash,Cliff,5"},
        {"tickets": "Origin,originId,Destination,destinationId,pointValue\nAsh,1,Cliff,3,5"},
    ],
)
def test_cities_and_tickets_are_too(folder, files):
    clean = edition(folder)
    assert edition(write(folder, **files)) == clean


@pytest.mark.parametrize("top", ["", "name\n", "stop\n", "id;station\n"])
def test_a_bare_list_of_cities_may_have_a_heading(folder, top):
    names = ["Elm City", "Ash", "Brook", "Cliff", "Dun"]
    rows = [f"{n};{name}" if ";" in top else name for n, name in enumerate(names)]
    assert [c.name for c in edition(write(folder, cities=top + "\n".join(rows))).cities] == names


def test_each_column_is_accounted_for(folder):
    write(folder, routes=routes("Town 1,Town 2,Ile,Color,Berg", LENGTHS, "R B X K", "no yes no no"))
    assert said(folder).splitlines() == [
        "cities.csv: Read “name”, “x” and “y”.",
        "routes.csv: Read “Town 1” as a, “Town 2” as b, “Ile” as length (by what it holds) and "
        "“Color” as colour.",
        "routes.csv: Read B as blue, K as black, R as red and X as grey.",
        "tickets.csv: Read “a”, “b” and “points”.",
        "cities.csv: Positions are shares of the page, from 0 to 1, with x running right and y "
        "down. If the map is upside down, set flip_y = true in edition.toml.",
        "routes.csv, row 1: Not used: “Berg”. If one is “tunnel”, “ferry” or “double”, give it "
        "that heading.",
    ]


@pytest.mark.parametrize(
    ("top", "more", "read"),
    [
        ("a,b,Cars", [], "“a” as a, “b” as b and “Cars” as length"),
        ("a,b,length,Berg", ["no yes no no"], "“a” as a, “b” as b and “length” as length"),
    ],
)
def test_one_unusual_column_has_all_of_its_file_named(folder, top, more, read):
    write(folder, routes=routes(top, LENGTHS, *more))
    assert f"routes.csv: Read {read}." in said(folder).splitlines()


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("routes", routes("p,q,m,n", LENGTHS, "1 2 2 3"), "“length” could be “m” or “n”. Give"),
        ("routes", routes("", LENGTHS, "1 2 2 3"), "could be column 3 or column 4"),
        ("routes", routes("p,q,distance,weight", LENGTHS, "4 2 7 2"), "“distance” or “weight”"),
        ("routes", routes("p,q,distance", "310 205 460 180"), "“distance” does not seem to hold"),
        ("routes", routes("p,q,points", "4 2 7 2"), "The heading “length” is missing"),
        ("routes", routes("p,q,weight", "4 2 7 2 1 " * 2 + "4 4", pairs=PAIRS * 3), "not seem"),
        ("routes", routes("", "three 2 4 2", WORDS) + "\nAsh,Cliff,2,red", "row 1: Column “len"),
        ("routes", routes("p,q,n,type", LENGTHS, "- ferry - -"), "row 3: A ferry needs its numb"),
        ("routes", routes("p,q,n,c,tracks", LENGTHS, WORDS, "2 1 1 1"), "row 2: This route’s col"),
        ("routes", routes("p,q,n,c,code", LENGTHS, "red red grey grey", "R R X X"), "both mean"),
        ("routes", routes("p,q,n,color", LENGTHS, "red  grey red"), "row 3: Column “colour” is e"),
        ("routes", "Ash,Dun,2\n" * 2000, "It has 2000 rows, and the limit is 160"),
        ("tickets", "p,q,m,n\nAsh,Cliff,5,7", "“points” could be “m” or “n”"),
        ("cities", CITIES.replace("0.1,0.1", '"1,024",9').replace("0.", "30"), "be thousands"),
    ],
)
def test_an_ambiguity_is_named(folder, file, text, words):
    assert words in mistakes(write(folder, **{file: text}))[0]


def test_degrees_need_headings_since_they_come_in_either_order(folder):
    write(folder, cities="Ash,52.51,13.40\nBrook,48.85,2.35\nCliff,41.90,12.49\nDun,40.41,-3.70")
    assert "headings name, x and y" in mistakes(folder)[0]


@pytest.mark.parametrize(
    ("cells", "meant"),
    [
        ("R B K X", "red blue black grey"),
        ("g w p -", "green white purple grey"),
        ("B U O *", "black blue orange grey"),
        ("B black G any", "blue black green grey"),
        ("Bl Bk Gr Gy", "blue black green grey"),
        ("wild Any pink none", "grey grey purple grey"),
        ("X Y X X", "grey yellow grey grey"),
        ("red  G ", "red grey green grey"),
        ("red/blue X+X R Y", "red blue grey grey red yellow"),
        ("gp - k bo", "green purple grey black blue orange"),
        ("or o gy -", "orange red orange green yellow grey"),
    ],
)
def test_a_colours_letter_is_read_beside_the_others(folder, cells, meant):
    assert colours(write(folder, routes=routes("a,b,length,colour", LENGTHS, cells))) == meant


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ("R B B X", "row 3: Column “colour”: “B” could be black or blue. To say what it means"),
        ("R blue B X", "“B” could be black or blue"),
        ("R G K Y", "“G” could be green or grey"),
        ("R W K Y", "“W” could be grey or white"),
        ("B K U X", "“B” could be black or blue"),
        ("R Q Q X", "There is no track colour “Q”"),
    ],
)
def test_a_letter_that_could_be_two_colours_is_asked_about_once(folder, cells, words):
    (found,) = mistakes(write(folder, routes=routes("a,b,length,colour", LENGTHS, cells)))
    assert words in found


@pytest.mark.parametrize("truths", ["True False False True", "Y N N N", "1 0 0 1", "Y   Y"])
@pytest.mark.parametrize("heading", ["color", "colored", "c"])
def test_true_and_false_are_no_colours(folder, heading, truths):
    write(folder, routes=routes(f"a,b,length,{heading}", LENGTHS, truths))
    assert colours(folder) == "grey grey grey grey"
    assert f"Not used: “{heading}”" in said(folder)
    assert "no column of colours, so every track is grey" in said(folder)


@pytest.mark.parametrize(
    ("heading", "columns", "meant"),
    [
        ("double_route", ["N Y N N"], "grey grey grey grey grey"),
        ("double", [" 1  "], "grey grey grey grey grey"),
        ("type", ["single double single single"], "grey grey grey grey grey"),
        ("parallel", ["0 1 0 0"], "grey grey grey grey grey"),
        ("parallel", ["1 3 1 1"], "grey grey grey grey grey grey"),
        ("Color 1,Color 2", [WORDS, "- red none "], "red blue red grey green"),
        ("Color 1,Color 2", ["R K X G", " Y  "], "red black yellow grey green"),
        ("c,d", [WORDS, "NA red NA NA"], "red blue red grey green"),
        ("color,tracks", ["red blue|red any red", "1 2 2 1"], "red blue red grey grey red"),
    ],
)
def test_one_row_may_be_several_tracks(folder, heading, columns, meant):
    assert colours(write(folder, routes=routes(f"a,b,cars,{heading}", LENGTHS, *columns))) == meant


def test_a_double_route_with_a_row_for_each_track_is_not_doubled_again(folder):
    text = routes("a,b,cars,double", LENGTHS, "Y N N N") + "\nAsh,Brook,3,Y"
    assert len(edition(write(folder, routes=text)).tracks) == 5


@pytest.mark.parametrize(
    ("heading", "columns"),
    [
        ("has_tunnel,Engine", ["false true false false", "0 0 2 0"]),
        ("tunnel,ferry,locomotives", ["0 1 0 0", "no no yes no", "0 0 2 0"]),
        ("route_type,locos", ["normal Tunnel ferry normal", "0 0 2 0"]),
    ],
)
def test_tunnels_and_ferries_in_other_words(folder, heading, columns):
    tracks = edition(write(folder, routes=routes(f"a,b,cars,{heading}", LENGTHS, *columns))).tracks
    assert [(t.tunnel, t.ferry) for t in tracks] == [(0, 0), (1, 0), (0, 2), (0, 0)]


BOTH_WAYS = routes("", LENGTHS * 2, f"{WORDS} {WORDS}", pairs=PAIRS + [p[::-1] for p in PAIRS])


def test_routes_listed_from_both_ends_are_one_track_each(folder):
    clean = edition(folder)
    assert edition(write(folder, routes=BOTH_WAYS)) == clean
    assert "Each such pair is one track" in said(folder)
    (found,) = mistakes(write(folder, routes=BOTH_WAYS + "\nAsh,Cliff,2,red"))
    assert "row 9: Other routes are listed from both ends" in found


@pytest.mark.parametrize(
    ("text", "tracks", "warning"),
    [
        ("a,b,length,colour\n" + BOTH_WAYS, 8, "delete one direction"),
        (routes("a,b,length,colour,double", LENGTHS, WORDS, "Y N N N"), 4, "looks like “double”"),
        (routes("a,b,length,colour,engine", LENGTHS, WORDS, "0 1 0 0"), 4, "looks like “ferry”"),
        (routes("a,b,length,colour,cars", LENGTHS, WORDS, "1 1 1 1"), 4, "Not used: “cars”"),
    ],
)
def test_a_file_with_the_usual_headings_reads_as_it_always_did(folder, text, tracks, warning):
    read = edition(write(folder, routes=text)).tracks
    assert [(t.length, t.ferry) for t in read] == [(n, 0) for n in LENGTHS * 2][:tracks]
    assert warning in said(folder)


def with_ids(heading, *ids):
    return "\n".join(map(",".join, zip([heading, *ids], CITIES.splitlines(), strict=True)))


@pytest.mark.parametrize(
    ("heading", "ids"), [("id", "7 8 9 12"), ("", "0 1 2 3"), ("short", "AS BR CL DU")]
)
def test_routes_and_tickets_may_go_by_the_cities_ids(folder, heading, ids):
    clean, (a, b, c, d) = edition(folder), ids.split()
    text = routes("source,target,n,c", LENGTHS, WORDS, pairs=[(a, b), (b, c), (c, d), (d, a)])
    cities = with_ids(heading, a, b, c, d)
    write(folder, cities=cities, routes=text, tickets=f"from_id,to_id,points\n{a},{c},5")
    assert edition(folder) == clean


def test_two_columns_of_ids_that_disagree_are_not_chosen_between(folder):
    cities = with_ids("id,no", "1,4", "2,3", "3,2", "4,1")
    (found,) = mistakes(write(folder, cities=cities, tickets="a,b,points\n1,3,5"))
    assert "could be those of “id” or “no”" in found


def test_files_may_have_other_names(folder):
    clean = edition(folder)
    others = {"cities": "Lake_Nodes", "routes": "lake edges", "tickets": "route_cards"}
    for usual, other in others.items():
        (folder / f"{usual}.csv").rename(folder / f"{other}.csv")
    assert edition(folder) == clean
    assert "route_cards.csv: Read as tickets.csv" in said(folder)
    assert "could be lake edges.csv or links.csv" in mistakes(write(folder, links=""))[0]


def test_no_other_file_stands_in_for_that_of_a_base(tmp_path):
    folder = write(tmp_path / "ours", toml="based_on = 'europe'", old_tickets="a,b,points")
    assert len(edition(folder).tickets) == 46


@pytest.mark.parametrize(
    ("toml", "lengths", "scores"),
    [
        ("", "3 2 4 2", (1, 2, 4, 7, 10, 15)),
        ("", "3 2 7 2", (1, 2, 4, 7, 10, 15, 18)),
        ("", "9 2 4 2", (1, 2, 4, 7, 10, 15, 18, 21, 27)),
        ("track_points = [1, 2, 3, 4, 5, 6, 20]", "8 2 4 2", (1, 2, 3, 4, 5, 6, 20, 21)),
    ],
)
def test_long_tracks_score_as_usual_unless_the_edition_says(folder, toml, lengths, scores):
    write(folder, toml=toml, routes=routes("a,b,length", lengths))
    assert edition(folder).track_points == scores


@pytest.mark.parametrize("points", [[3, 5, 8, 13, 21, 34], [1, 2, 4, 7]])
def test_the_usual_points_do_not_follow_a_list_of_another_kind(folder, points):
    write(folder, toml=f"track_points = {points}", routes=routes("a,b,length", "7 2 4 2"))
    (found,) = mistakes(folder)
    assert "A track of 7 spaces has no points" in found


def test_a_long_track_on_a_shipped_map_leaves_that_edition_as_it_was(tmp_path):
    files = {"routes": "a,b,length\nDenver,Miami,9", "tickets": "a,b,points"}
    own = edition(write(tmp_path / "ours", toml="based_on = 'north-america'", **files))
    assert own.points(own.board.tracks[0]) == 27
    assert len(editions.load("north-america").definition["track_points"]) == 6
