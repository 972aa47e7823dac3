"""Reads a CSV file, however a spreadsheet saved it, into rows of values."""

import csv
import difflib
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from companion.editions import limits
from companion.editions.cells import quoted, tidy
from companion.editions.decoding import is_plausible, readings
from companion.editions.findings import Findings, Where
from companion.errors import Malformed
from companion.files import read_limited
from companion.rules.names import fold
from companion.words import listed, tr

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30


@dataclass(frozen=True)
class Column:
    """A column of a CSV file, and its parser. With no `default`, it must be there and filled in."""

    name: str
    read: Callable[[str], object]
    synonyms: str = ""
    default: object = None

    @property
    def headings(self) -> set[str]:
        return {fold(heading) for heading in (self.name, *self.synonyms.split())}


class Row(NamedTuple):
    """One parsed row. `values` lacks any cell that could not be read, which has been reported."""

    where: Where
    values: dict[str, Any]


class Sheet(list[Row]):
    """A file's rows. `headings` has the file's own heading of each column, by the column's name."""

    def __init__(self, rows: Iterable[Row] = (), headings: Mapping[str, str] | None = None) -> None:
        super().__init__(rows)
        self.headings = headings or {}


@dataclass
class _Table:
    """One way to read a file: its cells, as text, by row number and column name."""

    findings: Findings = field(default_factory=Findings)
    rows: dict[int, dict[str, str]] | None = None
    headings: dict[str, str] = field(default_factory=dict)

    @property
    def cells(self) -> tuple[str, ...]:
        return tuple(cell for row in (self.rows or {}).values() for cell in row.values())


def read_sheet(
    path: Path, columns: Sequence[Column], most: int, encoding: str | None, findings: Findings
) -> Sheet | None:
    """Reads a file's rows and reports their mistakes. Returns None if the file cannot be read."""
    try:
        texts = readings(read_limited(path, limits.FILE_BYTES), encoding)
        table = _pick_decoding({e: _table(path.name, text, columns) for e, text in texts.items()})
        if table.rows and len(table.rows) > most:
            raise Malformed(
                tr(
                    "It has {number} rows, and the limit is {most}.",
                    number=len(table.rows),
                    most=most,
                )
            )
    except Malformed as error:
        findings.mistake(Where(path.name), str(error))
        return None
    findings.mistakes += table.findings.mistakes
    findings.warnings += table.findings.warnings
    if table.rows is None:
        return None
    rows = (_row(Where(path.name, n), row, columns, findings) for n, row in table.rows.items())
    return Sheet(rows, table.headings)


def _row(where: Where, cells: dict[str, str], columns: Sequence[Column], findings: Findings) -> Row:
    values = {}
    for column in columns if cells else ():
        if cell := cells.get(column.name):
            try:
                values[column.name] = column.read(cell)
            except Malformed as error:
                findings.mistake(
                    where, tr("Column “{column}”: {why}", column=column.name, why=error)
                )
        elif column.default is None:
            findings.mistake(where, tr("Column “{column}” is empty.", column=column.name))
        else:
            values[column.name] = column.default
    return Row(where, values)


def _pick_decoding(tables: dict[str, _Table]) -> _Table:
    """Picks the likely decoding. Raises Malformed if two differ in a cell that is used."""
    readable = {e: table for e, table in tables.items() if table.rows is not None} or tables
    likely = {e: t for e, t in readable.items() if is_plausible(" ".join(t.cells))} or readable
    (first, table), *others = likely.items()
    for other, rival in others:
        for ours, theirs in zip(table.cells, rival.cells, strict=False):
            if ours != theirs:
                row = next(n for n, cells in (table.rows or {}).items() if ours in cells.values())
                raise Malformed(
                    tr(
                        "The file does not say which alphabet it uses: row {row} has {cell} "
                        "in {encoding}, but {other_cell} in {other}. Save it as CSV UTF-8, or put "
                        'its code page in edition.toml, as in: encoding = "{encoding}"',
                        row=row,
                        cell=quoted(ours),
                        encoding=first,
                        other_cell=quoted(theirs),
                        other=other,
                    )
                )
    return table


def _table(file: str, text: str, columns: Sequence[Column]) -> _Table:
    """Finds the separator and the heading row, and sorts the cells below it into columns."""
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    stated = re.match(r'"?sep=([^\r\n"])', text, re.IGNORECASE)
    named = {heading: column.name for column in columns for heading in column.headings}

    def names(cells: list[str]) -> list[str | None]:
        return [named.get(fold(re.sub(r"[(\[].*", "", cell[:80]))) for cell in cells]

    # The separator is the one that finds a row with most of the headings.
    splits = [
        _split(text, mark) for mark in dict.fromkeys(f"{stated[1] if stated else ''}{_SEPARATORS}")
    ]
    heads = [(split, n) for split in splits for n in list(split.rows)[:_HEADER_WITHIN]]
    table = _Table()
    if not heads:
        wanted = listed(column.name for column in columns if column.default is None)
        table.findings.mistake(
            Where(file), tr("It needs a row with the headings {wanted}.", wanted=wanted)
        )
        return table
    split, top = max(heads, key=lambda head: len({*names(head[0].rows[head[1]])} - {None}))
    header, found = split.rows[top], names(split.rows[top])
    _check_header(Where(file, top), header, found, columns, table.findings)
    if split.broken_at:
        table.findings.mistake(
            Where(file, split.broken_at),
            tr("A quotation mark is not closed at the end of its cell."),
        )
    if table.findings.mistakes:
        return table
    table.rows = {}
    table.headings = {name: cell for name, cell in zip(found, header, strict=True) if name}
    for number, cells in split.rows.items():
        if number <= top or cells == header:
            continue
        used = {name: cell for name, cell in zip(found, cells, strict=False) if name}
        if any(cells[len(header) :]):
            table.findings.mistake(
                Where(file, number),
                tr(
                    "It has more cells than the {number} headings. Put quotation marks round a "
                    "cell that has {cell} in it.",
                    number=len(header),
                    cell=quoted(split.separator),
                ),
            )
            table.rows[number] = {}
        elif any(used.values()):
            table.rows[number] = used
    return table


class _Split(NamedTuple):
    separator: str
    rows: dict[int, list[str]]
    broken_at: int


def _split(text: str, separator: str) -> _Split:
    """Splits the text into rows of cells, leaving out blank rows and comments."""
    rows, number = {}, 0
    lines = io.StringIO(text, newline="")
    # Strict, or an open quotation mark would swallow the rows after it without a word.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, raw in enumerate(reader, 1):
            cells = [tidy(cell) for cell in raw]
            if any(cells) and not cells[0].startswith("# "):
                rows[number] = cells
    except (csv.Error, ValueError):
        return _Split(separator, rows, number + 1)
    return _Split(separator, rows, 0)


def _check_header(
    where: Where,
    header: list[str],
    found: list[str | None],
    columns: Sequence[Column],
    findings: Findings,
) -> None:
    unknown = {fold(cell): cell for cell, name in zip(header, found, strict=True) if not name}
    unknown.pop("", None)
    for column in columns:
        if found.count(column.name) > 1:
            both = (quoted(c) for c, name in zip(header, found, strict=True) if name == column.name)
            findings.mistake(
                where,
                tr(
                    "{names} both mean “{column}”. Keep one.",
                    names=listed(both),
                    column=column.name,
                ),
            )
        elif column.name not in found:
            if close := difflib.get_close_matches(fold(column.name), unknown, n=1, cutoff=0.75):
                typed = quoted(unknown.pop(close[0]))
                findings.mistake(
                    where,
                    tr(
                        "{typed} is no heading. Did you mean “{column}”?",
                        typed=typed,
                        column=column.name,
                    ),
                )
            elif column.default is None:
                findings.mistake(
                    where, tr("The heading “{column}” is missing.", column=column.name)
                )
    if unknown and not findings.mistakes:
        findings.warn(
            where, tr("Not used: {names}.", names=listed(map(quoted, list(unknown.values())[:10])))
        )
