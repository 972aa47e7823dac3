"""Checks a board's measured cities and spaces against its routes, and makes its `Measurements`."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

from companion.editions.columns import ROUTES, SPACES
from companion.editions.findings import Findings, Where
from companion.editions.sheet import Row
from companion.errors import Malformed
from companion.geometry.shapes import close_pairs
from companion.rules.board import SPACE_LENGTH_MM, SPACE_WIDTH_MM, Board, Measurements, Spot, Track
from companion.words import capital, listed, tr, trn

# From a space's centre to the next space or city. The retail boards stay within 42 mm.
FURTHEST_MM = 2.5 * SPACE_LENGTH_MM
# Two centres that are closer than this are one place, entered twice.
CLOSEST_MM = SPACE_WIDTH_MM / 2


class _Mark(NamedTuple):
    """A city or a space, where its row puts it."""

    name: str
    where: Where
    point: complex
    angle: float


class _Hop(NamedTuple):
    """Two neighbouring marks along a track, and the distance between them."""

    start: _Mark
    end: _Mark
    mm: float


def shares_of(values: Mapping[str, Any], size: Sequence[float] | None) -> complex:
    """Returns a city's `x` and `y`, or else its share of the board, for the lights and workshop."""
    x, y = (
        round(values.get(f"{axis}_mm", 0) / side, 3) if values.get(axis, "") == "" else values[axis]
        for axis, side in zip("xy", size or (math.inf, math.inf), strict=True)
    )
    return complex(x, y)


def measure(
    board: Board,
    size: Sequence[float],
    city_rows: list[Row],
    space_rows: list[Row],
    findings: Findings,
) -> Measurements | None:
    """Measures a board whose cities and routes are sound. Returns None after any mistake."""
    width, height = size
    placer = _Placer(board, width, height, findings)
    cities = {row.values["name"]: placer.mark(row.values["name"], row) for row in city_rows}
    tracks = [
        [mark for row in rows if row and (mark := placer.mark(_name(board, track, row), row))]
        for track, rows in zip(board.tracks, placer.sort_into_tracks(space_rows), strict=True)
    ]
    placer.check_apart([*filter(None, cities.values()), *chain(*tracks)])
    for track, spaces in zip(board.tracks, tracks, strict=True):
        if len(spaces) == track.length:
            # A country has no one place: each of its routes ends at the border.
            a, b = (None if name in board.countries else cities[name] for name in track.route)
            placer.check_track(a, spaces, b)
    if findings.mistakes:
        return None
    places = {values["name"]: (values["x_mm"], values["y_mm"]) for _, values in city_rows}
    return Measurements(
        width,
        height,
        tuple(places[city.name] for city in board.cities),
        tuple(tuple(Spot(m.point.real, m.point.imag, m.angle) for m in own) for own in tracks),
    )


class _Placer:
    """Places rows on a board, and reports those that cannot be where they say."""

    def __init__(self, board: Board, width: float, height: float, findings: Findings) -> None:
        self._board, self._width, self._height = board, width, height
        self._findings = findings

    def mark(self, name: str, row: Row) -> _Mark | None:
        """Places a row, or returns None if its place cannot be read or is off the board."""
        x, y = row.values.get("x_mm"), row.values.get("y_mm")
        if x is None or y is None:
            return None
        if not (0 <= x <= self._width and 0 <= y <= self._height):
            self._findings.mistake(
                row.where,
                tr(
                    "{place} is off the board, at {x}, {y}. The board is {width} "
                    "mm wide and {height} mm high.",
                    place=capital(name),
                    x=format(x, "g"),
                    y=format(y, "g"),
                    width=format(self._width, "g"),
                    height=format(self._height, "g"),
                ),
                tr("{place} is off the board.", place=capital(name)),
            )
            return None
        return _Mark(name, row.where, complex(x, y), row.values.get("angle", 0))

    def sort_into_tracks(self, rows: list[Row]) -> list[list[Row | None]]:
        """Returns each track's rows from its `a` to its `b`, with None for a missing one."""
        tracks: list[list[Row | None]] = [[None] * track.length for track in self._board.tracks]
        for row in rows:
            if not {"a", "b", "track", "space"} <= row.values.keys():
                continue
            try:
                track, index = self._find(row)
            except Malformed as error:
                self._findings.mistake(row.where, str(error))
                continue
            if first := tracks[track.id][index]:
                name = capital(_name(self._board, track, row))
                self._findings.mistake(
                    row.where, tr("{name} is in row {row} too.", name=name, row=first.where.row)
                )
            else:
                tracks[track.id][index] = row
        # With enough rows, a space that has none is down to a row that was refused above.
        if len(rows) < sum(map(len, tracks)):
            self._report_missing(tracks)
        return tracks

    def _find(self, row: Row) -> tuple[Track, int]:
        """Finds a row's track and its index along it. A row counts from its own first city."""
        a, b = (self._board.city_names.find(row.values[end]) for end in "ab")
        (track,) = self._board.find((a, b), number=row.values["track"])
        number = row.values["space"]
        if number > track.length:
            raise Malformed(
                trn(
                    "{route} has no space {number}: {file} gives it {n} space.",
                    "{route} has no space {number}: {file} gives it {n} spaces.",
                    track.length,
                    route=self._board.name(track),
                    number=number,
                    file=ROUTES,
                )
            )
        return track, number - 1 if a == track.a else track.length - number

    def _report_missing(self, tracks: list[list[Row | None]]) -> None:
        for track, own in zip(self._board.tracks, tracks, strict=True):
            if missing := [str(n) for n, row in enumerate(own, 1) if row is None]:
                beside = next((row.where for row in own if row), Where(SPACES))
                self._findings.mistake(
                    beside,
                    tr(
                        "Track {number} of {route} has no row for space {spaces}, "
                        "counted from {city}.",
                        number=track.number,
                        route=track.route_name,
                        spaces=listed(missing, "or"),
                        city=track.a,
                    ),
                )

    def check_apart(self, marks: list[_Mark]) -> None:
        close = {j: i for i, j in close_pairs([mark.point for mark in marks], CLOSEST_MM)}
        for j, i in close.items():
            both = {"place": capital(marks[j].name), "other": marks[i].name}
            self._findings.mistake(
                marks[j].where,
                tr("{place} lies on top of {other} ({row}).", **both, row=marks[i].where),
                tr("{place} lies on top of {other}. Move one of them.", **both),
            )

    def check_track(self, a: _Mark | None, spaces: list[_Mark], b: _Mark | None) -> None:
        """Reports the first fault on the way from `a` to `b`, either of which may be unknown."""
        hops, turned = _hops([a, *spaces, b]), _hops([a, *reversed(spaces), b])
        shorter = sum(s.mm for s in turned) < sum(s.mm for s in hops) - SPACE_WIDTH_MM
        if shorter and all(hop.mm <= FURTHEST_MM for hop in turned):
            self._findings.mistake(
                spaces[0].where,
                tr(
                    "{place} is counted from the wrong end. "
                    "A row counts spaces from the city in its column “a”.",
                    place=capital(spaces[0].name),
                ),
                tr(
                    "{place} is at the wrong end. Draw that route again.",
                    place=capital(spaces[0].name),
                ),
            )
        elif far := next((hop for hop in hops if hop.mm > FURTHEST_MM), None):
            space, neighbour = (far.start, far.end) if far.end is b else (far.end, far.start)
            self._findings.mistake(
                space.where,
                tr(
                    "{place} is {mm} mm from {other} ({row}), and the limit is {most}. "
                    "Check both places.",
                    place=capital(space.name),
                    mm=format(far.mm, ".0f"),
                    other=neighbour.name,
                    row=neighbour.where,
                    most=format(FURTHEST_MM, "g"),
                ),
                tr(
                    "{place} is too far from {other}. Is a space missing, or in the wrong place?",
                    place=capital(space.name),
                    other=neighbour.name,
                ),
            )


def _hops(marks: list[_Mark | None]) -> list[_Hop]:
    return [_Hop(a, b, abs(b.point - a.point)) for a, b in pairwise(filter(None, marks))]


def _name(board: Board, track: Track, row: Row) -> str:
    return tr("space {number} of {route}", number=row.values["space"], route=board.name(track))
