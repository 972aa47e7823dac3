"""Chooses the board that a picture shows, among boards that may be much alike."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial

import cv2
import numpy as np

from companion.editions import shipped
from companion.photo.finder import Finder, Found
from companion.photo.patches import COLOURS, HIDDEN
from companion.photo.plan import MOST_BOARDS, Floats, Plan, floats, plan_of
from companion.photo.reading import Corners
from companion.rules.ticket_to_ride.edition import Edition

# Returns the classifier's chances on a board that was found, in a box of these colours.
Look = Callable[[Found, tuple[str, ...]], Floats]

# A board is another if more spaces differ than this share and this number. In a real photo of
# the right board, up to 4% seem to.
_MOST_DIFFERENT, _FEW = 0.1, 10
# In spaces that differ: the start that the owner's board is given, and the worth of the likeness.
_OWN, _LIKENESS = 2.5, 10
# Seeking a board with one side missing takes five times as long, so only the first few are sought.
_MOST_CUT_OFF = 6
# The outlines of a board and its variants correlate at more than this.
_RELATED = 0.35


@dataclass(frozen=True)
class Choice:
    """An edition's board in a picture. Unless `is_whole`, it is only partly that board."""

    edition: Edition
    found: Found
    chances: Floats
    is_whole: bool
    # The other editions that fit about as well.
    rivals: tuple[Edition, ...]


def choose(
    finder: Finder,
    editions: Sequence[Edition],
    corners: Corners | None,
    look: Look,
    wanted: Edition | None = None,
) -> Choice | None:
    """Returns the edition that fits best. Of those that look just alike, it is the first.

    It is the `wanted` one instead, if that fits about as well. Each way of seeking is tried on
    every board before the next and slower way.
    """
    firsts: dict[object, Edition] = {}
    for edition in editions:
        firsts.setdefault(_looks(edition), edition)
    every, partly = list(firsts.values()), None
    ways: list[tuple[Callable[[Plan], Found | None], list[Edition]]] = [
        (finder.find, every),
        (partial(finder.find, harder=True), every[:_MOST_CUT_OFF]),
        (partial(finder.find, harder=True, whole=True), every[_MOST_CUT_OFF:]),
    ]
    if corners:
        ways.insert(0, (partial(finder.find_within, corners=corners), every))
    for way, sought in ways:
        if fits := list(_fits(cache(way), sought)):
            close = _closest(fits, look)
            edition, found = next((fit for fit in close if fit[0] is wanted), close[0])
            looks = {_looks(other) for other, _ in close}
            rivals = tuple(e for e in editions if e is not edition and _looks(e) in looks)
            chances = look(found, edition.colours)
            is_whole = _are_few(_differing(found, chances, is_named=len(editions) == 1), found)
            choice = Choice(edition, found, chances, is_whole, rivals)
            if is_whole:
                return choice
            partly = partly or choice
    return partly


def _looks(edition: Edition) -> object:
    return edition.measurements, edition.tracks, edition.colours


def _fits(
    way: Callable[[Plan], Found | None], editions: Sequence[Edition]
) -> Iterator[tuple[Edition, Found]]:
    """Yields the boards that are found. Once one fits well, only its relatives are sought."""
    good = None
    for edition in editions:
        plan = plan_of(edition.board)
        if (good is None or _are_related(good, plan)) and (found := way(plan)):
            yield edition, found
            if good is None and _are_few(found.bare.sum() + found.strays, found):
                good = plan


def _closest(fits: Sequence[tuple[Edition, Found]], look: Look) -> list[tuple[Edition, Found]]:
    """Returns the best board, and then those that are only a few spaces worse.

    A space counts against a board if it differs, or holds a train that its box lacks.
    """
    trains = np.zeros(HIDDEN + 1)
    if len({frozenset(edition.colours) for edition, _ in fits}) > 1:
        likest = max((found for _, found in fits), key=lambda found: found.likeness)
        trains = (look(likest, COLOURS) > 0.9).sum(0)

    def cost(fit: tuple[Edition, Found]) -> float:
        edition, found = fit
        strangers = sum(trains[n] for n, c in enumerate(COLOURS, 1) if c not in edition.colours)
        start = _LIKENESS * found.likeness + _OWN * (edition.id not in shipped.ids())
        return float(found.bare.sum() + found.strays + strangers - start)

    ranked = sorted(fits, key=cost)
    return [fit for fit in ranked if _are_few(cost(fit) - cost(ranked[0]), fit[1])]


def _differing(found: Found, chances: Floats, *, is_named: bool) -> float:
    """Counts the spaces that are missing from the picture, unless covered, or extra in it."""
    # The finder can overlook a pale track beside a bold one, but seldom most of a route.
    routes = found.plan.routes
    bare = found.bare & (np.bincount(routes, found.bare)[routes] > np.bincount(routes)[routes] / 2)
    missing = bare & (chances[: len(bare), HIDDEN] < 0.5)
    # Whoever names an edition may be playing it on a board that has its tracks and more.
    extra = min(found.strays, bare.sum()) if is_named else found.strays
    return float(missing.sum() + extra)


def _are_few(spaces: float, found: Found) -> bool:
    return bool(spaces <= max(_FEW, _MOST_DIFFERENT * len(found.bare)))


def _are_related(plan: Plan, other: Plan) -> bool:
    """Says whether two boards' tracks lie much alike, with either turned any way up."""
    return any(
        float((ours * np.rot90(theirs, turns)).sum()) > _RELATED
        for ours, theirs in zip(_outlines(plan), _outlines(other), strict=True)
        for turns in range(4)
    )


@lru_cache(maxsize=MOST_BOARDS)
def _outlines(plan: Plan) -> list[Floats]:
    """Draws the tracks small and square: on the whole board, and cut down to the tracks.

    A variant may reach further than its base, and an owner may have marked other corners.
    """
    outlines = []
    for low, high in (0 * plan.size, plan.size), (plan.centres.min(0), plan.centres.max(0) + 1):
        drawn = floats(np.histogramdd((plan.centres - low) / (high - low), 96, [(0, 1)] * 2)[0])
        near, far = (floats(cv2.GaussianBlur(drawn, (0, 0), blur)) for blur in (1.8, 5))
        outlines.append(floats((near - far) / np.linalg.norm(near - far)))
    return outlines
