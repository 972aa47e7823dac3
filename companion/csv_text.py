"""Writes CSV that a spreadsheet opens with its accents whole and its names as text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date

Row = Sequence[str | float | date | None]

# Words that a spreadsheet would take for a truth value, or a date such as "May 5".
_CONVERTED = re.compile(
    r"(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s./-]*\d",
    re.IGNORECASE,
)
# A program that expects the other separator starts a new cell here, quotes or not.
_INNER_FORMULA = re.compile(r"([,;][\s\"]*)(?=[=+@-])")


def as_csv(rows: Iterable[Row], separator: str, guard: str = "'") -> bytes:
    """Encodes the rows. `guard` goes before text that would pass for a formula, number or date.

    Where semicolons separate, decimals have a comma, as they do in those countries.
    """

    def written(cell: object) -> object:
        if isinstance(cell, float):
            return str(cell).replace(".", "," if separator == ";" else ".")
        return _as_text(cell, guard) if isinstance(cell, str) else cell

    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator)
    for row in rows:
        writer.writerow(map(written, row))
    # Without the byte order mark, Excel reads the file as Windows-1252.
    return out.getvalue().encode("utf-8-sig")


def _as_text(text: str, guard: str) -> str:
    text = _INNER_FORMULA.sub(rf"\1{guard}", text)
    return text if text[:1].isalpha() and not _CONVERTED.match(text) else guard + text
