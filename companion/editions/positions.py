"""Gives each city and entrance of a map that is not measured its share of the page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import correlation

from companion.editions.columns import CITIES, ROUTES, in_degrees
from companion.editions.coordinates import Coordinate
from companion.editions.findings import Findings, Where
from companion.editions.land import pictured_cities
from companion.editions.map_builder import MapBuilder, Spot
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
from companion.geometry.links import Link, bounds
from companion.geometry.projection import projection
from companion.rules.names import Named, Names
from companion.words import listed, sentences, tr, trc

# From one entrance of a country to the next, in spaces.
BORDER = 2
# With this many of a shipped map's cities, a map's way up can be told.
FAMILIAR = 8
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
        self._spots, self._links = _network(builder)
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
        self._explain(fitted)
        if self._known and self._page.is_own:
            self._check_way_up([shares[spot] for spot in self._spots])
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

    def _explain(self, fitted: Fitted) -> None:
        findings, head = self._findings, self._page.head
        given = [p for n, p in self._known.items() if not self._spots[n].from_city]
        missing = [s.name for s in self._spots if not s.from_city and s not in self._given]
        if given and missing:
            text = tr(
                "Placed by their routes, for want of a position: {names}.", names=listed(missing)
            )
            findings.warn(self._file, text)
        findings.note(self._file, _how_read(self._unit, given, head))
        if fitted.moves:
            move, spot = max(zip(fitted.moves, self._spots, strict=True))
            findings.note(self._file, _how_spread(spot.name, move))

    def _check_way_up(self, shares: Sequence[complex]) -> None:
        """Warns if the cities of a shipped map lie the other way round from that map's."""
        head, pairs = self._page.head, [(shares[n], at) for n, at in self._atlas().items()]
        for key, flip, axis in (
            ("flip_x", head.flip_x, [(a.real, b.real) for a, b in pairs]),
            ("flip_y", head.flip_y, [(a.imag, b.imag) for a, b in pairs]),
        ):
            if len({ours for ours, _ in axis}) > 1 and correlation(*zip(*axis, strict=True)) < -0.7:
                text = tr(
                    "These cities lie the other way round in an atlas. "
                    "To mirror the map, put this in edition.toml: {setting}",
                    setting=f"{key} = {str(not flip).lower()}",
                )
                self._findings.warn(self._file, text)


def _given(builder: MapBuilder, findings: Findings) -> dict[Spot, Position]:
    given = {}
    for spot, (where, values) in builder.rows.items():
        x, y = values.get("x"), values.get("y")
        if isinstance(x, Coordinate) and isinstance(y, Coordinate):
            given[spot] = Position(spot.title, where, x, y)
        elif None not in (x, y) and x != y:
            column = "x" if x == "" else "y"
            findings.mistake(where, tr("Column “{column}” is empty.", column=column))
    return given


def _network(builder: MapBuilder) -> tuple[list[Spot], list[Link]]:
    """Lists the dots and the links, in an order that owes nothing to that of the files' rows."""
    countries = builder.countries
    routes: dict[tuple[Spot, ...], list[int]] = {}
    for track in builder.tracks:
        ways = (track.a, track.b), (track.b, track.a)
        ends = sorted(Spot(end, far if end in countries else "") for end, far in ways)
        routes.setdefault(tuple(ends), []).append(track.length)
    reached = {spot for ends in routes for spot in ends}
    spots = sorted(reached | {*map(Spot, builder.cities.keys() - {s.name for s in reached})})
    index = {spot: n for n, spot in enumerate(spots)}
    links = [Link(index[a], index[b], max(own), len(own)) for (a, b), own in sorted(routes.items())]
    return spots, links + _borders(spots, {(a.name, b.name) for a, b in routes})


def _borders(spots: Sequence[Spot], routes: set[tuple[str, str]]) -> list[Link]:
    """Ties each country's entrances into one piece, those of neighbouring cities first."""
    pairs = [
        (a, b)
        for a, b in combinations(range(len(spots)), 2)
        if spots[a].from_city and spots[a].name == spots[b].name
    ]
    pairs.sort(key=lambda pair: (spots[pair[0]].from_city, spots[pair[1]].from_city) not in routes)
    pieces, borders = list(range(len(spots))), []
    for a, b in pairs:
        if pieces[a] != pieces[b]:
            pieces = [pieces[a] if piece == pieces[b] else piece for piece in pieces]
            borders.append(Link(a, b, BORDER, lanes=0))
    return borders


def _flipped(share: float, flip: bool) -> float:
    return round(1 - share, 12) if flip else share


def _how_read(unit: Unit, known: Sequence[Position], head: Head) -> str:
    if not known or (len(known) < 2 and unit is not Unit.SHARES):
        return tr(
            "The cities are laid out from the routes. To mirror the map, set flip_x or flip_y in "
            "edition.toml; to choose their places, give each an x and a y in {file}.",
            file=CITIES,
        )
    corner, size = bounds(position.at for position in known)
    far = corner + size
    spans = {
        axis: tr("{least} to {most}", least=f"{least:g}", most=f"{most:g}")
        for axis, least, most in (("xs", corner.real, far.real), ("ys", corner.imag, far.imag))
    }
    if unit is Unit.DEGREES:
        return tr(
            "Positions are longitudes ({xs}) and latitudes ({ys}), drawn with {up} up and {right} "
            "to the right. If those are each other's, swap the two headings.",
            up=tr("south") if head.flip_y else tr("north"),
            right=tr("west") if head.flip_x else tr("east"),
            **spans,
        )
    ways = {
        "x": trc("running", "left") if head.flip_x else trc("running", "right"),
        "y": trc("running", "up") if head.flip_y else trc("running", "down"),
    }
    if unit is Unit.SHARES:
        read = tr(
            "Positions are shares of the page, from 0 to 1, with x running {x} and y {y}.", **ways
        )
    else:
        read = tr(
            "Positions (x {xs}, y {ys}) are fitted to the page, with x running {x} and y {y}.",
            **spans,
            **ways,
        )
    flip = str(not head.flip_y).lower()
    if unit is Unit.SHARES or max(abs(corner.imag), abs(far.imag)) > 90 or head.degrees is not None:
        advice = tr("If the map is upside down, set flip_y = {flip} in edition.toml.", flip=flip)
    else:
        advice = tr(
            "If the map is upside down, set flip_y = {flip} in edition.toml; "
            "if they are longitudes and latitudes, degrees = true.",
            flip=flip,
        )
    return sentences(read, advice)


def _how_spread(name: str, move: float) -> str:
    return tr(
        "Some cities were too close for their routes, so the map is spread out. "
        "{city} moved furthest, by {share} of the map's length.",
        city=name,
        share=f"{move:.0%}",
    )
