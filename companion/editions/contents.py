"""Judges of whether a strip's cells suit a column. Most allow a few slips, reported by row."""

import re
from collections.abc import Callable, Sequence

from companion.editions import cells, colours, limits
from companion.editions.coordinates import coordinate
from companion.editions.headings import Context, Fit, Judge, Strip
from companion.rules.names import fold

_ROUTE_SCORES = {"1", "2", "4", "7", "10", "15", "18", "21", "27"}
# No published ticket is worth more, and most distances in kilometres are.
_LIKELY_POINTS = 60


def _mostly(values: Sequence[str], test: Callable[[str], object], share: float = 0.8) -> bool:
    return sum(bool(test(value)) for value in values) >= share * len(values)


def _good_if(suits: object) -> Fit:
    return Fit.GOOD if suits else Fit.NO


def all_parse(read: Callable[[str], object]) -> Judge:
    return lambda strip, _: _good_if(_mostly(strip.filled, cells.parses(read), 1))


def _is_text(strip: Strip, context: Context) -> bool:
    words = _mostly(strip.filled, lambda cell: not cells.is_number(cell))
    return words and not colours.are_truths(strip.filled) and not _are_colours(strip, context)


def _are_colours(strip: Strip, context: Context) -> bool:
    if _are_truths(strip, context):
        return False
    given = [cell for cell in strip.filled if not colours.is_nothing(cell)]
    return bool(given) and _mostly(given, lambda cell: colours.could_be(cell, context.colour_key))


def _are_truths(strip: Strip, context: Context) -> bool:
    """Yes and no, unless the maker's key makes colours of them all."""
    are_stated = all(cell.casefold() in context.colour_key for cell in strip.filled)
    return colours.are_truths(strip.filled) and not (strip.filled and are_stated)


def names(strip: Strip, _: Context) -> Fit:
    """Text, with hardly a repeat."""
    distinct = len(set(strip.filled)) >= 0.8 * len(strip.filled)
    return _good_if(distinct and _mostly(strip.filled, lambda cell: not cells.is_number(cell)))


def ends(strip: Strip, context: Context) -> Fit:
    """Known cities, or their ids. If no city is known, text: best if another strip shares it."""
    if context.cities:
        if _mostly(strip.filled, context.cities.name_of, 0.5):
            return Fit.GOOD
        return Fit.WEAK if context.cities.keys_for(strip.filled) else Fit.NO
    if not _is_text(strip, context):
        return Fit.NO
    own = set(strip.filled)
    shared = any(s is not strip and not own.isdisjoint(s.filled) for s in context.strips)
    return Fit.GOOD if shared else Fit.WEAK


def lengths(strip: Strip, _: Context) -> Fit:
    values = set(strip.filled)
    scores = len(strip.filled) >= 10 and "7" in values and values <= _ROUTE_SCORES
    small = _mostly(strip.filled, cells.parses(cells.whole(1, limits.TRACK_LENGTH)))
    return _good_if(small and not scores)


def points(strip: Strip, _: Context) -> Fit:
    small = _mostly(strip.filled, cells.parses(cells.whole(1, _LIKELY_POINTS)))
    return _good_if(small)


def positions(read: Callable[[str], float]) -> Judge:
    return lambda strip, _: _good_if(_mostly(strip.filled, cells.parses(read)))


def flat_positions(strip: Strip, _: Context) -> Fit:
    """Numbers that are not degrees, which come in either order and so need their headings."""
    if not _mostly(strip.filled, cells.parses(coordinate)):
        return Fit.NO
    numbers = [abs(n) for n in map(cells.number_in, strip.filled) if n is not None]
    precise = any(re.search(r"[.,]\d\d|°", cell) for cell in strip.filled)
    return _good_if(not (precise and 1 < max(numbers, default=2) <= 180))


def track_colours(strip: Strip, context: Context) -> Fit:
    """Colours. A strip with gaps is more likely the second colours of double routes."""
    if _are_truths(strip, context):
        return Fit.NEVER
    if not _are_colours(strip, context):
        return Fit.NO
    return Fit.FAIR if any(map(colours.is_nothing, strip.cells)) else Fit.GOOD


def second_colours(strip: Strip, context: Context) -> Fit:
    """Under a colour's heading and beside other colours, a lone `Y` is yellow, not yes."""
    beside = any(s.filled and _are_colours(s, context) for s in context.strips)
    if beside and set(map(fold, strip.filled)) - {""} in ({"x"}, {"y"}):
        return Fit.FAIR
    return track_colours(strip, context)


def locomotives(strip: Strip, _: Context) -> Fit:
    """Counts fit best, then ones and zeros, then yes and no."""
    if _mostly(strip.filled, cells.parses(cells.locomotives), 1):
        return Fit.FAIR if colours.are_truths(strip.filled) else Fit.GOOD
    return Fit.WEAK if colours.are_truths(strip.filled) else Fit.NO


def track_counts(strip: Strip, _: Context) -> Fit:
    """Counts of parallel tracks. Ones among gaps are not: they mark the double routes."""
    marks = set(map(cells.number_in, strip.filled)) == {1} and not all(strip.cells)
    return _good_if(not marks and all(map(cells.parses(cells.track_count), strip.filled)))


def says_double(strip: Strip, _: Context) -> Fit:
    words = set(map(fold, strip.filled))
    return _good_if("double" in words and words <= {"double", "single"})


def route_kinds(strip: Strip, _: Context) -> Fit:
    kinds = set(strip.filled)
    return _good_if(len(kinds) <= 5 and any(map(cells.route_kind, kinds)))


def place_kinds(strip: Strip, _: Context) -> Fit:
    """Another `type`, such as of ports and capitals, is none of ours unless it has a country."""
    kinds = set(map(fold, strip.filled))
    is_ours = kinds == {"city"} or any(kind.startswith(("co", "cn")) for kind in kinds)
    return Fit.GOOD if is_ours else Fit.NEVER
