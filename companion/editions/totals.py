"""Finds the rows of totals at the foot of a spreadsheet."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from companion.editions.cells import number_in
from companion.editions.headings import Heading

_WORDS = (  # English among others
    "total totals sum average mean count summe gesamt somme totale totaal suma summa razem итого"
)
# Fewer rows than this may add up to the next by chance.
_FEWEST_ADDED = 3
_MOST_TOTALS = 3


def totals(rows: Mapping[int, Sequence[str]]) -> list[int]:
    """Returns the numbers of the last rows, if they sum up the others."""
    cells = [*rows.values()]
    for count in range(min(_MOST_TOTALS, len(cells) - _FEWEST_ADDED), 0, -1):
        if all(_is_total(row, cells[:-count]) for row in cells[-count:]):
            return [*rows][-count:]
    return []


def _is_total(row: Sequence[str], above: Sequence[Sequence[str]]) -> bool:
    """Looks for two of three signs: a word such as “Total”, a column's sum, and a gap."""
    texts = [cell for cell in row if cell and number_in(cell) is None]
    columns = [*zip_longest(row, *above, fillvalue="")]
    is_called_so = bool(texts) and Heading(texts[0]).says(_WORDS)
    adds_up = any(
        (number := number_in(own)) and number == sum(number_in(cell) or 0 for cell in others)
        for own, *others in columns
    )
    # A row with two names is a route or a ticket, though it lacks something.
    has_gap = len(texts) < 2 and any(not own and all(others) for own, *others in columns)
    return is_called_so + adds_up + has_gap >= 2
