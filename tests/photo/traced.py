"""Measured boards that are not shipped, as an owner might have traced them."""

import cmath
import math
from functools import cache
from itertools import combinations
from random import Random

from companion import editions
from companion.geometry.full_size import full_size
from companion.rules.board import CARD_COLOURS, GREY

_SCORE_TRACK_MM = 22
_PITCH_MM, _LANE_MM = 27.5, 10


def _spot(centre, heading):
    angle = math.degrees(cmath.phase(heading)) % 180
    return {"x": round(centre.real, 1), "y": round(centre.imag, 1), "angle": round(angle)}


def _measurements(size, cities, spaces):
    points = [[round(city.real, 1), round(city.imag, 1)] for city in cities]
    return {"width": size[0], "height": size[1], "cities": points, "spaces": spaces}


def changed(game, **definition):
    return editions.build(game.definition | definition)


@cache
def marklin():
    """Märklin, measured from our own printed layout: 550 × 809 mm. It takes about 2 s."""
    game = editions.load("marklin")
    printed = full_size(game.board)
    layout, scale = printed.layout, printed.mm_per_unit

    def in_mm(point):
        return point * scale + complex(_SCORE_TRACK_MM, _SCORE_TRACK_MM)

    size = [round(side * scale + 2 * _SCORE_TRACK_MM) for side in (layout.width, layout.height)]
    cities = [in_mm(sum(place.dots) / len(place.dots)) for place in layout.places]
    spaces = [[_spot(in_mm(s.centre), s.heading) for s in track.spaces] for track in layout.tracks]
    measurements = _measurements(size, cities, spaces)
    return changed(game, id="my-marklin", title="My Märklin", measurements=measurements)


def remeasured(game, seed, mm):
    """The same board, with each city and each route typically `mm` out, and each space a little."""
    dice, board, was = Random(seed), game.board, game.board.measurements

    def miss(mm):
        return complex(dice.gauss(0, mm / 2**0.5), dice.gauss(0, mm / 2**0.5))

    routes = {ends: miss(mm) for ends in board.routes}
    spaces = [
        [
            _spot(
                complex(spot.x, spot.y) + routes[frozenset(track.route)] + miss(mm / 3),
                cmath.rect(1, math.radians(spot.angle + dice.gauss(0, mm))),
            )
            for spot in spots
        ]
        for track, spots in zip(board.tracks, was.spaces, strict=True)
    ]
    cities = [complex(*city) + miss(mm) for city in was.cities]
    measurements = _measurements((was.width, was.height), cities, spaces)
    return changed(game, id=f"remeasured-{seed}", title="Remeasured", measurements=measurements)


def without(game, tracks):
    """A variant of the board that lacks the tracks with these ids."""
    definition, measurements = game.definition, game.definition["measurements"]

    def kept(rows):
        return [row for id_, row in enumerate(rows) if id_ not in tracks]

    return changed(
        game,
        id="variant",
        title="Variant",
        map="own-variant",
        tracks=kept(definition["tracks"]),
        tickets=[],
        measurements=measurements | {"spaces": kept(measurements["spaces"])},
    )


@cache
def invented(seed, size=(795, 525), cities=30):
    """A board of straight routes of 1 to 9 spaces, some double and some triple, with stations."""
    dice, dots = Random(seed), []
    for _ in range(60 * cities):
        dot = complex(*(dice.uniform(38, side - 38) for side in size))
        if len(dots) < cities and all(abs(dot - other) > 48 for other in dots):
            dots.append(dot)
    tracks, spaces, taken = [], [], list(dots)
    pairs = combinations(range(len(dots)), 2)
    for a, b in sorted(pairs, key=lambda pair: abs(dots[pair[0]] - dots[pair[1]])):
        way = dots[b] - dots[a]
        heading, length = way / abs(way), int((abs(way) - 16) / _PITCH_MM)
        steps = [
            dots[a] + way / 2 + (n - (length - 1) / 2) * _PITCH_MM * heading for n in range(length)
        ]
        for lanes in range(dice.choice([1, 1, 1, 2, 2, 3]), 0, -1):
            shifts = [(lane - (lanes - 1) / 2) * _LANE_MM * 1j * heading for lane in range(lanes)]
            marks = [
                s + shift + end * heading for s in steps for shift in shifts for end in (-9, 0, 9)
            ]
            if length <= 9 and all(abs(mark - other) > 10 for mark in marks for other in taken):
                taken += marks
                for shift in shifts:
                    colour = dice.choice([*CARD_COLOURS, GREY, GREY, GREY])
                    tracks.append(
                        {"a": f"Town {a}", "b": f"Town {b}", "length": length, "colour": colour}
                    )
                    spaces.append([_spot(step + shift, heading) for step in steps])
                break
    return changed(
        editions.load("europe"),
        id=f"invented-{seed}",
        title=f"Invented {seed}",
        map=f"own-invented-{seed}",
        aspect=size[0] / size[1],
        track_points=[1, 2, 4, 7, 10, 15, 18, 21, 27],
        cities=[
            {"name": f"Town {n}", "x": dot.real / size[0], "y": dot.imag / size[1]}
            for n, dot in enumerate(dots)
        ],
        tracks=tracks,
        tickets=[],
        measurements=_measurements(size, dots, spaces),
    )
