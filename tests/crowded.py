"""Legal boards on which a ticket's way is hard to find."""

from contextlib import suppress
from itertools import combinations
from random import Random

from companion import editions
from companion.errors import Illegal
from companion.rules.log import Entry, Kind
from companion.rules.record import Record, play_record
from tests.games import record

SEATS = ("red", "blue", "green", "yellow", "black")


def _filled(game, tracks, stations, tickets):
    """The others claim those tracks as far as they can. Red has the stations and the tickets."""
    raw = record(seats=SEATS, turns="tally", edition=game.box.id)
    match = play_record(Record(**raw), lambda _: game)
    for number, track in enumerate(tracks):
        with suppress(Illegal):
            claim = game.tracks.placement(track, SEATS[1 + number % 4])
            match = match.amend(Entry(Kind.ADD, claim.plain()))
    own = [{"do": "station", "city": city} for city in stations]
    own += [{"do": "hold", "ticket": list(ends), "points": 5} for ends in tickets]
    return match.amend(*(Entry(Kind.ADD, action | {"player": "red"}) for action in own))


def crowded_europe(seed, tickets, stations):
    """The others have taken nearly all that their trains allow, the short tracks first."""
    game, dice = editions.load("europe"), Random(seed)
    cities = [city.name for city in game.board.cities]
    tracks = sorted(game.board.tracks, key=lambda track: track.length + 2 * dice.random())
    busiest = sorted(cities, key=lambda city: -sum(city in t.route for t in tracks))[:10]
    held = dice.sample(list(combinations(cities, 2)), tickets)
    return _filled(game, tracks, dice.sample(busiest, stations), held)


def hubs(tickets, stations=3):
    """Three hub cities in a row, with six ways between each two and beyond either end.

    The others have every track at a hub, but for one long one that leads into it.
    """
    row = ["West", "Hub A", "Hub B", "Hub C", "East"]
    between = [(a, f"Halt {n}{k}", row[n + 1]) for n, a in enumerate(row[:-1]) for k in range(6)]
    names = [*row, *(halt for _, halt, _ in between)]
    definition = editions.load("europe").definition | {
        "map": "hubs",
        "cities": [{"name": name, "x": n / 30, "y": n % 7 / 7} for n, name in enumerate(names)],
        "tracks": [
            {
                "a": end,
                "b": halt,
                "length": 6 if end == b and halt[-1] == "0" else 1,
                "colour": "grey",
            }
            for a, halt, b in between
            for end in (a, b)
        ],
        "tickets": [],
        "measurements": None,
    }
    game = editions.build(definition)
    at_hubs = [t for t in game.board.tracks if t.a.startswith("Hub") and t.length == 1]
    held = [("West", "East"), *list(combinations(names[::-1], 2))[: tickets - 1]]
    return _filled(game, at_hubs, row[1 : 1 + stations], held)
