"""Takes a map's cities from its routes, where there is no cities.csv to check them against."""

import re
from collections import Counter
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import combinations, permutations

from companion.editions import limits
from companion.editions.columns import ROUTES
from companion.editions.findings import Findings, Where
from companion.editions.settings import setting
from companion.editions.sheet import Row, Sheet
from companion.rules.names import Named, Names, as_spelt, fold
from companion.words import listed, tr

# How alike two names must be for the rarer to be doubted: if it is in one row, and if in more.
ALIKE, VERY_ALIKE = 0.75, 0.88


def cities_of(
    routes: Sequence[Row],
    entrances: Iterable[Row],
    spellings: Mapping[str, Sequence[str]],
    findings: Findings,
) -> Sheet | None:
    """Makes the rows of a cities.csv with no positions. Returns None if they are in doubt."""
    typed = [(row.values[end], row.where) for row in routes for end in "ab" if end in row.values]
    meanings = {other: name for name, others in spellings.items() for other in others}
    proper = {as_spelt(other): name for other, name in meanings.items()}
    proper |= {as_spelt(name): name for name in spellings}
    for name, _ in Counter(name for name, _ in typed).most_common():
        proper.setdefault(as_spelt(name), name)
    typed = [(proper[as_spelt(name)], where) for name, where in typed]
    firsts: dict[str, Where] = dict(reversed(typed))
    names = [name for name, _ in Counter(name for name, _ in typed).most_common()]
    if len(names) > limits.CITIES:
        text = tr("The routes name more than the limit of {most} cities.", most=limits.CITIES)
        findings.mistake(Where(ROUTES), text)
        return None
    cities = Names(Named.CITY, names, meanings)
    ends = [[cities.get(row.values.get(end, "")) for end in "ab"] for row in routes]
    tracks = [frozenset((a, b)) for a, b in ends if a and b]
    if not _check_accents(firsts, names, {*tracks}, spellings, findings):
        return None
    _doubt(tracks, firsts, spellings, findings)
    countries = {cities.get(row.values.get("country", "")) for row in entrances}
    return Sheet(
        Row(firsts[name], {"name": name, "kind": name in countries, "x": "", "y": ""})
        for name in sorted(names, key=lambda name: (fold(name), name))
    )


def _check_accents(
    firsts: Mapping[str, Where],
    names: Sequence[str],
    routes: Container[frozenset[str]],
    vouched: Collection[str],
    findings: Findings,
) -> bool:
    """Reports names that differ only in their accents, and returns whether there were none.

    Zurich is Zürich, but Horby is not Hörby. They are surely two if a route joins them, or if
    edition.toml lists both.
    """
    alone = {name: Names(Named.CITY, [name]) for name in names}
    before = len(findings.mistakes)
    for usual, rarer in combinations(names, 2):
        pair = frozenset((usual, rarer))
        are_alike = alone[usual].get(rarer) or alone[rarer].get(usual)
        if are_alike and pair not in routes and not pair.issubset(vouched):
            text = tr(
                "Are {name} and {other} one city? If so, start edition.toml with the line {one}. "
                "If not, with the lines {first} and {second}.",
                name=rarer,
                other=usual,
                one=setting("spellings", usual, [rarer]),
                first=setting("spellings", usual, []),
                second=setting("spellings", rarer, []),
            )
            findings.mistake(firsts[rarer], text)
    return len(findings.mistakes) == before


def _doubt(
    tracks: list[frozenset[str]],
    firsts: Mapping[str, Where],
    vouched: Container[str],
    findings: Findings,
) -> None:
    """Warns of what a misspelling leaves behind: a name much like another, or a dead end."""
    rows = Counter(name for ends in tracks for name in sorted(ends))
    for name, other in permutations(rows, 2):
        is_rarer = (rows[name], firsts[other]) < (rows[other], firsts[name])
        is_rarer &= name not in vouched
        least = ALIKE if rows[name] == 1 else VERY_ALIKE
        if is_rarer and frozenset((name, other)) not in tracks and _alike(name, other, least):
            text = tr(
                "{name} is taken for a city of its own. Did you mean {other}?",
                name=name,
                other=other,
            )
            findings.warn(firsts[name], text)
    routes = Counter(name for ends in set(tracks) for name in ends)
    if dead_ends := sorted(name for name, count in routes.items() if count == 1):
        text = tr(
            "Only one route reaches {names}. Check the spelling.", names=listed(dead_ends, "or")
        )
        findings.warn(Where(ROUTES), text)


def _alike(name: str, other: str, least: float) -> bool:
    one, two = fold(name), fold(other)
    # Halt 1 and Halt 2 are numbered, not misspelt.
    if re.findall(r"\d+", one) != re.findall(r"\d+", two):
        return False
    matcher = SequenceMatcher(None, one, two)
    return matcher.quick_ratio() >= least and matcher.ratio() >= least
