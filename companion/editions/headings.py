"""Works out which of a file's columns is which, by their headings and by what they hold.

A column goes to the closest heading whose cells fit it, and to one whose heading says nothing only
if no other fits as well. Where two fit alike, the maker is asked.
"""

import difflib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property

from companion.editions.cells import parses, quoted
from companion.editions.findings import Findings, Where
from companion.editions.known_cities import KnownCities
from companion.rules.names import fold
from companion.words import listed, sentences, tr

_MOST_NAMED = 10
# Words that say that a column is something else, whatever it holds.
_OTHER_THINGS = (  # English among others
    "id index nr km kilometres kilometers mi miles points pts score toll coin coins population "
    "owner player claimed label offset penalty"
)


@cache
def _folded(words: str) -> frozenset[str]:
    return frozenset(map(fold, words.split()))


@dataclass(frozen=True)
class Heading:
    """A heading as it was typed."""

    text: str

    @cached_property
    def key(self) -> str:
        """The whole heading, folded, without any remark in brackets."""
        return fold(re.sub(r"[(\[].*", "", self.text[:80]))

    @cached_property
    def words(self) -> frozenset[str]:
        """Its key and each of its words: `carCost` has `car`, `cost` and `carcost`."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W\d_]+", " ", self.text[:80])
        return frozenset({self.key, *map(fold, spaced.split())})

    def says(self, words: str) -> bool:
        return not self.words.isdisjoint(_folded(words))


@dataclass(frozen=True, eq=False)
class Strip:
    """A column as a file has it. `number` counts from 1, and `cells` has one for every row."""

    number: int
    heading: Heading
    cells: Sequence[str]

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def is_something_else(self) -> bool:
        """Whether it is an index, which counts the rows, or is headed as nothing of ours."""
        counts = ([str(first + n) for n in range(len(self.filled))] for first in (0, 1))
        return (self.number == 1 and self.filled in counts) or self.heading.says(_OTHER_THINGS)

    @property
    def label(self) -> str:
        if self.heading.text:
            return quoted(self.heading.text)
        return tr("column {number}", number=self.number)


@dataclass(frozen=True)
class Context:
    """What a strip is judged beside: the file's strips, the map's cities and `colour_key`.

    `may_be_plain` is explained at `Column`.
    """

    strips: Sequence[Strip]
    cities: KnownCities
    colour_key: Mapping[str, str]
    may_be_plain: bool


class Fit(IntEnum):
    """How well a strip's cells suit a column. NEVER overrules even the column's own name."""

    NEVER = -1
    NO = 0
    WEAK = 1
    FAIR = 2
    GOOD = 3


class Closeness(IntEnum):
    """How surely a heading means a column."""

    NONE = 0
    VAGUE = 1
    HINTED = 2
    NAMED = 3


Judge = Callable[[Strip, Context], Fit]


@dataclass(frozen=True)
class Column:
    """A column that a file may have, and its parser. With no `default`, it must be filled in.

    A heading that is its name or one of its `synonyms` means it. So does one with a word of its
    `hints`, or failing those of its `vague` words, if `fit` agrees. With no such heading, `tell`
    may know it by its cells alone.

    A plain file is one that earlier releases read, and so is still read by its names alone: it
    names every column that is needed or `usual`, they all parse, and its map's cities are in a
    plain file too. An `extra` column is never read from one.
    """

    name: str
    read: Callable[[str], object]
    synonyms: str = ""
    default: object = None
    hints: str = ""
    vague: str = ""
    fit: Judge | None = None
    tell: Judge | None = None
    usual: bool = False
    extra: bool = False
    # Failing all else, `tell` may find it under a heading such as `id` or `label`.
    last_resort: bool = False
    # Its cells are kept as text, since what one means depends on the others.
    deferred: bool = False
    # Its cells may be empty, and a file may do without all such columns, but not without some.
    dispensable: bool = False

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset() if self.extra else _folded(f"{self.name} {self.synonyms}")

    def is_named_by(self, heading: Heading) -> bool:
        return heading.key in self._names

    def closeness(self, heading: Heading) -> Closeness:
        if self.is_named_by(heading):
            return Closeness.NAMED
        if heading.says(self.hints):
            return Closeness.HINTED
        if heading.says(self.vague) and not heading.says(_OTHER_THINGS):
            return Closeness.VAGUE
        return Closeness.NONE


def _looked_for(columns: Sequence[Column], context: Context) -> Sequence[Column]:
    """Leaves out the dispensable columns, if no heading means one and too few strips would fit."""
    own = [column for column in columns if column.dispensable]
    strips = [strip for strip in context.strips if strip.filled and not strip.is_something_else]
    fitting = [s for s in strips if any(c.fit and c.fit(s, context) > Fit.NO for c in own)]
    headed = any(column.closeness(strip.heading) for column in own for strip in context.strips)
    return columns if headed or len(fitting) >= len(own) else [c for c in columns if c not in own]


class Matching:
    """Gives each column a strip, in `found`, and reports those that it cannot."""

    def __init__(
        self, where: Where, columns: Sequence[Column], context: Context, findings: Findings
    ) -> None:
        columns = _looked_for(columns, context)
        self._where, self._columns, self._context = where, columns, context
        self._findings = findings
        self._named = {
            column.name: [strip for strip in context.strips if column.is_named_by(strip.heading)]
            for column in columns
        }
        self.plain = context.may_be_plain and all(map(self._is_plain, columns))
        self.found = {name: s[0] for name, s in self._named.items() if s and self.plain}
        self._in_doubt: dict[str, list[Strip]] = {}
        self._judged = cache(lambda judge, strip: judge(strip, context))
        for least in Closeness.HINTED, Closeness.VAGUE, Closeness.NONE:
            self._assign(least)
        if self.plain:
            self._keep_to_names()
        self._report()

    @property
    def spare(self) -> list[Strip]:
        """The strips that are not used."""
        taken = [*self.found.values(), *(s for strips in self._in_doubt.values() for s in strips)]
        strips = self._context.strips
        return [s for s in strips if s not in taken and (s.heading.key or s.filled)]

    def _is_plain(self, column: Column) -> bool:
        strips = self._named[column.name]
        if len(strips) != 1:
            return not strips and column.default is not None and not column.usual
        cells = strips[0].cells if column.usual else strips[0].filled
        return all(map(parses(column.read), set(cells)))

    def _assign(self, least: Closeness) -> None:
        for column in self._columns:
            waiting = [c for c in self._columns if c.name not in self.found | self._in_doubt]
            if column not in waiting or not (best := self._best(column, least)):
                continue
            # Columns that want the same strips, as a route's two ends do, take them in order.
            rivals = [rival.name for rival in waiting if self._best(rival, least) == best]
            if len(best) <= len(rivals):
                self.found[column.name] = best[0]
            else:
                # The doubt is told once, of the first.
                self._in_doubt |= {name: best if name == column.name else [] for name in rivals}

    def _best(self, column: Column, least: Closeness) -> list[Strip]:
        """Finds the spare strips that suit a column best, of those with a heading this close."""
        others = [s for name, strips in self._named.items() if name != column.name for s in strips]
        ranks = {
            strip: rank
            for strip in self.spare
            if strip not in others and (rank := self._rank(column, strip, least))
        }
        return [strip for strip, rank in ranks.items() if rank == max(ranks.values())]

    def _fit(self, column: Column, strip: Strip) -> Fit:
        return self._judged(column.fit, strip) if column.fit and strip.filled else Fit.NO

    def _rank(self, column: Column, strip: Strip, least: Closeness) -> tuple[int, int] | None:
        """Ranks a strip for a column, by its cells and then its heading. None is no match."""
        closeness = column.closeness(strip.heading)
        if closeness < least:
            return None
        if closeness is Closeness.NAMED:
            fit = self._fit(column, strip)
            return None if fit is Fit.NEVER else (fit, closeness)
        if not strip.cells and closeness:
            return Fit.WEAK, closeness
        judge = column.fit if closeness else column.tell
        sparse = column.default is None and 2 * len(strip.filled) < len(strip.cells)
        if not judge or not strip.filled:
            return None
        fit = Fit.NO if sparse and not closeness else self._judged(judge, strip)
        if not closeness and strip.is_something_else:
            fit = min(fit, Fit.WEAK if column.last_resort else Fit.NO)
        return (fit, closeness) if fit > Fit.NO else None

    def _keep_to_names(self) -> None:
        """Undoes every guess, and warns that it is not acted on."""
        self._in_doubt.clear()
        for column in self._columns:
            if self._named[column.name] or not (strip := self.found.pop(column.name, None)):
                continue
            self._findings.warn(
                self._where,
                tr(
                    "{typed} looks like “{column}”, but a file with the usual headings is read by "
                    "those alone. Give each track a row of its own, and head a column of tunnels "
                    "or ferries “tunnel” or “ferry”.",
                    typed=strip.label,
                    column=column.name,
                ),
            )

    def _report(self) -> None:
        spare, told = self.spare, []
        for column in self._columns:
            if strips := self._in_doubt.get(column.name):
                told.append(self._doubt(column, strips))
            elif column.name in self.found | self._in_doubt or column.extra:
                continue
            elif typo := self._typo(column, spare):
                spare.remove(typo)
                told.append(
                    tr(
                        "{typed} is no heading. Did you mean “{column}”?",
                        typed=typo.label,
                        column=column.name,
                    )
                )
            elif column.default is None:
                told.append(self._missing(column, spare))
        for text in told:
            self._findings.mistake(self._where, text)
        if spare and not told:
            names = listed(strip.label for strip in spare)
            unused = tr("Not used: {names}.", names=names)
            self._findings.warn(self._where, sentences(unused, self._offer(spare)))

    def _offer(self, spare: list[Strip]) -> str | None:
        """Names the columns that a spare strip would fit, had it their heading."""
        fitting = [
            quoted(column.name)
            for column in self._columns
            if column.hints and column.default is not None and column.name not in self.found
            if any(self._fit(column, strip) > Fit.NO for strip in spare)
        ]
        if self.plain or not fitting:
            return None
        return tr("If one is {columns}, give it that heading.", columns=listed(fitting, "or"))

    def _doubt(self, column: Column, strips: list[Strip]) -> str:
        labels = [strip.label for strip in strips[:_MOST_NAMED]]
        if column.is_named_by(strips[0].heading) or column.extra:
            return tr(
                "{names} both mean “{column}”. Keep one.", names=listed(labels), column=column.name
            )
        return tr(
            "“{column}” could be {names}. Give the right one the heading “{column}”.",
            names=listed(labels, "or"),
            column=column.name,
        )

    def _typo(self, column: Column, spare: list[Strip]) -> Strip | None:
        typed = {fold(s.heading.text): s for s in spare if self._fit(column, s) is not Fit.NEVER}
        close = difflib.get_close_matches(fold(column.name), typed, n=1, cutoff=0.75)
        return typed[close[0]] if close else None

    def _missing(self, column: Column, spare: list[Strip]) -> str:
        words = f"{column.hints} {column.vague}"
        if unfit := next((strip for strip in spare if strip.heading.says(words)), None):
            return tr(
                "{typed} does not seem to hold “{column}”, and no other column does. Give the "
                "right one that heading, or add it.",
                typed=unfit.label,
                column=column.name,
            )
        fitting = [s for s in spare if self._fit(column, s) > Fit.NO and not s.is_something_else]
        if len(fitting) > 1 and all(strip.heading.text for strip in fitting):
            return self._doubt(column, fitting)
        missing = tr("The heading “{column}” is missing.", column=column.name)
        if not column.tell:
            return missing
        shape = tr(
            "The cells do not tell either. The file needs a row for each entry, under the "
            "headings {wanted}.",
            wanted=listed(c.name for c in self._columns if c.default is None),
        )
        return sentences(missing, shape)
