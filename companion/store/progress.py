"""The progress file: a note, outside the database, of how far it had got.

SQLite silently drops the tail of a truncated write-ahead log, and the note reveals that. It is
written after each commit, so it is never ahead of a sound database. It is overwritten in place,
which a full disk allows, and fsynced later, so that no claim waits for it.
"""

import os
import sqlite3
import struct
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.store.facts import Fact
from companion.store.rows import Ledger

_FORMAT = 1
_FIELDS = struct.Struct("<7q")
_NOW = """
    WITH here AS (SELECT CAST(value AS INT) AS id FROM facts WHERE name = 'current-game')
    SELECT
        (SELECT value FROM facts WHERE name = 'commits'),
        (SELECT value FROM facts WHERE name = 'revisions-reserved'),
        (SELECT id FROM here),
        (SELECT max(number) FROM entries WHERE game = (SELECT id FROM here)),
        (SELECT count(*) FROM games),
        (SELECT seq FROM sqlite_sequence WHERE name = 'games')
"""


class Progress(NamedTuple):
    """The database's counters at one commit.

    `game` is the one on the table, or 0, and `entries` is the length of its log.
    """

    commits: int = 0
    revisions: int = 0
    game: int = 0
    entries: int = 0
    games: int = 0
    last_game: int = 0

    @classmethod
    def of(cls, link: sqlite3.Connection) -> "Progress":
        return cls(*(int(value or 0) for value in link.execute(_NOW).fetchone()))


def count_commit(ledger: Ledger) -> None:
    ledger.set_fact(Fact.COMMITS, str(int(ledger.facts.get(Fact.COMMITS, 0)) + 1))


def noted(path: Path) -> Progress | None:
    """Reads the progress file. Returns None if it is missing or corrupt."""
    try:
        with path.open("rb") as file:
            fields, check = file.read(_FIELDS.size), file.read(4)
        version, *values = _FIELDS.unpack(fields)
    except (OSError, struct.error):
        return None
    return Progress(*values) if version == _FORMAT and check == _check(fields) else None


def note(path: Path, progress: Progress) -> None:
    """Writes the progress file. Ignores errors, since the change that it follows is saved."""
    fields = _FIELDS.pack(_FORMAT, *progress)
    with suppress(OSError):
        file = os.open(path, os.O_WRONLY | os.O_CREAT, 0o600)
        try:
            os.write(file, fields + _check(fields))
        finally:
            os.close(file)


def _check(fields: bytes) -> bytes:
    return zlib.crc32(fields).to_bytes(4, "little")
