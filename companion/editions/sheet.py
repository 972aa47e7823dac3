"""Reads a CSV file, however a spreadsheet saved it, into rows of values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from companion.editions import limits
from companion.editions.cells import quoted
from companion.editions.decoding import decode_sheet
from companion.editions.findings import Findings, Where
from companion.editions.grid import Grid, read_grid
from companion.editions.headings import Column, Context, Heading, Matching, Strip
from companion.editions.totals import totals
from companion.errors import Malformed
from companion.files import read_limited
from companion.words import listed, tr

# Past this many, a column is looked at only if its heading names it.
_MOST_STRIPS = 40
# A file may be this many times over its limit, in notes and in routes listed from both ends.
_SLACK = 5


class Row(NamedTuple):
    """One parsed row. `values` lacks any cell that could not be read, which has been reported."""

    where: Where
    values: dict[str, Any]


class Sheet(list[Row]):
    """A file's rows, and how it was read.

    `strips` has the file's column for each of ours, by name, and `spare` those that are not used.
    `plain` is explained at `Column`.
    """

    def __init__(
        self,
        rows: Iterable[Row] = (),
        file: str = "",
        strips: Mapping[str, Strip] | None = None,
        spare: Sequence[Strip] = (),
        plain: bool = True,
    ) -> None:
        super().__init__(rows)
        self.file, self.strips, self.spare, self.plain = file, strips or {}, spare, plain

    def with_rows(self, rows: Iterable[Row]) -> "Sheet":
        return Sheet(rows, self.file, self.strips, self.spare, self.plain)


@dataclass
class _Table:
    """One way to read a file: its cells, as text, by row number and column name."""

    findings: Findings = field(default_factory=Findings)
    rows: dict[int, dict[str, str]] | None = None
    sheet: Sheet = field(default_factory=Sheet)

    @property
    def cells(self) -> list[str] | None:
        return None if self.rows is None else [c for r in self.rows.values() for c in r.values()]


def read_sheet(
    path: Path,
    columns: Sequence[Column],
    most: int,
    encoding: str | None,
    known: Context,
    findings: Findings,
) -> Sheet | None:
    """Reads a file's rows and reports their mistakes. Returns None if the file cannot be read.

    `known` is what the edition's other files have told.
    """
    try:
        content = read_limited(path, limits.FILE_BYTES)
        table_of = cache(partial(_table, path.name, columns=columns, most=most, known=known))
        table = table_of(decode_sheet(content, encoding, lambda text: table_of(text).cells))
    except Malformed as error:
        findings.mistake(Where(path.name), str(error))
        return None
    findings.mistakes += table.findings.mistakes
    findings.warnings += table.findings.warnings
    findings.notes += table.findings.notes
    if table.rows is None:
        return None
    rows = (_row(Where(path.name, n), row, columns, findings) for n, row in table.rows.items())
    return table.sheet.with_rows(rows)


def too_many(rows: int, most: int) -> str:
    return tr("It has {number} rows, and the limit is {most}.", number=rows, most=most)


def _row(where: Where, cells: dict[str, str], columns: Sequence[Column], findings: Findings) -> Row:
    values = {}
    for column in columns if cells else ():
        if cell := cells.get(column.name):
            try:
                values[column.name] = cell if column.deferred else column.read(cell)
            except Malformed as error:
                findings.bad_cell(where, column.name, error)
        elif column.dispensable:
            values[column.name] = ""
        elif column.default is None:
            findings.empty_cell(where, column.name)
        else:
            values[column.name] = column.default
    return Row(where, values)


def _table(file: str, text: str, columns: Sequence[Column], most: int, known: Context) -> _Table:
    """Sorts a file's cells into columns."""
    grid, table = read_grid(text, columns), _Table()
    findings = table.findings
    if len(grid.rows) > _SLACK * most:
        raise Malformed(too_many(len(grid.rows), most))
    if grid.broken_at:
        findings.mistake(
            Where(file, grid.broken_at),
            tr("A quotation mark is not closed at the end of its cell."),
        )
        return table
    if not grid.header and not grid.rows:
        wanted = listed(column.name for column in columns if column.default is None)
        findings.mistake(
            Where(file), tr("It needs a row with the headings {wanted}.", wanted=wanted)
        )
        return table
    for number in totals(grid.rows):
        del grid.rows[number]
        findings.note(Where(file, number), tr("Passed over, as a total."))
    width = len(grid.header) or max(map(len, grid.rows.values()))
    context = replace(known, strips=_strips(grid, width, columns))
    matching = Matching(Where(file, grid.top), columns, context, findings)
    if findings.mistakes:
        return table
    found = dict(sorted(matching.found.items(), key=lambda item: item[1].number))
    if matching.spare or any(strip.heading.text != name for name, strip in found.items()):
        findings.note(Where(file), _how_read(found, columns))
    else:
        read = tr("Read {meanings}.", meanings=listed(map(quoted, found)))
        findings.note(Where(file), read, routine=True)
    table.rows, kept = {}, []
    for at, (number, cells) in enumerate(grid.rows.items()):
        used = {name: strip.cells[at] for name, strip in found.items()}
        if too_long := any(cells[width:]):
            findings.mistake(
                Where(file, number),
                tr(
                    "It has more cells than the {number} headings. Put quotation marks round a "
                    "cell that has {cell} in it.",
                    number=width,
                    cell=quoted(grid.separator),
                ),
            )
        if too_long or any(used.values()):
            table.rows[number] = {} if too_long else used
            kept.append(at)
    spare = [replace(strip, cells=[strip.cells[at] for at in kept]) for strip in matching.spare]
    table.sheet = Sheet((), file, found, spare, matching.plain)
    return table


def _strips(grid: Grid, width: int, columns: Sequence[Column]) -> list[Strip]:
    headings = [Heading(text) for text in grid.header or [""] * width]
    named = [at for at, h in enumerate(headings) if any(c.is_named_by(h) for c in columns)]
    return [
        Strip(at + 1, heading, [row[at] if at < len(row) else "" for row in grid.rows.values()])
        for at, heading in enumerate(headings)
        if at < _MOST_STRIPS or at in named[:_MOST_STRIPS]
    ]


def _how_read(found: Mapping[str, Strip], columns: Sequence[Column]) -> str:
    guessed = {
        c.name for c in columns if c.name in found and not c.closeness(found[c.name].heading)
    }
    parts = (
        tr("{written} as {meant} (by what it holds)", written=strip.label, meant=name)
        if name in guessed
        else tr("{written} as {meant}", written=strip.label, meant=name)
        for name, strip in found.items()
    )
    return tr("Read {meanings}.", meanings=listed(parts))
