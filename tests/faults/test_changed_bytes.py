"""One changed byte, or one lost row, in files that SQLite itself finds nothing wrong with."""

import random
import sqlite3
from contextlib import closing

import pytest

from companion.errors import Unavailable
from companion.runtime import archive
from companion.store import backup, repair
from companion.store.facts import Fact
from companion.store.layout import BACKUP_NAME, FILE_NAME, PROGRESS_NAME
from companion.store.store import Receipt, Store
from tests.evening import Evening
from tests.games import claim
from tests.soak.damage import CASES, Sweep, change_byte, contents, played, telling_places

NEXT_CLAIM = claim("blue", "Denver-Santa Fe")


@pytest.fixture(autouse=True)
def backups_only_when_asked(monkeypatch):
    monkeypatch.setattr(backup, "DELAY", 3600)


@pytest.fixture
def folder(tmp_path):
    return played(tmp_path / "data")


def opened(folder):
    """What the store holds, and what its repair said."""
    with closing(Store(folder)) as store:
        return contents(store), store.fact(Fact.RECOVERY)


def replace(path, old, new):
    """Changes the last place that has those bytes."""
    before, found, after = path.read_bytes().rpartition(old)
    assert found and len(old) == len(new)
    path.write_bytes(before + new + after)


def execute(path, statement):
    with closing(sqlite3.connect(path)) as link, link:
        assert link.execute(statement).rowcount


CHANGES = {
    "an entry's kind": (b'add{"do":"claim"', b'adx{"do":"claim"'),
    "a key of the set-up": (
        b'"players":[{"colour":"red","name',
        b'"playerz":[{"colour":"red","name',
    ),
    "a colour": (b'"claim","player":"red"', b'"claim","player":"rad"'),
    "a digit of a result": (b'"route_points":15', b'"route_points":16'),
    "a digit of an edition": (b'"trains": 45', b'"trains": 15'),
    "a fact": (b'"abc234"', b'"abc235"'),
    "a fact's name": (b"current-game3", b"current-gamf3"),
    "a receipt": (b"last-claimdigest", b"last-claimdigesu"),
    "a column's name": (b"standings TEXT", b"standingz TEXT"),
    "a column's type": (b"played TEXT", b"played TEXU"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_byte_is_repaired_from_the_backup(folder, change):
    truth, _ = opened(folder)
    replace(folder / FILE_NAME, *CHANGES[change])
    damaged = (folder / FILE_NAME).read_bytes()
    found, words = opened(folder)
    assert found == truth and "Nothing is missing" in words
    assert (folder / "damaged-1" / FILE_NAME).read_bytes() == damaged


@pytest.mark.parametrize(
    ("at", "mask"),
    [(16, 0x30), (18, 4), (19, 4), (20, 8), (55, 1), (59, 3), (63, 2), (63, 3), (63, 1), (60, 1)],
)
def test_so_is_the_header_even_with_no_backup(folder, monkeypatch, at, mask):
    """The page size, the versions, auto-vacuum, the encoding, and formats 0, 1, 3 and beyond."""
    monkeypatch.setattr(repair, "CHECKED_AT_ONCE", 0)
    truth, _ = opened(folder)
    (folder / BACKUP_NAME).unlink()
    change_byte(folder / FILE_NAME, at, mask)
    found, words = opened(folder)
    assert found == truth and "Nothing is missing" in words


LOSSES = {
    "the last entry": "DELETE FROM entries WHERE game = 3 AND number = 4",
    "an old game's last entry": "DELETE FROM entries WHERE game = 1 AND number = 3",
    "an old game": "DELETE FROM games WHERE id = 1",
    "a fact": "DELETE FROM facts WHERE name = 'seats'",
    "the totals": "DELETE FROM facts WHERE name = 'totals'",
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_row_that_vanishes_comes_back(folder, loss):
    truth, _ = opened(folder)
    (folder / PROGRESS_NAME).unlink()
    execute(folder / FILE_NAME, LOSSES[loss])
    found, words = opened(folder)
    assert found == truth and "repaired" in words


@pytest.mark.parametrize(
    ("loss", "told"),
    [
        ("the last entry", "lacks the last 1 of its 4 entries"),
        ("an old game's last entry", "may stop short: 1."),
        ("an old game", "lacks 1 of its 2 other games"),
        ("a fact", "Seats, taught cards or the table code"),
    ],
)
def test_with_no_backup_the_loss_is_told_and_outlasts_another_repair(folder, loss, told):
    (folder / BACKUP_NAME).unlink()
    execute(folder / FILE_NAME, LOSSES[loss])
    assert told in opened(folder)[1]
    (folder / backup.DAMAGE_FLAG).touch()
    assert told in opened(folder)[1]


def test_a_row_that_goes_back_to_an_earlier_value_is_noticed(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as link:
        earlier = link.execute("SELECT * FROM facts WHERE name = 'code'").fetchone()
    with closing(Store(folder)) as store:
        with store.writing() as writer:
            writer.set_fact(Fact.TABLE_CODE, "new567")
        assert store.back_up()
    execute(folder / FILE_NAME, f"REPLACE INTO facts VALUES {earlier}")
    assert opened(folder)[0][-1][Fact.TABLE_CODE] == "new567"


def test_each_file_makes_up_for_the_other(folder):
    truth, _ = opened(folder)
    replace(folder / FILE_NAME, *CHANGES["a digit of a result"])
    execute(folder / FILE_NAME, "UPDATE entries SET kind = 'adx' WHERE number = 1")
    execute(folder / BACKUP_NAME, "UPDATE entries SET kind = 'adx' WHERE number = 2")
    found, words = opened(folder)
    assert found == truth and "Nothing is missing" in words


def test_a_damaged_row_keeps_its_changes_since_the_backup(tmp_path):
    folder = played(tmp_path, behind=True)
    truth, _ = opened(folder)
    execute(folder / FILE_NAME, "UPDATE games SET setup = replace(setup, 'red', 'rad')")
    found, words = opened(folder)
    assert found == truth and "Nothing is missing" in words


def test_a_repair_does_not_bring_back_a_game_deleted_since_the_backup(folder):
    with closing(Store(folder)) as store, store.writing() as writer:
        writer.delete_game(1)
    truth, _ = opened(folder)
    execute(folder / FILE_NAME, "UPDATE entries SET kind = 'adx' WHERE game = 2")
    found, words = opened(folder)
    assert found == truth and "Nothing is missing" in words


@pytest.mark.parametrize(
    "damage",
    ["UPDATE entries SET kind = 'void' WHERE game = 1", LOSSES["an old game's last entry"]],
)
def test_an_old_game_damaged_meanwhile_is_refused_while_play_and_backups_go_on(folder, damage):
    table = Evening(folder)
    assert table.store.back_up()
    old = table.store.game(1)
    execute(folder / FILE_NAME, damage)
    with pytest.raises(Unavailable, match="Restart the companion"):
        table.store.game(1)
    table.phone("act", NEXT_CLAIM)
    assert "Restart the companion" in table.state["warnings"][0] and table.store.back_up()
    archive.delete(table.host, 2)
    table.restart((folder / FILE_NAME).unlink)
    assert table.store.game(1) == old and len(table.turns) == 4
    assert [game.id for game in table.store.summaries(None, 9)] == [3, 1]
    table.store.close()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET body = replace(body, 'red', 'blue') WHERE game = 3",
        "DELETE FROM entries WHERE game = 3 AND number = 1",
        "UPDATE editions SET definition = replace(definition, '45', '15')",
    ],
)
def test_damage_to_the_game_being_played_never_reaches_the_backup(folder, damage):
    table = Evening(folder)
    assert table.store.back_up()
    good = (folder / BACKUP_NAME).read_bytes()
    execute(folder / FILE_NAME, damage)
    table.phone("act", NEXT_CLAIM)
    totals = table.totals
    assert not table.store.back_up() and "Restart the companion" in table.store.warnings[0]
    assert (folder / BACKUP_NAME).read_bytes() == good
    table.restart()
    assert table.totals == totals and "Nothing is missing" in table.state["warnings"][0]
    table.store.close()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET setup = replace(setup, 'red', 'rad')",
        "UPDATE facts SET name = 'commitz' WHERE name = 'commits'",
        "UPDATE facts SET value = '2' WHERE name = 'current-game'",
    ],
)
def test_a_move_that_would_build_on_damage_is_refused_until_a_restart(folder, damage):
    table = Evening(folder)
    assert table.store.back_up()
    execute(folder / FILE_NAME, damage)
    with pytest.raises(Unavailable, match=r"nothing changed.*Restart the companion"):
        table.phone("act", NEXT_CLAIM)
    (warning,) = table.store.warnings
    assert "disk" not in warning
    table.restart()
    table.phone("act", NEXT_CLAIM)
    assert len(table.turns) == 4 and "Nothing is missing" in table.state["warnings"][0]
    table.store.close()


@pytest.mark.parametrize("while_running", [False, True])
def test_a_damaged_backup_is_replaced_without_a_word(folder, while_running):
    with closing(Store(folder)) as store:
        truth = contents(store)
        assert not while_running or store.back_up()
        execute(folder / BACKUP_NAME, "UPDATE entries SET kind = 'void' WHERE game = 3")
        assert store.back_up() and not store.warnings
    (folder / FILE_NAME).unlink()
    assert opened(folder)[0] == truth


def test_a_backup_is_updated_in_place_by_every_kind_of_change(table, monkeypatch):
    """Making it afresh would also work, and would wear the card."""
    monkeypatch.setattr("companion.store.store.RECEIPTS_KEPT", 2)
    assert table.store.back_up()
    monkeypatch.delattr(backup.Backup, "_remake")
    for number, edition in enumerate(["europe", "north-america"] * 2):
        with table.host.journal.receipted(Receipt(str(number), "digest")):
            table.start(edition=edition)
        table.phone("rename", "red", "Zoë")
        archive.delete(table.host, table.host.game_id - 1)
        assert table.store.back_up()


@pytest.mark.parametrize("case", CASES)
def test_any_changed_byte_is_repaired_or_told(tmp_path, case):
    sweep, chance = Sweep(tmp_path, case), random.Random(case)
    outcomes, wrong = sweep.run(chance.sample(telling_places(sweep.bytes), 20), chance)
    assert not wrong and outcomes.total() == 20
