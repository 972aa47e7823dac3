"""Weighs what was seen on each space against the rules, and says who owns what and what to doubt.

Scores are log-odds. A score array has a column for nobody and then one for each of COLOURS.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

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
# What a reading loses by having a player on both tracks of a route, or a closed track in use.
_OWNS_TWO, _USES_CLOSED = 8.0, 3.0
# A box has a few more trains than a player may use.
_SPARE_TRAINS = 3


def judge(
    chances: Floats, plan: Plan, edition: Edition, known: Known
) -> tuple[tuple[Sighting, ...], dict[str, Sighting]]:
    """Each track's sighting and each city's. `chances` is the classifier's, spaces first."""
    board, spaces = plan.board, len(plan.tracks)
    seen = [chances[:spaces][plan.tracks == track.id] for track in board.tracks]
    evidence = floats([_evidence(own) for own in seen])
    playing = [owner is None or owner in (known.players or edition.colours) for owner in OWNERS]
    lengths = floats([track.length for track in board.tracks])
    scores = evidence + _plausibility(evidence, lengths, edition.trains, known)
    tracks: dict[int, Sighting] = {}
    for route in board.routes.values():
        tracks |= _route(route, scores, seen, playing, known)
    stations = {}
    if edition.stations:
        cities = chances[spaces:, None]
        evidence = floats([_evidence(own) for own in cities])
        scores = evidence - 2 * _excess(evidence, floats([1] * len(cities)), edition.stations.each)
        for city, own, score in zip(board.cities, cities, scores, strict=True):
            second, first = np.sort(score[playing])[-2:]
            stations[city.name] = _sighting(score, own, playing, first - second)
    return tuple(tracks[track.id] for track in board.tracks), stations


def _evidence(chances: Floats) -> Floats:
    """One track's score for each owner. Its spaces share their light, and so their mistakes."""
    each = np.log(chances[:, :HIDDEN] + chances[:, HIDDEN:] / HIDDEN + _SLIP)
    return floats(each.sum(0) / np.sqrt(len(chances)))


def _plausibility(evidence: Floats, lengths: Floats, trains: int, known: Known) -> Floats:
    """Counts against a colour that is seen nowhere else, and one that has too many trains."""
    owned = np.eye(len(OWNERS))[evidence.argmax(1)]
    elsewhere = owned.sum(0) - owned
    rare = (elsewhere == 0) * min(2.5, 0.2 * owned[:, 1:].sum()) * (not known.players)
    rare[:, EMPTY] = 0
    return floats(-rare - 0.4 * _excess(evidence, lengths, trains + _SPARE_TRAINS))


def _excess(evidence: Floats, sizes: Floats, supply: int) -> Floats:
    """How many of each place's pieces would be beyond a colour's supply, were that its owner."""
    used = np.eye(len(OWNERS))[evidence.argmax(1)] * sizes[:, None]
    excess = np.clip(used.sum(0) - used + sizes[:, None] - supply, 0, sizes[:, None])
    excess[:, EMPTY] = 0
    return floats(excess)


def _route(
    route: Sequence[Track], scores: Floats, seen: list[Floats], playing: list[bool], known: Known
) -> dict[int, Sighting]:
    """Parallel tracks are read together. Which of them a player is on changes no score."""

    def score(owners: tuple[int, ...]) -> float:
        players = [owner for owner in owners if owner != EMPTY]
        total = sum(scores[track.id, owner] for track, owner in zip(route, owners, strict=True))
        total -= _OWNS_TWO * (len(players) - len(set(players)))
        return float(total - _USES_CLOSED * (known.doubles_closed and len(players) > 1))

    choices = [index for index, plays in enumerate(playing) if plays]
    readings = {owners: score(owners) for owners in product(choices, repeat=len(route))}
    best = max(readings, key=readings.__getitem__)
    rivals = {owners: s for owners, s in readings.items() if sorted(owners) != sorted(best)}
    players = [owner for owner in best if owner != EMPTY]
    unlawful = len(set(players)) < len(players) or (known.doubles_closed and len(players) > 1)
    sightings = {}
    for lane, track in enumerate(route):
        rival = max(s for owners, s in rivals.items() if owners[lane] != best[lane])
        sighting = _sighting(
            scores[track.id], seen[track.id], playing, readings[best] - rival, best[lane]
        )
        if unlawful and sighting.owner and not sighting.doubt:
            sighting = Sighting(sighting.guesses, Doubt.UNLAWFUL)
        sightings[track.id] = sighting
    return sightings


def _sighting(
    scores: Floats, chances: Floats, playing: list[bool], lead: float, owner: int | None = None
) -> Sighting:
    ranked = [int(index) for index in np.argsort(-scores) if playing[index]]
    owner = ranked[0] if owner is None else owner
    guesses = tuple(OWNERS[index] for index in dict.fromkeys([owner, *ranked]))
    hidden = chances[:, HIDDEN]
    against = (1 - chances[:, owner] - hidden) > 0.9
    if hidden.mean() >= 0.45:
        return Sighting(guesses, Doubt.HIDDEN)
    if not playing[int(scores.argmax())]:
        return Sighting(guesses, Doubt.UNLAWFUL)
    if against.mean() > 0.3 and not against.all():
        return Sighting(guesses, Doubt.MIXED)
    return Sighting(guesses, Doubt.UNCLEAR if lead < _SURE or against.all() else None)
