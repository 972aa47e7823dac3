"""Puts an edition's folder on the shelf whole or not at all, and takes one off."""

import logging
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from companion.editions import limits
from companion.editions.columns import MEASURED_SHEETS, SHEETS
from companion.editions.file_names import by_usual_names
from companion.editions.findings import Findings
from companion.editions.folder import Reading, edition_id, files_in
from companion.editions.naming import folders_in, why_misnamed
from companion.editions.settings import FILE, Settings
from companion.editions.shelf import Shelf, read_own
from companion.errors import Illegal, Malformed, Unavailable
from companion.files import read_limited, sync
from companion.rules.names import Named, Names
from companion.words import tr

log = logging.getLogger(__name__)

# A folder's files: each one's bytes, by its name.
Files = Mapping[str, bytes]
# Work in progress lies in folders of the shelf that are never offered. The first holds what is
# still to arrive or has been given up, and the second a folder until its successor has arrived.
_SCRAP, _REPLACED = ".scrap", ".replaced"


def used_files(folder: Path) -> list[Path]:
    """Finds the files that an edition is read from, and no others."""
    files, known = files_in(folder), {FILE, *SHEETS, *MEASURED_SHEETS}
    settings = Settings.read(files.get(FILE, folder / FILE), Findings())
    return [path for name, path in by_usual_names(files, settings).items() if name in known]


def contents(folder: Path) -> Files:
    """Reads an edition's own files. A link among them is refused: it could lead to any file."""
    paths = used_files(folder)
    if link := next((path for path in paths if path.is_symlink()), None):
        raise Malformed(
            tr("{file} is a link to another file. Put a copy in its place.", file=link.name)
        )
    return {path.name: read_limited(path, limits.FILE_BYTES) for path in paths}


@contextmanager
def scratch_copy(name: str, files: Files) -> Iterator[Path]:
    """Yields a temporary folder of that name, with these files in it."""
    with _saving(), tempfile.TemporaryDirectory() as scratch:
        yield _written(Path(scratch), name, files)


def trial(name: str, files: Files) -> Reading:
    """Checks the files as a folder of that name, and keeps nothing."""
    with scratch_copy(name, files) as folder:
        return read_own(folder)


def namesake(shelf: Shelf, name: str) -> Path | None:
    """Finds the folder of the own edition that already has this name."""
    folders = {edition_id(folder): folder for folder in reversed(folders_in(shelf.folder))}
    taken = Names(Named.EDITION, folders).get(edition_id(name))
    return None if taken is None else shelf.folder / folders[taken]


def names_like(wanted: str) -> Iterator[str]:
    """Yields sound folder names made from any text, without end: `lake`, `lake-2`, `lake-3`…"""
    stem = edition_id(wanted) or "edition"
    for number in count(1):
        suffix = f"-{number}" if number > 1 else ""
        yield stem[: limits.FOLDER_NAME - len(suffix)].rstrip("-") + suffix


def free_name(shelf: Shelf, wanted: str) -> str:
    """Returns the first name like this one that no edition has, shipped or own."""
    return next(n for n in names_like(wanted) if not why_misnamed(n, ()) and not namesake(shelf, n))


def keep(shelf: Shelf, name: str, files: Files, *, replacing: bool = False) -> None:
    """Puts the files on the shelf as the edition `name`, and returns once they are on disk.

    Only with `replacing` does it take the place of an own edition of that name.
    """
    with shelf.lock, _saving():
        _tidy(shelf.folder)
        old = namesake(shelf, name) if replacing else None
        others = [other for other in folders_in(shelf.folder) if not old or other != old.name]
        if len(others) >= limits.FOLDERS:
            raise Illegal(
                tr(
                    "This table has its limit of {most} editions. Remove one first.",
                    most=limits.FOLDERS,
                )
            )
        if problem := why_misnamed(name, others):
            raise Illegal(problem)
        try:
            new = _written(shelf.folder / _SCRAP, name, files)
            for path in *new.iterdir(), new:
                sync(path)
            if old:
                _move(old, shelf.folder / _REPLACED)
            new.rename(old or shelf.folder / name)
            sync(shelf.folder)
        finally:
            _tidy(shelf.folder)


def remove(shelf: Shelf, folder: str) -> None:
    """Deletes an own edition's folder, if it is there. Of a link, only the link goes."""
    with shelf.lock, _saving():
        _tidy(shelf.folder)
        if folder in folders_in(shelf.folder):
            _move(shelf.folder / folder, shelf.folder / _SCRAP)
            _tidy(shelf.folder)


def recover(shelf: Shelf) -> None:
    """Clears up after a power cut, and puts back an edition whose successor never arrived."""
    with shelf.lock:
        try:
            _tidy(shelf.folder)
        except OSError as error:
            log.warning("Cannot tidy %s: %s.", shelf.folder, error.strerror)


def _tidy(shelf: Path) -> None:
    if (replaced := shelf / _REPLACED).is_dir():
        for old in replaced.iterdir():
            if not (shelf / old.name).exists():
                _move(old, shelf)
    for leftovers in replaced, shelf / _SCRAP:
        shutil.rmtree(leftovers, ignore_errors=True)


def _move(folder: Path, into: Path) -> None:
    into.mkdir(exist_ok=True)
    folder.rename(into / folder.name)
    sync(into)
    sync(folder.parent)


def _written(parent: Path, name: str, files: Files) -> Path:
    for part in name, *files:
        if part in ("", ".", "..") or Path(part).name != part:
            raise ValueError(f"{part!r} is not a plain name")  # English: a bug.
    folder = parent / name
    folder.mkdir(parents=True)
    for file, content in files.items():
        (folder / file).write_bytes(content)
    return folder


@contextmanager
def _saving() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(
            tr(
                "Could not change the editions: {why}. "
                "Check that the disk has room and that the folder may be written to.",
                why=error.strerror,
            )
        ) from error
