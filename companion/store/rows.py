"""Reads and writes rows with their checksums.

Each row ends in a checksum, which reveals a changed row. The fact `totals` holds the sum of each
table's checksums, which reveals a row that has vanished, come back or gone back to an old value.
"""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any, NamedTuple

# A row without its checksum.
Row = tuple[Any, ...]


class GameRow(NamedTuple):
    id: int
    edition: int
    played: str | None
    standings: str
    outcome: str | None
    setup: str
    result: str | None
    trains: str | None
    log_length: int


COLUMNS = {
    "facts": ("name", "value"),
    "editions": ("id", "digest", "box", "title", "definition"),
    "games": GameRow._fields,
    "entries": ("game", "number", "kind", "body", "target", "after"),
    "receipts": ("id", "key", "digest"),
}
# Each table's primary key, with which its rows begin.
KEYS = {table: names[: 2 if table == "entries" else 1] for table, names in COLUMNS.items()}
BY_KEY = {table: " AND ".join(f"{name} = ?" for name in key) for table, key in KEYS.items()}
TOTALS = "totals"
# The rows that the totals cover: all but their own.
COUNTED = dict.fromkeys(COLUMNS, "1") | {"facts": f"name != '{TOTALS}'"}


class Damaged(sqlite3.DatabaseError):
    """Corruption that SQLite itself does not notice."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def checksum(table: str, *row: object) -> int:
    """Returns the CRC-32 of a row's table, types and values. It is stored, so it cannot change."""
    return zlib.crc32(ascii((table, row)).encode())


def key_of(table: str, row: Row) -> Row:
    return row[: len(KEYS[table])]


def checked(table: str, stored: Iterable[Row]) -> Iterator[Row]:
    """Yields stored rows without their checksums. Raises `Damaged` at one that does not match."""
    for found in stored:
        _check(table, found)
        yield found[:-1]


def read(
    link: sqlite3.Connection, table: str, which: str, values: Sequence[object] = ()
) -> list[Row]:
    found = link.execute(f"SELECT * FROM {table} WHERE {which}", values).fetchall()
    return list(checked(table, found))


def read_edition(link: sqlite3.Connection, game: GameRow) -> Row:
    if not (found := read(link, "editions", "id = ?", (game.edition,))):
        raise Damaged(f"game {game.id} lacks its edition")
    return found[0]


def read_log(link: sqlite3.Connection, game: GameRow) -> list[Row]:
    log = read(link, "entries", "game = ? ORDER BY number", (game.id,))
    if [entry[:2] for entry in log] != [(game.id, n + 1) for n in range(game.log_length)]:
        raise Damaged(f"game {game.id} lacks some of its entries")
    return log


def read_totals(link: sqlite3.Connection, database: str = "main") -> dict[str, int]:
    found = link.execute(f"SELECT * FROM {database}.facts WHERE name = ?", (TOTALS,)).fetchall()
    return _checked_totals(found[0] if found else None)


def check_table(link: sqlite3.Connection, table: str) -> None:
    """Checks every row of a table, and its total."""
    totals = read_totals(link)
    with closing(link.execute(f"SELECT * FROM {table} WHERE {COUNTED[table]}")) as stored:
        _check_total(table, stored, totals)


def _checked_totals(stored: Row | None) -> dict[str, int]:
    if stored is None:
        raise Damaged("the totals are missing")
    _check("facts", stored)
    totals: dict[str, int] = json.loads(stored[1])
    return totals


def _check_total(table: str, stored: Iterable[Row], totals: dict[str, int]) -> None:
    total = 0
    for found in stored:
        _check(table, found)
        total += found[-1]
    if total != totals[table]:
        raise Damaged(f"the rows of {table} do not match their total")


class Ledger:
    """Changes rows within one transaction, and keeps their checksums and the totals right.

    A row is checked before it is changed, so that damage never gets a fresh checksum.
    """

    def __init__(self, link: sqlite3.Connection) -> None:
        self.link = link
        # The facts are few, and the progress file is written from them.
        stored = {row[0]: row for row in link.execute("SELECT * FROM facts").fetchall()}
        self.totals = _checked_totals(stored.pop(TOTALS, None))
        _check_total("facts", stored.values(), self.totals)
        self.facts: dict[str, str] = {name: value for name, value, _ in stored.values()}
        # Called last, as the commit is about to wait for the disk.
        self.on_commit: Callable[[], object] = lambda: None

    def insert(self, table: str, rows: Iterable[Row]) -> None:
        places = ", ".join("?" * (len(COLUMNS[table]) + 1))
        self.link.executemany(
            f"INSERT INTO {table} VALUES ({places})", (self._counted(table, row) for row in rows)
        )

    def update(self, table: str, old: Row, new: Row) -> None:
        """Changes a row, of which `old` is what `read` returned."""
        changes = {n: b for n, a, b in zip(COLUMNS[table], old, new, strict=True) if a != b}
        if changes:
            self.totals[table] -= checksum(table, *old)
            self.link.execute(
                f"UPDATE {table} SET {' = ?, '.join(changes)} = ?, checksum = ?"
                f" WHERE {BY_KEY[table]}",
                (*changes.values(), self._counted(table, new)[-1], *key_of(table, old)),
            )

    def set_fact(self, name: str, value: object) -> None:
        if name in self.facts:
            self.update("facts", (str(name), self.facts[name]), (name, value))
        else:
            self.insert("facts", [(name, value)])

    def delete(self, table: str, which: str, values: Sequence[object] = ()) -> int:
        """Deletes the matching rows, and returns how many there were."""
        if found := read(self.link, table, which, values):
            self.link.execute(f"DELETE FROM {table} WHERE {which}", values)
            self.totals[table] -= sum(checksum(table, *row) for row in found)
        for name, _ in found if table == "facts" else ():
            self.facts.pop(name, None)
        return len(found)

    def save_totals(self) -> None:
        """Call this last, before the commit."""
        text = json.dumps(self.totals, separators=(",", ":"))
        self.link.execute(
            "UPDATE facts SET value = ?, checksum = ? WHERE name = ?",
            (text, checksum("facts", TOTALS, text), TOTALS),
        )

    def _counted(self, table: str, row: Row) -> Row:
        """Adds a row to the totals, and returns it with its checksum."""
        check = checksum(table, *map(_as_read_back, row))
        self.totals[table] += check
        if table == "facts":
            self.facts[row[0]] = row[1]
        return (*row, check)


def _check(table: str, stored: Row) -> None:
    if stored[-1] != checksum(table, *stored[:-1]):
        raise Damaged(f"a row of {table} does not match its checksum")


def _as_read_back(value: object) -> object:
    """Turns an enum or a bool into the plain value that SQLite will return for it."""
    return str(value) if isinstance(value, str) else int(value) if isinstance(value, int) else value
