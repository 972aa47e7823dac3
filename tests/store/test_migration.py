"""From format 1, which has no checksums, to format 2."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from companion.errors import Unavailable
from companion.store import backup, layout
from companion.store.facts import Fact
from companion.store.layout import BACKUP_NAME, FILE_NAME
from companion.store.rows import checksum
from companion.store.store import Store
from tests.evening import Evening
from tests.faults.test_changed_bytes import execute, opened, replace
from tests.faults.test_storage_disk import full, read_only
from tests.soak.damage import change_byte, contents, format_1


@pytest.fixture(autouse=True)
def backups_only_when_asked(monkeypatch):
    monkeypatch.setattr(backup, "DELAY", 3600)


@pytest.fixture
def folder(tmp_path):
    return format_1(tmp_path / "data")


@pytest.fixture(scope="module")
def truth(tmp_path_factory):
    return opened(format_1(tmp_path_factory.mktemp("truth")))[0]


def format_of(path):
    with closing(layout.open_untouched(path)) as link:
        return layout.stated_format(link), layout.schema_format(link)


def dump(path):
    with closing(sqlite3.connect(path)) as link:
        tables = "facts", "editions", "games", "entries", "receipts"
        return [link.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


def test_every_stored_value_is_kept_and_the_backup_follows(folder):
    before = dump(folder / FILE_NAME)
    with closing(Store(folder)) as store:
        assert store.back_up() and not store.warnings and not store.fact(Fact.RECOVERY)
    for name in FILE_NAME, BACKUP_NAME:
        assert format_of(folder / name) == (2, 2)
        for old, new in zip(before, dump(folder / name), strict=True):
            assert [row[: len(old[0])] for row in new if row[0] != "totals"] == old


def test_the_checksum_is_the_one_that_format_2_stored():
    assert checksum("entries", 3, 1, "add", '{"name":"Zoë\'s \\ 🚂\n"}', None, -1) == 4221476037


def test_each_format_has_a_schema_of_its_own():
    with closing(layout.connect(":memory:")) as link:
        for version in range(layout.FORMAT + 1):
            layout.migrate(link, version)
            assert layout.schema_format(link) == version


def test_an_interrupted_migration_is_begun_again(folder, truth, monkeypatch, tmp_path):
    """The files are copied at the last row, as a power cut would leave them."""

    def cut_at_the_end(table, *row):
        if row[0] == "totals":
            shutil.copytree(folder, tmp_path / "cut")
        return checksum(table, *row)

    connect = layout.connect

    def spilling(target):
        link = connect(target)
        if target == folder / FILE_NAME:
            link.execute("PRAGMA cache_size = 1")
            monkeypatch.setattr(layout, "checksum", cut_at_the_end)
        return link

    monkeypatch.setattr(layout, "connect", spilling)
    Store(folder).close()
    monkeypatch.undo()
    assert (tmp_path / "cut" / layout.LOG_NAME).stat().st_size
    assert format_of(tmp_path / "cut" / FILE_NAME) == (1, 1)
    assert opened(tmp_path / "cut") == (truth, None)


def test_a_backup_still_in_format_1_repairs_a_migrated_database(folder, truth):
    Store(folder).close()
    assert format_of(folder / BACKUP_NAME) == (1, 1)
    replace(folder / FILE_NAME, b'"total":25', b'"total":26')
    found, words = opened(folder)
    assert found == truth and "Nothing is missing" in words


@pytest.mark.parametrize("fault", [full, read_only])
@pytest.mark.parametrize("damaged", [False, True])
def test_a_disk_that_takes_no_writes_only_delays_it(truth, fault, damaged):
    # Somewhere that another user can reach.
    with tempfile.TemporaryDirectory() as name:
        folder = format_1(Path(name))
        if damaged:
            replace(folder / FILE_NAME, b'add{"do"', b'adx{"do"')
        before = (folder / FILE_NAME).read_bytes()
        with fault(folder):
            store = Store(folder)
            assert store.failing and contents(store) == truth
        assert (folder / FILE_NAME).read_bytes() == before
        with closing(store), store.writing():
            pass
        assert format_of(folder / FILE_NAME) == (2, 2) and opened(folder)[0] == truth


MALFORMED = [
    "UPDATE entries SET kind = 'adx' WHERE game = 3 AND number = 2",
    "UPDATE games SET setup = replace(setup, 'options', 'optionz') WHERE id = 3",
    "UPDATE editions SET definition = replace(definition, '45', '15')",
    "UPDATE facts SET name = 'seatz' WHERE name = 'seats'",
    "UPDATE facts SET value = replace(value, 'ready', 'reads') WHERE name = 'seats'",
    "UPDATE entries SET body = replace(body, 'colour', 'colous') WHERE kind = 'rename'",
    "UPDATE entries SET number = 90 WHERE game = 3 AND number = 1",
]
MISSPELT = "UPDATE entries SET body = replace(body, 'red', 'rad') WHERE game = 3 AND number = 1"
VANISHED = (
    "DELETE FROM entries WHERE (game, number) = (SELECT 1, max(number) FROM entries WHERE game = 1)"
)


@pytest.mark.parametrize("damage", [*MALFORMED, VANISHED])
def test_damage_from_before_is_repaired_first(folder, truth, damage):
    execute(folder / FILE_NAME, damage)
    found, words = opened(folder)
    assert found == truth and "Nothing is missing" in words


@pytest.mark.parametrize("damage", [*MALFORMED, VANISHED])
def test_damage_in_the_backup_alone_changes_nothing(folder, truth, damage):
    execute(folder / BACKUP_NAME, damage)
    assert opened(folder) == (truth, None)


@pytest.mark.parametrize("name", [FILE_NAME, BACKUP_NAME])
def test_of_two_well_formed_copies_the_misspelt_one_loses(folder, truth, name):
    execute(folder / name, MISSPELT)
    found, words = opened(folder)
    assert found == truth and "check them: the one on the table." in words


def test_of_two_digits_the_backups_is_taken_and_that_is_told(folder, truth):
    replace(folder / FILE_NAME, b'"total":25', b'"total":26')
    found, words = opened(folder)
    assert found == truth and "check them: 1." in words


@pytest.mark.parametrize("damaged", [False, True])
def test_a_backup_that_is_behind_takes_nothing_away(folder, truth, damaged):
    for statement in (
        "DELETE FROM entries WHERE game = 3 AND number > 2",
        "UPDATE facts SET value = '[]' WHERE name = 'seats'",
        "UPDATE facts SET value = value - 1 WHERE name = 'commits'",
        "UPDATE games SET trains = NULL WHERE id = 3",
        "INSERT INTO games SELECT 0, edition, played, standings, NULL, setup, NULL, NULL"
        " FROM games WHERE id = 1",
    ):
        execute(folder / BACKUP_NAME, statement)
    if damaged:
        replace(folder / FILE_NAME, b'"total":25', b'"total":26')
    found, words = opened(folder)
    assert found == truth and bool(words) == damaged


@pytest.mark.parametrize("damage", MALFORMED)
def test_with_no_backup_it_starts_and_tells_of_the_loss(folder, damage):
    (folder / BACKUP_NAME).unlink()
    execute(folder / FILE_NAME, damage)
    table = Evening(folder)
    assert "damaged-1" in table.state["warnings"][0]
    assert "Nothing is missing" not in table.state["warnings"][0]
    table.store.close()


@pytest.mark.parametrize("mask", [1, 3, 64])
def test_a_damaged_format_number_is_neither_believed_nor_refused(folder, truth, mask):
    change_byte(folder / FILE_NAME, 63, mask)
    assert opened(folder)[0] == truth


@pytest.mark.parametrize("witness", ["schema", "backup"])
def test_a_newer_format_is_refused_untouched_even_with_a_repair_due(folder, witness):
    with closing(sqlite3.connect(folder / FILE_NAME)) as link:
        link.execute("PRAGMA user_version = 3")
        if witness == "schema":
            link.execute("CREATE TABLE later (id)")
    if witness == "backup":
        change_byte(folder / BACKUP_NAME, 63, 2)
    (folder / backup.DAMAGE_FLAG).touch()
    before = (folder / FILE_NAME).read_bytes()
    with pytest.raises(Unavailable, match="format 3"):
        Store(folder)
    assert (folder / FILE_NAME).read_bytes() == before
