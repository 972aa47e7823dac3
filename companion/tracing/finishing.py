"""Puts a tracing on the shelf as an edition, and knows that edition again.

A hidden file in the folder, its stamp, names the tracing. It arrives with the folder, so no power
cut can part the two. No zip carries it, so an upload is never taken for a tracing's edition.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from companion.editions import Shelf, keeping, limits
from companion.editions.folder import edition_id
from companion.editions.naming import folders_in
from companion.errors import Illegal, Malformed
from companion.files import read_limited
from companion.tracing.check import check
from companion.tracing.draft import Draft
from companion.tracing.folder import written
from companion.tracing.store import Tracing, digest
from companion.tracing.views import TracedEdition
from companion.words import sentences, tr

_STAMP = ".traced"
# `edition check` draws this, so it is nobody's work.
_DRAWN = "map.svg"


class Edited(Illegal):
    """Finishing would replace files that someone has changed by hand."""


class Stamp(BaseModel):
    """Says which tracing made a folder, and at which revision. `draft` and `files` are digests."""

    format: Literal[1] = 1
    folder: str
    tracing: str
    revision: int
    draft: str
    files: str


def traced_editions(shelf: Shelf) -> dict[str, Stamp]:
    """Finds the edition that each tracing made last. A copy or a renamed one is none."""
    with shelf.lock:
        return {made.tracing: made for made in sorted(_stamps(shelf), key=lambda s: s.revision)}


def _stamps(shelf: Shelf) -> Iterator[Stamp]:
    for folder in folders_in(shelf.folder):
        with suppress(Malformed, ValidationError):
            content = read_limited(shelf.folder / folder / _STAMP, limits.FILE_BYTES)
            if (stamp := Stamp.model_validate_json(content)).folder == folder:
                yield stamp


def edition_of(tracing: Tracing, editions: Mapping[str, Stamp]) -> TracedEdition | None:
    if (made := editions.get(tracing.id)) is None:
        return None
    return {"id": edition_id(made.folder), "up_to_date": made.draft == _of_draft(tracing.draft)}


def finish(tracing: Tracing, shelf: Shelf, separator: str, *, overwrite: bool) -> None:
    """Writes the edition. Finishing again replaces it, and keeps its id whatever the title."""
    draft = tracing.draft
    if mistakes := check(draft).mistakes:
        raise Illegal(sentences(tr("The tracing still has a mistake."), mistakes[0]["text"]))
    files = written(draft, separator).files
    with shelf.lock:
        made = traced_editions(shelf).get(tracing.id)
        if made and not overwrite and _is_edited(shelf.folder / made.folder, made):
            raise Edited(
                tr(
                    "The files of “{edition}” have been changed by hand. "
                    "Finishing again would undo those changes.",
                    edition=edition_id(made.folder),
                )
            )
        name = made.folder if made else keeping.free_name(shelf, draft["title"])
        stamp = Stamp(
            folder=name,
            tracing=tracing.id,
            revision=tracing.revision,
            draft=_of_draft(draft),
            files=_of_files(files),
        )
        files[_STAMP] = stamp.model_dump_json().encode()
        keeping.keep(shelf, name, files, replacing=made is not None)


def _is_edited(folder: Path, made: Stamp) -> bool:
    """Says whether any file has been changed, removed or added."""
    try:
        files = {
            path.name: read_limited(path, limits.FILE_BYTES)
            for path in folder.iterdir()
            if path.name != _DRAWN and not path.name.startswith(".")
        }
    except (Malformed, OSError):
        return True
    return _of_files(files) != made.files


def _of_draft(draft: Draft) -> str:
    return digest(json.dumps(draft, sort_keys=True).encode())


def _of_files(files: Mapping[str, bytes]) -> str:
    return digest(ascii(sorted(files.items())).encode())
