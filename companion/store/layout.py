"""The database's files and its format, and the ways to open it."""

import re
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from companion.store.rows import checksum

FILE_NAME = "games.sqlite3"
# Named alike, so that copying games.sqlite3* takes a matching set.
LOG_NAME = f"{FILE_NAME}-wal"
BACKUP_NAME = f"{FILE_NAME}.backup"
PROGRESS_NAME = f"{FILE_NAME}.progress"

# Format N is what the first N scripts make. A released script never changes. Each must change the
# schema, since that is what tells a newer format from a damaged number in the header.
MIGRATIONS = (
    """
    CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE editions (
        id INTEGER PRIMARY KEY,
        digest TEXT NOT NULL UNIQUE,
        box TEXT NOT NULL,
        title TEXT NOT NULL,
        definition TEXT NOT NULL
    );
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        edition INTEGER NOT NULL REFERENCES editions,
        played TEXT,
        standings TEXT NOT NULL,
        outcome TEXT,
        setup TEXT NOT NULL,
        result TEXT,
        trains TEXT
    );
    CREATE INDEX games_by_outcome ON games (outcome);
    CREATE TABLE entries (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        body TEXT,
        target INTEGER,
        after INTEGER,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE receipts (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, digest TEXT NOT NULL);
    """,
    """
    ALTER TABLE games ADD log_length INTEGER;
    ALTER TABLE facts ADD checksum INTEGER;
    ALTER TABLE editions ADD checksum INTEGER;
    ALTER TABLE games ADD checksum INTEGER;
    ALTER TABLE entries ADD checksum INTEGER;
    ALTER TABLE receipts ADD checksum INTEGER;
    UPDATE games SET log_length = (SELECT count(*) FROM entries WHERE game = id);
    UPDATE facts SET checksum = checksum('facts', name, value);
    UPDATE editions SET checksum = checksum('editions', id, digest, box, title, definition);
    UPDATE games SET checksum = checksum(
        'games', id, edition, played, standings, outcome, setup, result, trains, log_length
    );
    UPDATE entries SET checksum = checksum('entries', game, number, kind, body, target, after);
    UPDATE receipts SET checksum = checksum('receipts', id, key, digest);
    INSERT INTO facts (name, value) VALUES ('totals', json_object(
        'facts', (SELECT coalesce(sum(checksum), 0) FROM facts),
        'editions', (SELECT coalesce(sum(checksum), 0) FROM editions),
        'games', (SELECT coalesce(sum(checksum), 0) FROM games),
        'entries', (SELECT coalesce(sum(checksum), 0) FROM entries),
        'receipts', (SELECT coalesce(sum(checksum), 0) FROM receipts)
    ));
    UPDATE facts SET checksum = checksum('facts', name, value) WHERE name = 'totals';
    """,
)
FORMAT = len(MIGRATIONS)


def connect(target: str | Path) -> sqlite3.Connection:
    if isinstance(target, Path) and not target.exists():
        target.touch(mode=0o600)
    link = sqlite3.connect(target, isolation_level=None, check_same_thread=False, uri=True)
    # On macOS only fullfsync reaches the disk; elsewhere it does nothing.
    link.execute("PRAGMA fullfsync = ON")
    # What is deleted is overwritten, since it may be a secret.
    link.execute("PRAGMA secure_delete = ON")
    # A damaged page is refused as it is read, before a write can spread the damage.
    link.execute("PRAGMA cell_size_check = ON")
    return link


def empty() -> sqlite3.Connection:
    """Returns an empty in-memory database in the current format."""
    link = connect(":memory:")
    migrate(link)
    return link


def read_only(path: Path) -> str:
    return f"{path.absolute().as_uri()}?mode=ro"


def open_untouched(path: Path) -> sqlite3.Connection:
    """Opens a database without changing it or its log, even on a full or read-only disk."""
    if not size(path.with_name(f"{path.name}-wal")):
        return connect(f"{read_only(path)}&immutable=1")
    with closing(connect(read_only(path))) as link:
        try:
            stated_format(link)
        except sqlite3.OperationalError:
            pass
        else:
            return connect(read_only(path))
    # The log's index cannot be put on the disk. Opened like this, SQLite keeps it in memory.
    link = connect(f"{read_only(path)}&vfs=unix-none")
    link.execute("PRAGMA locking_mode = EXCLUSIVE")
    return link


def size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def stated_format(link: sqlite3.Connection) -> int:
    """Returns the format that the header states."""
    return int(link.execute("PRAGMA user_version").fetchone()[0])


def schema_format(link: sqlite3.Connection) -> int | None:
    """Returns the format whose schema a database has, or None if it is damaged or newer."""
    return _known_schemas().get(_schema(link))


def migrate(link: sqlite3.Connection, to: int = FORMAT) -> None:
    """Updates a database's format, in one transaction. Check for damage first, or it stays."""
    if scripts := "".join(MIGRATIONS[stated_format(link) : to]):
        link.create_function("checksum", -1, checksum)
        link.executescript(f"BEGIN; {scripts} PRAGMA user_version = {to}; COMMIT;")


def _schema(link: sqlite3.Connection) -> frozenset[object]:
    found = link.execute("SELECT type, name, tbl_name, CAST(sql AS TEXT) FROM sqlite_master")
    # The spacing that ALTER TABLE leaves may differ between versions of SQLite.
    return frozenset((*names, sql and re.sub("[ \n]", "", sql)) for *names, sql in found)


@cache
def _known_schemas() -> dict[frozenset[object], int]:
    schemas = {}
    with closing(connect(":memory:")) as link:
        for version in range(FORMAT + 1):
            migrate(link, version)
            schemas[_schema(link)] = version
    return schemas
