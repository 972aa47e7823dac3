"""Reads an edition's CSV files in turn. The cities of one help to tell the next one's columns."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from companion.editions.cells import is_number, misgrouped, quoted, tidy
from companion.editions.columns import CITIES, ID_WORDS, ROUTES, TICKETS
from companion.editions.findings import Findings, Where
from companion.editions.headings import Column, Context
from companion.editions.known_cities import KnownCities
from companion.editions.settings import Head
from companion.editions.sheet import Sheet, read_sheet, too_many
from companion.editions.tracks import one_row_a_track
from companion.words import listed, tr


class SheetReader:
    """Reads the files of one edition. The cities come first, then the routes."""

    def __init__(self, head: Head) -> None:
        self._encoding = head.encoding
        self._spellings = tuple(chain(*head.spellings.values()))
        self._colour_key = {tidy(own).casefold(): colour for own, colour in head.colour_key.items()}
        self._cities = KnownCities()
        self._has_plain_cities = False

    def read(
        self, name: str, path: Path, columns: Sequence[Column], most: int, findings: Findings
    ) -> Sheet | None:
        """Reads the file that is, or stands in for, `name`. Returns None if it cannot be read."""
        known = Context(
            (), self._cities, self._colour_key, name == CITIES or self._has_plain_cities
        )
        sheet = read_sheet(path, columns, most, self._encoding, known, findings)
        if sheet is None:
            return None
        if name in (ROUTES, TICKETS) and not self._name_the_ids(sheet, findings):
            return None
        if name == ROUTES:
            sheet = one_row_a_track(sheet, known, findings)
        if len(sheet) > most:
            findings.mistake(Where(sheet.file), too_many(len(sheet), most))
            return None
        _check_thousands(sheet, findings)
        if name == CITIES:
            self._has_plain_cities = sheet.plain and _is_on_the_page(sheet)
            self._cities = KnownCities([*_cells(sheet, "name"), *self._spellings], _keys(sheet))
        elif name == ROUTES and not self._cities:
            self._cities = KnownCities(dict.fromkeys(_cells(sheet, "a", "b")))
        return sheet

    def _name_the_ids(self, sheet: Sheet, findings: Findings) -> bool:
        """Puts cities' names in place of their ids. Returns False if those are ambiguous."""
        typed = _cells(sheet, "a", "b")
        ids = [cell for cell in typed if not self._cities.name_of(cell)]
        keys = self._cities.keys_for(ids) if 2 * len(ids) >= len(typed) else {}
        if not keys:
            return True
        if len({tuple(map(names.get, ids)) for names in keys.values()}) > 1:
            findings.mistake(
                Where(sheet.file),
                tr(
                    "Its cities could be those of {names} in {file}. Delete the wrong column.",
                    names=listed(keys, "or"),
                    file=CITIES,
                ),
            )
            return False
        label, names = next(iter(keys.items()))
        text = tr("Its cities go by {column} of {file}.", column=label, file=CITIES)
        findings.note(Where(sheet.file), text)
        for _, values in sheet:
            values |= {end: names[values[end]] for end in "ab" if values.get(end) in names}
        return True


def _check_thousands(sheet: Sheet, findings: Findings) -> None:
    for axis in sheet.strips.keys() & {"x", "y"}:
        if cell := misgrouped(sheet.strips[axis].filled):
            why = tr(
                "{cell} could be thousands or decimals. Write thousands with no mark.",
                cell=quoted(cell),
            )
            findings.bad_cell(Where(sheet.file), axis, why)


def _is_on_the_page(cities: Sheet) -> bool:
    """Returns whether the cities are measured, or all placed from 0 to 1."""
    places = (row.values.get(axis, "") for row in cities for axis in "xy")
    return "x_mm" in cities.strips or all(at != "" and 0 <= at <= 1 for at in places)


def _cells(sheet: Sheet, *columns: str) -> list[str]:
    return [row.values[name] for row in sheet for name in columns if name in row.values]


def _keys(cities: Sheet) -> dict[str, dict[str, str]]:
    """Finds the unused columns that may hold ids: codes, or numbers with no other heading."""
    return {
        strip.label: {
            cell: row.values["name"]
            for cell, row in zip(strip.cells, cities, strict=True)
            if "name" in row.values
        }
        for strip in cities.spare
        if len(set(strip.filled)) == len(cities)
        and (
            not strip.heading.key
            or strip.heading.says(ID_WORDS)
            or not any(map(is_number, strip.filled))
        )
    }
