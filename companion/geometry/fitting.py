"""Fits a map's dots to the page, whatever their unit, and finds places for those that have none."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.geometry.links import Link, bounds, centred
from companion.geometry.placing import place, place_round, sketch_round
from companion.geometry.shapes import LONG_SIDE, page_size
from companion.geometry.spreading import is_cramped, spread

# Paper on both sides together, for routes that bend outwards.
BORDER = 60.0
NARROWEST = 0.25
# Spreading may widen a thin map, up to the shape of a retail board.
WIDENED = 1 / 1.55


class Fitted(NamedTuple):
    """Dots as shares of a page's width and height.

    `moves` is empty unless they were spread. It then has how far each went, as a share of the
    page's long side.
    """

    aspect: float
    shares: list[complex]
    moves: Sequence[float] = ()


def lay_out(
    count: int, links: Sequence[Link], aspect: float | None, atlas: Mapping[int, complex]
) -> Fitted:
    """Places dots of which none has a position. An `atlas` only says which way is up."""
    return _on_page(place(count, links, _room(aspect or 1), atlas), aspect)


def fill_in(
    count: int, links: Sequence[Link], shares: Mapping[int, complex], aspect: float
) -> Fitted:
    """Places the other dots on a page where some already have their shares."""
    page = page_size(aspect)
    known = {n: _times(share, page) for n, share in shares.items()}
    dots = place_round(count, links, page, known)
    return Fitted(aspect, [shares.get(n, _share(dot, page)) for n, dot in enumerate(dots)])


def fit(
    count: int,
    links: Sequence[Link],
    known: Mapping[int, complex],
    aspect: float | None,
    tightest: float,
) -> Fitted:
    """Fits dots of which two or more have positions, in any unit.

    They keep their proportions, unless they are stretched to fill a page of a given `aspect`.
    They are spread if any route then has less than the share `tightest` of its span.
    """
    rough = (
        [known[n] for n in range(count)]
        if len(known) == count
        else sketch_round(count, links, known)
    )
    if aspect:
        room = _room(aspect)
        corner, size = bounds(rough)
        stretch = complex(room.real / (size.real or 1), room.imag / (size.imag or 1))
        dots = centred([_times(dot - corner, stretch) for dot in rough], room)
    else:
        own = _aspect(rough)
        room = _room(min(max(own, WIDENED), 1 / WIDENED))
        dots = _enlarged(rough, room)
    if len(known) < count:
        dots = place_round(count, links, room, {n: dots[n] for n in known})
    if not is_cramped(dots, links, tightest):
        return _on_page(dots, aspect)
    apart = spread(dots, links, room)
    moves = [abs(new - old) / LONG_SIDE for old, new in zip(dots, apart, strict=True)]
    return _on_page(apart, aspect)._replace(moves=moves)


def _on_page(dots: Sequence[complex], aspect: float | None) -> Fitted:
    aspect = aspect or _aspect(dots)
    page, margin = page_size(aspect), complex(BORDER, BORDER) / 2
    return Fitted(aspect, [_share(margin + dot, page) for dot in _enlarged(dots, _room(aspect))])


def _aspect(dots: Sequence[complex]) -> float:
    """Returns the shape of the page that the dots fill, with its border."""
    _, size = bounds(dots)
    page = size * (LONG_SIDE - BORDER) / max(size.real, size.imag) + complex(BORDER, BORDER)
    return round(min(max(page.real / page.imag, NARROWEST), 1 / NARROWEST), 3)


def _enlarged(dots: Sequence[complex], room: complex) -> list[complex]:
    corner, size = bounds(dots)
    scale = 1 / max(size.real / room.real, size.imag / room.imag)
    return centred([(dot - corner) * scale for dot in dots], room)


def _room(aspect: float) -> complex:
    return page_size(aspect) - complex(BORDER, BORDER)


def _times(point: complex, by: complex) -> complex:
    return complex(point.real * by.real, point.imag * by.imag)


def _share(dot: complex, page: complex) -> complex:
    return complex(round(dot.real / page.real, 4), round(dot.imag / page.imag, 4))
