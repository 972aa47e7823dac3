"""Lets a file such as `usa_edges.csv` stand in for one of the usual name that is missing."""

import re
from collections.abc import Mapping
from pathlib import Path

from companion.editions.columns import CITIES, ROUTES, TICKETS
from companion.editions.findings import Where
from companion.editions.settings import Settings
from companion.words import listed, tr

_WORDS = {  # English among others
    CITIES: "cities city locations nodes places stations stops towns coordinates positions",
    ROUTES: "routes edges connections tracks links railroads paths graph",
    TICKETS: "tickets destinations cards missions objectives",
}
_USUAL = {word: usual for usual, words in _WORDS.items() for word in words.split()}


def usual_name(file: str) -> str:
    """Names the file that this one may stand in for. Its last such word decides."""
    words = re.findall(r"[^\W\d_]+", file.lower())
    return next((_USUAL[word] for word in reversed(words) if word in _USUAL), file.lower())


def by_usual_names(files: Mapping[str, Path], settings: Settings) -> dict[str, Path]:
    """Keys the files by the names that they stand in for. With a base, none is missing."""
    found, findings = dict(files), settings.findings
    for usual in () if "based_on" in settings.raw else sorted(_WORDS.keys() - files.keys()):
        names = [name for name in files if usual_name(name) == usual]
        if len(names) > 1:
            either = listed((files[name].name for name in names), "or")
            findings.mistake(
                Where(usual), tr("It could be {files}. Rename the right one.", files=either)
            )
        elif names:
            found[usual] = found.pop(names[0])
            findings.note(Where(found[usual].name), tr("Read as {file}.", file=usual))
    return found
