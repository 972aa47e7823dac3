"""Turns a map's cities and tracks into the dots and links that geometry lays out."""

from collections.abc import Sequence
from itertools import combinations

from companion.editions.map_builder import MapBuilder, Spot
from companion.geometry.links import Link

# From one entrance of a country to the next, in spaces.
BORDER = 2


def dots_and_links(builder: MapBuilder) -> tuple[list[Spot], list[Link]]:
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
