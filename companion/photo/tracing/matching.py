"""Decides which place on the photo is which city of a known map, by the tracks between them."""

from dataclasses import dataclass

import numpy as np

from companion.photo.plan import Floats, floats
from companion.photo.tracing.chains import LONGEST, NEVER, Steps
from companion.photo.tracing.guessing import APPROACH_MM
from companion.photo.tracing.network import COLOURS
from companion.photo.tracing.spaces import CLEAR, LIKELY, Indices, Points
from companion.photo.tracing.survey import Survey
from companion.rules.board import Board, Track

# What a route gains by being found as the map has it, and its cost above which it is not found.
_FOUND, _ABSENT = 6.0, 5.0
# How far a drawing's city may be from the printed one, and from where its neighbour says.
_ROUGH_MM, _ROUGH_APART_MM = 45.0, 35.0
_ROUNDS = 12


def places_on(seen: Survey, steps: Steps) -> Points:
    """Returns where cities may be: the dots, then where tracks meet with no dot to be seen."""
    places = list(seen.dots[seen.dot_chances > 0.25])
    open_ = ~steps.going_on & (steps.spaces.chances[steps.rows] > CLEAR)
    headings = steps.headings[open_]
    ends = steps.heads[open_] + APPROACH_MM * headings
    together = abs(ends[:, None] - ends) < 18
    for row in np.argsort(-together.sum(1)):
        place = ends[together[row]].mean()
        # Ends that all point one way are only the tracks of one route.
        meet = abs(headings[together[row]].mean()) < 0.93
        if meet and abs(np.array(places) - place).min(initial=NEVER) > 22:
            places.append(place)
    return np.array(places, complex)


@dataclass(frozen=True)
class Match:
    """`chosen` is each city's place, or -1. `expected` is where its neighbours say that it is."""

    chosen: Indices
    expected: Points
    # The share of the routes between cities that were found, and for each city how many.
    share: float
    found: Indices


class Matcher:
    """Knows the best chain of every length and colour between every two places."""

    def __init__(self, steps: Steps, places: Points) -> None:
        self._places = places
        count, nothing = len(places), floats(0)
        self._between = np.full((LONGEST, len(COLOURS), count, count), NEVER, np.float32)
        self._outward = np.full((LONGEST, len(COLOURS), count), NEVER, np.float32)
        if not len(steps.rows) or not count:
            return
        reaching = floats([steps.reaching(place) for place in places])
        lasts = np.argsort(reaching, axis=1)[:, :24]
        costs, stops = np.take_along_axis(reaching, lasts, 1), ~steps.going_on
        for row, place in enumerate(places):
            totals = steps.walk(steps.leaving(place), nothing, LONGEST)
            self._between[:, :, row] = (totals[:, :, lasts] + costs).min(3)
            self._outward[:, :, row] = totals[:, :, stops].min(2, initial=NEVER)

    def match(self, board: Board, rough: Points, pinned: dict[int, int]) -> Match:
        """Matches cities to places. `rough` is at any scale; `pinned` gives some cities' places."""
        rows = {city.name: row for row, city in enumerate(board.cities)}
        towns = np.array([not city.country for city in board.cities])
        own = np.zeros((len(rough), len(self._places)))
        edges = []
        for tracks in board.routes.values():
            a, b = (rows[name] for name in tracks[0].route)
            if towns[a] and towns[b]:
                edges.append((a, b, self._gain(self._between, tracks)))
            else:
                own[a if towns[a] else b] -= self._gain(self._outward, tracks) / 2
        own[~towns] = NEVER
        for city, place in pinned.items():
            own[city] = own[:, place] = NEVER
            own[city, place] = -NEVER
        expected = _boxed(rough, rough[towns], self._places)
        for _ in range(3):
            chosen = self._assign(floats(own), edges, expected)
            hits = [(a, b) for a, b, gain in edges if _holds(gain, chosen[a], chosen[b])]
            found = np.bincount(np.array(hits, np.intp).ravel(), minlength=len(rough))
            firm = np.flatnonzero((found >= 2) | np.isin(np.arange(len(rough)), list(pinned)))
            expected = _bent(expected, firm, self._places[chosen[firm]])
        return Match(chosen, expected, len(hits) / max(len(edges), 1), found)

    def _gain(self, costs: Floats, tracks: tuple[Track, ...]) -> Floats:
        each = [
            costs[track.length - 1, COLOURS.index(track.colour)] + track.length for track in tracks
        ]
        return floats(np.clip(_FOUND + _ABSENT / 2 - np.array(each), 0, _FOUND).mean(0))

    def _assign(
        self, own: Floats, edges: list[tuple[int, int, Floats]], expected: Points
    ) -> Indices:
        """Passes beliefs along the routes, then lets the surest cities choose first.

        The last column of a belief is for having no place.
        """
        moves = self._places - expected[:, None]
        own = np.pad(own + (abs(moves) / _ROUGH_MM) ** 2 / 2, ((0, 0), (0, 1)), constant_values=2)
        pairs = []
        for a, b, gain in edges:
            torn = np.minimum((abs(moves[a, :, None] - moves[b]) / _ROUGH_APART_MM) ** 2 / 2, 3)
            pairs.append(
                np.pad(torn - gain + NEVER * np.eye(len(gain)), (0, 1), constant_values=0.7)
            )
        costs = floats(pairs + [pair.T for pair in pairs]).reshape(-1, own.shape[1], own.shape[1])
        sources = np.array([a for a, _, _ in edges] + [b for _, b, _ in edges], np.intp)
        targets = np.roll(sources, len(edges))
        messages, beliefs = np.zeros(costs.shape[:2], np.float32), own
        for _ in range(_ROUNDS):
            unheard = floats(beliefs[sources] - np.roll(messages, len(edges), axis=0))
            sent = (unheard[:, :, None] + costs).min(1)
            messages = (messages + sent - sent.min(1, keepdims=True)) / 2
            beliefs = own.copy()
            np.add.at(beliefs, targets, messages)
        beliefs = beliefs[:, :-1] - beliefs[:, -1:]
        chosen = np.full(len(expected), -1, np.intp)
        while beliefs.min(initial=0) < 0:
            city, place = np.unravel_index(beliefs.argmin(), beliefs.shape)
            chosen[city] = place
            beliefs[city] = beliefs[:, place] = 0
        return chosen


def _holds(gain: Floats, a: int, b: int) -> bool:
    return min(a, b) >= 0 and gain[a, b] > _FOUND * LIKELY


def _boxed(rough: Points, towns: Points, places: Points) -> Points:
    """Stretches a drawing so that its towns spread as far as the places do."""

    def stretched(values: Floats, ours: Floats, theirs: Floats) -> Floats:
        (low, high), (start, end) = (np.percentile(each, [5, 95]) for each in (ours, theirs))
        return floats(start + (values - low) * (end - start) / max(high - low, 1e-3))

    if min(len(places), len(towns)) < 4:
        return rough
    x, y = (stretched(part(rough), part(towns), part(places)) for part in (np.real, np.imag))
    return np.asarray(x + 1j * y)


def _bent(expected: Points, firm: Indices, at: Points) -> Points:
    """Moves every city as the firm cities near it have moved."""
    weights = 1 / (abs(expected[:, None] - expected[firm]) + 25) ** 3
    return np.asarray(expected + weights @ (at - expected[firm]) / (weights.sum(1) + 1e-9))
