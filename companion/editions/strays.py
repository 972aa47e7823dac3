"""Finds positions that were probably mistyped, before one of them shrinks the whole map."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import median_low

from companion.editions.findings import Findings
from companion.editions.units import Position
from companion.geometry.links import Link, bounds, within
from companion.words import sentences, tr

# How far a place lies outside the others' box, in diagonals of that box.
FAR, ODD, WILD = 0.5, 1.0, 3.0
# How many times longer a route is than the map's others, space for space.
STRETCHED, USUAL = 4.0, 2.5


def check_strays(
    positions: Mapping[int, Position],
    links: Sequence[Link],
    flatten: Callable[[complex], complex],
    findings: Findings,
) -> None:
    """Reports places that lie on one another, or far from all that their routes lead to.

    An island may truly be far away. So it is a mistake only if it is wildly far, or if one slip of
    the finger would explain it.
    """
    dots = {n: flatten(position.at) for n, position in positions.items()}
    if _check_twins(positions, dots, findings) or len(dots) < 4:
        return
    routes = [link for link in links if link.lanes and link.a in dots and link.b in dots]
    usual = median_low([abs(dots[k.a] - dots[k.b]) / k.span for k in routes] or [1])

    def stretches(n: int, dot: complex) -> list[float]:
        own = (link for link in routes if n in (link.a, link.b))
        return [abs(dots[k.a + k.b - n] - dot) / k.span / usual for k in own]

    stretched = {n for n, dot in dots.items() if min(stretches(n, dot), default=0) > STRETCHED}
    for n, position in positions.items():
        away = _outside(dots[n], [dot for other, dot in dots.items() if other != n])
        meant = None
        if n in stretched:
            worst, likeliest = min(
                ((max(stretches(n, flatten(at))), at) for at in _slips(position.at)),
                key=lambda repair: repair[0],
            )
            meant = likeliest if worst < USUAL else None
        # One stray must not hide another.
        rest = [dot for other, dot in dots.items() if other not in stretched]
        if away > WILD or (meant is not None and _outside(dots[n], rest) > FAR):
            findings.mistake(position.where, _far(position, meant))
        elif meant is not None or away > (FAR if n in stretched else ODD):
            findings.warn(position.where, _far(position, meant))


def _check_twins(
    positions: Mapping[int, Position], dots: Mapping[int, complex], findings: Findings
) -> bool:
    firsts: dict[complex, Position] = {}
    for n, position in sorted(positions.items(), key=lambda item: item[1].where):
        if (first := firsts.setdefault(dots[n], position)) is not position:
            text = tr(
                "{name} lies on top of {other}. Move one of them.",
                name=position.name,
                other=first.name,
            )
            findings.mistake(position.where, text)
    return len(firsts) < len(dots)


def _outside(dot: complex, others: Sequence[complex]) -> float:
    corner, size = bounds(others)
    return abs(dot - corner - within(dot - corner, size)) / abs(size)


def _slips(at: complex) -> Iterator[complex]:
    """Yields what was meant, if a sign or a decimal point went astray or two cells were swapped."""
    yield complex(at.imag, at.real)
    for factor in (-1, *(10.0**power for power in range(-6, 4) if power)):
        yield complex(at.real * factor, at.imag)
        yield complex(at.real, at.imag * factor)


def _far(position: Position, meant: complex | None) -> str:
    return sentences(
        tr(
            "{name} is at {x}, {y}, which is far from its neighbours.",
            name=position.name,
            x=position.x.text,
            y=position.y.text,
        ),
        tr("Check both numbers, or leave them empty to have it placed by its routes.")
        if meant is None
        else tr(
            "Did you mean {x}, {y}?", x=format(meant.real, ".10g"), y=format(meant.imag, ".10g")
        ),
    )
