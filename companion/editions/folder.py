"""Reads one folder into an edition's definition, and finds every mistake in it."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from companion.editions import limits
from companion.editions.cells import tidy
from companion.editions.columns import (
    CITIES,
    ENTRANCES,
    MEASURED_SHEETS,
    ROUTES,
    SHEETS,
    SPACES,
    TICKETS,
)
from companion.editions.crowding import check_crowding
from companion.editions.file_names import files_to_read, misnamed, usual_name
from companion.editions.findings import Findings, Where
from companion.editions.headings import Column
from companion.editions.long_tracks import longest_scored, with_long_tracks_scored
from companion.editions.map_builder import MapBuilder
from companion.editions.measuring import measure, shares_of
from companion.editions.positions import Page, Positions
from companion.editions.same_map import differences, whose_map
from companion.editions.settings import FILE, Head, Settings, inheritance
from companion.editions.sheet import Sheet
from companion.editions.sheet_reader import SheetReader
from companion.editions.unlisted import cities_of
from companion.errors import Malformed
from companion.rules.names import Named, Names
from companion.rules.ticket_to_ride.edition import Edition
from companion.rules.ticket_to_ride.network import MAX_TRACKS_EACH, most_trains
from companion.words import tr, trn

_MAP_FILES = (CITIES, ROUTES, ENTRANCES)


@dataclass(frozen=True)
class Reading:
    """The result of reading a folder. `edition` is None if there are mistakes.

    `sheets` includes the files that it inherits.
    """

    findings: Findings
    edition: Edition | None = None
    sheets: dict[str, Path] = field(default_factory=dict)


def edition_id(folder_name: str) -> str:
    """Makes an id of a folder's name, safe in a URL and as a file name: `My Map` is `my-map`."""
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", folder_name.casefold())))


def title_of(folder_name: str) -> str:
    """Makes a title of a folder's name: `great_lakes` is `Great lakes`."""
    shown = "".join(c if c.isprintable() and c not in "_-" else " " for c in folder_name)
    title = tidy(shown[:1].upper() + shown[1:])
    return title[: limits.TITLE] or "?"


def files_in(folder: Path) -> dict[str, Path]:
    """Finds the files that bear on an edition, keyed by lower-case name, as Windows ignores case.

    Those are its settings, every CSV file, and any that seems a misnamed one of these.
    """
    try:
        found = {path.name.lower(): path for path in sorted(folder.iterdir()) if path.is_file()}
    except OSError as error:
        raise Malformed(
            tr("Cannot read the folder {folder}: {why}.", folder=folder, why=error.strerror)
        ) from error
    others = {FILE, *misnamed(found)}
    return {name: path for name, path in found.items() if name in others or name.endswith(".csv")}


def read_folder(folder: Path, id_: str, map_id: str, base_of: Callable[[str], Reading]) -> Reading:
    """Reads and checks an edition's folder.

    `map_id` names its map, unless it keeps or only measures the map of its base.
    """
    findings, files = Findings(), files_in(folder)
    if not files:
        text = tr(
            "It holds no edition: there is no routes.csv and no edition.toml. If they are in a "
            "folder inside it, move them up."
        )
        raise Malformed(text)
    settings = Settings.read(files.get(FILE, folder / FILE), findings)
    head = settings.head()
    is_newer = "format" in settings.refused and type(settings.raw.get("format")) is int
    measured = "board_mm" in settings.raw
    formats = MEASURED_SHEETS if measured else SHEETS
    if is_newer or (own := files_to_read(files, formats, settings)) is None:
        return Reading(findings)
    base = Reading(findings)
    if head.based_on:
        try:
            base = base_of(head.based_on)
        except Malformed as error:
            settings.mistake("based_on", str(error))
    inherited = inheritance(base.edition) if base.edition else {}
    if TICKETS in own:
        inherited.pop("stand_in_tickets", None)
    if "based_on" in settings.refused:
        # Any of these may have been meant to come from the base, so none is reported missing.
        settings.refused |= {"track_points", "passengers", "stations"}
    rules = settings.rules(inherited, title_of(folder.name))

    # The base's spaces go with its whole map or not at all, so that file is never read again.
    sheets = {name: path for name, path in base.sheets.items() if name != SPACES}
    sheets |= {name: own[name] for name in formats if name in own}
    if CITIES in own and ENTRANCES not in own:
        sheets.pop(ENTRANCES, None)
    rows = _rows(sheets, formats, own, head, settings)
    builder = _build_map(rows, head, settings, rules, base.edition)
    if builder is None:
        return Reading(findings)
    is_own = CITIES in own or CITIES not in sheets
    made: dict[str, object] = {
        "id": id_,
        "aspect": _position(builder, rows, Page.of(rules.aspect, head, settings, is_own), settings),
        "map": map_id,
        "cities": tuple(builder.cities.values()),
        "entrances": tuple(builder.entrances),
        "tracks": tuple(builder.tracks),
        "tickets": tuple(builder.tickets),
    }
    if base.edition and not measured and own.keys().isdisjoint(_MAP_FILES):
        made |= {"map": base.edition.map, "measurements": base.edition.measurements}
    spaces = rows.get(SPACES)
    if head.board_mm and spaces is not None and _are_sound(_MAP_FILES, findings):
        made |= _of_the_base(rules.model_copy(update=made), base.edition, findings)
        board = rules.model_copy(update=made).board
        made["measurements"] = measure(board, head.board_mm, rows[CITIES] or [], spaces, findings)
    edition = with_long_tracks_scored(rules.model_copy(update=made), findings)
    _check_across_files(edition, settings, builder, measured)
    if why := edition.why_undealable:
        findings.warn(Where(TICKETS), why)
    return Reading(findings, None if findings.mistakes else edition, sheets)


def _position(
    builder: MapBuilder, rows: dict[str, Sheet | None], page: Page, settings: Settings
) -> float:
    """Gives the cities and entrances their shares of the page, and returns its aspect."""
    findings = settings.findings
    if "board_mm" in settings.raw:
        size = page.head.board_mm
        builder.move({spot: shares_of(row.values, size) for spot, row in builder.rows.items()})
        return page.aspect
    # How a shipped file was read is nothing that the maker could act on.
    report_to = findings if page.is_own else Findings(findings.mistakes)
    positions = Positions(builder, page, rows[CITIES] or Sheet(), report_to)
    is_sound = _are_sound(_MAP_FILES, findings) and "aspect" not in settings.refused
    return positions.settle() if is_sound and builder.tracks else page.aspect


def _of_the_base(edition: Edition, base: Edition | None, findings: Findings) -> dict[str, object]:
    """Returns the fields that make a measured map its base's, if it has those cities and tracks."""
    if base is None:
        return {}
    differing = differences(edition.board, base.board)
    findings.note(Where(FILE), whose_map(base.map, differing))
    if differing:
        return {}
    # In the base's order, so that its tracks keep their ids and their directions.
    cities = {city.name: city for city in edition.cities}
    in_order = tuple(cities[city.name] for city in base.cities)
    return {"map": base.map, "cities": in_order, "tracks": base.tracks}


def _rows(
    sheets: dict[str, Path],
    formats: Mapping[str, tuple[Sequence[Column], int]],
    own: Container[str],
    head: Head,
    settings: Settings,
) -> dict[str, Sheet | None]:
    """Reads each file's rows, or None for a file that cannot be read."""
    findings = settings.findings
    rows: dict[str, Sheet | None] = {}
    reader = SheetReader(head)
    for name, (columns, most) in formats.items():
        if name in sheets:
            # A warning about a shipped file is nothing that the maker could act on.
            report_to = findings if name in own else Findings(findings.mistakes)
            rows[name] = reader.read(name, sheets[name], columns, most, report_to)
        elif name == ENTRANCES or (name == TICKETS and "based_on" not in settings.refused):
            rows[name] = Sheet()
        elif "based_on" not in settings.refused and (name != CITIES or SPACES in formats):
            findings.mistake(Where(name), tr("The file is missing."))
    is_unlisted = not (CITIES in rows or SPACES in formats or "based_on" in settings.refused)
    if is_unlisted and (routes := rows.get(ROUTES)) is not None:
        rows[CITIES] = cities_of(routes, rows[ENTRANCES] or (), head.spellings, findings)
    return rows


def _build_map(
    rows: dict[str, Sheet | None],
    head: Head,
    settings: Settings,
    rules: Edition,
    base: Edition | None,
) -> MapBuilder | None:
    findings = settings.findings
    if (cities := rows.get(CITIES)) is None:
        return None
    builder = MapBuilder(findings)
    builder.add_cities(cities)
    kept = [city for city in (base.cities if base else ()) if city.name in builder.cities]
    # The folder's own names come first, so that a base that gains a spelling cannot break it.
    own = Names(
        Named.CITY, [*builder.cities, *(s for more in head.spellings.values() for s in more)]
    )
    spellings = {city.name: tuple(s for s in city.spellings if not own.get(s)) for city in kept}
    for name, others in head.spellings.items():
        spellings[name] = (*spellings.get(name, ()), *others)
    builder.add_spellings(spellings, settings)
    if (routes := rows.get(ROUTES)) is not None:
        unknown = "track_points" in settings.refused
        builder.add_routes(routes, limits.TRACK_LENGTH if unknown else longest_scored(rules))
    if (entrances := rows.get(ENTRANCES)) is not None:
        builder.add_entrances(entrances)
    if rows.get(TICKETS) == []:
        findings.warn(
            Where(TICKETS), tr("There are no tickets, so players will type each one’s points.")
        )
    builder.add_tickets(rows.get(TICKETS) or [])
    return builder


def _are_sound(files: Iterable[str], findings: Findings) -> bool:
    return {usual_name(finding.where.file) for finding in findings.mistakes}.isdisjoint(files)


def _check_across_files(
    edition: Edition, settings: Settings, builder: MapBuilder, measured: bool
) -> None:
    """Runs the checks that span files. Each is skipped if its files have mistakes to echo."""
    findings = settings.findings
    if _are_sound([CITIES], findings):
        _check_stacks(edition, settings)
    if _are_sound(_MAP_FILES, findings):
        _check_trains(edition, settings)
        if "aspect" not in settings.refused and edition.tracks and not measured:
            check_crowding(edition.board, builder.city_rows, findings)


def _check_stacks(edition: Edition, settings: Settings) -> None:
    if edition.passengers and "passengers" not in settings.refused:
        stacks = sum(stack.cities for stack in edition.passengers.stacks)
        cities = sum(not city.country for city in edition.cities)
        if stacks != cities:
            text = trn(
                "The stacks are for {n} city, and the map has {cities}.",
                "The stacks are for {n} cities, and the map has {cities}.",
                stacks,
                cities=cities,
            )
            settings.mistake("passengers.stacks", text)


def _check_trains(edition: Edition, settings: Settings) -> None:
    most = most_trains(edition.board)
    if most is not None and edition.trains > most and "trains" not in settings.refused:
        text = tr(
            "On this map the limit is {trains} trains: with more, a player could own over "
            "{tracks} tracks, and the longest path could keep the table waiting.",
            trains=most,
            tracks=MAX_TRACKS_EACH,
        )
        settings.findings.mistake(settings.where("trains"), text, plain=text)
