"""A finished tracing is an ordinary edition, which reads back as it was drawn."""

import csv
import io
import math
import shutil
from random import Random

import pytest

from companion import editions
from companion.computers.selfplay import selfplay
from companion.editions import Shelf, keeping, zips
from companion.editions.uploads import take_in
from companion.errors import Illegal
from companion.rules.view_types import Level
from companion.tracing.draft import resized
from companion.tracing.finishing import Edited, edition_of, finish, traced_editions
from companion.tracing.starts import rules_of, shipped_editions
from companion.tracing.store import Tracing
from tests.photo.traced import invented
from tests.tracing.drafts import draft_of, lake

AWKWARD = [
    *("=SUM(A1)", "+49", "-x", "@home", 'a;=cmd|"x"', "b,=2*3", '="half', "007", "1e5", "TRUE"),
    *(
        "May 5",
        "'s-Hertogenbosch",
        'The "Loop"',
        "A, B; C",
        "#hash",
        "name",
        "sep=;x",
        "back\\slash",
    ),
    *("Horby", "Hörby", "かが", "かか", "Саша", "القاهرة", "Łódź", "<b>bold</b>", "{a}", "É" * 40),
]


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path)


def finished(shelf, draft, id_="a" * 12, separator=",", *, overwrite=False, revision=1):
    tracing = Tracing(id_, revision, draft, None, can_undo=False, can_redo=False)
    finish(tracing, shelf, separator, overwrite=overwrite)
    edition = edition_of(tracing, traced_editions(shelf))
    assert edition["up_to_date"]
    return shelf.load(edition["id"])


def sound_draft(dice):
    size = dice.choice([(400, 300), (300, 420)])
    draft = draft_of(invented(dice.randrange(1000), size, dice.randint(4, 16)))
    for city, name in zip(draft["cities"], dice.sample(AWKWARD, 16), strict=False):
        city["name"] = name
    for track in draft["tracks"]:
        track |= {"tunnel": dice.random() < 0.3, "ferry": dice.randint(0, len(track["spaces"]))}
        if dice.random() < 0.5:
            track |= {"a": track["b"], "b": track["a"], "spaces": track["spaces"][::-1]}
    dice.choice(draft["cities"])["country"] = True
    draft["tickets"] = [
        {"a": a, "b": b, "points": dice.randint(1, 999), "deck": dice.choice(["", "long", "=x"])}
        for a, b in {tuple(sorted((track["a"], track["b"]))) for track in draft["tracks"]}
    ]
    dice.shuffle(draft["tracks"])
    dice.shuffle(draft["cities"])
    rules = rules_of(dice.choice(shipped_editions())) | {"track_points": [*range(1, 10)]}
    about = 'He said: "hi"\n[stations]\n\\n # ' + dice.choice(AWKWARD)
    return draft | {"title": dice.choice(AWKWARD), "rules": rules | {"about": about}}


@pytest.mark.parametrize("seed", range(25))
def test_any_sound_draft_reads_back_the_same(shelf, seed):
    dice = Random(seed)
    draft, separator = sound_draft(dice), dice.choice(",;")
    edition = finished(shelf, draft, separator=separator).edition
    names, measured = {c["id"]: c["name"] for c in draft["cities"]}, edition.measurements
    assert (measured.width, measured.height) == draft["board_mm"]
    assert [
        (c.name, c.country, *at) for c, at in zip(edition.cities, measured.cities, strict=True)
    ] == [(c["name"], c["country"], c["x"], c["y"]) for c in draft["cities"]]
    assert [(t.a, t.b, t.colour, t.tunnel, t.ferry) for t in edition.tracks] == [
        (names[t["a"]], names[t["b"]], t["colour"], t["tunnel"], t["ferry"])
        for t in draft["tracks"]
    ]
    assert [[(s.x, s.y, s.angle) for s in spots] for spots in measured.spaces] == [
        [(x, y, angle % 180) for x, y, angle in t["spaces"]] for t in draft["tracks"]
    ]
    assert list(edition.tickets) == [
        (names[t["a"]], names[t["b"]], t["points"], t["deck"]) for t in draft["tickets"]
    ]
    rules = rules_of(edition) | {"about": edition.about, "dealing": draft["rules"]["dealing"]}
    assert (edition.title, rules) == (draft["title"], draft["rules"])
    assert edition.why_undealable is None

    # Whichever separator a spreadsheet expects, it finds no formula.
    for file in (shelf.folder / edition.id).glob("*.csv"):
        assert file.read_bytes().startswith(b"\xef\xbb\xbf")
        for expected in ",;":
            rows = csv.reader(io.StringIO(file.read_text("utf-8-sig")), delimiter=expected)
            assert not [cell for row in rows for cell in row if cell.startswith((*"=+-@",))]


@pytest.mark.parametrize("rules", ["europe", "marklin", "marklin-printed"])
def test_a_new_board_plays_by_a_shipped_editions_rules(shelf, rules):
    base, draft = editions.load(rules).edition, draft_of(invented(1, (400, 300), 18))
    tickets = [{"a": a, "b": b, "points": 4, "deck": ""} for a in range(1, 6) for b in range(6, 12)]
    game = finished(shelf, draft | {"rules": rules_of(base) | {"trains": 12}, "tickets": tickets})
    assert (game.edition.stations, game.box.colours) == (base.stations, base.colours)
    assert bool(game.edition.passengers) == bool(base.passengers)
    assert not any(city.spellings for city in game.board.cities)
    assert game.edition.dealing.first_tickets.count == 4
    assert selfplay(game, [Level.EASY] * 2, 1).finished


@pytest.mark.parametrize(
    ("title", "id_"),
    [("My Lake!", "my-lake"), ("Озеро", "озеро"), ("Europe", "europe-2"), ("../..", "edition")],
)
def test_the_folder_is_named_from_the_title(shelf, title, id_):
    assert finished(shelf, lake() | {"title": title}).box.id == id_
    assert sorted(path.name for path in (shelf.folder / id_).iterdir()) == [
        *(".traced", "cities.csv", "edition.toml", "routes.csv", "spaces.csv", "tickets.csv")
    ]


def test_finishing_again_replaces_only_the_tracings_own_folder(shelf):
    finished(shelf, lake())
    shutil.copytree(shelf.folder / "lake", shelf.folder / "a-copy")
    assert finished(shelf, lake(), "b" * 12).box.id == "lake-2"
    assert finished(shelf, lake() | {"title": "Pond"}).box.id == "lake"
    assert [shelf.load(id_).box.title for id_ in ("a-copy", "lake-2")] == ["Lake", "Lake"]

    # Another edition takes the name after this one is removed.
    shutil.rmtree(shelf.folder / "lake")
    shutil.copytree(shelf.folder / "lake-2", shelf.folder / "lake")
    assert finished(shelf, lake(), overwrite=True).box.id == "lake-3"


def downloaded(shelf, name):
    return zips.unpack(zips.pack(name, keeping.contents(shelf.folder / name)), "old.zip")


@pytest.mark.parametrize(
    ("title", "if_taken", "upload", "linked"),
    [
        ("Bay", "ask", "lake", "bay"),
        ("Lake", "keep-both", "lake-2", "lake"),
        ("Lake", "replace", "lake", "lake-2"),
    ],
)
def test_an_old_download_that_is_uploaded_is_left_alone(shelf, title, if_taken, upload, linked):
    finished(shelf, lake())
    old = downloaded(shelf, "lake")
    keeping.remove(shelf, "lake")
    finished(shelf, lake() | {"title": title, "rules": {"trains": 20}})
    assert take_in(shelf, old, if_taken=if_taken).id == upload
    updated = finished(shelf, lake() | {"title": title, "rules": {"trains": 30}})
    assert (updated.box.id, shelf.load(upload).edition.trains) == (linked, 45)


def test_a_folder_that_is_put_back_by_hand_is_left_alone(shelf, tmp_path):
    finished(shelf, lake())
    (shelf.folder / "lake").rename(tmp_path / "away")
    finished(shelf, lake() | {"title": "Bay"}, revision=2)
    (tmp_path / "away").rename(shelf.folder / "lake")
    assert finished(shelf, lake() | {"title": "Cove"}, revision=3).box.id == "bay"


@pytest.mark.parametrize("stamp", [b"", b"\xff", b"[]", b'{"format": 2}'])
def test_a_folder_whose_stamp_cannot_be_read_is_left_alone(shelf, stamp):
    finished(shelf, lake())
    (shelf.folder / "lake/.traced").write_bytes(stamp)
    assert finished(shelf, lake()).box.id == "lake-2"


@pytest.mark.parametrize("file", ["edition.toml", "tickets.csv", "notes.txt"])
def test_files_changed_by_hand_are_replaced_only_on_request(shelf, file):
    finished(shelf, lake())
    (shelf.folder / "lake" / "map.svg").write_text("Drawn by edition check.")
    finished(shelf, lake())
    with (shelf.folder / "lake" / file).open("a") as opened:
        opened.write("# Mine\n")
    with pytest.raises(Edited):
        finished(shelf, lake() | {"title": "Pond"})
    assert shelf.load("lake").box.title == "Lake"
    assert finished(shelf, lake() | {"title": "Pond"}, overwrite=True).box.title == "Pond"


def test_a_mistake_leaves_the_last_edition_as_it_was(shelf):
    finished(shelf, lake())
    draft = lake()
    draft["cities"][0]["name"] = ""
    with pytest.raises(Illegal, match="no name"):
        finished(shelf, draft)
    assert shelf.load("lake").board.cities[0].name == "Ash"


def test_a_resized_board_keeps_each_space_on_its_line():
    draft = lake()
    draft["tracks"][0]["spaces"] = [(100, 100, 45), (120, 120, 45)]
    wide = resized(draft, (795, 262.5))
    assert (wide["cities"][2]["x"], wide["cities"][2]["y"]) == (204, 88)
    (x, y, angle), (next_x, next_y, _) = wide["tracks"][0]["spaces"]
    assert angle == pytest.approx(math.degrees(math.atan2(next_y - y, next_x - x)), abs=0.1)
