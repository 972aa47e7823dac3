"""Checks the rows of a map against each other, and makes its cities, tracks and tickets.

A row with one mistake still counts for all else that it says, so that one slip is reported once.
"""

from collections import Counter
from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from companion.editions import limits
from companion.editions.columns import CITIES, ENTRANCES, ROUTES
from companion.editions.findings import Findings, Where
from companion.editions.settings import Settings
from companion.editions.sheet import Row, Sheet
from companion.errors import Malformed
from companion.rules.board import GREY, City, Entrance, Track
from companion.rules.names import Named, Names, as_spelt
from companion.rules.ticket_to_ride.edition import Ticket, TrackRow
from companion.rules.ticket_to_ride.network import Network
from companion.words import tr, trn


def _route_to_itself(city: str) -> str:
    return tr("A route joins two cities, not {city} to itself.", city=city)


def _ticket_to_itself(city: str) -> str:
    return tr("A ticket joins two cities, not {city} to itself.", city=city)


class Spot(NamedTuple):
    """A city or a country, or with `from_city` one of a country's entrances."""

    name: str
    from_city: str = ""

    @property
    def title(self) -> str:
        if not self.from_city:
            return self.name
        return tr("{country} from {city}", country=self.name, city=self.from_city)


class MapBuilder:
    """Collects a map: add cities, spellings, routes, entrances and tickets, in that order.

    Everything lies at 0, 0 until `move` is called.
    """

    def __init__(self, findings: Findings) -> None:
        self.cities: dict[str, City] = {}
        self.tracks: list[TrackRow] = []
        self.entrances: list[Entrance] = []
        self.tickets: list[Ticket] = []
        self.rows: dict[Spot, Row] = {}
        self._findings = findings
        self._names = Names(Named.CITY, ())
        self._routes: dict[frozenset[str], list[Row]] = {}
        # Whether every route is known, without which nothing can be called unreachable.
        self._all_routes = False

    @property
    def countries(self) -> frozenset[str]:
        return frozenset(name for name, city in self.cities.items() if city.country)

    @property
    def city_rows(self) -> dict[str, Where]:
        return {name: self.rows[Spot(name)].where for name in self.cities}

    def move(self, shares: Mapping[Spot, complex]) -> None:
        """Puts every city and entrance at its share of the page, and adds entrances that lack."""
        for name, city in self.cities.items():
            self.cities[name] = replace(city, x=shares[Spot(name)].real, y=shares[Spot(name)].imag)
        gates = [spot for spot in dict.fromkeys([*self.rows, *shares]) if spot.from_city]
        self.entrances = [Entrance(*gate, shares[gate].real, shares[gate].imag) for gate in gates]

    def add_cities(self, rows: Sheet) -> None:
        for where, values in rows:
            if (name := values.get("name")) is None:
                continue
            if same := next((c for c in self.cities if as_spelt(c) == as_spelt(name)), None):
                first = self.city_rows[same].row
                self._findings.mistake(
                    where,
                    tr(
                        "{name} is the same name as {other}, in row {row}.",
                        name=name,
                        other=same,
                        row=first,
                    ),
                    tr("Two places are called {name}. Rename one.", name=same),
                )
                continue
            self.cities[name] = City(name, 0, 0, values.get("kind", False))
            self.rows[Spot(name)] = Row(where, values)
        self._names = Names(Named.CITY, self.cities)
        # Cities that come from the routes are too few only after a mistake there.
        if len(rows) < 2 and rows.file:
            self._findings.mistake(Where(CITIES), tr("A map needs at least two cities."))

    def add_spellings(self, spellings: dict[str, tuple[str, ...]], settings: Settings) -> None:
        meanings: dict[str, str] = {}
        for typed, others in spellings.items():
            where = settings.where(f"spellings.{typed}")
            if (name := self._city(where, typed)) is None:
                continue
            for other in others:
                if (taken := self._names.get(other)) not in (None, name):
                    self._findings.mistake(
                        where, tr("“{other}” already means {taken}.", other=other, taken=taken)
                    )
                else:
                    meanings[other] = name
            own = tuple(other for other, meant in meanings.items() if meant == name)
            self.cities[name] = replace(self.cities[name], spellings=own)
            self._names = Names(Named.CITY, self.cities, meanings)

    def add_routes(self, rows: list[Row], longest_scored: int) -> None:
        self._all_routes = bool(rows)
        for row in rows:
            where, values = row
            length, ferry = values.get("length", 0), values.get("ferry", 0)
            if length > longest_scored:
                self._findings.mistake(
                    where,
                    tr(
                        "A track of {length} spaces has no points. Add them to “track_points” in "
                        "edition.toml.",
                        length=length,
                    ),
                    tr("The rules give no points for a track of {length} spaces.", length=length),
                )
            if 0 < length < ferry:
                text = trn(
                    "A ferry of {n} space cannot need {ferry} locomotives.",
                    "A ferry of {n} spaces cannot need {ferry} locomotives.",
                    length,
                    ferry=ferry,
                )
                self._findings.mistake(where, text)
            if ends := self._ends(row, _route_to_itself):
                self._add_track(row, *ends)
            else:
                self._all_routes = False
        if not rows:
            self._findings.mistake(Where(ROUTES), tr("A map needs at least one route."))
        if (spaces := sum(row.values.get("length", 0) for row in rows)) > limits.SPACES:
            text = tr(
                "The tracks have {spaces} spaces in all, and the limit is {most}.",
                spaces=spaces,
                most=limits.SPACES,
            )
            self._findings.mistake(Where(ROUTES), text)
        self._count_routes()

    def _add_track(self, row: Row, a: str, b: str) -> None:
        beside = self._routes.setdefault(frozenset((a, b)), [])
        beside.append(row)
        if {a, b} <= self.countries:
            self._findings.mistake(
                row.where, tr("{a} and {b} are both countries, and dead ends.", a=a, b=b)
            )
        if len(beside) > limits.SIDE_BY_SIDE:
            text = tr(
                "{a}–{b} has more than the limit of {most} tracks side by side.",
                a=a,
                b=b,
                most=limits.SIDE_BY_SIDE,
            )
            self._findings.mistake(row.where, text)
        first, length = beside[0], row.values.get("length")
        if length and first.values.get("length", length) != length:
            text = tr("{a}–{b} has another length in row {row}.", a=a, b=b, row=first.where.row)
            plain = tr("The tracks of {a}–{b} differ in length. Count their spaces.", a=a, b=b)
            self._findings.warn(row.where, text, plain)
        unread: dict[str, Any] = {"length": 1, "colour": GREY}
        self.tracks.append(TrackRow(**unread | row.values | {"a": a, "b": b}))

    def _count_routes(self) -> None:
        routes = Counter(city for ends in self._routes for city in ends)
        for name, where in self.city_rows.items():
            if routes[name] > limits.ROUTES_AT_A_CITY:
                limit = limits.ROUTES_AT_A_CITY
                text = tr(
                    "{name} has {routes} routes, and the limit is {limit}.",
                    name=name,
                    routes=routes[name],
                    limit=limit,
                )
                self._findings.mistake(where, text)
            elif not routes[name] and self._all_routes:
                self._findings.warn(where, tr("No route reaches {name}.", name=name))

    def add_entrances(self, rows: list[Row]) -> None:
        seen: dict[frozenset[str], Where] = {}
        all_known = True
        for where, values in rows:
            country, city = (self._city(where, values.get(c)) for c in ("country", "from_city"))
            if country is None or city is None:
                all_known = False
                continue
            ends = frozenset((country, city))
            if country not in self.countries:
                text = tr(
                    "{country} is not a country. Give it the kind “country” in {file}.",
                    country=country,
                    file=CITIES,
                )
                self._findings.mistake(where, text)
            elif ends not in self._routes and self._all_routes:
                self._findings.mistake(where, tr("No route joins {a} and {b}.", a=city, b=country))
            elif ends in seen:
                self._findings.mistake(
                    where, tr("This entrance is in row {row} too.", row=seen[ends].row)
                )
            seen.setdefault(ends, where)
            self.rows[Spot(country, city)] = Row(where, values)
        if all_known:
            self._miss_entrances(seen)

    def _miss_entrances(self, seen: Container[frozenset[str]]) -> None:
        """Reports the entrances that lack. Those of a country with no position are laid out."""
        placed = {name for name in self.countries if self.rows[Spot(name)].values.get("x") != ""}
        for ends, (first, *_) in self._routes.items():
            if len(ends & self.countries) == 1 and ends & placed and ends not in seen:
                (country,), (city,) = ends & self.countries, ends - self.countries
                text = tr(
                    "{file} needs a row for where {country} is entered from {city}.",
                    file=ENTRANCES,
                    country=country,
                    city=city,
                )
                self._findings.mistake(first.where, text)

    def add_tickets(self, rows: list[Row]) -> None:
        tracks = (Track(id=n, number=1, **dict(row)) for n, row in enumerate(self.tracks))
        network = Network(tracks, self.countries)
        seen: dict[frozenset[str], Where] = {}
        for row in rows:
            if (ends := self._ends(row, _ticket_to_itself)) is None:
                continue
            ticket = Ticket(*ends, row.values.get("points", 0), row.values.get("deck", ""))
            if (first := seen.setdefault(ticket.ends, row.where)) != row.where:
                self._findings.mistake(
                    row.where,
                    tr("{ticket} is in row {row} too.", ticket=ticket.name, row=first.row),
                    tr("There are two tickets for {ticket}. Remove one.", ticket=ticket.name),
                )
            elif self._all_routes and not network.joins(*ends):
                text = (
                    tr(
                        "No tracks join {ticket}, and no way leads through a country.",
                        ticket=ticket.name,
                    )
                    if self.countries
                    else tr("No tracks join {ticket}.", ticket=ticket.name)
                )
                self._findings.mistake(row.where, text)
            self.tickets.append(ticket)

    def _ends(self, row: Row, to_itself: Callable[[str], str]) -> tuple[str, str] | None:
        a, b = (self._city(row.where, row.values.get(end)) for end in "ab")
        if a is None or b is None:
            return None
        if a == b:
            self._findings.mistake(row.where, to_itself(a))
            return None
        return a, b

    def _city(self, where: Where, typed: str | None) -> str | None:
        try:
            return None if typed is None else self._names.find(typed)
        except Malformed as error:
            self._findings.mistake(where, str(error))
            return None
