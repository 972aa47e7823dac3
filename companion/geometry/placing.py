"""Chooses places for a map's dots from its routes alone, always in the same way.

Several first drafts set each two dots as far apart as the way between them is long. The least
tangled are untangled dot by dot, and the best of those settles on springs.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random

from companion.geometry.links import Link, bounds, centred, crossings, within
from companion.geometry.shapes import unit
from companion.geometry.spreading import Springs
from companion.geometry.untangling import untangle

# How much each draft heeds the routes' lengths. Those that heed them less are often less tangled.
DRAFTS = (1, 1, 1, 0.6, 0.6, 0.6, 0.3, 0.3, 0, 0)
UNTANGLED = 4
PASSES = 15
# Between parts that no route joins.
STRAIT = 80.0


def place(
    count: int, links: Sequence[Link], room: complex, atlas: Mapping[int, complex]
) -> list[complex]:
    """Places `count` dots in a box from 0 to `room`.

    They lie along its longer side, or the same way up as those that an `atlas` has.
    """
    drafts = [
        centred(_turned(draft, atlas) if atlas else _level(draft, room), room)
        for draft in _drafts(count, links)
    ]
    return _finish(drafts, links, room, {})


def sketch_round(count: int, links: Sequence[Link], known: Mapping[int, complex]) -> list[complex]:
    """Returns rough places for all the dots, in the unit of those that are `known`."""
    return _laid_on(_draft(_distances(count, links, 1), Random(0)), known)


def place_round(
    count: int, links: Sequence[Link], room: complex, known: Mapping[int, complex]
) -> list[complex]:
    """Places the other dots among those that are `known`, which stay where they are."""
    drafts = [
        [within(dot, room) for dot in _laid_on(draft, known)] for draft in _drafts(count, links)
    ]
    return _finish(drafts, links, room, known)


def _finish(
    drafts: list[list[complex]], links: Sequence[Link], room: complex, known: Mapping[int, complex]
) -> list[complex]:
    drafts.sort(key=lambda dots: len(crossings(dots, links)))
    best, fewest = drafts[0], math.inf
    for draft in drafts[:UNTANGLED]:
        dots = untangle(draft, links, room, known)
        if (left := len(crossings(dots, links))) < fewest:
            best, fewest = dots, left
        if not left:
            break
    dots = Springs(best, links, room, (1, 1.05), known).settle()
    if crossings(dots, links):
        # With everything spaced out, there may be ways that there were not before.
        dots = Springs(untangle(dots, links, room, known), links, room, (1, 1.05), known).settle()
    return dots


def _drafts(count: int, links: Sequence[Link]) -> list[list[complex]]:
    distances = {heed: _distances(count, links, heed) for heed in set(DRAFTS)}
    return [_draft(distances[heed], Random(seed)) for seed, heed in enumerate(DRAFTS)]


def _distances(count: int, links: Sequence[Link], heed: float) -> list[list[float]]:
    """Finds the shortest way between each two dots, by Floyd and Warshall's method."""
    usual = sum(link.span for link in links) / len(links)
    ways = [[0 if a == b else math.inf for b in range(count)] for a in range(count)]
    for link in links:
        ways[link.a][link.b] = ways[link.b][link.a] = heed * link.span + (1 - heed) * usual
    for via in range(count):
        for a, own in enumerate(ways):
            if (first := own[via]) < math.inf:
                ways[a] = [
                    old if old <= first + rest else first + rest
                    for old, rest in zip(own, ways[via], strict=True)
                ]
    radii = [max(way for way in own if way < math.inf) / 2 for own in ways]
    return [
        [way if way < math.inf else radii[a] + radii[b] + STRAIT for b, way in enumerate(own)]
        for a, own in enumerate(ways)
    ]


def _draft(distances: list[list[float]], dice: Random) -> list[complex]:
    """Scatters the dots, then sets pair after pair at its distance, ever more gently."""
    pairs = [(a, b, distances[a][b]) for a, b in combinations(range(len(distances)), 2)]
    furthest, nearest = max(far for *_, far in pairs), min(far for *_, far in pairs)
    dots = [complex(dice.random(), dice.random()) * furthest for _ in distances]
    for done in range(PASSES):
        reach = furthest * (0.3 * nearest / furthest) ** (done / (PASSES - 1))
        # Of `random`'s functions, only this one promises the same numbers in every Python.
        pairs.sort(key=lambda _: dice.random())
        for a, b, far in pairs:
            way = dots[b] - dots[a]
            share = 0.5 if far < reach else 0.5 * (reach / far) ** 2
            push = way * (1 - far / (abs(way) or 1)) * share
            dots[a] += push
            dots[b] -= push
    return dots


def _level(dots: Sequence[complex], room: complex) -> list[complex]:
    """Turns dots so that they fit the smallest page of the usual shape."""

    def page(turn: complex) -> float:
        _, size = bounds(dot * turn for dot in dots)
        return round(max(size.real, 1.5 * size.imag))

    turn = min((unit(complex(n, 12 - abs(n))) for n in range(-12, 12)), key=page)
    return [dot * turn * (1 if room.real >= room.imag else 1j) for dot in dots]


def _turned(draft: Sequence[complex], known: Mapping[int, complex]) -> list[complex]:
    """Turns a draft about the known dots' middle, and perhaps mirrors it, to match those best."""
    middle = sum(known.values()) / len(known)
    centre = sum(draft[n] for n in known) / len(known)
    either = [dot - centre for dot in draft], [(dot - centre).conjugate() for dot in draft]
    turns = [sum((at - middle) * own[n].conjugate() for n, at in known.items()) for own in either]
    # Dots in a line fit both ways, and rounding errors must not choose.
    mirrored = abs(turns[1]) > 1.001 * abs(turns[0])
    return [dot * unit(turns[mirrored]) for dot in either[mirrored]]


def _laid_on(draft: Sequence[complex], known: Mapping[int, complex]) -> list[complex]:
    """Turns, scales and then bends a draft, until the known dots are in their places."""
    dots, middle = _turned(draft, known), sum(known.values()) / len(known)
    size = sum(abs(at - middle) for at in known.values())
    scale = size / sum(abs(dots[n]) for n in known) if size else 1

    def bent(n: int) -> complex:
        pulls = {k: 1 / (abs(dots[n] - dots[k]) + 1) ** 3 for k in known}
        guesses = (pulls[k] * (at + (dots[n] - dots[k]) * scale) for k, at in known.items())
        return sum(guesses) / sum(pulls.values())

    return [known[n] if n in known else bent(n) for n in range(len(dots))]
