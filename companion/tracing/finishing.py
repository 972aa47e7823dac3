"""Puts a tracing on the shelf as an edition, and knows that edition again.

The first line of its edition.toml is a comment that names the folder and the tracing, with digests
of the draft and of the files. Since it arrives with the folder, no power cut can part the two.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.editions import Shelf, keeping, limits
from companion.editions.folder import edition_id
from companion.editions.naming import folders_in
from companion.editions.settings import FILE
from companion.errors import Illegal, Malformed
from companion.files import read_limited
from companion.tracing.check import check
from companion.tracing.draft import Draft
from companion.tracing.folder import written
from companion.tracing.store import Tracing, digest
from companion.tracing.views import TracedEdition
from companion.words import sentences, tr

# English: it is matched, and is no sentence.
_STAMP = "# Traced as {}: tracing {}, draft {}, files {}"
_STAMPED = re.compile(_STAMP.format(*[r"(\S+)"] * 4))
# `edition check` draws this, so it is nobody's work.
_DRAWN = "map.svg"


class Edited(Illegal):
    """Finishing would replace files that someone has changed by hand."""


class Made(NamedTuple):
    """An edition that a tracing has made, as its stamp describes it."""

    folder: str
    tracing: str
    draft: str
    files: str


def traced_editions(shelf: Shelf) -> dict[str, Made]:
    """Finds the editions that tracings have made, by tracing. A copy or a renamed one is none."""
    found = {}
    with shelf.lock:
        for folder in folders_in(shelf.folder):
            with suppress(Malformed):
                text = read_limited(shelf.folder / folder / FILE, limits.FILE_BYTES)
                stamp = _STAMPED.search(text.decode(errors="replace"))
                if stamp and (made := Made(*stamp.groups())).folder == folder:
                    found[made.tracing] = made
    return found


def edition_of(tracing: Tracing, editions: Mapping[str, Made]) -> TracedEdition | None:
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
        stamp = Made(name, tracing.id, _of_draft(draft), _of_files(files))
        files[FILE] = f"{_STAMP.format(*stamp)}\n".encode() + files[FILE]
        keeping.keep(shelf, name, files, replacing=made is not None)


def _is_edited(folder: Path, made: Made) -> bool:
    """Says whether any file has been changed, removed or added."""
    try:
        files = {
            path.name: read_limited(path, limits.FILE_BYTES)
            for path in folder.iterdir()
            if path.name != _DRAWN and not path.name.startswith(".")
        }
    except (Malformed, OSError):
        return True
    files[FILE] = files.get(FILE, b"").partition(b"\n")[2]
    return _of_files(files) != made.files


def _of_draft(draft: Draft) -> str:
    return digest(json.dumps(draft, sort_keys=True).encode())


def _of_files(files: Mapping[str, bytes]) -> str:
    return digest(ascii(sorted(files.items())).encode())
