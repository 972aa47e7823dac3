"""Traces a board as a person would, and counts what the tracer gets right."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np
from numpy.random import Generator

from companion import editions
from companion.photo.jobs import Follow, Lay, Survey
from companion.photo.tracing.answering import answer
from companion.photo.tracing.guessing import along
from companion.photo.tracing.seen import Followed, LaidTrack
from companion.photo.tracing.spaces import Points, plain_point, points
from companion.rules.board import Track
from companion.rules.schema import Json
from scripts.tracing.trials import Trial

# A touch snaps from this far, and a city or a space this far from its true place is misplaced.
_SNAP_MM, _MISPLACED_MM = 12, 7
_log = logging.getLogger(__name__)


def surveying(trial: Trial) -> Counter[str]:
    surveyed = answer(Survey(board_mm=trial.size), trial.content).surveyed
    towns = [at for name, at in trial.cities.items() if name not in trial.photo.board.countries]
    counts = Counter({"resized": int(surveyed.board_mm != trial.size)})
    for kind, true, seen in (
        ("dots", np.array(towns), surveyed.dots),
        ("spaces", np.concatenate(trial.spaces), surveyed.spaces),
    ):
        near = abs(true[:, None] - points(seen)) < _MISPLACED_MM
        counts[kind], counts[f"{kind} found"] = len(true), int(near.any(1).sum())
        counts[f"false {kind}"] = int((~near.any(0)).sum())
    return counts


def strokes(trial: Trial, rng: Generator) -> Iterator[tuple[tuple[Track, ...], Follow]]:
    """Touches each city, then draws each route with a finger that is often 5 to 10 mm off."""
    board, dots = (
        trial.photo.board,
        answer(Survey(board_mm=trial.size), trial.content).surveyed.dots,
    )
    cities = {}
    for name in sorted(trial.cities.keys() - board.countries):
        touch = trial.cities[name] + complex(*rng.normal(0, 3, 2))
        snapped = [dot for dot in points(dots) if abs(dot - touch) < _SNAP_MM]
        cities[name] = min(snapped, key=lambda dot: abs(dot - touch), default=touch)
    routes = list(board.routes.values())
    for tracks in (routes[row] for row in rng.permutation(len(routes))):
        (a, b), spaces = tracks[0].route, trial.spaces[tracks[0].id]
        if a in board.countries:
            a, b, spaces = b, a, spaces[::-1]
        line = np.concatenate([[cities[a]], spaces])
        end = cities.get(b, line[-1] + 15 * np.exp(1j * np.angle(line[-1] - line[-2])))
        shares = np.linspace(0, 1, 30)
        drift = np.interp(shares, [0, 0.33, 0.67, 1], rng.normal(0, 6, (4, 2)) @ [1, 1j])
        stroke = along(np.append(line, end), shares) + drift + rng.normal(0, 1, (30, 2)) @ [1, 1j]
        job = Follow(
            board_mm=trial.size,
            a=plain_point(cities[a]),
            b=plain_point(end) if b in cities else None,
            stroke=tuple(map(plain_point, stroke)),
            cities=tuple(map(plain_point, cities.values())),
        )
        yield tracks, job


def following(trial: Trial, rng: Generator, *, drawn: bool = True) -> Counter[str]:
    """Traces every route. Unless `drawn`, only its two cities are touched."""
    counts, taken = Counter[str](), ()
    for tracks, job in strokes(trial, rng):
        changes = {"taken": taken, "stroke": job.stroke if drawn or job.b is None else ()}
        seen = answer(job.model_copy(update=changes), trial.content).followed
        misses = _misses([trial.spaces[track.id] for track in tracks], seen)
        faults = _faults(tracks, seen) or ["place"] * bool(misses.max() > _MISPLACED_MM)
        sure = all(track.sure for track in seen)
        counts.update(["routes", *faults], right=not faults, unsure=not sure)
        counts["wrong and sure"] += bool(faults and sure)
        if faults or not sure:
            said = [(len(t.spaces), t.colour, t.tunnel, t.ferry) for t in seen]
            _log.debug("%s %s sure=%s %s", tracks[0].route_name, faults, sure, said)
        if not faults:
            counts.update(mm=misses.sum(), measured=len(misses), within=int((misses <= 3).sum()))
        # The owner mends what is wrong before going on.
        taken += tuple((at.real, at.imag, 0) for track in tracks for at in trial.spaces[track.id])
    return counts


def _faults(tracks: Sequence[Track], seen: Sequence[Followed]) -> list[str]:
    if len(tracks) != len(seen):
        return ["parallel"]
    printed = [(t.length, t.colour, t.tunnel, t.ferry) for t in tracks]
    said = [(len(t.spaces), t.colour, t.tunnel, t.ferry) for t in seen]
    names = "length", "colour", "tunnel", "ferry"
    columns = zip(names, zip(*printed, strict=True), zip(*said, strict=True), strict=True)
    return [name for name, true, found in columns if sorted(true) != sorted(found)]


def _misses(true: Sequence[Points], seen: Sequence[Followed | LaidTrack]) -> np.ndarray:
    """Returns how far each true space is from a suggested one, with the tracks best paired."""
    pairings = (
        np.concatenate(
            [
                abs(own[:, None] - points(t.spaces)).min(1)
                for own, t in zip(true, order, strict=False)
            ]
        )
        for order in permutations(seen)
    )
    return min(pairings, key=np.sum)


def unmeasured(edition: str, rng: Generator, disturbed: float = 0.025) -> Json:
    """Returns a definition with only its drawing positions, each moved by some 15 to 20 mm more."""
    definition = editions.load(edition).definition
    cities = [
        city | {axis: float(np.clip(rng.normal(city[axis], disturbed), 0, 1)) for axis in "xy"}
        for city in definition["cities"]
    ]
    return {k: v for k, v in definition.items() if k != "measurements"} | {"cities": cities}


def laying(trial: Trial, rng: Generator) -> Counter[str]:
    job = Lay(board_mm=trial.size, edition=unmeasured(trial.photo.edition, rng))
    laid, board, counts = answer(job, trial.content).laid, trial.photo.board, Counter[str]()

    def count(kind: str, name: str, miss: float, sure: bool) -> None:
        right = bool(miss < _MISPLACED_MM)
        counts.update({kind: 1, f"{kind} right": right, f"{kind} unsure": not sure})
        counts["wrong and sure"] += sure and not right
        if not (right and sure):
            _log.debug("%s is %.0f mm off, sure=%s", name, miss, sure)

    for name in trial.cities.keys() - board.countries:
        city = laid.cities[name]
        count("cities", name, abs(complex(*city.point) - trial.cities[name]), city.sure)
    for tracks in board.routes.values():
        # Tracks of one colour may change places.
        misses = [
            _misses([trial.spaces[t.id] for t in own], [laid.tracks[t.id] for t in own]).max()
            for own in ([t for t in tracks if t.colour == track.colour] for track in tracks)
        ]
        sure = all(laid.tracks[track.id].sure for track in tracks)
        count("routes", tracks[0].route_name, max(misses), sure)
    return counts
