"""Reads whatever a damaged database still holds, changing no file."""

import json
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from companion.store import layout
from companion.store.facts import Fact
from companion.store.rows import BY_KEY, COLUMNS, KEYS, TOTALS, Row, checksum, key_of
from companion.store.soundness import UNREADABLE, has_sound_header, has_sound_structure

# Each table's rows, by their keys.
Tables = dict[str, dict[Row, Row]]
_PAGE = 4096
# Where the header has the size of a page, and of the part of it that is reserved.
_PAGE_SIZES = slice(16, 18), slice(20, 21)
# Bounds the search for games, since the stored number of them may be damaged too.
_MOST_GAMES = 100_000


def no_rows() -> Tables:
    return {table: {} for table in COLUMNS}


@dataclass
class Remains:
    """The rows of one file."""

    # Those that match their checksums, or in format 1 all of them.
    rows: Tables = field(default_factory=no_rows)
    # The others, each with its checksum.
    spoilt: Tables = field(default_factory=no_rows)
    has_checksums: bool = False
    # Whether SQLite found nothing wrong, and every table was read in order to its end.
    complete: bool = False
    # The highest id that a game has had.
    last_game: int = 0

    def fact(self, name: str) -> Any:
        found = self.rows["facts"].get((name,))
        return found and json.loads(found[1])

    @property
    def commits(self) -> int:
        return int(self.fact(Fact.COMMITS) or 0)


@dataclass
class Merged:
    """The best of two files' rows, and what cannot be vouched for."""

    rows: Tables = field(default_factory=no_rows)
    doubtful_tables: set[str] = field(default_factory=set)
    doubtful_games: set[int] = field(default_factory=set)


def remains_in(folder: Path) -> tuple[Remains, Remains]:
    """Returns the remains of the database, and those of its backup."""
    return _remains_of(folder / layout.FILE_NAME), _remains_of(folder / layout.BACKUP_NAME)


def _remains_of(path: Path) -> Remains:
    with ExitStack() as stack, suppress(*UNREADABLE, OSError):
        if layout.size(path) or layout.size(Path(f"{path}-wal")):
            try:
                copy = _copy(path, Path(stack.enter_context(TemporaryDirectory())))
                patched = _patch(copy)
                link = layout.connect(copy)
            except (OSError, sqlite3.Error):
                # There is no room for a copy.
                link, patched = layout.open_untouched(path), False
            return _read(stack.enter_context(closing(link)), patched=patched)
    return Remains()


def _read(link: sqlite3.Connection, *, patched: bool) -> Remains:
    # Bytes that are no text spoil their own row, and not the whole query. The two files share
    # nearly all their text, so interning it saves memory.
    link.text_factory = lambda text: sys.intern(text.decode(errors="surrogateescape"))
    remains = Remains()
    with suppress(*UNREADABLE):
        # A patched first page has no list of free pages, which the check would miss.
        remains.complete = patched or has_sound_structure(link)
    with suppress(*UNREADABLE):
        query = "SELECT max(CAST(seq AS INT)) FROM sqlite_sequence WHERE name = 'games'"
        remains.last_game = link.execute(query).fetchone()[0] or 0
    unchecked = no_rows()
    for table, columns in COLUMNS.items():
        for stored in _stored_rows(link, table, remains):
            # Format 1 lacks the last columns.
            padded = stored + (None,) * (len(columns) + 1 - len(stored))
            row = padded[:-1]
            if padded[-1] is not None and padded[-1] == checksum(table, *row):
                remains.rows[table][key_of(table, row)] = row
            else:
                unchecked[table][key_of(table, row)] = padded
    remains.has_checksums = any(remains.rows.values())
    if remains.has_checksums:
        remains.spoilt = unchecked
    else:
        for table, found in unchecked.items():
            remains.rows[table] = {key: row[:-1] for key, row in found.items()}
    return remains


def _stored_rows(link: sqlite3.Connection, table: str, remains: Remains) -> Iterator[Row]:
    """Yields all the rows that can be reached, some of them twice."""
    try:
        last: Row = ()
        for row in link.execute(f"SELECT * FROM {table}"):
            yield row
            key = key_of(table, row)
            remains.complete &= _in_order(last, key)
            last = key
    except UNREADABLE:
        remains.complete = False
    else:
        return
    # A damaged page ends a scan. Rows beyond it are reached from the far end, or by their keys.
    with suppress(*UNREADABLE):
        yield from link.execute(
            f"SELECT * FROM {table} ORDER BY {' DESC, '.join(KEYS[table])} DESC"
        )
    ids = range(1, min(remains.last_game, _MOST_GAMES) + 1)
    if table == "facts":
        for name in *Fact, TOTALS:
            yield from _look_up(link, table, name)
    elif table == "entries":
        for game in ids:
            yield from _log(link, game)
    elif table != "receipts":
        for number in ids:
            yield from _look_up(link, table, number)


def _in_order(earlier: Row, later: Row) -> bool:
    try:
        return earlier < later
    except TypeError:
        return False


def _log(link: sqlite3.Connection, game: int) -> Iterator[Row]:
    """Yields a game's entries from the first onwards, and from the last backwards."""
    for number in count(1):
        if not (found := _look_up(link, "entries", game, number)):
            break
        yield from found
    with suppress(*UNREADABLE):
        yield from link.execute(
            "SELECT * FROM entries WHERE game = ? ORDER BY number DESC", (game,)
        )


def _look_up(link: sqlite3.Connection, table: str, *key: object) -> list[Row]:
    with suppress(*UNREADABLE):
        return link.execute(f"SELECT * FROM {table} WHERE {BY_KEY[table]}", key).fetchall()
    return []


def _copy(path: Path, scratch: Path) -> Path:
    copy = scratch / path.name
    for suffix in "", "-wal", "-journal":
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
    copy.touch()
    return copy


def _patch(copy: Path) -> bool:
    """Makes a copy readable, and says whether that took a new first page."""
    new = copy.with_name("new")
    with closing(layout.connect(new)) as link:
        layout.migrate(link)
        roots = _roots(link)
    # Every file's first page has the same schema, with its tables in the same places.
    model = new.read_bytes()[:_PAGE]
    readable = has_sound_header(copy) and _has_schema(copy, roots)
    with copy.open("r+b") as file:
        own = file.read(_PAGE)
        patched = not readable or any(own[part] != model[part] for part in _PAGE_SIZES)
        first = bytearray(model if patched else own)
        # With no page count in its header, SQLite reads a truncated file as far as it goes.
        first[28:32] = bytes(4)
        file.seek(0)
        file.write(first)
    return patched


def _has_schema(copy: Path, roots: set[object]) -> bool:
    target = f"{layout.read_only(copy)}&immutable=1"
    with suppress(*UNREADABLE), closing(layout.connect(target)) as link:
        # Like this, SQLite does not refuse a truncated file.
        link.execute("PRAGMA writable_schema = ON")
        return bool(layout.schema_format(link)) and _roots(link) == roots
    return False


def _roots(link: sqlite3.Connection) -> set[object]:
    return {page for (page,) in link.execute("SELECT rootpage FROM sqlite_master")}
