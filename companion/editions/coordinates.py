"""Parses one coordinate of a place: a plain number in any unit, or degrees as an atlas has them."""

import re

from companion.editions.cells import number_in, quoted
from companion.errors import Malformed
from companion.words import tr

_PLAIN = re.compile(r"(.*?) ?(%|px|mm|cm|km)?", re.IGNORECASE)
_SECONDS = r"""(?P<seconds>[\d.,]+) ?(?:["\u2033”]|'') ?"""
_MINUTES = rf"(?P<minutes>[\d.,]+) ?['\u2032’] ?(?:{_SECONDS})?"
_DEGREES = re.compile(
    rf"(?P<before>[NSEW])? ?(?P<whole>[-+\u2212]?[\d.,]+) ?(?:[°º˚] ?(?:{_MINUTES})?)?"
    r"(?P<after>[NSEW])?",
    re.IGNORECASE,
)
_LARGEST = 1e9


class Coordinate(float):
    """A number, and the `text` that it was read from.

    `compass` is "NS" or "EW" if the text names a direction, "°" if it only has a degree sign, and
    otherwise empty.
    """

    text = ""
    compass = ""


def coordinate(cell: str) -> Coordinate:
    found = _plain(cell)
    if found is None:
        found = _degrees(cell)
    if found is None or abs(found) > _LARGEST:
        raise Malformed(tr("{cell} should be a number.", cell=quoted(cell)))
    found.text = cell
    return found


def _plain(cell: str) -> Coordinate | None:
    parts = _PLAIN.fullmatch(cell)
    if parts is None or (value := number_in(parts[1])) is None:
        return None
    return Coordinate(round(value / 100, 12) if parts[2] == "%" else value)


def _degrees(cell: str) -> Coordinate | None:
    if (parts := _DEGREES.fullmatch(cell)) is None:
        return None
    whole, minutes, seconds = (number_in(parts[n] or "0") for n in ("whole", "minutes", "seconds"))
    if whole is None or minutes is None or seconds is None or max(minutes, seconds) >= 60:
        return None
    letter = ((parts["before"] or "") + (parts["after"] or "")).upper()
    has_minus = parts["whole"][0] in "-\u2212"
    # “-3.7 W” could mean either side.
    if len(letter) + has_minus > 1:
        return None
    size = abs(whole) + minutes / 60 + seconds / 3600
    found = Coordinate(-size if has_minus or letter in ("S", "W") else size)
    found.compass = {"": "°", "N": "NS", "S": "NS"}.get(letter, "EW")
    return found
