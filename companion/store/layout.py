"""The database's files and its format, and the ways to open it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from companion.errors import Unavailable

FILE_NAME = "games.sqlite3"
# Named alike, so that copying games.sqlite3* takes a matching set.
LOG_NAME = f"{FILE_NAME}-wal"
BACKUP_NAME = f"{FILE_NAME}.backup"
PROGRESS_NAME = f"{FILE_NAME}.progress"

# Format N is what the first N scripts make. A released script never changes.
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
)


def connect(target: str | Path) -> sqlite3.Connection:
    if isinstance(target, Path) and not target.exists():
        target.touch(mode=0o600)
    link = sqlite3.connect(target, isolation_level=None, check_same_thread=False, uri=True)
    # On macOS only fullfsync reaches the disk; elsewhere it does nothing.
    link.execute("PRAGMA fullfsync = ON")
    # What is deleted is overwritten, since it may be a secret.
    link.execute("PRAGMA secure_delete = ON")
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
            format_of(link)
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


def format_of(link: sqlite3.Connection) -> int:
    (found,) = link.execute("PRAGMA user_version").fetchone()
    if found > len(MIGRATIONS):
        raise Unavailable(
            f"{FILE_NAME} has format {found}, from a newer ttr-companion. Update this one."
        )
    return int(found)


def migrate(link: sqlite3.Connection) -> None:
    found = format_of(link)
    for version, script in enumerate(MIGRATIONS[found:], found + 1):
        link.executescript(f"BEGIN; {script} PRAGMA user_version = {version}; COMMIT;")
