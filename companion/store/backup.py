"""The rolling backup: a second database, which its own thread keeps a moment behind the first.

It is only ever changed into a state that its checksums and totals prove to be undamaged.
"""

import logging
import sqlite3
import threading
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path

from companion.files import sync
from companion.store import layout, rows
from companion.store.progress import Progress, noted
from companion.store.soundness import (
    UNREADABLE,
    error_code,
    has_sound_header,
    is_damage,
    is_sound,
)

# Seconds before copying: enough to keep out of a claim's way, and to batch a flurry of changes.
DELAY = 2.0
# A file that makes the next start repair the database.
DAMAGE_FLAG = "repair-at-start"
_REFUSALS = (sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_READONLY)

_log = logging.getLogger(__name__)


class Backup:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path = folder / layout.BACKUP_NAME
        self._live = folder / layout.FILE_NAME
        self.damage_found = False
        self._checked = False
        # Whether the backup can be updated, or must be made afresh.
        self._usable = False
        self._changed: set[int] = set()
        self._changed_lock = threading.Lock()
        self._copy_lock = threading.RLock()
        self._behind = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="backup", daemon=True)
        self._thread.start()

    def follow(self, games: Collection[int]) -> None:
        """Schedules a copy, after a commit that changed these games."""
        with self._changed_lock:
            self._changed.update(games)
        self._behind.set()

    def catch_up(self) -> bool:
        """Copies what has changed, and says whether that worked.

        The first time, it checks both files whole.
        """
        with self._copy_lock:
            with self._changed_lock:
                games, self._changed = self._changed, set()
            try:
                sync(self._folder / layout.PROGRESS_NAME)
                if not self._checked:
                    self._check()
                self._usable = self._usable and self._update(games)
                if not self._usable and not self.damage_found:
                    self._remake()
            except (*UNREADABLE, OSError) as error:
                _log.debug("The backup is behind: %s", error)
                self.follow(games)
                return False
            return self._usable

    def purge(self) -> None:
        """Removes deleted games from the backup.

        If that fails, the backup is deleted and made afresh, unless the database is damaged.
        """
        with self._copy_lock, suppress(OSError):
            if not self.catch_up() and not self.damage_found:
                self._usable = False
                _remove(self._path)

    def report_damage(self) -> None:
        if not self.damage_found:
            _log.error("%s is damaged. Restart the companion to repair it.", self._live)
        self.damage_found = True
        with suppress(OSError):
            (self._folder / DAMAGE_FLAG).touch()

    def close(self) -> None:
        behind = self._behind.is_set()
        self._closing.set()
        self._behind.set()
        self._thread.join()
        if behind and self._checked:
            self.catch_up()

    def _run(self) -> None:
        while self._behind.wait() and not self._closing.wait(DELAY):
            self._behind.clear()
            self.catch_up()
            if self._closing.is_set():
                return

    def _open(self, target: str | Path) -> sqlite3.Connection:
        link = layout.connect(target)
        if not self._checked:
            # The long first pass must not hold up a shutdown.
            link.set_progress_handler(self._closing.is_set, 100_000)
        return link

    def _check(self) -> None:
        if not self.damage_found and not self._is_sound(layout.read_only(self._live)):
            self.report_damage()
        self._usable = (
            self._path.exists() and has_sound_header(self._path) and self._is_sound(self._path)
        )
        self._checked = True

    def _is_sound(self, target: str | Path) -> bool:
        with closing(self._open(target)) as link:
            return is_sound(link, throughout=True)

    def _update(self, games: set[int]) -> bool:
        """Copies these games, the facts and the receipts, if the backup then equals the database.

        It returns False, and changes nothing, if either is damaged there or more has changed.
        """
        reached = self._commits_noted()
        if not self._path.exists():
            return False
        try:
            with closing(self._open(self._path)) as link:
                link.execute("ATTACH ? AS live", (layout.read_only(self._live),))
                link.execute("BEGIN")
                ledger = rows.Ledger(link)
                for table, which in _changes(games).items():
                    _mirror(ledger, table, which)
                if ledger.totals != rows.read_totals(link, "live"):
                    return False
                if Progress.of(link).commits < reached:
                    return False
                ledger.save_totals()
                link.execute("COMMIT")
        except UNREADABLE as error:
            # Damage can also look like a duplicate key, or like a file that takes no writes.
            if is_damage(error) or error_code(error) in _REFUSALS:
                return False
            raise
        return True

    def _remake(self) -> None:
        """Copies the whole database, and makes that the backup only once it is found sound."""
        draft = self._path.with_name(f"{self._path.name}.draft")
        reached = self._commits_noted()
        try:
            _remove(draft)
            with closing(self._open(draft)) as link:
                with closing(layout.connect(layout.read_only(self._live))) as live:
                    live.backup(link)
                link.execute("PRAGMA journal_mode = DELETE")
                if not is_sound(link, throughout=True) or Progress.of(link).commits < reached:
                    raise rows.Damaged("the copy is not sound")
            # The old backup's journal would be played into the new one.
            Path(f"{self._path}-journal").unlink(missing_ok=True)
            draft.replace(self._path)
            sync(self._folder)
            self._usable = True
        except UNREADABLE as error:
            if not is_damage(error):
                raise
            self.report_damage()
        finally:
            _remove(draft)

    def _commits_noted(self) -> int:
        """Returns how far the database has got. One that falls short of it has lost commits."""
        return (noted(self._folder / layout.PROGRESS_NAME) or Progress()).commits


def _remove(database: Path) -> None:
    """Removes a database, with its journal and all else that is named after it."""
    for path in database.parent.glob(f"{database.name}*"):
        path.unlink()


def _changes(games: set[int]) -> dict[str, str]:
    """Returns, for each table, the SQL condition for the rows that may have changed."""
    # The game on the table is always among them, as it may have moved on before the last stop.
    among = f"""IN (
        SELECT CAST(value AS INT) FROM live.facts WHERE name = 'current-game'
        UNION SELECT value FROM json_each('{sorted(games)}')
    )"""
    return {
        "facts": rows.COUNTED["facts"],
        "editions": f"id IN (SELECT edition FROM live.games WHERE id {among}"
        " UNION ALL SELECT id FROM main.editions WHERE id NOT IN (SELECT id FROM live.editions))",
        "games": f"id {among}",
        "entries": f"game {among}",
        "receipts": "id > (SELECT coalesce(max(id), 0) FROM main.receipts)"
        " OR id < (SELECT min(id) FROM live.receipts)",
    }


def _mirror(ledger: rows.Ledger, table: str, which: str) -> None:
    """Makes those rows match the live ones, checking and writing only those that differ."""
    own, live = (f"SELECT * FROM {side}.{table} WHERE {which}" for side in ("main", "live"))
    stale = ledger.link.execute(f"{own} EXCEPT {live}").fetchall()
    fresh = ledger.link.execute(f"{live} EXCEPT {own}").fetchall()
    for row in stale:
        ledger.delete(table, rows.BY_KEY[table], rows.key_of(table, row))
    ledger.insert(table, rows.checked(table, fresh))
