"""The third step: cut routes into spaces, and trim any that still touch."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from companion.geometry.shapes import CITY_RADIUS, GAP, LANE, PITCH, Space, close_pairs, unit

# The least paper between a space and anything else.
CLEARANCE = 0.6
TRIM = 0.75
# Where routes truly cross, trimming cannot part them. It stops here, and they overlap.
SHORTEST = 12.0
NARROWEST = 7.0


def cut(joints: Sequence[complex], lane: int, lanes: int, length: int) -> list[Space]:
    """Cuts the spaces of one of a route's parallel tracks."""
    headings = [unit(b - a) for a, b in pairwise(joints)]
    aside = (lane - (lanes - 1) / 2) * LANE * 1j
    moved = []
    for joint, before, after in zip(
        joints, [headings[0], *headings], [*headings, headings[-1]], strict=True
    ):
        mitre = unit(before + after)
        moved.append(joint + aside * mitre / max(0.5, (mitre / before).real))
    # A track shorter than its neighbour keeps to the middle of the route.
    first = (len(headings) - length) // 2
    return [
        Space((a + b) / 2, unit(b - a), max(SHORTEST, min(abs(b - a), PITCH) - GAP))
        for a, b in pairwise(moved[first : first + length + 1])
    ]


def trim(spaces: Sequence[Space], dots: Sequence[complex]) -> list[Space]:
    """Returns the spaces, each cut back until it is clear of the others and of every dot."""
    spaces = list(spaces)
    for i, j in close_pairs([*(space.centre for space in spaces), *dots], PITCH + CLEARANCE):
        if j < len(spaces):
            while touch(spaces[i], spaces[j]):
                smaller = _back_off(spaces[i], spaces[j]), _back_off(spaces[j], spaces[i])
                if smaller == (spaces[i], spaces[j]):
                    break
                spaces[i], spaces[j] = smaller
        elif i < len(spaces):
            spaces[i] = _clear_of_dot(spaces[i], dots[j - len(spaces)])
    return spaces


def touch(one: Space, other: Space, clearance: float = CLEARANCE) -> bool:
    """Returns whether two spaces come within `clearance`, by the separating axis test."""
    for a, b in ((one, other), (other, one)):
        apart, turn = (b.centre - a.centre) / a.heading, b.heading / a.heading
        cos, sin = abs(turn.real), abs(turn.imag)
        if (
            abs(apart.real) - clearance > (a.length + b.length * cos + b.width * sin) / 2
            or abs(apart.imag) - clearance > (a.width + b.length * sin + b.width * cos) / 2
        ):
            return False
    return True


def _clear_of_dot(space: Space, dot: complex) -> Space:
    while abs(space.nearest(dot) - dot) < CITY_RADIUS + CLEARANCE:
        smaller = _shrink(space, dot)
        if smaller == space:
            break
        space = smaller
    return space


def _back_off(space: Space, other: Space) -> Space:
    return _shrink(space, other.nearest(space.nearest(other.centre)))


def _shrink(space: Space, threat: complex) -> Space:
    """Takes a little off the end that is threatened, or off the sides if the middle is."""
    ahead = ((threat - space.centre) / space.heading).real
    can_shorten, can_narrow = space.length - TRIM >= SHORTEST, space.width > NARROWEST
    if can_shorten and (abs(ahead) > space.length / 4 or not can_narrow):
        back = space.heading * (TRIM / 2 if ahead < 0 else -TRIM / 2)
        return replace(space, centre=space.centre + back, length=space.length - TRIM)
    return replace(space, width=max(NARROWEST, space.width - TRIM))
