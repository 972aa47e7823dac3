"""Reads and checks edition.toml, whose keys are those of the `Edition` model and of `Head`."""

import json
import os
import re
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from companion.editions import limits
from companion.editions.cells import tidy, track_colour
from companion.editions.decoding import state_it
from companion.editions.findings import Findings, Where
from companion.errors import Malformed
from companion.files import parse_toml, read_toml_text
from companion.lights.palette import Palette
from companion.rules.board import CARD_COLOURS
from companion.rules.names import COLOUR_SPELLINGS, Named, Names, fold
from companion.rules.problems import explain
from companion.rules.schema import Json, Versioned, Word
from companion.rules.ticket_to_ride.edition import Edition, Measure
from companion.words import tr, trn

M = TypeVar("M", bound=BaseModel)

FILE = "edition.toml"
# The fields that come from the folder's name, its other files or the companion.
_FILLED_IN: Json = {"id": "", "map": "", "cities": (), "tracks": (), "tickets": ()}
_NOT_SETTINGS = {*_FILLED_IN, "entrances", "measurements", "family", "rules", "taught"}
PLAYER_COLOURS = tuple(colour for colour in CARD_COLOURS if hasattr(Palette, colour))
_PLAYER_COLOURS = Names(Named.PLAYER_COLOUR, PLAYER_COLOURS, COLOUR_SPELLINGS)
_NEEDS = {
    Measure.MERCHANDISE_TOKENS: "passengers",
    Measure.MERCHANDISE_POINTS: "passengers",
    Measure.STATIONS_LEFT: "stations",
}


def _amount(most: float, unit: str) -> str:
    n = int(most)
    return {
        "letters": trn("{n} letter", "{n} letters", n),
        "numbers": trn("{n} number", "{n} numbers", n),
        "points": trn("{n} point", "{n} points", n),
        "stacks": trn("{n} kind of stack", "{n} kinds of stack", n),
        "cities": trn("{n} city of a kind", "{n} cities of a kind", n),
        "tokens": trn("{n} token in a stack", "{n} tokens in a stack", n),
        "token-points": trn("{n} point for a token", "{n} points for a token", n),
        "colour-letters": trn("{n} letter for a colour", "{n} letters for a colour", n),
    }.get(unit, str(most))


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise ValueError(tr("it should name a code page, such as “cp1252”")) from None
    return name


def _track_colour(name: str) -> str:
    try:
        return track_colour(name)
    except Malformed as error:
        raise ValueError(str(error).removesuffix(".")) from None


def _board_size(sides: tuple[float, ...]) -> tuple[float, ...]:
    least, most = limits.BOARD_MM
    if len(sides) != 2 or not all(least <= side <= most for side in sides):
        raise ValueError(
            tr(
                "it takes a width and a height, each {least} to {most}, as in [795, 525]",
                least=least,
                most=most,
            )
        )
    return sides


class Head(Versioned):
    """The keys that say how to read the folder."""

    based_on: Word | None = None
    board_mm: Annotated[tuple[float, ...], AfterValidator(_board_size)] | None = None
    # Whether positions are longitudes and latitudes. Left out, the files tell.
    degrees: bool | None = None
    flip_x: bool = False
    flip_y: bool = False
    encoding: Annotated[Word, AfterValidator(_encoding)] | None = None
    spellings: dict[Word, Annotated[tuple[Word, ...], Field(max_length=10)]] = Field(
        default_factory=dict, max_length=limits.CITIES
    )
    # What routes.csv calls a colour, and the colour.
    colour_key: dict[Word, Annotated[Word, AfterValidator(_track_colour)]] = Field(
        default_factory=dict, max_length=50
    )


@dataclass
class Settings:
    """An edition.toml being checked.

    `refused` holds the keys that were wrong, and on which no other check should rest.
    """

    raw: Json
    lines: list[str]
    findings: Findings
    refused: set[str]

    @classmethod
    def read(cls, path: Path, findings: Findings) -> "Settings":
        """Reads the file. One that is not there is as good as an empty one."""
        if not os.path.lexists(path):
            told = tr("There is no such file, so the rules are those of the original game.")
            findings.warn(Where(FILE), told)
            return cls({}, [], findings, set())
        try:
            text = read_toml_text(path, limits.FILE_BYTES, state_it)
            return cls(parse_toml(Path(path.name), text), text.splitlines(), findings, set())
        except Malformed as error:
            findings.mistake(Where(FILE), str(error))
            return cls({}, [], findings, {"based_on", *Edition.model_fields})

    def where(self, key: str) -> Where:
        """Finds the line of a dotted key, such as `stations.each`, or of as much as is there."""
        line = 0
        for part in key.split("."):
            start = re.compile(rf"""(^[\s\[]*|[{{,.]\s*)["']?{re.escape(part)}["']?\s*[=\].]""")
            onward = enumerate(self.lines, 1)
            found = (n for n, text in onward if n >= line and start.search(text.partition("#")[0]))
            line = next(found, line)
        return Where(FILE, line, key)

    def mistake(self, key: str, text: str) -> None:
        self.refused.add(key.partition(".")[0])
        self.findings.mistake(self.where(key), text)

    def head(self) -> Head:
        given = {key: value for key, value in self.raw.items() if key in Head.model_fields}
        # A file that names no format is of the first, whatever the latest may be.
        return self._validated(Head, {"format": 1} | given, {"format": Head.FORMAT})

    def rules(self, inherited: Json, title: str) -> Edition:
        """Lays the settings over the inherited ones, and returns an edition with no map yet.

        It has this `title` unless the file gives one.
        """
        given = inherited | {"title": title}
        for key, value in self.raw.items():
            if key in _NOT_SETTINGS:
                self.mistake(key, tr("“{key}” cannot be set here. Remove it.", key=key))
            elif key not in Head.model_fields:
                # One key of a table can be changed alone, but bonuses are all named or left out.
                merges = isinstance(value, dict) and isinstance(given.get(key), dict)
                given[key] = given[key] | value if merges and key != "bonuses" else value
        edition = self._validated(Edition, given | _FILLED_IN, {"title": "?", **_FILLED_IN})
        self._check_ranges(edition)
        self._check_measures(edition)
        self._check_stacks(edition)
        return edition.model_copy(
            update={"title": tidy(edition.title), "colours": self._colours(edition)}
        )

    def _validated(self, model: type[M], given: Json, stand_ins: Json) -> M:
        """Validates the keys, reports the wrong ones, and builds the model from the rest."""
        try:
            return model.model_validate(given)
        except ValidationError as error:
            problems = error.errors()
        schema = Edition.model_json_schema()
        parts = [schema, *schema.get("$defs", {}).values()]
        keys = {key for part in parts for key in part.get("properties", ())} - _NOT_SETTINGS
        known_wrong = set(self.refused)
        for problem in problems:
            key = ".".join(part for part in problem["loc"] if isinstance(part, str))
            key = key if problem["loc"] else "format"
            # A key may itself be empty, or hold a dot.
            self.refused.update(map(str, problem["loc"][:1]))
            if key not in known_wrong:
                self.mistake(key, explain([problem], sorted({*keys, *Head.model_fields})))
        sound = {key: value for key, value in given.items() if key not in self.refused}
        return model.model_validate(stand_ins | sound)

    def _within(self, key: str, least: float, most: float, *values: float, of: str = "") -> None:
        if not all(least <= value <= most for value in values):
            self.mistake(
                key,
                tr(
                    "“{key}” takes {least} to {most}.", key=key, least=least, most=_amount(most, of)
                ),
            )

    def _check_ranges(self, edition: Edition) -> None:
        within = self._within
        within("title", 1, limits.TITLE, len(tidy(edition.title)), of="letters")
        within("about", 0, limits.ABOUT, len(edition.about), of="letters")
        if not tidy(edition.title).isprintable():
            self.mistake("title", tr("“title” takes plain text."))
        within("aspect", 0.25, 4, edition.aspect)
        within("trains", limits.FEWEST_TRAINS, limits.TRAINS, edition.trains)
        within("track_points", 1, limits.TRACK_LENGTH, len(edition.track_points), of="numbers")
        within("track_points", 0, limits.POINTS, *edition.track_points, of="points")
        within("bonuses", 1, limits.POINTS, *edition.bonuses.values(), of="points")
        if stations := edition.stations:
            within("stations.each", 1, limits.STATIONS, stations.each)
            within("stations.unbuilt_points", 0, limits.POINTS, stations.unbuilt_points)
        if passengers := edition.passengers:
            within("passengers.each", 1, limits.PASSENGERS, passengers.each)

    def _check_measures(self, edition: Edition) -> None:
        if Measure.LONGEST_PATH_BONUS in edition.bonuses:
            self.mistake(
                "bonuses", tr("“longest-path-bonus” only breaks ties. Use “longest-path”.")
            )
        if len(set(edition.tie_breaks)) < len(edition.tie_breaks):
            self.mistake("tie_breaks", tr("“tie_breaks” names one twice."))
        for key in "bonuses", "tie_breaks":
            for measure, table in _NEEDS.items():
                absent = not getattr(edition, table) and table not in self.refused
                if absent and measure in getattr(edition, key):
                    text = tr("“{measure}” needs a [{table}] table.", measure=measure, table=table)
                    self.mistake(key, text)

    def _check_stacks(self, edition: Edition) -> None:
        if edition.passengers is None:
            return
        key, stacks = "passengers.stacks", edition.passengers.stacks
        self._within(key, 1, 10, len(stacks), of="stacks")
        self._within(key, 1, limits.CITIES, *(s.cities for s in stacks), of="cities")
        self._within(key, 1, 10, *(len(s.tokens) for s in stacks), of="tokens")
        self._within(key, 1, 99, *(n for s in stacks for n in s.tokens), of="token-points")
        self._within(key, 1, 20, *(len(fold(s.colour)) for s in stacks), of="colour-letters")
        if len({fold(stack.colour) for stack in stacks}) < len(stacks):
            self.mistake(key, tr("Each kind of stack needs a colour of its own."))

    def _colours(self, edition: Edition) -> tuple[str, ...]:
        colours = []
        for typed in edition.colours[:10]:
            try:
                colours.append(_PLAYER_COLOURS.find(typed[:40]))
            except Malformed as error:
                self.mistake("colours", str(error))
        for colour, times in Counter(colours).items():
            if times > 1:
                self.mistake("colours", tr("“colours” names {colour} twice.", colour=colour))
        if len(edition.colours) < 2:
            self.mistake("colours", tr("“colours” needs at least two."))
        return tuple(colours)


def setting(table: str, key: str, value: str | list[str]) -> str:
    """Writes a line of edition.toml that sets one key of a table, for a message to suggest."""
    bare = re.fullmatch(r"[A-Za-z0-9_-]+", key)
    as_toml = partial(json.dumps, ensure_ascii=False)
    return f"{table}.{key if bare else as_toml(key)} = {as_toml(value)}"


def inheritance(base: Edition) -> Json:
    """Returns the settings that an edition based on this one starts from."""
    left_out = {*_NOT_SETTINGS, "title", "about"}
    return {key: value for key, value in base.plain().items() if key not in left_out}
