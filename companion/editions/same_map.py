"""Tells whether a measured edition has its base's map, and so is of the same box."""

from collections.abc import Sequence

from companion.rules.board import Board
from companion.words import tr, trn


def differences(board: Board, base: Board) -> list[str]:
    """Names the cities, or else the routes, in which two maps differ.

    Neither the order of rows counts nor where things lie. The order of parallel tracks does,
    because wiring and records number them.
    """
    cities = _cities(board) ^ _cities(base)
    routes = _routes(board) ^ _routes(base)
    return sorted({name for name, _ in cities or routes})


def whose_map(base: str, differing: Sequence[str]) -> str:
    if not differing:
        return tr(
            "It has the map “{base}”, with its wiring, its stickers and what was taught of it.",
            base=base,
        )
    places = ", ".join(differing[:3])
    if len(differing) > 3:
        places = trn(
            "{places} and {n} more", "{places} and {n} more", len(differing) - 3, places=places
        )
    return tr(
        "It is a map of its own, since it differs from “{base}” in {places}.",
        base=base,
        places=places,
    )


def _cities(board: Board) -> set[tuple[str, object]]:
    return {(city.name, city.country) for city in board.cities}


def _routes(board: Board) -> set[tuple[str, object]]:
    return {
        ("–".join(sorted(t.route)), (t.number, t.length, t.colour, t.tunnel, t.ferry))
        for t in board.tracks
    }
