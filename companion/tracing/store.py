"""Keeps each tracing in a SQLite file of its own: its drafts, for undo, and its photos.

A change adds one compressed draft, in one synced transaction. A damaged file harms no other.
"""

import hashlib
import json
import re
import secrets
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from companion.errors import Illegal, Malformed, NotFound, OutOfDate, Unavailable
from companion.files import sync, write_atomically
from companion.store.soundness import is_damage
from companion.store.store import Receipt
from companion.tracing import limits
from companion.tracing.draft import Draft
from companion.words import tr

FORMAT = 1
_SCHEMA = f"""
PRAGMA auto_vacuum = FULL;
PRAGMA user_version = {FORMAT};
CREATE TABLE head (revision INTEGER NOT NULL, step INTEGER NOT NULL);
CREATE TABLE steps (number INTEGER PRIMARY KEY, picture TEXT, draft BLOB NOT NULL);
CREATE TABLE pictures (digest TEXT PRIMARY KEY, jpeg BLOB NOT NULL);
CREATE TABLE receipts (key TEXT UNIQUE NOT NULL, digest TEXT NOT NULL);
INSERT INTO head VALUES (1, 0);
"""
_ID = re.compile("[0-9a-f]{12}")
_SUFFIX = ".sqlite3"


@dataclass(frozen=True)
class Tracing:
    """The saved work on one board. `picture` is its photo's digest, if it has one."""

    id: str
    revision: int
    draft: Draft
    picture: str | None
    can_undo: bool
    can_redo: bool


@dataclass(frozen=True)
class Write:
    """A request to change a tracing: the revision that its sender saw, and its Idempotency-Key."""

    id: str
    revision: int
    receipt: Receipt | None = None


class Stale(OutOfDate):
    """The tracing has changed since the sender saw it. `current` is how it stands."""

    def __init__(self, current: Tracing) -> None:
        super().__init__(tr("This tracing has been changed meanwhile, on another screen."))
        self.current = current


class Unreadable(Illegal):
    """A tracing's file is damaged, or is of a newer format."""


class Tracings:
    """The tracings in a data folder. Thread-safe, and independent of the game loop."""

    def __init__(self, data: Path) -> None:
        self.folder = data / "tracings"
        self._lock = threading.RLock()

    def ids(self) -> list[str]:
        """Lists the tracings, the latest changed first."""
        with self._lock, _on_disk():
            paths = [path for path in self.folder.glob(f"*{_SUFFIX}") if _ID.fullmatch(path.stem)]
            return [path.stem for path in sorted(paths, key=lambda p: -p.lstat().st_mtime_ns)]

    def create(self, draft: Draft, receipt: Receipt | None = None) -> Tracing:
        # A repeated request comes to the same file, and finds its receipt there.
        id_ = digest(receipt.key.encode()) if receipt else secrets.token_hex(6)
        with self._lock:
            if id_ in (ids := self.ids()):
                return self._write(Write(id_, 0, receipt), lambda _: None)
            if len(ids) >= limits.TRACINGS:
                raise Illegal(
                    tr(
                        "The table keeps at most {most} tracings. Delete one first: "
                        "an edition that was made from it stays.",
                        most=limits.TRACINGS,
                    )
                )
            with closing(sqlite3.connect(":memory:")) as link:
                link.executescript(_SCHEMA)
                file = _File(id_, link)
                file.add_step(draft, None)
                file.add_receipt(receipt)
                link.commit()
                write_atomically(self._path(id_), link.serialize())
                return file.current()

    def load(self, id_: str) -> Tracing:
        with self._open(id_) as file:
            return file.current()

    def load_with_picture(self, id_: str) -> tuple[Tracing, bytes]:
        with self._open(id_) as file:
            tracing = file.current()
            if tracing.picture is None:
                raise NotFound(tr("This tracing has no photo yet."))
            return tracing, file.jpeg(tracing.picture)

    def change(
        self, write: Write, edit: Callable[[Draft], Draft], jpeg: bytes | None = None
    ) -> Tracing:
        """Changes the draft, and perhaps the photo, as one step that can be undone."""

        def step(file: _File) -> None:
            before = file.current()
            draft = edit(before.draft)
            picture = file.add_picture(jpeg) if jpeg else before.picture
            if (draft, picture) != (before.draft, before.picture):
                file.add_step(draft, picture)

        return self._write(write, step)

    def undo(self, write: Write) -> Tracing:
        return self._write(write, lambda file: file.move(-1, tr("There is nothing to undo.")))

    def redo(self, write: Write) -> Tracing:
        return self._write(write, lambda file: file.move(1, tr("There is nothing to redo.")))

    def use(self, write: Write, work: Callable[[Tracing], None]) -> Tracing:
        """Does something with the tracing as the sender saw it, at most once for its key."""
        return self._write(write, lambda file: work(file.current()))

    def delete(self, id_: str) -> None:
        """Removes a tracing with its photos, even a damaged one. It is idempotent."""
        with self._lock, _on_disk():
            path = self._path(id_)
            for file in path, path.with_name(f"{path.name}-journal"):
                file.unlink(missing_ok=True)
            sync(self.folder)

    def _write(self, write: Write, work: Callable[["_File"], None]) -> Tracing:
        with self._open(write.id) as file:
            if done := file.repeated(write):
                return done
            work(file)
            file.add_receipt(write.receipt)
            return file.current()

    def _path(self, id_: str) -> Path:
        if not _ID.fullmatch(id_):
            raise _no_such_tracing()
        return self.folder / f"{id_}{_SUFFIX}"

    @contextmanager
    def _open(self, id_: str) -> Iterator["_File"]:
        """Opens a tracing for one transaction."""
        with self._lock, _on_disk():
            path = self._path(id_).absolute()
            if not path.exists():
                raise _no_such_tracing()
            with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as link, link:
                # EXTRA also syncs the removal of the journal, which is the commit.
                link.execute("PRAGMA synchronous = EXTRA")
                if link.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                    raise Unreadable(
                        tr("This tracing was saved by a newer ttr-companion. Update to open it.")
                    )
                yield _File(id_, link)


class _File:
    """An open tracing. `head` names the step on show: earlier ones undo, and later ones redo."""

    def __init__(self, id_: str, link: sqlite3.Connection) -> None:
        self._id, self._run = id_, link.execute

    def current(self) -> Tracing:
        row = self._run(
            "SELECT revision, picture, draft, step > (SELECT min(number) FROM steps),"
            " step < (SELECT max(number) FROM steps) FROM head JOIN steps ON number = step"
        ).fetchone()
        with suppress(TypeError, ValueError, zlib.error):
            revision, picture, packed, earlier, later = row
            draft = _drafts().validate_json(zlib.decompress(packed))
            return Tracing(self._id, revision, draft, picture, bool(earlier), bool(later))
        raise _damaged()

    def jpeg(self, wanted: str) -> bytes:
        row = self._run("SELECT jpeg FROM pictures WHERE digest = ?", [wanted]).fetchone()
        if row and isinstance(jpeg := row[0], bytes) and digest(jpeg) == wanted:
            return jpeg
        raise Unreadable(tr("This tracing’s photo is damaged. Take a new one: your work is kept."))

    def repeated(self, write: Write) -> Tracing | None:
        """Returns the tracing if the write is done already. Refuses one that is stale."""
        current = self.current()
        if receipt := write.receipt:
            row = self._run("SELECT digest FROM receipts WHERE key = ?", [receipt.key]).fetchone()
            if row == (receipt.digest,):
                return current
            if row:
                raise Malformed(tr("This Idempotency-Key was used before, for another request."))
        if write.revision != current.revision:
            raise Stale(current)
        return None

    def add_receipt(self, receipt: Receipt | None) -> None:
        if receipt:
            added = self._run("INSERT INTO receipts VALUES (?, ?)", [receipt.key, receipt.digest])
            self._run(
                "DELETE FROM receipts WHERE rowid + ? <= ?", [limits.RECEIPTS, added.lastrowid]
            )

    def add_picture(self, jpeg: bytes) -> str:
        self._run("INSERT OR REPLACE INTO pictures VALUES (?, ?)", [digest(jpeg), jpeg])
        return digest(jpeg)

    def add_step(self, draft: Draft, picture: str | None) -> None:
        """Adds a step after the one on show, in place of all that could be redone."""
        packed = zlib.compress(json.dumps(draft, separators=(",", ":")).encode())
        self._run("DELETE FROM steps WHERE number > (SELECT step FROM head)")
        self._run("UPDATE head SET step = step + 1, revision = revision + 1")
        self._run("INSERT INTO steps SELECT step, ?, ? FROM head", [picture, packed])
        self._drop_oldest()

    def _drop_oldest(self) -> None:
        self._run(
            "DELETE FROM steps WHERE number IN (SELECT number FROM (SELECT number,"
            " count() OVER later AS steps, sum(length(draft)) OVER later AS bytes FROM steps"
            " WINDOW later AS (ORDER BY number DESC)) WHERE steps - 1 > ? OR bytes > ?)",
            [limits.UNDO_STEPS, limits.UNDO_BYTES],
        )
        self._run(
            "DELETE FROM steps WHERE number <= (SELECT max(number) AS last FROM steps"
            " WHERE picture NOT NULL GROUP BY picture ORDER BY last DESC LIMIT 1 OFFSET ?)",
            [limits.PHOTOS],
        )
        self._run(
            "DELETE FROM pictures WHERE NOT EXISTS (SELECT 1 FROM steps WHERE picture = digest)"
        )

    def move(self, by: int, refusal: str) -> None:
        moved = self._run(
            "UPDATE head SET step = step + :by, revision = revision + 1"
            " WHERE step + :by IN (SELECT number FROM steps)",
            {"by": by},
        )
        if not moved.rowcount:
            raise Illegal(refusal)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


@cache
def _drafts() -> TypeAdapter[Draft]:
    # Built on first use, because start-up time counts on a Pi.
    return TypeAdapter(Draft)


def _no_such_tracing() -> NotFound:
    return NotFound(tr("There is no such tracing. It may have been deleted."))


def _damaged() -> Unreadable:
    return Unreadable(
        tr("This tracing is damaged, and cannot be opened. An edition made from it is unharmed.")
    )


@contextmanager
def _on_disk() -> Iterator[None]:
    """Turns the failures of a file or of the disk into refusals."""
    try:
        yield
    except (sqlite3.Error, UnicodeError, OSError) as error:
        if not isinstance(error, OSError) and is_damage(error):
            raise _damaged() from error
        raise Unavailable(
            tr(
                "Could not read or save the tracing: {why}. "
                "Check that the disk has room and that the folder may be written to.",
                why=error.strerror if isinstance(error, OSError) else error,
            )
        ) from error
