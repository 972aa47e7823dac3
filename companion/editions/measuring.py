"""Checks a board's measured cities and spaces against its routes, and makes its `Measurements`."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.editions.columns import ROUTES, SPACES
from companion.editions.findings import Findings, Where
from companion.editions.sheet import Row
from companion.errors import Malformed
from companion.geometry.shapes import close_pairs
from companion.rules.board import SPACE_LENGTH_MM, SPACE_WIDTH_MM, Board, Measurements, Spot, Track
from companion.rules.names import counted, listed

# From a space's centre to the next space or city. The retail boards stay within 42 mm.
FURTHEST_MM = 2.5 * SPACE_LENGTH_MM
# Two centres that are closer than this are one place, entered twice.
CLOSEST_MM = SPACE_WIDTH_MM / 2


class _Mark(NamedTuple):
    """A city or a space. `point` is None if its row has a mistake, which has been reported."""

    name: str
    where: Where
    point: complex | None
    angle: float = 0


def measure(
    board: Board,
    size: Sequence[float],
    city_rows: list[Row],
    space_rows: list[Row] | None,
    findings: Findings,
) -> Measurements | None:
    """The measurements of a board whose cities and routes are sound, or None after a mistake."""
    width, height = size
    tape = _Tape(board, width, height, findings)
    cities = {row.values["name"]: tape.mark(row.values["name"], row) for row in city_rows}
    if space_rows is None:
        return None
    tracks = tape.spaces(space_rows)
    tape.check_apart([*cities.values(), *(mark for own in tracks for mark in own if mark)])
    for track, own in zip(board.tracks, tracks, strict=True):
        # A country has no one place: each of its routes ends at the border.
        a, b = (None if name in board.countries else cities[name] for name in track.route)
        tape.check_chain([a, *own, b])
    if findings.mistakes:
        return None
    return Measurements(
        width,
        height,
        tuple((row.values["x_mm"], row.values["y_mm"]) for row in city_rows),
        tuple(
            tuple(
                Spot(m.point.real, m.point.imag, m.angle) for m in own if m and m.point is not None
            )
            for own in tracks
        ),
    )


class _Tape:
    """Places rows on a board, and reports those that cannot be where they say."""

    def __init__(self, board: Board, width: float, height: float, findings: Findings) -> None:
        self._board, self._width, self._height = board, width, height
        self._findings = findings

    def mark(self, name: str, row: Row) -> _Mark:
        x, y = row.values.get("x_mm"), row.values.get("y_mm")
        if x is None or y is None:
            return _Mark(name, row.where, None)
        if not (0 <= x <= self._width and 0 <= y <= self._height):
            self._findings.mistake(
                row.where,
                f"{_capital(name)} is off the board, at {x:g}, {y:g}. "
                f"The board is {self._width:g} mm wide and {self._height:g} mm high.",
            )
            return _Mark(name, row.where, None)
        return _Mark(name, row.where, complex(x, y), row.values.get("angle", 0))

    def spaces(self, rows: list[Row]) -> list[list[_Mark | None]]:
        """Each track's spaces from its `a` to its `b`, with None for one that has no row."""
        tracks: list[list[_Mark | None]] = [[None] * track.length for track in self._board.tracks]
        placed = 0
        for row in rows:
            if not {"a", "b", "track", "space"} <= row.values.keys():
                continue
            try:
                track, index = self._find(row)
            except Malformed as error:
                self._findings.mistake(row.where, str(error))
                continue
            name = f"space {row.values['space']} of {self._board.name(track)}"
            if first := tracks[track.id][index]:
                self._findings.mistake(
                    row.where, f"{_capital(name)} is in row {first.where.row} too."
                )
                continue
            tracks[track.id][index] = self.mark(name, row)
            placed += 1
        # A row that was refused may be the one that is missing, and one slip is reported once.
        if sum(own.count(None) for own in tracks) > len(rows) - placed:
            self._report_missing(tracks)
        return tracks

    def _find(self, row: Row) -> tuple[Track, int]:
        """A row's track, and its place along it. A row counts from the city that it names first."""
        a, b = (self._board.city_names.find(row.values[end]) for end in "ab")
        (track,) = self._board.find((a, b), number=row.values["track"])
        number = row.values["space"]
        if number > track.length:
            raise Malformed(
                f"{self._board.name(track)} has no space {number}: "
                f"{ROUTES} gives it {counted(track.length, 'space')}."
            )
        return track, number - 1 if a == track.a else track.length - number

    def _report_missing(self, tracks: list[list[_Mark | None]]) -> None:
        for track, own in zip(self._board.tracks, tracks, strict=True):
            if missing := [str(n) for n, mark in enumerate(own, 1) if mark is None]:
                beside = next((mark.where for mark in own if mark), Where(SPACES))
                self._findings.mistake(
                    beside,
                    f"Track {track.number} of {track.route_name} has no row for space "
                    f"{listed(missing, 'or')}, counted from {track.a}.",
                )

    def check_apart(self, marks: list[_Mark]) -> None:
        known = [(mark, mark.point) for mark in marks if mark.point is not None]
        reported: set[int] = set()
        for i, j in close_pairs([point for _, point in known], CLOSEST_MM):
            if j not in reported:
                reported.add(j)
                (mark, _), (other, _) = known[j], known[i]
                text = f"{_capital(mark.name)} lies on top of {other.name} ({other.where})."
                self._findings.mistake(mark.where, text)

    def check_chain(self, marks: list[_Mark | None]) -> None:
        """Reports the first gap along a track's first city, its spaces and its second city."""
        for n, (one, other) in enumerate(pairwise(marks)):
            if not one or not other or one.point is None or other.point is None:
                continue
            if (gap := abs(one.point - other.point)) > FURTHEST_MM:
                space, neighbour = (one, other) if n == len(marks) - 2 else (other, one)
                self._findings.mistake(
                    space.where,
                    f"{_capital(space.name)} is {gap:.0f} mm from {neighbour.name} "
                    f"({neighbour.where}), and the limit is {FURTHEST_MM:g}. Check both places, "
                    "and that spaces are counted from the city in column “a”.",
                )
                return


def _capital(name: str) -> str:
    return name[0].upper() + name[1:]
