"""`ttr-companion edition new` and `edition check`."""

import os
from pathlib import Path

from companion.cli.folders import data_folder
from companion.cli.output import warn_of_suffix
from companion.cli.pasting import command
from companion.editions.folder import files_in
from companion.editions.naming import folders_in, why_misnamed
from companion.editions.shelf import Shelf, read_own
from companion.editions.shipped import EXAMPLE
from companion.errors import Malformed, Unavailable
from companion.geometry.full_size import full_size
from companion.geometry.overlaps import overlaps
from companion.geometry.shapes import MM_PER_UNIT
from companion.printing.map_svg import map_svg
from companion.rules.board import Board
from companion.rules.names import counted


def new_edition(folder: Path, data: Path | None) -> None:
    if problem := why_misnamed(_named(folder).name, _neighbours(folder, data, replacing=False)):
        raise Malformed(f"{problem} Choose another name for the folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise Malformed(f"{folder} is not empty. Name a new folder.")
        for name, path in files_in(EXAMPLE).items():
            # With a byte order mark, Excel opens a CSV file as UTF-8, and saves it so.
            encoding = "utf-8-sig" if name.endswith(".csv") else "utf-8"
            (folder / name).write_text(path.read_text("utf-8"), encoding)
    except OSError as error:
        raise Unavailable(f"Could not make {folder}: {error.strerror}.") from error
    print(f"Made {folder}. Edit its files, and check them with:")
    print(f"  {command('edition', 'check', folder, data=data)}")
    _say_where_to_put(folder, data)


def check_edition(folder: Path, output: Path | None, data: Path | None) -> None:
    reading = read_own(_named(folder), _neighbours(folder, data, replacing=True))
    findings, edition = reading.findings, reading.edition
    for note in findings.notes:
        print(note)
    for warning in findings.warnings:
        print(f"Warning: {warning}")
    if edition is None:
        count = f"{counted(len(findings.mistakes), 'mistake')} in {folder}."
        raise Malformed("\n".join([*map(str, findings.in_order()), count]))
    for overlap in overlaps(edition.board):
        print(f"Warning: {overlap.text}")
    _check_trains(edition.board)
    picture = output or folder / "map.svg"
    try:
        picture.write_text(map_svg(edition.board, edition.title), "utf-8")
    except OSError as error:
        raise Unavailable(
            f"No mistakes, but could not save {picture}: {error.strerror}. Use --output."
        ) from error
    warn_of_suffix(picture, ".svg")
    print(
        f"No mistakes. {edition.title} ({edition.id}) has {len(edition.cities)} cities, "
        f"{counted(len(edition.tracks), 'track')} and {counted(len(edition.tickets), 'ticket')}.\n"
        f"Its map is drawn in {picture}."
    )
    _say_where_to_put(folder, data)


def _named(folder: Path) -> Path:
    return Path(os.path.abspath(folder))  # noqa: PTH100 (a link keeps its own name)


def _place(folder: Path, data: Path | None) -> Path:
    """Returns where the folder must be to be played."""
    return Shelf(data_folder(data)).folder / _named(folder).name


def _neighbours(folder: Path, data: Path | None, *, replacing: bool) -> list[str]:
    """Names the user's other editions. A folder may be `replacing` an older copy of itself."""
    place = _place(folder, data)
    ours = replacing or place.resolve() == folder.resolve()
    return [name for name in folders_in(place.parent) if not (ours and name == place.name)]


def _say_where_to_put(folder: Path, data: Path | None) -> None:
    place = _place(folder, data)
    if place.resolve() != folder.resolve():
        instead = f", in place of the “{place.name}” that is already there"
        print(f"To play it, put the folder in {place.parent}{instead if place.exists() else ''}.")


def _check_trains(board: Board) -> None:
    """Says where real trains would not fit a print of the map, and if it must be enlarged."""
    printed = full_size(board)
    for collision in printed.collisions:
        print(f"Warning, if you print it: {collision.text}")
    if (scale := printed.mm_per_unit) > MM_PER_UNIT:
        print(
            f"To make room for real trains, the map prints {scale / MM_PER_UNIT - 1:.0%} larger "
            f"than usual: {printed.layout.width * scale:.0f} × "
            f"{printed.layout.height * scale:.0f} mm, without its score track."
        )
