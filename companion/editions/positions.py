"""Gives each city and entrance of a map that is not measured its share of the page."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import correlation

from companion.editions.columns import ROUTES, in_degrees
from companion.editions.coordinates import Coordinate
from companion.editions.dots import dots_and_links
from companion.editions.findings import Findings, Where
from companion.editions.land import pictured_cities
from companion.editions.map_builder import MapBuilder, Spot
from companion.editions.position_notes import how_read, how_spread
from companion.editions.settings import Head, Settings
from companion.editions.sheet import Sheet
from companion.editions.strays import check_strays
from companion.editions.units import (
    Position,
    Unit,
    check_alike,
    check_range,
    longitudes_first,
    unit_of,
)
from companion.geometry.fitting import Fitted, fill_in, fit, lay_out
from companion.geometry.projection import projection
from companion.rules.names import Named, Names
from companion.words import listed, tr

# With this many of a shipped map's cities, a map's way up can be told.
FAMILIAR = 8
# The least correlation with that map that tells it.
CLEAR = 0.7
# A map is spread if a route has less than this share of the room that it needs to run straight.
# A map that was drawn is left alone for longer: the retail Europe has a route with 0.55.
TIGHTEST_TRUE, TIGHTEST_DRAWN = 0.75, 0.5
_KEYS = "degrees", "flip_x", "flip_y"


@dataclass(frozen=True)
class Page:
    """What edition.toml says of the page.

    `has_aspect` is whether the folder's own file gives that, and `is_own` whether the positions
    are the folder's own.
    """

    aspect: float
    has_aspect: bool
    is_own: bool
    head: Head

    @classmethod
    def of(cls, aspect: float, head: Head, settings: Settings, is_own: bool) -> "Page":
        """Makes one, and warns of the keys that can have no effect."""
        if not is_own or "board_mm" in settings.raw:
            for key in filter(settings.raw.get, _KEYS):
                text = tr("“{key}” is not used on a map that is measured or inherited.", key=key)
                settings.findings.warn(settings.where(key), text)
            head = head.model_copy(update=dict.fromkeys(_KEYS, False))
        return cls(aspect, "aspect" in settings.raw, is_own, head)


class Positions:
    """The positions in a map's rows. Making it reports their mistakes; `settle` then uses them."""

    def __init__(self, builder: MapBuilder, page: Page, cities: Sheet, findings: Findings) -> None:
        self._builder, self._page, self._findings = builder, page, findings
        self._file = Where(cities.file or ROUTES)
        self._spots, self._links = dots_and_links(builder)
        self._given = given = _given(builder, findings)
        before = len(findings.mistakes)
        towns = [position for spot, position in given.items() if not spot.from_city]
        gates = [position for spot, position in given.items() if spot.from_city]
        self._unit = unit_of(towns or gates, page.head.degrees, in_degrees(cities), findings)
        if self._unit is Unit.DEGREES:
            given.update(zip(given, longitudes_first([*given.values()], findings), strict=True))
        check_range([*given.values()], self._unit, findings)
        check_alike(towns, gates, findings)
        self._known = {n: given[spot] for n, spot in enumerate(self._spots) if spot in given}
        self._flatten: Callable[[complex], complex] = complex
        if self._unit is Unit.DEGREES and self._known:
            self._flatten = projection([position.at for position in self._known.values()])
        if self._unit is not Unit.SHARES and len(findings.mistakes) == before:
            check_strays(self._known, self._links, self._flatten, findings)

    def settle(self) -> float:
        """Moves the builder's cities and entrances to their places, and returns the page's aspect.

        The map's files must have no mistakes.
        """
        fitted, head = self._fitted(), self._page.head
        mirrored = self._mirrored(fitted.shares) if self._known and self._page.is_own else {}
        if self._unit is Unit.OTHER and "flip_y" not in head.model_fields_set:
            # Pixels run down and grids run up, so only the cities can tell.
            head = head.model_copy(update={"flip_y": mirrored.get("flip_y", False)})
        shares = dict(zip(self._spots, fitted.shares, strict=True))
        for country in self._builder.countries - {s.name for s in shares if not s.from_city}:
            if self._unit is Unit.SHARES and Spot(country) in self._given:
                shares[Spot(country)] = self._given[Spot(country)].at
            else:
                gates = [share for spot, share in shares.items() if spot.name == country]
                shares[Spot(country)] = gates[len(gates) // 2]
        for spot, at in shares.items():
            shares[spot] = complex(_flipped(at.real, head.flip_x), _flipped(at.imag, head.flip_y))
        self._builder.move(shares)
        self._explain(fitted, head)
        self._check_way_up(mirrored, head)
        return fitted.aspect

    def _fitted(self) -> Fitted:
        count, links, page = len(self._spots), self._links, self._page
        known = {n: self._flatten(position.at) for n, position in self._known.items()}
        aspect = page.aspect if page.has_aspect else None
        if self._unit is Unit.SHARES and len(known) == count:
            return Fitted(page.aspect, [*known.values()])
        if self._unit is Unit.SHARES and known:
            return fill_in(count, links, known, page.aspect)
        if len(known) < 2:
            return lay_out(count, links, aspect, self._atlas())
        tightest = TIGHTEST_TRUE if self._unit is Unit.DEGREES else TIGHTEST_DRAWN
        return fit(count, links, known, aspect, tightest)

    def _atlas(self) -> dict[int, complex]:
        """Finds where the dots lie on a shipped map, if it has many of them."""
        for cities in pictured_cities().values():
            names = Names(Named.CITY, cities)
            found = {n: names.get(spot.name) for n, spot in enumerate(self._spots)}
            if len(atlas := {n: cities[name] for n, name in found.items() if name}) >= FAMILIAR:
                return atlas
        return {}

    def _explain(self, fitted: Fitted, head: Head) -> None:
        findings = self._findings
        given = [p for n, p in self._known.items() if not self._spots[n].from_city]
        missing = [s.name for s in self._spots if not s.from_city and s not in self._given]
        if given and missing:
            text = tr(
                "Placed by their routes, for want of a position: {names}.", names=listed(missing)
            )
            findings.warn(self._file, text)
        findings.note(self._file, how_read(self._unit, given, head))
        if fitted.moves:
            move, spot = max(zip(fitted.moves, self._spots, strict=True))
            findings.note(self._file, how_spread(spot.name, move))

    def _mirrored(self, shares: Sequence[complex]) -> dict[str, bool]:
        """Finds which flips would put the cities as a shipped map has them, where that is clear."""
        pairs = [(shares[n], at) for n, at in self._atlas().items()]
        axes = {
            "flip_x": [(ours.real, theirs.real) for ours, theirs in pairs],
            "flip_y": [(ours.imag, theirs.imag) for ours, theirs in pairs],
        }
        alike = {
            key: correlation(*zip(*axis, strict=True))
            for key, axis in axes.items()
            if len({ours for ours, _ in axis}) > 1
        }
        return {key: r < 0 for key, r in alike.items() if abs(r) > CLEAR}

    def _check_way_up(self, mirrored: Mapping[str, bool], head: Head) -> None:
        for key, flip in mirrored.items():
            if flip != getattr(head, key):
                text = tr(
                    "These cities lie the other way round in an atlas. "
                    "To mirror the map, put this in edition.toml: {setting}",
                    setting=f"{key} = {str(flip).lower()}",
                )
                self._findings.warn(self._file, text)


def _given(builder: MapBuilder, findings: Findings) -> dict[Spot, Position]:
    given = {}
    for spot, (where, values) in builder.rows.items():
        x, y = values.get("x"), values.get("y")
        if isinstance(x, Coordinate) and isinstance(y, Coordinate):
            given[spot] = Position(spot.title, where, x, y)
        elif None not in (x, y) and x != y:
            findings.empty_cell(where, "x" if x == "" else "y")
    return given


def _flipped(share: float, flip: bool) -> float:
    return round(1 - share, 12) if flip else share
