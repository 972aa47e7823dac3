"""Made-up maps whose true places are known, and ways to judge what was read from them."""

import csv
from itertools import combinations
from pathlib import Path
from random import Random

from companion.editions import shipped
from companion.editions.shelf import read_own
from companion.geometry.arcs import cross
from tests.editions.folders import write

REAL_PLACES = Path(__file__).parents[2] / "scripts" / "land"


def planar(seed, cities, routes=None, size=940 + 600j):
    """Returns places by name, and routes that do not cross, with as many spaces as fit."""
    dice, places = Random(seed), {}
    while len(places) < cities:
        at = complex(round(dice.random() * size.real), round(dice.random() * size.imag))
        if all(abs(at - other) > 70 for other in places.values()):
            places[f"Halt {len(places)}"] = at
    found = []
    for a, b in sorted(combinations(places, 2), key=lambda e: abs(places[e[0]] - places[e[1]])):
        if len(found) < (routes or 2 * cities) and not crossed(places, (a, b), found):
            found.append((a, b, max(1, min(6, round((abs(places[a] - places[b]) - 30) / 37)))))
    return places, found


def crossed(places, route, others):
    a, b, *_ = route
    return sum(
        len({a, b, c, d}) == 4 and cross(places[a], places[b], places[c], places[d])
        for c, d, *_ in others
    )


def crossings(places, routes):
    return sum(crossed(places, route, routes) for route in routes) // 2


def routes_csv(routes):
    return "\n".join(["a,b,length,colour", *(f"{a},{b},{n},grey" for a, b, n in routes)])


def cities_csv(places, headings="x,y", cells=lambda at: f"{at.real:.10g},{at.imag:.10g}"):
    rows = (f"{name},{',' if at is None else cells(at)}" for name, at in places.items())
    return "\n".join([f"name,{headings}", *rows])


def folder_of(parent, routes, toml="", **files):
    return write(
        parent / "ours", toml=toml, routes=routes_csv(routes), tickets="a,b,points", **files
    )


def real(id_):
    """Returns a shipped map's cities as longitude + latitude * 1j, and the routes among them."""
    with (REAL_PLACES / f"{id_}.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    places = {r["city"]: complex(float(r["longitude"]), float(r["latitude"])) for r in rows}
    tracks = shipped.load(id_).board.tracks
    return places, [(t.a, t.b, t.length) for t in tracks if {t.a, t.b} <= places.keys()]


class Read:
    """A sound folder as read. `places` are on a page whose long side is 1000."""

    def __init__(self, folder):
        reading = read_own(folder)
        assert reading.edition, reading.findings.in_order()
        self.board = board = reading.edition.board
        self.page = complex(board.aspect, 1) * 1000 / max(board.aspect, 1)
        self.places = {city.name: self.point(city) for city in board.cities}
        self.notes = "\n".join(map(str, reading.findings.notes))
        self.warnings = [str(w) for w in reading.findings.warnings if w.where.file != "tickets.csv"]

    def point(self, spot):
        return complex(spot.x * self.page.real, spot.y * self.page.imag)


def misfit(ours, truth):
    """Returns how far off the furthest place is, once the truth is shifted and scaled."""
    centre, middle = (sum(places[n] for n in truth) / len(truth) for places in (ours, truth))
    scale = sum(abs(ours[n] - centre) for n in truth) / sum(abs(t - middle) for t in truth.values())
    return max(abs(ours[n] - centre - (at - middle) * scale) for n, at in truth.items())
