"""Tells a map's maker how its positions were read, and how to change that."""

from collections.abc import Sequence

from companion.editions.columns import CITIES
from companion.editions.settings import Head
from companion.editions.units import Position, Unit
from companion.geometry.links import bounds
from companion.words import sentences, tr, trc


def how_read(unit: Unit, known: Sequence[Position], head: Head) -> str:
    if not known or (len(known) < 2 and unit is not Unit.SHARES):
        return tr(
            "The cities are laid out from the routes. To mirror the map, set flip_x or flip_y in "
            "edition.toml; to choose their places, give each an x and a y in {file}.",
            file=CITIES,
        )
    corner, size = bounds(position.at for position in known)
    far = corner + size
    spans = {
        axis: tr("{least} to {most}", least=f"{least:g}", most=f"{most:g}")
        for axis, least, most in (("xs", corner.real, far.real), ("ys", corner.imag, far.imag))
    }
    if unit is Unit.DEGREES:
        return tr(
            "Positions are longitudes ({xs}) and latitudes ({ys}), drawn with {up} up and {right} "
            "to the right. If those are each other's, swap the two headings.",
            up=tr("south") if head.flip_y else tr("north"),
            right=tr("west") if head.flip_x else tr("east"),
            **spans,
        )
    ways = {
        "x": trc("running", "left") if head.flip_x else trc("running", "right"),
        "y": trc("running", "up") if head.flip_y else trc("running", "down"),
    }
    if unit is Unit.SHARES:
        read = tr(
            "Positions are shares of the page, from 0 to 1, with x running {x} and y {y}.", **ways
        )
    else:
        read = tr(
            "Positions (x {xs}, y {ys}) are fitted to the page, with x running {x} and y {y}.",
            **spans,
            **ways,
        )
    flip = str(not head.flip_y).lower()
    if unit is Unit.SHARES or max(abs(corner.imag), abs(far.imag)) > 90 or head.degrees is not None:
        advice = tr("If the map is upside down, set flip_y = {flip} in edition.toml.", flip=flip)
    else:
        advice = tr(
            "If the map is upside down, set flip_y = {flip} in edition.toml; "
            "if they are longitudes and latitudes, degrees = true.",
            flip=flip,
        )
    return sentences(read, advice)


def how_spread(name: str, move: float) -> str:
    return tr(
        "Some cities were too close for their routes, so the map is spread out. "
        "{city} moved furthest, by {share} of the map's length.",
        city=name,
        share=f"{move:.0%}",
    )
