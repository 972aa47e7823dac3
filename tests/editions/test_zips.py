"""Zips as people make them, zips that must be refused, and what an upload does to the shelf."""

import io
import random
import stat
import struct
import warnings
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, ZipFile, ZipInfo

import pytest

from companion.editions import Shelf, keeping, limits, zips
from companion.editions.shipped import EXAMPLE
from companion.editions.uploads import take_in
from companion.errors import Illegal, Malformed, Unavailable

LAKE = dict(keeping.contents(EXAMPLE))
OTHER = LAKE | {"edition.toml": b'format = 1\ntitle = "My map" # mine\ntrains = 11\n'}
SHEETS = {name: content for name, content in LAKE.items() if name.endswith(".csv")}


def zipped(*entries, method=ZIP_DEFLATED):
    out = io.BytesIO()
    with warnings.catch_warnings(), ZipFile(out, "w", method) as archive:
        warnings.filterwarnings("ignore", "Duplicate name")
        for name, content in entries:
            archive.writestr(name, content)
    return out.getvalue()


def under(folder, files=LAKE):
    return [(folder + name, content) for name, content in files.items()]


def with_raw_folder(name):
    """A zip whose folder's name is these bytes, with no word of their encoding."""
    stand_in = "Q" * len(name)
    return zipped(*under(f"{stand_in}/")).replace(stand_in.encode(), name)


def patched(content, offset, layout, value):
    """Changes one field of the first entry in the zip's directory."""
    changed = bytearray(content)
    struct.pack_into(layout, changed, content.index(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def link(name):
    entry = ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry, "../elsewhere"


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path)


def send(shelf, content, **answers):
    return take_in(shelf, zips.unpack(content, "sent.zip"), **answers)


def on_disk(shelf):
    files = (path for path in shelf.folder.parent.rglob("*") if path.is_file())
    return {str(path.relative_to(shelf.folder)): path.read_bytes() for path in files}


FINDER = [("__MACOSX/lake/._routes.csv", "x"), ("lake/._edition.toml", "x"), ("lake/.DS_Store", "")]
ALIKE = {
    "in a folder": (zipped(*under("lake/")), "lake"),
    "not compressed": (zipped(*under("lake/"), method=ZIP_STORED), "lake"),
    "at the top": (zipped(*under("")), "my-map"),
    "from a shell": (zipped(*under("./")), "my-map"),
    "two folders deep": (zipped(("/", ""), ("maps/", ""), *under("maps/Lake/")), "lake"),
    "from Finder": (zipped(*under("lake/"), *FINDER), "lake"),
    "from Windows": (zipped(("lake\\", ""), *under("lake\\"), ("lake\\Thumbs.db", "")), "lake"),
    "named in UTF-8": (zipped(*under("Łódź/")), "łódź"),
    "named by Finder": (with_raw_folder("Ko\u0308ln".encode()), "köln"),
    "named in a code page": (with_raw_folder("Озеро".encode("cp866")), "my-map"),
    "with a long name": (zipped(*under("a" * 39 + " b" * 30 + "/")), "a" * 39),
    "with a name that is passed over": (zipped(*under("_lake/")), "lake"),
}


@pytest.mark.parametrize(("content", "name"), ALIKE.values(), ids=ALIKE)
def test_zips_as_people_make_them_read_alike(shelf, content, name):
    assert zips.unpack(content, "sent.zip").passed_over == []
    assert send(shelf, content).outcome == "added"
    assert on_disk(shelf) == dict(under(f"{name}/"))
    assert shelf.load(name).box.title == "My map"


def test_other_files_are_named_and_not_kept(shelf):
    others = {"lake/board.jpg": bytes(2_000_000), "lake/dump.csv": bytes(200_000), "README": b""}
    content = zipped(*under("lake/"), *others.items(), ("lake/notes.csv", "a,b"))
    assert zips.unpack(content, "sent.zip").passed_over == list(others)
    arrival = send(shelf, content)
    assert [warning.where.file for warning in arrival.findings.warnings] == ["notes.csv"]
    assert on_disk(shelf) == dict(under("lake/"))


def test_a_map_makers_own_file_names_are_kept(shelf):
    names = {"routes.csv": "lake_edges.csv", "cities.csv": "Stops.CSV"}
    files = {names.get(name, name): content for name, content in LAKE.items()}
    assert send(shelf, zipped(*under("lake/", files))).outcome == "added"
    assert on_disk(shelf) == dict(under("lake/", files))
    assert keeping.contents(shelf.folder / "lake") == files


HUGE = zipped(("routes.csv", bytes(5_000_000)))
REFUSED = {
    "a parent": (zipped(*under(""), ("../x.csv", "")), "outside its own folder: ../x.csv"),
    "a parent, deeper": (zipped(*under("a/../../")), "outside its own folder"),
    "a parent, on Windows": (zipped(*under("..\\")), "outside its own folder"),
    "an absolute path": (zipped(*under("/lake/")), "outside its own folder"),
    "a drive": (zipped(*under("C:\\lake\\")), "outside its own folder"),
    "a share": (zipped(*under("\\\\host\\lake\\")), "outside its own folder"),
    "a link": (zipped(link("routes.csv")), "routes.csv is a link"),
    "a linked folder": (zipped(link("lake"), *under("lake/")), "lake is a link"),
    "a file twice": (zipped(*under(""), ("routes.csv", "")), "holds routes.csv twice"),
    "in another case": (zipped(*under(""), ("Routes.CSV", "")), "holds Routes.CSV twice"),
    "two editions": (zipped(*under("a/"), *under("b/")), "several editions, such as a/ and b/"),
    "no edition": (zipped(("board.jpg", "")), "sent.zip has no edition.toml"),
    "an empty zip": (zipped(), "sent.zip has no edition.toml"),
    "many entries": (zipped(*((f"{n}", "") for n in range(zips.ENTRIES + 1))), "over 500 files"),
    "a vast directory": (zipped(*((f"{n}" * 60_000, "") for n in range(9))), "is damaged"),
    "a large file": (HUGE, "routes.csv is larger than the limit of 100 kB"),
    "a false size": (patched(HUGE, 24, "<I", 10), "sent.zip is damaged"),
    "a password": (patched(zipped(*under("")), 8, "<H", 1), "locked with a password"),
    "bzip2": (zipped(*under(""), method=ZIP_BZIP2), "packed in an unusual way"),
    "LZMA": (zipped(*under(""), method=ZIP_LZMA), "packed in an unusual way"),
    "half a zip": (zipped(*under(""))[:400], "sent.zip is damaged"),
    "no zip": (LAKE["routes.csv"], "sent.zip is not a zip file"),
    "nothing": (b"", "sent.zip is not a zip file"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_bad_zip_is_refused_with_its_cause(shelf, content, cause):
    with pytest.raises(Malformed, match=cause):
        send(shelf, content)
    assert not any(shelf.folder.parent.iterdir())


def test_no_more_is_unpacked_than_the_limits_allow():
    strays = [(f"{n}.csv", bytes(limits.FILE_BYTES)) for n in range(100)]
    parcel = zips.unpack(zipped(*strays, *under("")), "sent.zip")
    assert len(parcel.files) == zips.UNPACKED_FILES
    assert LAKE.items() <= parcel.files.items()


def test_a_damaged_zip_never_gives_damaged_files():
    whole, refused = zipped(*under("lake/")), 0
    for seed in range(300):
        dice, damaged = random.Random(seed), bytearray(whole)
        for _ in range(dice.randint(1, 3)):
            damaged[dice.randrange(len(whole))] = dice.randrange(256)
        try:
            assert set(zips.unpack(bytes(damaged), "sent.zip").files.values()) <= {*LAKE.values()}
        except Malformed:
            refused += 1
    assert 0 < refused < 300


def test_an_edition_with_a_mistake_is_not_kept_and_replaces_nothing(shelf):
    send(shelf, zipped(*under("lake/")))
    wrong = LAKE | {"tickets.csv": b"a,b,points\nAshford,Nowhere,4\n"}
    arrival = send(shelf, zipped(*under("lake/", wrong)), if_taken="replace")
    assert arrival.outcome == "mistakes"
    assert "tickets.csv, row 2: There is no city “Nowhere”" in arrival.findings.summary()
    assert on_disk(shelf) == dict(under("lake/"))


def test_csv_files_alone_need_only_a_title(shelf):
    parcel, title = zips.gather(SHEETS.items()), 'The "Lake" \\ 湖'
    assert take_in(shelf, parcel).outcome == "untitled"
    assert on_disk(shelf) == {}
    assert shelf.load(take_in(shelf, parcel, title).id).box.title == title


def test_a_name_that_is_taken_asks_and_each_answer_acts_once(shelf):
    first, second = zipped(*under("lake/")), zipped(*under("LAKE/", OTHER))
    assert [send(shelf, first).outcome for _ in "12"] == ["added", "unchanged"]
    assert send(shelf, second).outcome == "taken"
    assert on_disk(shelf) == dict(under("lake/"))

    assert [send(shelf, second, if_taken="keep-both").outcome for _ in "12"] == [
        "added",
        "unchanged",
    ]
    titles = {folder: own.game.box.title for folder, own in shelf.own().items()}
    assert titles == {"lake": "My map", "lake-2": "My map (2)"}

    keeping.remove(shelf, "lake-2")
    outcomes = [send(shelf, second, if_taken="replace").outcome for _ in "12"]
    assert outcomes == ["replaced", "unchanged"]
    assert on_disk(shelf) == dict(under("lake/", OTHER))


@pytest.mark.parametrize("name", ["europe", "Märklin", "northamerica"])
def test_a_shipped_name_is_never_taken(shelf, name):
    content = zipped(*under(f"{name}/"))
    assert [send(shelf, content, if_taken=a).outcome for a in ("ask", "replace")] == ["shipped"] * 2
    assert on_disk(shelf) == {}
    assert send(shelf, content, if_taken="keep-both").id == f"{name.lower()}-2"
    assert shelf.problems() == []


def test_the_limit_on_editions_holds_but_one_can_still_be_replaced(shelf):
    for number in range(limits.FOLDERS):
        (shelf.folder / f"map-{number}").mkdir(parents=True)
    with pytest.raises(Illegal, match="limit of 50 editions"):
        send(shelf, zipped(*under("lake/")))
    assert send(shelf, zipped(*under("map-7/")), if_taken="replace").outcome == "replaced"
    assert on_disk(shelf) == dict(under("map-7/"))


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("renames", [0, 1])
@pytest.mark.parametrize("fault", [PowerCut, OSError])
def test_an_interrupted_replacement_leaves_the_old_edition(shelf, monkeypatch, fault, renames):
    keeping.keep(shelf, "lake", LAKE)
    rename, calls = Path.rename, []

    def failing(path, target):
        calls.append(path)
        # A disk may work again, but after a power cut nothing more happens.
        if len(calls) == renames + 1 or (fault is PowerCut and len(calls) > renames):
            raise fault
        return rename(path, target)

    with monkeypatch.context() as patch, pytest.raises((PowerCut, Unavailable)):
        patch.setattr(Path, "rename", failing)
        keeping.keep(shelf, "lake", OTHER, replacing=True)
    if fault is PowerCut:
        keeping.recover(shelf)
    assert on_disk(shelf) == dict(under("lake/"))


def test_removing_or_replacing_a_linked_folder_leaves_what_it_led_to(shelf, tmp_path):
    keeping.keep(shelf, "lake", LAKE)
    original = (shelf.folder / "lake").rename(tmp_path / "original")
    for name in "one", "two":
        (shelf.folder / name).symlink_to("../original")
    keeping.remove(shelf, "one")
    keeping.keep(shelf, "two", OTHER, replacing=True)
    assert [path.name for path in shelf.folder.iterdir()] == ["two"]
    assert keeping.contents(original) == LAKE
