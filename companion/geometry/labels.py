"""The last step: set each name as large, and as near its city, as the bare paper allows."""

import cmath
import math
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from companion.geometry.shapes import CITY_RADIUS, Label, Space, unit

SIZES = (24, 22, 20, 18, 16, 14, 12, 10, 8)
DISTANCES = (3, 7, 12, 18, 25, 33, 42, 52, 64)
# A name this far from its dot, or further, is tied to it by a line.
LEADER_FROM = 12
# A leader leaves its city between the tracks' ends. Beyond this it should cross nothing.
HUB = 26
# Size is worth some distance, but a name far from its city, or across a track, is hard to match.
TRIALS = sorted(
    (distance / 60 + (SIZES[0] / size) ** 1.3 + 0.5 * may_cross, size, distance, may_cross)
    for size in SIZES
    for distance in DISTANCES
    for may_cross in {False, CITY_RADIUS + distance > HUB}
)
# Above and below come first, then the sides.
DIRECTIONS = sorted(
    (cmath.rect(1, math.tau * n / 24) for n in range(24)),
    key=lambda way: (round(abs(way.real * way.imag), 3), -abs(round(way.imag, 3)), way.imag),
)
# In ems, of a narrow bold sans-serif. Whatever draws a label fits its type to these widths.
LETTER_WIDTHS = {
    **dict.fromkeys("iIjl .,'’", 0.25),
    **dict.fromkeys("frt-()", 0.33),
    **dict.fromkeys("mwMW", 0.76),
}
CELL = 2.0
PADDING = 1.5


class Paper:
    """A bitmap of the page's inked cells: an integer for each row, and a bit for each cell."""

    def __init__(self, page: complex) -> None:
        self.page = page
        self.rows = [0] * (int(page.imag / CELL) + 1)

    def ink(self, corners: Sequence[complex]) -> None:
        """Inks every cell that a convex shape touches."""
        spans: dict[int, list[float]] = {}
        for a, b in pairwise((*corners, corners[0])):
            top, bottom = (a, b) if a.imag < b.imag else (b, a)
            rise = bottom.imag - top.imag
            last = int(bottom.imag // CELL)
            spans.setdefault(last, []).append(bottom.real)
            for row in range(int(top.imag // CELL) + 1, last + 1):
                x = top.real + (bottom.real - top.real) * (row * CELL - top.imag) / rise
                spans.setdefault(row - 1, []).append(x)
                spans.setdefault(row, []).append(x)
            spans.setdefault(int(top.imag // CELL), []).append(top.real)
        for row, xs in spans.items():
            if 0 <= row < len(self.rows):
                self.rows[row] |= _bits(max(0, min(xs)), max(0, *xs))

    def is_bare(self, centre: complex, half: complex) -> bool:
        low, high = centre - half, centre + half
        if low.real < 0 or low.imag < 0 or high.real > self.page.real or high.imag > self.page.imag:
            return False
        rows = self.rows[int(low.imag / CELL) : int(high.imag / CELL) + 1]
        return not any(map(_bits(low.real, high.real).__and__, rows))

    def is_open(self, dot: complex, end: complex) -> bool:
        """Returns whether a leader runs over bare paper once it is `HUB` from its dot."""
        way = unit(end - dot)
        return all(self.is_bare(dot + way * far, 0) for far in range(HUB, int(abs(end - dot)), 3))


def _bits(left: float, right: float) -> int:
    return (2 << int(right / CELL)) - (1 << int(left / CELL))


def place_labels(
    dots: Mapping[str, Sequence[complex]], spaces: Iterable[Space], page: complex
) -> dict[str, Label]:
    paper = Paper(page)
    for space in spaces:
        paper.ink(space.corners())
    for own in dots.values():
        for dot in own:
            paper.ink(Space(dot, 1, 2 * CITY_RADIUS, 2 * CITY_RADIUS).corners())
    searches = {name: _search(name, dots, paper) for name in dots}
    labels = {}
    while searches:
        # The name with the least room left chooses next.
        best = {name: next(search) for name, search in searches.items()}
        name, label = min(best.items(), key=lambda choice: choice[1].size)
        labels[name] = label
        del searches[name]
        paper.ink(Space(label.centre, 1, label.width, label.height).corners(PADDING))
        if label.leader:
            paper.ink(label.leader)
    return labels


def _search(name: str, dots: Mapping[str, Sequence[complex]], paper: Paper) -> Iterator[Label]:
    """Yields the best place still free for a name, each time it is asked as the paper fills."""
    own = dots[name]
    rivals = [
        dot for other in dots if other != name for dot in dots[other] if abs(dot - own[0]) < 300
    ]
    settings = [(lines, [_ems(line) for line in lines]) for lines in _line_breaks(name)]
    for _, size, distance, may_cross in TRIALS:
        for lines, ems in settings:
            half = complex(max(ems), len(lines)) * size / 2
            padded = half + complex(PADDING, PADDING)
            # No other city may seem to own the name.
            elbow_room = CITY_RADIUS + min(distance, LEADER_FROM) + 4
            for dot, centre in _centres(own, half, CITY_RADIUS + distance):
                if not paper.is_bare(centre, padded) or not all(
                    abs(_nearest(rival, centre, half) - rival) > elbow_room for rival in rivals
                ):
                    continue
                leader = (dot, _nearest(dot, centre, half)) if distance >= LEADER_FROM else ()
                label = Label(lines, tuple(em * size for em in ems), size, centre, leader)
                while paper.is_bare(centre, padded) and (
                    may_cross or not leader or paper.is_open(*leader)
                ):
                    yield label
    # A name over a track is better than no name.
    size, width = SIZES[-1], _ems(name) * SIZES[-1]
    x = max(width / 2, min(paper.page.real - width / 2, own[0].real))
    while True:
        yield Label((name,), (width,), size, complex(x, own[0].imag - CITY_RADIUS - size / 2))


def _centres(
    dots: Sequence[complex], half: complex, gap: float
) -> Iterator[tuple[complex, complex]]:
    """Yields each dot with the middles of boxes that stand `gap` from it, all the way round."""
    for dot in sorted(dots, key=lambda dot: abs(dot * len(dots) - sum(dots))):
        for way in DIRECTIONS:
            x, y = way.real, way.imag
            if abs(x) < 0.01:
                for slide in (0, -0.3, 0.3, -0.6, 0.6, -0.9, 0.9):
                    yield dot, dot + complex(slide * half.real, y * (gap + half.imag))
            elif abs(y) < 0.01:
                for slide in (0, -0.5, 0.5):
                    yield dot, dot + complex(x * (gap + half.real), slide * half.imag)
            else:
                corner = complex(math.copysign(half.real, x), math.copysign(half.imag, y))
                yield dot, dot + way * gap + corner


def _nearest(point: complex, centre: complex, half: complex) -> complex:
    return Space(centre, 1, 2 * half.real, 2 * half.imag).nearest(point)


def _line_breaks(name: str) -> list[tuple[str, ...]]:
    """Returns the name on one line and, if it has several words, on the two most even lines."""
    words = name.split()
    splits = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
    return [(name,), *sorted(splits, key=lambda lines: max(map(_ems, lines)))[:1]]


def _ems(text: str) -> float:
    letters = unicodedata.normalize("NFD", text)
    return sum(_letter_width(letter) for letter in letters if not unicodedata.combining(letter))


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    return LETTER_WIDTHS.get(letter, 0.6 if letter.isupper() else 0.5)
