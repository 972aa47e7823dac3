"""Makes one whole database of what a damaged one and its backup still hold."""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from companion.errors import Unavailable
from companion.store import layout
from companion.store.facts import Fact
from companion.store.progress import Progress, noted
from companion.store.soundness import GOOD_ROW, UNREADABLE

# The note of progress may be a moment behind, and no revision may be used twice.
REVISIONS_SKIPPED = 1_000_000
_PAGE = 4096


class _Source:
    def __init__(self, link: sqlite3.Connection) -> None:
        self._link = link
        self.facts: dict[str, str] = dict(self.rows("facts")[0])
        self.commits = self.number(Fact.COMMITS)

    def number(self, name: Fact) -> int:
        return int(self.facts.get(name, 0))

    def rows(self, table: str, which: str = "1") -> tuple[list[Any], bool]:
        """Returns the good rows up to any damage, and whether those are all the rows."""
        found: list[Any] = []
        query = f"SELECT {GOOD_ROW[table]}, * FROM {table} WHERE {which}"
        try:
            for row in self._link.execute(query):
                found.append(row)
        except UNREADABLE:
            found.append((False,))
        return [row[1:] for row in found if row[0]], all(row[0] for row in found)

    def last_game(self) -> int:
        last = self.number(Fact.CURRENT_GAME)
        for query in "SELECT max(id) FROM games", "SELECT max(seq) FROM sqlite_sequence":
            with suppress(*UNREADABLE):
                last = max(last, self._link.execute(query).fetchone()[0] or 0)
        return last


def salvage(folder: Path, kept_in: Path) -> sqlite3.Connection:
    """Builds a repaired database in memory, changing no file.

    Its fact `recovery` says what is missing.
    """
    repaired = layout.empty()
    known = noted(folder / layout.PROGRESS_NAME)
    with _copy_of(folder / layout.FILE_NAME) as live, _copy_of(folder / layout.BACKUP_NAME) as old:
        # The latest first. A database whose facts are unreadable is most likely the later.
        sources = [old, live] if 0 < live.commits < old.commits else [live, old]
        last = max(live.last_game(), old.last_game(), known.last_game if known else 0)
        repaired.execute("BEGIN")
        # The games that may stop short. One that the backup has, and did not have on the table, had
        # stopped growing.
        doubtful = [
            game
            for game in range(1, last + 1)
            if not _take_game(repaired, sources, game)
            and not (old.rows("games", f"id = {game}")[0] and game != old.number(Fact.CURRENT_GAME))
        ]
        for source in reversed(sources):
            repaired.executemany("REPLACE INTO facts VALUES (?, ?)", source.facts.items())
            receipts = [row[1:] for row in source.rows("receipts")[0]]
            repaired.executemany("REPLACE INTO receipts VALUES (NULL, ?, ?)", receipts)
    if known and known.game and known.commits >= Progress.of(repaired).commits:
        _set(repaired, Fact.CURRENT_GAME, known.game)
    repaired.execute(
        "DELETE FROM facts WHERE name = 'current-game'"
        " AND CAST(value AS INT) NOT IN (SELECT id FROM games)"
    )
    repaired.execute("DELETE FROM sqlite_sequence")
    repaired.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (last,))
    found = Progress.of(repaired)
    losses = " ".join(_losses(known, found, doubtful)) or "Nothing is missing."
    words = f"The saved games were damaged, and have been repaired. {losses}"
    _set(repaired, Fact.RECOVERY, f"{words} The damaged files are kept in {kept_in.name}.")
    before = known or found
    revision = max(before.revisions, found.revisions) + REVISIONS_SKIPPED
    _set(repaired, Fact.REVISIONS_RESERVED, revision)
    _set(repaired, Fact.MOVED_AT, revision)
    _set(repaired, Fact.COMMITS, max(before.commits, found.commits) + 1)
    repaired.execute("COMMIT")
    return repaired


def _set(repaired: sqlite3.Connection, name: Fact, value: object) -> None:
    repaired.execute("REPLACE INTO facts VALUES (?, ?)", (name, json.dumps(value)))


def _take_game(repaired: sqlite3.Connection, sources: list[_Source], game: int) -> bool:
    """Copies a game from the sources, if they have it and its edition.

    Returns False if it was copied, but its latest log could not be read to the end.
    """
    rows = [row for source in sources for row in source.rows("games", f"id = {game}")[0]]
    if not rows:
        return True
    edition = rows[0][1]
    if not repaired.execute("SELECT 1 FROM editions WHERE id = ?", (edition,)).fetchall():
        copies = [row for source in sources for row in source.rows("editions", f"id={edition}")[0]]
        if not copies:
            return True
        repaired.execute("REPLACE INTO editions VALUES (?, ?, ?, ?, ?)", copies[0])
    logs = [source.rows("entries", f"game = {game}") for source in sources]
    entries = {row[1]: row for log, _ in reversed(logs) for row in log}
    # An entry means nothing without those before it.
    length = next(n for n in range(len(entries) + 1) if n + 1 not in entries)
    repaired.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows[0])
    repaired.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", (entries[n + 1] for n in range(length))
    )
    return logs[0][1] and length == len(entries)


def _losses(known: Progress | None, found: Progress, doubtful: list[int]) -> Iterator[str]:
    if known is None or known.commits < found.commits:
        yield "It cannot be told whether the latest changes are missing, so check the last turns."
    else:
        lost_table = bool(known.game) and known.game != found.game
        if lost_table:
            yield "The game that was on the table is missing."
        elif (short := known.entries - found.entries) > 0:
            yield (
                f"The game on the table lacks the last {short} of its {known.entries} entries: "
                "check its history, and enter them again."
            )
        if (gone := known.games - found.games - lost_table) > 0:
            yield f"The history lacks {gone} of its {known.games - bool(known.game)} other games."
        doubtful = [game for game in doubtful if game != known.game]
        if (changes := known.commits - found.commits) > 0:
            yield (
                f"Seats, taught cards and the table code are as they were {changes} "
                f"{'save' if changes == 1 else 'saves'} earlier."
            )
    if doubtful:
        some = ", ".join(map(str, doubtful[:10])) + (" and more" if len(doubtful) > 10 else "")
        yield f"These games may stop short: {some}."


@contextmanager
def _copy_of(path: Path) -> Iterator[_Source]:
    """Opens a patched and migrated copy of a database, or the file itself if there is no room."""
    with ExitStack() as stack:
        link = stack.enter_context(closing(layout.empty()))
        with suppress(*UNREADABLE, OSError):
            if layout.size(path) or layout.size(path.with_name(f"{path.name}-wal")):
                try:
                    scratch = Path(stack.enter_context(TemporaryDirectory()))
                    link = stack.enter_context(closing(_patched(path, scratch)))
                except (OSError, sqlite3.Error):
                    if layout.size(path):
                        link = stack.enter_context(closing(layout.open_untouched(path)))
        yield _Source(link)


def _patched(path: Path, scratch: Path) -> sqlite3.Connection:
    copy = scratch / path.name
    for suffix in "", "-wal", "-journal":
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
    copy.touch()
    with copy.open("r+b") as file:
        first = bytearray(file.read(_PAGE))
        if not _holds_schema(copy):
            # Every file's first page has the same schema, with its tables in the same places.
            with closing(layout.connect(scratch / "new")) as new:
                layout.migrate(new)
            first = bytearray((scratch / "new").read_bytes()[:_PAGE])
        # With no page count in its header, SQLite reads a truncated file as far as it goes.
        first[28:32] = bytes(4)
        file.seek(0)
        file.write(first)
    link = layout.connect(copy)
    with suppress(*UNREADABLE, Unavailable):
        layout.migrate(link)
    return link


def _holds_schema(path: Path) -> bool:
    with closing(layout.connect(f"{layout.read_only(path)}&immutable=1")) as link:
        try:
            link.execute("PRAGMA writable_schema = ON")
            return bool(link.execute("SELECT sql FROM sqlite_master").fetchall())
        except UNREADABLE:
            return False
