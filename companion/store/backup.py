"""The rolling backup: a second database, which its own thread keeps a moment behind the first."""

import logging
import sqlite3
import threading
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path

from companion.errors import Unavailable
from companion.files import sync
from companion.store import layout
from companion.store.soundness import UNREADABLE, is_damage, is_sound

# Seconds before copying: enough to keep out of a claim's way, and to batch a flurry of changes.
DELAY = 2.0
# A file that makes the next start repair the database.
DAMAGE_FLAG = "repair-at-start"

_log = logging.getLogger(__name__)


class Backup:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path = folder / layout.BACKUP_NAME
        self._live = folder / layout.FILE_NAME
        self.damage_found = False
        self._checked = False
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

        The first time, it checks and compares both files whole.
        """
        with self._copy_lock:
            with self._changed_lock:
                games, self._changed = self._changed, set()
            try:
                self._checked &= self._path.exists()
                sync(self._folder / layout.PROGRESS_NAME)
                self._copy(games if self._checked or not self._check() else None)
            except (*UNREADABLE, OSError) as error:
                _log.debug("The backup is behind: %s", error)
                if not isinstance(error, OSError) and is_damage(error):
                    self._checked = False
                self.follow(games)
                return False
            self._checked = True
            return True

    def purge(self) -> None:
        """Removes deleted games from the backup.

        If that fails, the backup is deleted and made afresh, unless the database is damaged.
        """
        with self._copy_lock, suppress(OSError):
            if not self.catch_up() and not self.damage_found:
                self._discard()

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

    def _check(self) -> bool:
        """Checks both files, discards a damaged backup, and says whether the database is sound.

        If it is not, the backup must keep all that it has.
        """
        if not self.damage_found:
            with closing(self._open(layout.read_only(self._live))) as live:
                if not is_sound(live, throughout=True):
                    self.report_damage()
        if self.damage_found:
            return False
        with closing(self._open(self._path)) as link:
            try:
                layout.migrate(link)
                usable = is_sound(link, throughout=True)
            except (*UNREADABLE, Unavailable) as error:
                if not is_damage(error):
                    raise
                usable = False
        if not usable:
            self._discard()
        return True

    def _discard(self) -> None:
        self._checked = False
        for path in self._folder.glob(f"{layout.BACKUP_NAME}*"):
            path.unlink()

    def _copy(self, games: set[int] | None) -> None:
        """Copies these games, or with None every game, and the facts and receipts."""
        among = "IS NOT NULL" if games is None else f"IN ({','.join(map(str, games))})"
        newer = "" if games is None else "WHERE id > (SELECT coalesce(max(id), 0) FROM receipts)"
        with closing(self._open(self._path)) as link:
            layout.migrate(link)
            link.execute("ATTACH ? AS live", (layout.read_only(self._live),))
            link.executescript(f"""
                BEGIN;
                {_mirror("facts", "name", "1")}
                {_mirror("games", "id", f"id {among}")}
                {_mirror("entries", "game, number", f"game {among}")}
                {_mirror("editions", "id", f"id IN (SELECT edition FROM games WHERE id {among})")}
                DELETE FROM editions WHERE id NOT IN (SELECT id FROM live.editions);
                REPLACE INTO receipts SELECT * FROM live.receipts {newer};
                DELETE FROM receipts WHERE id < (SELECT min(id) FROM live.receipts);
                COMMIT;
            """)


def _mirror(table: str, key: str, rows: str) -> str:
    """Returns SQL that makes those rows match the live ones, writing only those that differ."""
    same = " AND ".join(f"other.{column} = own.{column}" for column in key.split(", "))
    return f"""
        DELETE FROM main.{table} AS own WHERE {rows}
            AND NOT EXISTS (SELECT 1 FROM live.{table} AS other WHERE {same});
        REPLACE INTO main.{table} SELECT * FROM live.{table} WHERE {rows}
            EXCEPT SELECT * FROM main.{table} WHERE {rows};
    """
