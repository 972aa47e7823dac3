"""Finds the rows of totals in a spreadsheet."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from companion.editions.cells import number_in
from companion.editions.headings import Heading

_WORDS = (  # English among others
    "total totals subtotal sum average mean count summe gesamt somme totale totaal suma summa "
    "razem итого"
)
# Fewer rows than this may add up to another by chance.
_FEWEST_ADDED = 3


def totals(rows: Mapping[int, Sequence[str]]) -> list[int]:
    """Returns the numbers of the rows that sum up others.

    Such a row shows two of three signs: a word such as “Total”, the columns' sums, and a gap.
    One with no such word can only be the last.
    """
    called = {n for n, row in rows.items() if _is_called_so(row)}
    suspects = {*called, *[*rows][-1:]}
    others = [row for n, row in rows.items() if n not in suspects]
    if len(others) < _FEWEST_ADDED:
        return []
    columns = [*zip_longest(*others, fillvalue="")]
    sums = [sum(number_in(cell) or 0 for cell in column) for column in columns]
    full = [at for at, column in enumerate(columns) if all(column)]
    return [
        n
        for n in sorted(suspects)
        if (n in called) + _adds_up(rows[n], sums) + _has_gap(rows[n], full) >= 2
    ]


def _texts(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell and number_in(cell) is None]


def _is_called_so(row: Sequence[str]) -> bool:
    return any(Heading(text).says(_WORDS) for text in _texts(row)[:1])


def _adds_up(row: Sequence[str], sums: Sequence[float]) -> bool:
    numbers = zip(map(number_in, row), sums, strict=False)
    return {number == total for number, total in numbers if number} == {True}


def _has_gap(row: Sequence[str], full: Sequence[int]) -> bool:
    # A row with two names is a route or a ticket, though it lacks something.
    return len(_texts(row)) < 2 and any(at >= len(row) or not row[at] for at in full)
