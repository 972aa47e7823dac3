"""Checks that a map has room. It runs before the layout, which takes minutes on a crowded map."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice

from companion.editions import limits
from companion.editions.columns import ENTRANCES, ROUTES
from companion.editions.findings import Findings, Where
from companion.geometry.shapes import CITY_RADIUS, PITCH, close_pairs, page_size
from companion.rules.board import Board, City, Entrance
from companion.words import listed, tr


def check_crowding(board: Board, city_rows: Mapping[str, Where], findings: Findings) -> None:
    size = page_size(board.aspect)

    def point(spot: City | Entrance) -> complex:
        return complex(spot.x * size.real, spot.y * size.imag)

    # A country is drawn at its entrances.
    dots = [(c.name, city_rows[c.name], point(c)) for c in board.cities if not c.country]
    dots += [
        (
            tr("{country} from {city}", country=e.country, city=e.from_city),
            Where(ENTRANCES),
            point(e),
        )
        for e in board.entrances
    ]
    close = {j: i for i, j in close_pairs([dot for _, _, dot in dots], 2 * CITY_RADIUS)}
    for j, i in close.items():
        (name, where, _), (other, _, _) = dots[j], dots[i]
        findings.mistake(
            where, tr("{name} lies on top of {other}. Move one of them.", name=name, other=other)
        )

    cities = {city.name: point(city) for city in board.cities}
    gates = {(gate.country, gate.from_city): point(gate) for gate in board.entrances}
    spaces, routes = [], []
    for track in board.tracks:
        a, b = track.route
        start, end = gates.get((a, b), cities[a]), gates.get((b, a), cities[b])
        spaces += [start + (end - start) * (n + 0.5) / track.length for n in range(track.length)]
        routes += [board.beside(track)[0].route_name] * track.length
    touching = ((i, j) for i, j in close_pairs(spaces, PITCH / 2) if routes[i] != routes[j])
    pairs = list(islice(touching, limits.CROWDING + 1))
    if len(pairs) > limits.CROWDING and not close:
        worst = Counter(routes[n] for pair in pairs for n in pair).most_common(3)
        findings.mistake(
            Where(ROUTES),
            tr(
                "The map is too crowded to draw: spaces lie on each other over {most} times, "
                "as on {routes}. Spread the cities out, or remove or shorten routes.",
                most=limits.CROWDING,
                routes=listed(route for route, _ in worst),
            ),
        )
