"""Takes in an edition that was sent: checks it, names it, and asks what only its owner knows."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import tomli_w

from companion.editions.findings import Findings
from companion.editions.folder import edition_id, files_in, title_of
from companion.editions.keeping import (
    Files,
    contents,
    keep,
    names_like,
    namesake,
    scratch_copy,
    trial,
)
from companion.editions.naming import why_misnamed
from companion.editions.settings import FILE, Head, Settings
from companion.editions.shelf import Shelf, read_own
from companion.editions.zips import Parcel
from companion.errors import Malformed

IfTaken = Literal["ask", "replace", "keep-both"]
# Only `added` and `replaced` change the shelf. `untitled`, `taken` and `shipped` are questions.
Outcome = Literal["added", "replaced", "unchanged", "mistakes", "untitled", "taken", "shipped"]
# A title's line, up to its closing quotation mark.
_TITLE = re.compile(rb"""^[ \t]*title[ \t]*=[ \t]*(["']).*?(?=(?<!\\)\1)""", re.MULTILINE)


@dataclass(frozen=True)
class Arrival:
    """What became of an upload. `id` is the name that it has, or that it asked for."""

    outcome: Outcome
    findings: Findings
    id: str = ""
    title: str = ""


def take_in(shelf: Shelf, parcel: Parcel, title: str = "", if_taken: IfTaken = "ask") -> Arrival:
    """Checks what was sent as `edition check` does, and keeps it unless there is a question.

    An edition that gives no title has `title`, or failing that its folder's name. Sent again, an
    upload changes nothing.
    """
    if not title and parcel.folder:
        title = title_of(parcel.folder)
    with scratch_copy("upload", parcel.files) as folder:
        reading, files = read_own(folder), contents(folder)
        settings = Settings.read(files_in(folder).get(FILE, folder / FILE), Findings())
    findings = reading.findings
    if reading.edition and "title" not in settings.raw:
        if not title:
            return Arrival("untitled", findings)
        files = {**files, _settings_name(files) or FILE: _titled(settings, title)}
        reading = trial("upload", files)
    if reading.edition is None:
        return Arrival("mistakes", reading.findings)
    title = reading.edition.title
    name = next(names_like(edition_id(parcel.folder) or title))
    with shelf.lock:
        return _shelve(shelf, files, Arrival("added", findings, name, title), if_taken)


def _titled(settings: Settings, title: str) -> bytes:
    """Writes edition.toml with a title, since the folder that it is kept in has another name."""
    added = {} if "format" in settings.raw else {"format": Head.FORMAT}
    lines = "".join(f"{line}\n" for line in settings.lines)
    return (tomli_w.dumps(added | {"title": title}) + lines).encode()


def _shelve(shelf: Shelf, files: Files, wanted: Arrival, if_taken: IfTaken) -> Arrival:
    for number, name in enumerate(names_like(wanted.id), 1):
        copy, title = _numbered(files, wanted.title, number)
        arrival = replace(wanted, id=name, title=title)
        other, is_shipped = namesake(shelf, name), bool(why_misnamed(name, ()))
        if is_shipped:
            if if_taken != "keep-both":
                return replace(arrival, outcome="shipped")
        elif other is None:
            keep(shelf, name, copy)
            return arrival
        elif _holds(other, copy):
            return replace(arrival, outcome="unchanged", id=edition_id(other.name))
        elif if_taken == "ask":
            return replace(arrival, outcome="taken", id=edition_id(other.name))
        elif if_taken == "replace":
            keep(shelf, name, copy, replacing=True)
            return replace(arrival, outcome="replaced", id=edition_id(other.name))
    raise AssertionError  # The names never run out.


def _numbered(files: Files, title: str, number: int) -> tuple[Files, str]:
    """Adds “(2)” to a second copy's title, if it can, so that players can tell the two apart."""
    if number > 1 and (file := _settings_name(files)):
        # Edited as bytes, which keeps the file's comments and its encoding.
        copy = {**files, file: _TITLE.sub(rb"\g<0> (%d)" % number, files[file], count=1)}
        edition = trial("upload", copy).edition
        if edition and edition.title == f"{title} ({number})":
            return copy, edition.title
    return files, title


def _settings_name(files: Files) -> str | None:
    return next((name for name in files if name.lower() == FILE), None)


def _holds(folder: Path, files: Files) -> bool:
    try:
        return contents(folder) == files
    except Malformed:
        return False
