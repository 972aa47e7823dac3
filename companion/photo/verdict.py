"""Weighs what was seen on each space against the rules, and says who owns what and what to doubt.

Scores are log-odds. An owner is an index into OWNERS. A route's tracks are read together, so its
scores have an axis for each track, and a city is read as a route with one track of one space.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from companion.photo.patches import COLOURS, EMPTY, HIDDEN
from companion.photo.plan import Floats, Plan, floats
from companion.photo.reading import Doubt, Known, Sighting
from companion.rules.board import Track
from companion.rules.ticket_to_ride.edition import Edition

OWNERS: tuple[str | None, ...] = (None, *COLOURS)
# The lead over the next best reading below which a person is asked.
_SURE = 3.0
# The classifier is never trusted beyond this, so one space cannot outvote its whole track.
_SLIP = 0.004
# How likely a train is to stand on the track beside its own.
_STRAY = 0.1
# What a reading loses by a player on two tracks of a route, a closed track in use, a colour that
# is seen nowhere else, and each piece beyond a player's supply.
_OWNS_TWO, _USES_CLOSED, _LONE_COLOUR, _EXTRA_TRAIN, _EXTRA_STATION = 8.0, 3.0, 2.5, 0.4, 2.0
# A box has spare trains, which may be on a board that was laid out and not played.
_SPARE_TRAINS = 3
_NEXT_TO_MM = 25


@dataclass(frozen=True)
class _Place:
    """A route or a city. `lanes` has the classifier's chances along each of its tracks."""

    lanes: Sequence[Floats]

    @cached_property
    def fits(self) -> Floats:
        """How well each way of owning the tracks fits each step along the route."""
        steps = max(map(len, self.lanes))
        fits = [
            np.pad(_fit(lane), ((0, steps - len(lane)), (0, 0)), constant_values=1)
            for lane in self.lanes
        ]
        joint = floats([reduce(np.multiply.outer, step) for step in zip(*fits, strict=True)])
        swaps = list(permutations(range(1, joint.ndim)))[1:]
        return floats(joint + _STRAY * sum(joint.transpose(0, *swap) for swap in swaps))

    @cached_property
    def evidence(self) -> Floats:
        # A track's spaces share their light, and so their mistakes.
        return floats(np.log(self.fits).sum(0) / np.sqrt(len(self.fits)))


def judge(
    chances: Floats, plan: Plan, edition: Edition, known: Known
) -> tuple[tuple[Sighting, ...], dict[str, Sighting]]:
    """Returns each track's sighting and each city's, from the classifier's `chances`.

    Their rows are the spaces, and then the cities.
    """
    board, spaces, cities = plan.board, chances[: len(plan.tracks)], chances[len(plan.tracks) :]
    playing = np.array([o is None or o in (known.players or edition.colours) for o in OWNERS])

    def along(track: Track) -> Floats:
        own = floats(spaces[plan.tracks == track.id])
        return own if track.a == board.beside(track)[0].a else own[::-1]

    routes = [_Place([along(track) for track in route]) for route in board.routes.values()]
    supply = edition.trains + (0 if known.players else _SPARE_TRAINS)
    tracks: dict[int, Sighting] = {}
    for route, place, others in zip(board.routes.values(), routes, _elsewhere(routes), strict=True):
        costs = _EXTRA_TRAIN * _beyond(supply, others, route[0].length)
        if not known.players:
            # On a nearly empty board, a colour's only route is no surprise.
            costs += (others == 0) * min(_LONE_COLOUR, 0.07 * float(others[1:].sum()))
        seen = _sightings(place, costs, playing, doubles_closed=known.doubles_closed)
        tracks |= {t.id: _wary(t, sighting) for t, sighting in zip(route, seen, strict=True)}

    stations = {}
    if edition.stations:
        sites = [_Place([city[None]]) for city in _beside_the_hidden(cities, spaces, plan)]
        for city, place, others in zip(board.cities, sites, _elsewhere(sites), strict=True):
            costs = _EXTRA_STATION * _beyond(edition.stations.each, others, 1)
            (stations[city.name],) = _sightings(place, costs, playing, doubles_closed=False)
    return tuple(tracks[track.id] for track in board.tracks), stations


def _wary(track: Track, seen: Sighting) -> Sighting:
    """Doubts white trains on a white track, which only their relief tells from the print."""
    if track.colour == seen.owner == "white":
        return Sighting(seen.guesses, seen.doubt or Doubt.UNCLEAR)
    return seen


def _beside_the_hidden(cities: Floats, spaces: Floats, plan: Plan) -> Floats:
    """Marks a city by a covered space half hidden: a card's corner looks like a station."""
    covered = plan.centres[spaces[:, HIDDEN] > 0.8]
    beside = (np.linalg.norm(plan.cities[:, None] - covered, axis=2) < _NEXT_TO_MM).any(1)
    return floats(np.where(beside[:, None], (cities + np.eye(HIDDEN + 1)[HIDDEN]) / 2, cities))


def _fit(chances: Floats) -> Floats:
    """Returns how well each owner fits each space.

    A space that cannot be seen fits every owner, and "no owner" a little better.
    """
    unseen = chances[:, HIDDEN:] * floats([1, *[0.7] * len(COLOURS)])
    return floats(chances[:, :HIDDEN] + unseen + _SLIP)


def _best(scores: Floats) -> tuple[int, ...]:
    return tuple(int(owner) for owner in np.unravel_index(scores.argmax(), scores.shape))


def _elsewhere(places: Sequence[_Place]) -> Floats:
    """Counts, for each place, the pieces that each owner seems to have in all the others."""
    used = np.zeros((len(places), len(OWNERS)))
    for row, place in zip(used, places, strict=True):
        for owner, lane in zip(_best(place.evidence), place.lanes, strict=True):
            row[owner] += len(lane)
    return floats(used.sum(0) - used)


def _beyond(supply: int, used: Floats, more: int) -> Floats:
    """Returns how many of `more` pieces would be beyond each owner's supply."""
    return floats(np.clip(used + more - supply, 0, more))


def _sightings(
    place: _Place, costs: Floats, playing: NDArray[np.bool_], *, doubles_closed: bool
) -> list[Sighting]:
    """Picks the owner of each of a place's tracks, and any doubt.

    `costs` is what counts against each colour here. Being unsure only of which parallel track a
    player is on raises no doubt.
    """
    owners = np.indices(place.evidence.shape)
    claims = (owners != EMPTY).sum(0)
    in_order = np.sort(owners, axis=0)
    twice = ((in_order[1:] == in_order[:-1]) & (in_order[1:] != EMPTY)).any(0)
    closed = (claims > 1) & doubles_closed
    penalty = (costs[owners] * (owners != EMPTY)).sum(0) + _OWNS_TWO * twice + _USES_CLOSED * closed
    unchecked = floats(place.evidence - penalty)
    scores = floats(np.where(playing[owners].all(0), unchecked, -np.inf))
    best = _best(scores)
    same_players = (np.moveaxis(in_order, 0, -1) == sorted(best)).all(-1)
    misfits = place.fits[:, same_players].max(1) < 0.1

    sightings = []
    for lane, (owner, chances) in enumerate(zip(best, place.lanes, strict=True)):
        each = [scores[owners[lane] == other].max() for other in range(len(OWNERS))]
        ranked = [int(other) for other in np.argsort(np.negative(each)) if playing[other]]
        lead = scores[best] - scores[~same_players & (owners[lane] != owner)].max()
        against = (_fit(chances)[:, owner] < 0.15) & misfits[: len(chances)]
        doubt = None
        if chances[:, HIDDEN].mean() >= 0.45:
            doubt = Doubt.HIDDEN
        elif not playing[_best(unchecked)[lane]] or (owner != EMPTY and (twice | closed)[best]):
            doubt = Doubt.UNLAWFUL
        elif against.mean() > 0.3:
            doubt = Doubt.UNLAWFUL if against.all() else Doubt.MIXED
        elif lead < _SURE:
            doubt = Doubt.UNCLEAR
        sightings.append(Sighting(tuple(OWNERS[o] for o in dict.fromkeys([owner, *ranked])), doubt))
    return sightings
