"""Checks a database for damage."""

import sqlite3
from pathlib import Path

from companion.store import layout, rows
from companion.store.facts import Fact
from companion.store.rows import Damaged, GameRow

# What reading a damaged file raises. SQLite's message may quote bytes that are no text.
UNREADABLE = (sqlite3.Error, ValueError)
_SIGNS_OF_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_TOOBIG,
    sqlite3.SQLITE_ERROR,
)


def error_code(error: Exception) -> int:
    """Returns SQLite's primary code. An error with none comes from text that does not decode."""
    return int(getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)) & 0xFF


def is_damage(error: Exception) -> bool:
    """Says whether an error means corruption, and not a full, busy or read-only disk."""
    return isinstance(error, UNREADABLE) and error_code(error) in _SIGNS_OF_DAMAGE


def has_sound_header(path: Path) -> bool:
    """Checks the fields that SQLite would obey, by refusing writes or by moving pages.

    No connection may have the file open, since closing it here would drop that one's locks.
    """
    with path.open("rb") as file:
        header = file.read(100)
    write_version, auto_vacuum = header[18:19], header[52:56] + header[64:68]
    return write_version in (b"\1", b"\2") and not any(auto_vacuum)


def has_sound_structure(link: sqlite3.Connection) -> bool:
    return link.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


def is_sound(link: sqlite3.Connection, *, throughout: bool) -> bool:
    """Says whether a database is in the current format, and undamaged.

    Unless `throughout`, it checks only the facts and the game on the table.
    """
    try:
        # One transaction, since the totals are those of one moment.
        link.execute("BEGIN")
        if not layout.stated_format(link) == layout.schema_format(link) == layout.FORMAT:
            return False
        if throughout and not has_sound_structure(link):
            return False
        for table in rows.COLUMNS if throughout else ["facts"]:
            rows.check_table(link, table)
        for _, game in rows.read(link, "facts", "name = ?", (Fact.CURRENT_GAME,)):
            _check_game(link, int(game))
    except UNREADABLE as error:
        if is_damage(error):
            return False
        raise
    finally:
        link.rollback()
    return True


def _check_game(link: sqlite3.Connection, game: int) -> None:
    if not (found := rows.read(link, "games", "id = ?", (game,))):
        raise Damaged(f"game {game} is missing")
    rows.read_edition(link, GameRow(*found[0]))
    rows.read_log(link, GameRow(*found[0]))
