"""Splits a CSV file's text into cells, and finds its heading row, if it has one."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from companion.editions.cells import is_number, tidy
from companion.editions.headings import Column, Heading

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30


@dataclass(frozen=True)
class Grid:
    """A file's cells, by row number. `top` is the row of `header`, or 0 if there is none.

    `broken_at` is the row of a quotation mark that is never closed.
    """

    separator: str
    rows: dict[int, list[str]]
    broken_at: int = 0
    top: int = 0
    header: Sequence[str] = ()

    @property
    def first_rows(self) -> dict[int, list[str]]:
        return dict(islice(self.rows.items(), _HEADER_WITHIN))

    def headed_by(self, top: int) -> "Grid":
        header = self.rows[top]
        below = {n: cells for n, cells in self.rows.items() if n > top and cells != header}
        return replace(self, rows=below, top=top, header=header)


def read_grid(text: str, columns: Sequence[Column]) -> Grid:
    """Splits the text by its likely separator, and leaves out any titles above the table."""
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    stated = re.match(r'"?sep=([^\r\n"])', text, re.IGNORECASE)
    marks = dict.fromkeys(f"{stated[1] if stated else ''}{_SEPARATORS}")
    grids = [_split(text, mark) for mark in marks]

    def named(cells: list[str]) -> set[str]:
        headings = [Heading(cell) for cell in cells]
        return {column.name for column in columns if any(map(column.is_named_by, headings))}

    heads = [(grid, n, named(cells)) for grid in grids for n, cells in grid.first_rows.items()]
    if heads:
        grid, top, names = max(heads, key=lambda head: len(head[2]))
        if names >= {column.name for column in columns if column.default is None}:
            return grid.headed_by(top)
    # A comma comes last, since it may be a decimal mark beside any of the others.
    likeliest_first = grids if stated else [*grids[1:], grids[0]]
    tables = (grid for width in (3, 2) for grid in likeliest_first if _is_table(grid, width))
    return _find_table(next(tables, grids[0]), columns)


def _split(text: str, separator: str) -> Grid:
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
        return Grid(separator, rows, number + 1)
    return Grid(separator, rows)


def _is_table(grid: Grid, width: int) -> bool:
    return 2 * sum(len(cells) >= width for cells in grid.rows.values()) >= max(len(grid.rows), 1)


def _find_table(grid: Grid, columns: Sequence[Column]) -> Grid:
    """Finds where the table starts, by its shape: a row of data has a number, and headings none."""
    data = {n: cells for n, cells in grid.rows.items() if _has_figures(cells)}
    values = {cell for cells in data.values() for cell in cells if cell and not is_number(cell)}
    # A row whose number is mistyped still shares cities with the others.
    data |= {n: cells for n, cells in grid.first_rows.items() if len(values & {*cells}) >= 2}
    start = min(data, default=0)

    def likeness(n: int) -> tuple[int, int, int]:
        headings = [Heading(cell) for cell in grid.rows[n] if cell]
        known = sum(any(column.closeness(h) for column in columns) for h in headings)
        return known, len(headings), n

    def heads_a_list(n: int) -> bool:
        # A bare list of cities has no figures. `stop` may head it, but `Kansas City` is in it.
        return not data and any(
            column.is_named_by(heading) or (" " not in heading.text and column.closeness(heading))
            for heading in map(Heading, grid.rows[n])
            for column in columns
        )

    likely = [
        (known, width, n)
        for known, width, n in map(likeness, grid.first_rows.keys() - data.keys())
        if known >= 2
        or (width >= 3 and (n < start or not data))
        or (n == min(grid.rows) and heads_a_list(n))
    ]
    if likely:
        return grid.headed_by(max(likely)[2])
    # Above a table with no headings, only a lone cell can be a title.
    rows = grid.rows.items()
    return replace(grid, rows={n: c for n, c in rows if n >= start or len({*c} - {""}) > 1})


def _has_figures(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    # Headings of 0, 1, 2… are those that pandas gives to a table with none.
    counted = filled == [str(n) for n in range(len(filled))]
    return len(filled) >= 3 and not counted and any(map(is_number, filled))
