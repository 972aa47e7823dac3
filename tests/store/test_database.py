import sqlite3
from contextlib import closing

import pytest

from companion.errors import Unavailable
from companion.store.database import FILE_NAME, Database
from companion.store.facts import Fact
from companion.store.store import Store


def test_commits_are_synced_unless_asked_otherwise(tmp_path):
    with closing(Database(tmp_path)) as database:
        for synced, level in (False, 1), (True, 2):
            with database.transaction(synced=synced) as ledger:
                assert ledger.link.execute("PRAGMA synchronous").fetchone() == (level,)
        assert database.rows("PRAGMA journal_mode") == [("wal",)]


def test_a_failed_transaction_leaves_nothing(tmp_path):
    with closing(Store(tmp_path)) as store:
        with pytest.raises(Unavailable, match="nothing changed"), store.writing() as writer:
            writer.set_fact(Fact.TABLE_CODE, "abc")
            writer.set_fact(Fact.COOKIE_SECRET, None)
        assert store.fact(Fact.TABLE_CODE) is None


def test_one_folder_has_one_companion(tmp_path):
    with closing(Store(tmp_path)), pytest.raises(Unavailable, match="Another ttr-companion"):
        Store(tmp_path)


def test_a_newer_format_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as link:
        link.execute("PRAGMA user_version = 99")
    with pytest.raises(Unavailable, match="format 99"):
        Store(tmp_path)


def test_only_its_owner_reads_the_database(tmp_path):
    with closing(Store(tmp_path)):
        assert (tmp_path / FILE_NAME).stat().st_mode & 0o077 == 0
