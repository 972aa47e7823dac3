"""At start-up: finds damage, and puts a repaired database in the damaged one's place."""

import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from companion.files import sync
from companion.store import layout
from companion.store.backup import DAMAGE_FLAG
from companion.store.progress import Progress, noted
from companion.store.soundness import UNREADABLE, is_damage, is_sound

# A larger file gets its full check from the backup's thread, so that start-up stays quick.
CHECKED_AT_ONCE = 1_000_000
_REPAIRED = "repaired.sqlite3"


def is_damaged(folder: Path) -> bool:
    path = folder / layout.FILE_NAME
    commits = _commits_reached(folder)
    if (folder / DAMAGE_FLAG).exists():
        return True
    if not layout.size(path):
        return bool(commits or layout.size(folder / layout.LOG_NAME))
    try:
        with closing(layout.open_untouched(path)) as link:
            if not layout.format_of(link):
                return bool(commits)
            if not is_sound(link, throughout=layout.size(path) <= CHECKED_AT_ONCE):
                return True
            return Progress.of(link).commits < commits
    except UNREADABLE as error:
        if is_damage(error):
            return True
        raise


def place_for_damaged(folder: Path) -> Path:
    return next(place for n in count(1) if not (place := folder / f"damaged-{n}").exists())


def install(repaired: sqlite3.Connection, kept_in: Path) -> None:
    """Puts the repaired database in place, and moves the damaged files to `kept_in`.

    The repaired file is whole on the disk before any other is moved.
    """
    kept_in.mkdir(mode=0o700, exist_ok=True)
    draft = kept_in / "draft"
    try:
        with closing(layout.connect(draft)) as link:
            repaired.backup(link)
        draft.replace(kept_in / _REPAIRED)
    finally:
        draft.unlink(missing_ok=True)
    sync(kept_in)
    finish_installing(kept_in.parent)


def finish_installing(folder: Path) -> None:
    """Swaps in a repaired file that is waiting, as one is if a power cut interrupted a repair."""
    for repaired in folder.glob(f"damaged-*/{_REPAIRED}"):
        # The backup moves too, and is made afresh: it may hold more than could be read from it.
        for path in list(folder.glob(f"{layout.FILE_NAME}*")):
            path.replace(repaired.with_name(path.name))
        (folder / DAMAGE_FLAG).unlink(missing_ok=True)
        sync(folder)
        repaired.replace(folder / layout.FILE_NAME)
        sync(folder)


def _commits_reached(folder: Path) -> int:
    known = noted(folder / layout.PROGRESS_NAME)
    commits = known.commits if known else 0
    # If the progress file is lost as well, the backup says how far the database had got.
    if not known and layout.size(backup := folder / layout.BACKUP_NAME):
        with suppress(*UNREADABLE), closing(layout.open_untouched(backup)) as link:
            commits = Progress.of(link).commits
    return commits
