"""Tells from their names which of a folder's files is which: `usa_edges.csv` holds the routes."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from pathlib import Path
from unicodedata import normalize

from companion.editions.columns import (
    CITIES,
    ENTRANCES,
    MEASURED_SHEETS,
    ROUTES,
    SHEETS,
    SPACES,
    TICKETS,
)
from companion.editions.findings import Where
from companion.editions.settings import FILE, Settings
from companion.rules.names import fold
from companion.words import listed, tr

_WORDS = {  # English among others
    CITIES: "cities city locations nodes places stations stops towns coordinates positions "
    "städte orte villes ciudades steden",
    ROUTES: "routes edges connections tracks links railroads paths graph strecken rutas",
    TICKETS: "tickets destinations cards missions objectives zielkarten billets billetes",
}
_USUAL = {fold(word): usual for usual, words in _WORDS.items() for word in words.split()}
# What a file may end in, if it was typed wrongly or saved as something else.
_TABLE_TYPES = {"", "csv", "cvs", "tsv", "txt", "xls", "xlsx", "ods", "numbers"}
_SETTINGS_TYPES = {"", "toml", "tml", "tom", "tmol", "txt", "ini", "yml", "yaml", "rtf"}


def usual_name(file: str) -> str:
    """Names the file that this one may stand in for. The last word that we know decides."""
    words = map(fold, reversed(re.findall(r"[^\W\d_]+", normalize("NFC", file))))
    return next((_USUAL[word] for word in words if word in _USUAL), file.lower())


def misnamed(names: Collection[str]) -> dict[str, str]:
    """Finds files such as `tickts.csv` and `edition.tml`, each with the missing one that it means.

    The names are in lower case.
    """
    present = {usual_name(name) if name.endswith(".csv") else name for name in names}
    missing = {usual.partition(".")[0]: usual for usual in (FILE, *_WORDS) if usual not in present}
    found = {}
    for name in names:
        stem, suffix = name.partition(".")[0], Path(name).suffix[1:]
        if name.startswith((".", "~")) or (suffix == "csv" and usual_name(name) in _WORDS):
            continue
        for like in get_close_matches("edition" if suffix == "toml" else stem, missing, 1, 0.72):
            if suffix in (_SETTINGS_TYPES if missing[like] == FILE else _TABLE_TYPES):
                found[name] = missing[like]
    return found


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


def files_to_read(
    files: Mapping[str, Path], wanted: Collection[str], settings: Settings
) -> dict[str, Path] | None:
    """Picks the `wanted` files, and names the others. Returns None if one that lacks is misnamed.

    An edition with a base lacks none, so there a misnamed file is only warned of.
    """
    findings, slips, has_base = settings.findings, misnamed(files), "based_on" in settings.raw
    for name, meant in slips.items():
        text = tr(
            "Not read. If it is meant to be {file}, save it as that. If not, move it away.",
            file=meant,
        )
        (findings.warn if has_base else findings.mistake)(Where(files[name].name), text)
    if slips and not has_base:
        return None
    found = by_usual_names(files, settings)
    for name in sorted(found.keys() - {FILE, *wanted, *slips}):
        findings.warn(Where(found[name].name), _why_unused(name))
    return found


def _why_unused(file: str) -> str:
    if file == SPACES:
        return tr(
            "Not used until {file} gives the board’s size, as in: board_mm = [795, 525]", file=FILE
        )
    if file == ENTRANCES:
        return tr("Not used. On a measured board, a route meets the border past its last space.")
    return tr("Not used. The files are {files}.", files=", ".join(SHEETS | MEASURED_SHEETS))
