"""Checks a draft as `edition check` would check its folder, and says what each finding is about."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.editions import limits
from companion.editions.columns import CITIES, ROUTES, SPACES, TICKETS
from companion.editions.findings import Finding, Findings
from companion.editions.keeping import trial
from companion.editions.same_map import differences
from companion.editions.settings import FILE
from companion.geometry.overlaps import overlaps
from companion.rules.board import Board
from companion.tracing.draft import Draft, DraftTicket, DraftTrack
from companion.tracing.faults import name_fault, ticket_fault, track_fault, what_a_rule_takes
from companion.tracing.folder import Written, city_names, draws_without_piles, written
from companion.tracing.starts import base_of
from companion.tracing.views import FindingPlace, OnAll, OnMap, OnRule, OnTicket, TracingFinding
from companion.words import joined, listed, sentences, shipped_text, tr

_CITIES, _TRACKS, _TICKETS = OnAll(kind="cities"), OnAll(kind="tracks"), OnAll(kind="tickets")
_WHOLE_FILES = {CITIES: _CITIES, ROUTES: _TRACKS, SPACES: _TRACKS, TICKETS: _TICKETS}
_DIFFERENCES_NAMED = 5
# A muddled map has a thousand. The rest show as these are mended.
_OVERLAPS_NAMED = 50

_Found = Iterator[tuple[str, FindingPlace]]


class Checked(NamedTuple):
    mistakes: list[TracingFinding]
    warnings: list[TracingFinding]


def check(draft: Draft) -> Checked:
    folder = written(draft)
    reading = trial("traced", folder.files)
    mistakes, warnings = [*_too_many(draft), *_faults(draft)], list(_unsure(draft))
    # The reader finds those again, and would word them by column and row.
    told = [place for _, place in mistakes]
    read, noted = (_placed(found, folder) for found in _without_echoes(reading.findings))
    mistakes += [(text, place) for text, place in read if place not in told]
    warnings += [*noted, *_lost_piles(draft)]
    if reading.edition:
        board = reading.edition.board
        warnings += [*_departures(board, draft), *_overlaps(board, draft)]
    return Checked(_once_each(mistakes), _once_each(warnings))


def _once_each(found: Iterable[tuple[str, FindingPlace]]) -> list[TracingFinding]:
    different = {(text, *place.values()): (text, place) for text, place in found}
    return [{"text": text, "place": place} for text, place in different.values()]


def _too_many(draft: Draft) -> _Found:
    if len(draft["cities"]) > limits.CITIES:
        yield tr("A map has at most {most} cities and countries.", most=limits.CITIES), _CITIES
    spaces = sum(len(track["spaces"]) for track in draft["tracks"])
    if len(draft["tracks"]) > limits.TRACKS or spaces > limits.SPACES:
        most = {"most": limits.TRACKS, "spaces": limits.SPACES}
        yield tr("A map has at most {most} tracks, with {spaces} spaces in all.", **most), _TRACKS
    if len(draft["tickets"] or ()) > limits.TICKETS:
        yield tr("A deck has at most {most} tickets.", most=limits.TICKETS), _TICKETS


def _faults(draft: Draft) -> _Found:
    names = city_names(draft)

    def worded(thing: DraftTrack | DraftTicket, fault: str | None) -> str | None:
        ends = [names.get(id_, "?") for id_ in (thing["a"], thing["b"])]
        fault = tr("One of its cities has been deleted.") if "?" in ends else fault
        return fault and joined(": ", ("–".join(ends), fault))

    for city in draft["cities"]:
        if text := name_fault(city["name"]):
            yield text, OnMap(kind="city", id=city["id"])
    for track in draft["tracks"]:
        if text := worded(track, track_fault(track)):
            yield text, OnMap(kind="track", id=track["id"])
    for index, ticket in enumerate(draft["tickets"] or ()):
        if text := worded(ticket, ticket_fault(ticket)):
            yield text, OnTicket(kind="ticket", index=index)


def _unsure(draft: Draft) -> _Found:
    names = city_names(draft)

    def guessed(name: str) -> str:
        return tr("{place} is still marked as unsure. Compare it with the photo.", place=name)

    for city in draft["cities"]:
        if not city["sure"]:
            yield guessed(names[city["id"]]), OnMap(kind="city", id=city["id"])
    # Parallel tracks are looked at together, so the first stands for its route.
    routes: dict[frozenset[int], DraftTrack] = {}
    for track in draft["tracks"]:
        if not track["sure"] and track is routes.setdefault(_ends(track), track):
            route = "–".join(names.get(id_, "?") for id_ in (track["a"], track["b"]))
            yield guessed(route), OnMap(kind="track", id=track["id"])


def _lost_piles(draft: Draft) -> _Found:
    if draft["tickets"] and draws_without_piles(draft, base_of(draft)):
        text = tr(
            "These rules deal long and short tickets apart, but yours are not in both piles. "
            "So all are dealt from one pile."
        )
        yield text, _TICKETS


def _ends(track: DraftTrack) -> frozenset[int]:
    return frozenset((track["a"], track["b"]))


def _without_echoes(findings: Findings) -> tuple[list[Finding], list[Finding]]:
    """Returns the mistakes and warnings. While the cities are wrong, so is all that names them."""
    mistakes, warnings = findings.in_order(), findings.warnings
    if any(mistake.where.file == CITIES for mistake in mistakes):
        return [mistake for mistake in mistakes if mistake.where.file in (CITIES, FILE)], []
    return mistakes, warnings


def _placed(findings: Iterable[Finding], folder: Written) -> _Found:
    """Rewords the reader's findings, and finds what their rows were made from."""
    for finding in findings:
        where, text = finding.where, finding.plain or finding.text
        if where.file == FILE:
            key = where.key.partition(".")[0]
            yield finding.plain or what_a_rule_takes(key) or text, OnRule(kind="rule", key=key)
        elif where.file in folder.origins:
            yield text, folder.origins[where.file].get(where.row, _WHOLE_FILES[where.file])
        else:
            advice = tr("That is in the map’s own tickets. Mend the map, or type your tickets.")
            yield sentences(text, advice), _TICKETS


def _departures(board: Board, draft: Draft) -> _Found:
    """Warns of a shipped map that has been changed, as by a slip of the finger."""
    if (base := base_of(draft)) and (changed := differences(board, base.board)):
        more = ["…"] if changed[_DIFFERENCES_NAMED:] else []
        text = tr(
            "This differs from the shipped {edition} map in {places}. "
            "So it counts as a map of its own, with its own wiring.",
            edition=shipped_text(base.title),
            places=listed(changed[:_DIFFERENCES_NAMED] + more),
        )
        yield text, _TRACKS


def _overlaps(board: Board, draft: Draft) -> _Found:
    names = city_names(draft)
    ids = {name: id_ for id_, name in names.items()}
    # By name, since a shipped map is read back in its own order.
    routes = {_ends(track): track["id"] for track in reversed(draft["tracks"])}
    for text, _, of in overlaps(board)[:_OVERLAPS_NAMED]:
        if isinstance(of, str):
            yield text, OnMap(kind="city", id=ids[of])
        else:
            yield text, OnMap(kind="track", id=routes[frozenset((ids[of.a], ids[of.b]))])
