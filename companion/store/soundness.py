"""Checks a database for damage."""

import sqlite3

# What reading a damaged file raises. SQLite's message may quote bytes that are no text.
UNREADABLE = (sqlite3.Error, ValueError)
# SQLite checks its own structure, not the text in it. These hold for every good row.
GOOD_ROW = {
    "facts": "json_valid(value)",
    "editions": "json_valid(definition)",
    "games": "json_valid(standings) AND json_valid(setup)"
    " AND json_valid(coalesce(result, 0)) AND json_valid(coalesce(trains, 0))",
    "entries": "json_valid(coalesce(body, 0))",
    "receipts": "typeof(key) = 'text' AND typeof(digest) = 'text'",
}
_CURRENT = "(SELECT CAST(value AS INT) FROM facts WHERE name = 'current-game')"
_IN_PLAY = {
    "facts": "1",
    "editions": f"id = (SELECT edition FROM games WHERE id = {_CURRENT})",
    "games": f"id = {_CURRENT}",
    "entries": f"game = {_CURRENT}",
    "receipts": "id = (SELECT max(id) FROM receipts)",
}


def is_damage(error: Exception) -> bool:
    """Says whether an error means corruption, and not a full, busy or read-only disk."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def is_sound(link: sqlite3.Connection, *, throughout: bool) -> bool:
    """Says whether a database is undamaged.

    Unless `throughout`, it checks only what the game on the table needs.
    """
    try:
        if throughout and link.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            return False
        return not any(
            link.execute(
                f"SELECT 1 FROM {table} WHERE {1 if throughout else _IN_PLAY[table]}"
                f" AND NOT ({good}) LIMIT 1"
            ).fetchall()
            for table, good in GOOD_ROW.items()
        )
    except UNREADABLE as error:
        if is_damage(error):
            return False
        raise
