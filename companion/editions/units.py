"""Tells what a map's positions are given in: shares of the page, degrees, or any other unit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from companion.editions.cells import quoted
from companion.editions.coordinates import Coordinate
from companion.editions.findings import Findings, Where
from companion.geometry.links import bounds
from companion.words import tr


class Unit(Enum):
    SHARES = auto()
    DEGREES = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Position:
    """Where a row puts a city or an entrance."""

    name: str
    where: Where
    x: Coordinate
    y: Coordinate

    @property
    def at(self) -> complex:
        return complex(self.x, self.y)

    @property
    def swapped(self) -> "Position":
        return replace(self, x=self.y, y=self.x)


def unit_of(
    positions: Sequence[Position], degrees: bool | None, headed: bool, findings: Findings
) -> Unit:
    """Tells the unit. `degrees` is the maker's own word, and `headed` that of the headings."""
    if not positions:
        return Unit.SHARES
    file = Where(positions[0].where.file)
    if degrees or (degrees is None and (headed or _mostly([p.x.compass for p in positions]))):
        if degrees or any(_mostly([*map(_on_earth, way)]) for way in _both_ways(positions)):
            return Unit.DEGREES
        text = tr("These cannot be longitudes and latitudes, so they are read as plain numbers.")
        findings.warn(file, text)
    if _are_shares([value for p in positions for value in (p.x, p.y)]):
        return Unit.SHARES
    if degrees is None and _look_like_degrees(positions):
        text = tr(
            "“x” and “y” look like longitudes and latitudes, and are read so. "
            "Say whether they are in edition.toml: degrees = true, or degrees = false"
        )
        findings.warn(file, text)
        return Unit.DEGREES
    return Unit.OTHER


def longitudes_first(positions: Sequence[Position], findings: Findings) -> list[Position]:
    """Puts degrees the right way round, where their letters or their sizes tell."""
    own = [p.swapped if "NS" in p.x.compass or "EW" in p.y.compass else p for p in positions]
    as_given, swapped = (sum(not _on_earth(p) for p in way) for way in _both_ways(own))
    # A single latitude that is too large is likelier a slip.
    if as_given > 1 and not swapped:
        text = tr("The longitudes and the latitudes are in each other’s columns, and are read so.")
        findings.warn(Where(own[0].where.file), text)
        return [p.swapped for p in own]
    return own


def check_range(positions: Sequence[Position], unit: Unit, findings: Findings) -> None:
    """Reports each number that the unit does not allow."""
    for p in positions:
        for column, value in ("x", p.x), ("y", p.y):
            cell = quoted(value.text)
            if unit is Unit.SHARES and not 0 <= value <= 1:
                why = tr("{cell} should be a number from 0 to 1, such as 0.25.", cell=cell)
            elif unit is Unit.DEGREES and column == "x" and not _is_longitude(value):
                why = tr("{cell} should be a longitude, from -180 to 180.", cell=cell)
            elif unit is Unit.DEGREES and column == "y" and not _is_latitude(value):
                why = tr("{cell} should be a latitude, from -90 to 90.", cell=cell)
            else:
                continue
            findings.bad_cell(p.where, column, why)


def check_alike(cities: Sequence[Position], gates: Sequence[Position], findings: Findings) -> None:
    """Reports entrances that were left as shares of the page, beside cities in a larger unit."""
    values = [value for gate in gates for value in (gate.x, gate.y)]
    are_shares = all(0 <= value <= 1 for value in values) and any(value % 1 for value in values)
    if are_shares and _mostly([abs(city.at) > 20 for city in cities]):
        text = tr("Its positions run from 0 to 1. Give them in the same unit as the cities’.")
        findings.mistake(Where(gates[0].where.file), text)


def _are_shares(values: Sequence[float]) -> bool:
    """Returns whether all lie from 0 to 1, but for so few that those must be slips."""
    outside = sum(not 0 <= value <= 1 for value in values)
    between = sum(0 < value < 1 for value in values)
    return not outside or outside <= min(max(2, len(values) // 10), between - 1)


def _look_like_degrees(positions: Sequence[Position]) -> bool:
    """Pixels, grids and percentages begin near 0, where a country's latitudes seldom do."""
    if len(positions) < 4 or not all(map(_on_earth, positions)):
        return False
    _, size = bounds(p.at for p in positions)
    from_equator = min(abs(p.y) for p in positions)
    no_percentages = any(not 0 <= p.x <= 100 for p in positions)
    has_decimals = _mostly([round(p.y, 1) != p.y for p in positions])
    return has_decimals and from_equator >= size.imag * (0.9 if no_percentages else 2)


def _both_ways(positions: Sequence[Position]) -> tuple[Sequence[Position], Sequence[Position]]:
    return positions, [p.swapped for p in positions]


def _on_earth(position: Position) -> bool:
    return _is_longitude(position.x) and _is_latitude(position.y)


def _is_longitude(value: Coordinate) -> bool:
    # Some maps of the Pacific count eastwards all the way round.
    return -180 <= value <= 360 and value.compass != "NS"


def _is_latitude(value: Coordinate) -> bool:
    return abs(value) <= 90 and value.compass != "EW"


def _mostly(truths: Sequence[object]) -> bool:
    return 2 * sum(map(bool, truths)) > len(truths)
