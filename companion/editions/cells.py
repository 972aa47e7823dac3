"""Parsers of a spreadsheet's cells, as any locale writes them. Each may raise Malformed."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from companion.editions import limits
from companion.errors import Malformed
from companion.rules.board import GREY, TRACK_COLOURS
from companion.rules.names import fold
from companion.words import tr

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?", re.IGNORECASE)
_DIGITS = str.maketrans({",": ".", "\u066b": ".", "\u2212": "-"})
# What spreadsheets call TRUE and FALSE in their languages, and what people type.
_YES = (  # English among others
    "true wahr vrai verdadero verdadeiro vero waar sant sann sand tosi prawda pravda igaz doğru "
    "истина істина αληθές yes y ja j oui si sim tak ano да x"
)
_NO = (  # English among others
    "false falsch faux falso onwaar falskt usann falsk epätosi fałsz nepravda hamis yanl\u0131ş "
    "ложь хибність ψευδές no n nein non nee nej nei não nie ne нет"
)
_TRUTHS = {
    fold(word): truth for words, truth in ((_YES, True), (_NO, False)) for word in words.split()
}


def tidy(cell: str) -> str:
    """Strips invisible marks, odd spaces, and the wrappings that keep a cell as text."""
    seen = "".join(c for c in cell if unicodedata.category(c) != "Cf")
    text = " ".join(unicodedata.normalize("NFC", seen).split())
    wrapped = re.fullmatch(r'="(.*)"|\'([-+.,\d]+)', text)
    return wrapped[1] or wrapped[2] or "" if wrapped else text


def parses(read: Callable[[str], object]) -> Callable[[str], bool]:
    """Makes a test of whether a parser takes a cell."""

    def test(cell: str) -> bool:
        try:
            read(cell)
        except Malformed:
            return False
        return True

    return test


def quoted(cell: str) -> str:
    return f"“{cell[:40]}{'…' if len(cell) > 40 else ''}”"


def number_in(cell: str) -> float | None:
    # A point or a comma starts the decimals. Only positions reach a thousand: see `misgrouped`.
    text = unicodedata.normalize("NFKC", cell).translate(_DIGITS)
    return float(text) if _NUMBER.fullmatch(text) else None


def is_number(cell: str) -> bool:
    return number_in(cell.rstrip("%° ")) is not None


def misgrouped(column: Sequence[str]) -> str | None:
    """Finds a number such as `1,024` among whole hundreds, where it may well be a thousand."""
    grouped = [cell for cell in column if re.fullmatch(r"-?[1-9]\d?[.,]\d{3}", cell)]
    others = [n for cell in column if cell not in grouped and (n := number_in(cell)) is not None]
    in_hundreds = all(n.is_integer() for n in others) and max(map(abs, others), default=0) > 180
    return grouped[0] if grouped and in_hundreds else None


def whole(least: int, most: int) -> Callable[[str], int]:
    """Makes a parser of whole numbers from `least` to `most`."""

    def read(cell: str) -> int:
        number = number_in(cell)
        if number is None or not number.is_integer() or not least <= number <= most:
            raise Malformed(
                tr(
                    "{cell} should be a whole number from {least} to {most}.",
                    cell=quoted(cell),
                    least=least,
                    most=most,
                )
            )
        return int(number)

    return read


def share(cell: str) -> float:
    """Parses how far across or down the map a place is: 0 to 1, or a percentage."""
    number = number_in(cell.removesuffix("%").strip())
    if number is not None and cell.endswith("%"):
        number = round(number / 100, 12)
    if number is None or not 0 <= number <= 1:
        raise Malformed(
            tr("{cell} should be a number from 0 to 1, such as 0.25.", cell=quoted(cell))
        )
    return number


def millimetres(cell: str) -> float:
    number = number_in(cell.lower().removesuffix("mm").strip())
    if number is None:
        raise Malformed(
            tr("{cell} should be a number of millimetres, such as 120.5.", cell=quoted(cell))
        )
    return number


def degrees(cell: str) -> float:
    number = number_in(cell.removesuffix("°").strip())
    if number is None or not -360 <= number <= 360:
        raise Malformed(
            tr("{cell} should be a number of degrees, from -360 to 360.", cell=quoted(cell))
        )
    return number


def truth_in(cell: str) -> bool | None:
    number = number_in(cell)
    if number is not None:
        return {0.0: False, 1.0: True}.get(number)
    return False if cell in ("-", "–") else _TRUTHS.get(fold(cell))


def yes_or_no(cell: str) -> bool:
    if (truth := truth_in(cell)) is None:
        raise Malformed(tr("{cell} should be yes or no.", cell=quoted(cell)))
    return truth


def is_double(cell: str) -> bool:
    return fold(cell) == "double" or (fold(cell) != "single" and yes_or_no(cell))


def track_count(cell: str) -> int:
    return whole(1, limits.SIDE_BY_SIDE)(cell)


def locomotives(cell: str) -> int:
    truth = truth_in(cell)
    if truth and number_in(cell) is None:
        raise Malformed(
            tr("{cell} should be the number of locomotives that it needs.", cell=quoted(cell))
        )
    return 0 if truth is False else whole(0, limits.TRACK_LENGTH)(cell)


def name(cell: str) -> str:
    if not fold(cell) or not cell.isprintable() or "\ufffd" in cell:
        raise Malformed(
            tr("{cell} is not a name. If it lost letters, save it as CSV UTF-8.", cell=quoted(cell))
        )
    if "?" in cell:
        raise Malformed(
            tr("{cell} has lost a letter. Retype it, and save as CSV UTF-8.", cell=quoted(cell))
        )
    if len(cell) > limits.CITY_NAME:
        raise Malformed(
            tr(
                "{cell} is longer than the limit of {most} letters.",
                cell=quoted(cell),
                most=limits.CITY_NAME,
            )
        )
    return cell


def track_colour(cell: str) -> str:
    return GREY if fold(cell) == "any" else TRACK_COLOURS.find(cell[:40])


def route_kind(cell: str) -> str:
    """Parses a route's type: `tunnel`, `ferry`, or for any other, nothing."""
    return {"tunnel": "tunnel", "ferry": "ferry", "fahre": "ferry"}.get(fold(cell), "")


def is_country(cell: str) -> bool:
    if fold(cell) not in ("city", "country"):
        raise Malformed(tr("{cell} should be city or country.", cell=quoted(cell)))
    return fold(cell) == "country"
