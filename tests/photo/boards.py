"""Finished boards to photograph, and how a reading of one differs from the truth."""

from collections import Counter
from random import Random

from companion import editions

AMERICA, EUROPE = (editions.load(name).edition for name in ("north-america", "europe"))


def laid_out(edition, seed, colours=None):
    """Each track's owner and each station's, within the rules of a game for four or five."""
    shuffler, board = Random(seed), edition.board
    colours = colours or edition.colours
    owners, used = {}, Counter()
    for track in shuffler.sample(board.tracks, len(board.tracks)):
        colour = shuffler.choice(colours)
        beside = [owners.get(other.id) for other in board.beside(track)]
        if colour not in beside and used[colour] + track.length <= 40:
            owners[track.id] = colour
            used[colour] += track.length
    cities = shuffler.sample([city.name for city in board.cities], 2 * len(colours))
    return owners, dict(zip(cities, colours * 2, strict=True)) if edition.stations else {}


def mistakes(edition, reading, owners, stations):
    """The routes and cities that were read wrongly, and those that were doubted."""
    wrong, doubted = set(), set()
    for route in edition.board.routes.values():
        seen = [reading.tracks[track.id] for track in route]
        if Counter(s.owner for s in seen) != Counter(owners.get(track.id) for track in route):
            wrong.add(route[0].route_name)
        if any(sighting.doubt for sighting in seen):
            doubted.add(route[0].route_name)
    wrong |= {city for city, seen in reading.stations.items() if seen.owner != stations.get(city)}
    doubted |= {city for city, seen in reading.stations.items() if seen.doubt}
    return wrong, doubted


def track(edition, name, number=1):
    return edition.board.find(tuple(name.split("-")), number=number)[0]
