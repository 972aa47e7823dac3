"""Suggests a route's tracks, from a stroke along it or from its two cities alone."""

import numpy as np

from companion.photo.jobs import Follow
from companion.photo.plan import Floats, floats
from companion.photo.tracing import guessing
from companion.photo.tracing.chains import LONGEST, NEVER, Chain, Steps, beside, candidates
from companion.photo.tracing.judging import judged, raised
from companion.photo.tracing.seen import Followed
from companion.photo.tracing.spaces import Points, points
from companion.photo.tracing.survey import Survey
from companion.rules.board import GREY

_MOST_TRACKS = 3
# The costs above which a chain is no answer, and no second track.
_HOPELESS, _NO_TRACK = 16.0, 6.0
# Another answer that costs less than this much more is a reason for doubt.
_MARGIN = 3.0
# The mean chance of the spaces beside a track at which they may be another track.
_FLANKED = 0.4
# How far a finger strays from the track, usually and at most.
_SLOPPY_MM, _ASTRAY_MM = 10.0, 50.0


def follow(seen: Survey, job: Follow) -> tuple[Followed, ...]:
    """Returns one to three tracks, side by side. With nothing seen, they follow the stroke."""
    line = _line(job)
    route = _Route(seen, job, line)
    best = route.best(job.length)
    if best is None:
        return (_guessed(seen, job, line, route),)
    chains, complete = route.side_by_side(best)
    alone = not route.has_rival(chains, job.length) and (job.b is not None or bool(job.stroke))
    tracks = [judged(route.spaces, chain) for chain in chains]
    # The route is checked as one, so a doubt about any of its tracks marks them all.
    own = {doubt for track in tracks for doubt in track.doubts}
    # On retail boards, tracks side by side differ only in colour, and are all grey or none.
    doubts = raised(
        {
            "length": "length" in own or not alone,
            "colour": "colour" in own or len({track.colour == GREY for track in tracks}) > 1,
            "parallel": not complete,
            "tunnel": "tunnel" in own or len({track.tunnel for track in tracks}) > 1,
            "ferry": "ferry" in own or len({track.ferry for track in tracks}) > 1,
        }
    )
    verdict = {"sure": not doubts, "doubts": doubts}
    return tuple(track.model_copy(update=verdict) for track in tracks)


def _line(job: Follow) -> Points:
    """Returns the way that the owner has shown, from `a`, without a finger's tremor."""
    a, stroke = complex(*job.a), points(job.stroke)
    if len(stroke) and abs(stroke[-1] - a) < abs(stroke[0] - a):
        stroke = stroke[::-1]
    line = np.concatenate([[a], stroke, points([job.b] if job.b else [])])
    return guessing.along(line, list(np.linspace(0, 1, 2 + 2 * guessing.room_on(line))))


def _guessed(seen: Survey, job: Follow, line: Points, route: "_Route") -> Followed:
    count = job.length or guessing.room_on(line)
    if not job.stroke:
        line = guessing.bowed(line[0], line[-1], count)
    # The owner's length may fit no chain, and yet the colour is plain to see.
    printed = route.best(None) if job.length else None
    track = (
        judged(route.spaces, printed) if printed else Followed(colour=GREY, spaces=(), sure=False)
    )
    spaces = guessing.spread(line, count, seen.size)
    # No chain was followed, so all of it is a guess, and no one doubt is named.
    return track.model_copy(
        update={"spaces": spaces, "ferry": min(track.ferry, count), "sure": False, "doubts": ()}
    )


class _Route:
    """The search for one route, among the free spaces near its line."""

    def __init__(self, seen: Survey, job: Follow, line: Points) -> None:
        spaces, (a, b) = candidates(seen), line[[0, -1]]
        drawn = guessing.along(line, list(np.linspace(0, 1, 80)))
        astray = abs(spaces.centres[:, None] - drawn).min(1)
        near = astray < (_ASTRAY_MM if job.stroke else 40 + 0.5 * abs(b - a))
        near &= ~spaces.overlap(points(job.taken)).any(1)
        self.spaces = spaces[near]
        # Without a stroke, the straighter way is only a little the likelier.
        slack = _SLOPPY_MM if job.stroke else 6 * _SLOPPY_MM
        self._astray = floats(np.maximum(astray[near] / slack - 1, 0) ** 2)
        dots = seen.dots[seen.dot_chances > 0.9]
        cities = np.concatenate([points(job.cities), dots, [a, b] if job.b else [a]])
        self._steps = steps = Steps(self.spaces, cities)
        self._first = steps.leaving(a)
        if job.b:
            self._last = steps.reaching(b)
        else:
            self._last = floats(
                np.maximum(abs(steps.heads - b) / 15 - 1, 0) ** 2 + 6 * steps.going_on
            )

    def best(self, length: int | None) -> Chain | None:
        return self._search(self._astray, length, _HOPELESS)

    def side_by_side(self, chain: Chain) -> tuple[list[Chain], bool]:
        """Returns a chain and its neighbours in order, and whether surely none is left out."""
        chains, complete = [chain], True
        for side in (-1, 1):
            outer = chain
            while found := self._next_to(outer, side):
                chains.insert(0 if side < 0 else len(chains), outer := found)
                if len(chains) > _MOST_TRACKS:
                    return chains[:_MOST_TRACKS], False
            flanked = ((beside(self.spaces, outer, side) == 0) * self.spaces.chances).max(1)
            complete &= bool(flanked.mean() < _FLANKED)
        return chains, complete

    def _next_to(self, chain: Chain, side: int) -> Chain | None:
        found = self._search(beside(self.spaces, chain, side), len(chain.rows), _NO_TRACK)
        return found if found and self.spaces.chances[found.rows].mean() > _FLANKED else None

    def has_rival(self, chains: list[Chain], length: int | None) -> bool:
        """Returns whether another length, or another way altogether, is nearly as good."""
        worst = min(chain.cost for chain in chains) + _MARGIN
        elsewhere = self._astray.copy()
        elsewhere[np.concatenate([chain.rows for chain in chains])] = NEVER
        if self._search(elsewhere, length, worst):
            return True
        totals = self._steps.walk(self._first, self._astray, LONGEST) + self._last
        return length is None and int((totals.min((1, 2)) < worst).sum()) > 1

    def _search(self, extra: Floats, length: int | None, limit: float) -> Chain | None:
        if not len(self.spaces):
            return None
        totals = self._steps.walk(self._first, extra, length or LONGEST)
        costs = (totals + self._last).min(2)
        costs[: (length or 1) - 1] = NEVER
        last, colour = np.unravel_index(costs.argmin(), costs.shape)
        if costs[last, colour] > limit:
            return None
        return self._steps.chain(totals[: last + 1, colour], self._first, self._last)
