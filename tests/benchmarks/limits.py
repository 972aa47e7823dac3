"""The slowest inputs that we can build within the limits on an edition's size."""

import time
from dataclasses import replace
from itertools import combinations
from random import Random

from companion import editions
from companion.editions import limits
from companion.editions.crowding import check_crowding
from companion.editions.findings import Findings, Where
from companion.geometry import layout
from companion.geometry.fitting import lay_out
from companion.geometry.links import Link
from companion.rules.board import Board, City, Track
from companion.rules.graph import longest_path
from companion.rules.ticket_to_ride import stations
from companion.rules.ticket_to_ride.edition import Ticket
from companion.rules.ticket_to_ride.network import MAX_TRACKS_EACH
from companion.rules.ticket_to_ride.trip_search import Ride, richest_path
from tests.benchmarks.networks import lure, tangle


def seconds(work, *args):
    start = time.process_time()
    work(*args)
    return time.process_time() - start


def paths(rng):
    for per_city in 3, 4, 5, 7, 9:
        edges = tangle(MAX_TRACKS_EACH, per_city, rng)
        yield seconds(longest_path, edges)
        yield seconds(longest_path, [(a, b, rng.randint(1, 7)) for a, b, _ in edges])
    yield seconds(longest_path, lure(MAX_TRACKS_EACH, rng))


def loans(rng):
    """Every station has every route to choose from, and each choice joins other tickets."""
    names = [str(number) for number in range(limits.CITIES)]
    ids = iter(range(limits.TRACKS))

    def track(a, b):
        return Track(next(ids), a, b, 1, 1, "grey")

    own = tuple(track(*rng.sample(names, 2)) for _ in range(MAX_TRACKS_EACH))
    offers = tuple(
        (None, *(track(city, far) for far in rng.sample(names, limits.ROUTES_AT_A_CITY)))
        for city in names[: limits.STATIONS]
    )
    tickets = tuple(Ticket(*rng.sample(names, 2), 5) for _ in range(limits.TICKETS))
    yield seconds(stations._best, offers, own, tickets, frozenset())


def trips(rng):
    for per_city, own in (4, 0.3), (4, 1), (6, 0.3), (12, 0.3):
        edges = tangle(limits.TRACKS, per_city, rng)
        rides = [Ride(str(a), str(b), int(rng.random() > own)) for a, b, _ in edges]
        tokens = {ride.a: rng.randint(1, 9) for ride in rides}
        yield seconds(richest_path, rides, tokens, rides[0].a, 10)


def has_room(board):
    findings = Findings()
    check_crowding(board, {city.name: Where("") for city in board.cities}, findings)
    return not findings.mistakes


def layouts(rng):
    """Long names on a tight grid, with routes added for as long as the map is not refused."""
    for gap, length in (0.016, 1), (0.016, 9), (0.04, 3), (0.1, 3), (0.1, 9):
        cities = tuple(
            City(f"{n:02} {'W' * (limits.CITY_NAME - 3)}", 0.1 + n % 9 * gap, 0.1 + n // 9 * gap)
            for n in range(limits.CITIES)
        )
        board = Board("worst", 1, cities, ())
        most = min(limits.TRACKS, limits.SPACES // length)
        for a, b in rng.sample(list(combinations(cities, 2)), 2 * most):
            track = Track(len(board.tracks), a.name, b.name, 1, length, "grey")
            fuller = replace(board, tracks=(*board.tracks, track))
            if len(board.tracks) < most and has_room(fuller):
                board = fuller
        yield seconds(layout, board)


def placings(rng):
    """As many cities and routes as may be, with no positions, and too tangled ever to lie flat."""
    for per_city in 3, 4, limits.ROUTES_AT_A_CITY:
        ends = {tuple(sorted(edge[:2])) for edge in tangle(limits.TRACKS, per_city, rng)}
        dots = {city: n for n, city in enumerate(sorted({city for pair in ends for city in pair}))}
        links = [Link(dots[a], dots[b], 3) for a, b in sorted(ends)]
        links = [link for link in links if max(link.a, link.b) < limits.CITIES]
        yield seconds(lay_out, min(len(dots), limits.CITIES), links, None, {})


def run():
    for name, cases, rounds in (
        ("longest path", paths, 50),
        ("one player's stations", loans, 20),
        ("best trip", trips, 3),
        ("places from routes", placings, 2),
        ("layout", layouts, 1),
    ):
        times = [took for seed in range(rounds) for took in cases(Random(seed))]
        print(f"{name:24}{len(times):4} cases, slowest {max(times) * 1000:6.0f} ms")
    took = seconds(layout.__wrapped__, editions.load("marklin").board)
    print(f"{'layout of Märklin':43}{took * 1000:6.0f} ms")
