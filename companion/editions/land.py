"""The land and sea under the shipped maps, which `python -m scripts.land` makes.

Each is a JSON file among the web app's, where browsers cache it. It is no part of an edition's
definition: any board whose cities lie as the file's do is given it, stored games included.

A file has:

- `cities`, each an `[x, y]`;
- the `box` that it covers, as `[x, y, width, height]`, and how far in from that it may `fade`;
- `strokes`, each a run of steps: `[dx, dy, dx, dy, …]`;
- `layers`, bottom first, whose colours are in `map/land.css`. A layer is a list of lines. A line is
  its first x and y, then the numbers of the strokes to follow; `~n` is stroke `n` backwards. An
  area's lines end where they began, and are filled even-odd.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain
from pathlib import Path

from companion.geometry import layout
from companion.geometry.land import SAME_MAP_TOLERANCE, TOLERANCE, Fit, fit_land
from companion.rules.board import Board

FOLDER = Path(__file__).parents[1] / "web" / "static" / "map" / "land"


@dataclass(frozen=True)
class Land:
    """One of the files, and how it lies under a board."""

    name: str
    fit: Fit

    def layers(self) -> dict[str, list[list[complex]]]:
        """Reads each layer's lines, as points of the board's layout."""
        file = json.loads((FOLDER / f"{self.name}.json").read_bytes())
        strokes = [[*map(complex, own[::2], own[1::2])] for own in file["strokes"]]

        def points(x: int, y: int, *numbers: int) -> list[complex]:
            runs = (
                strokes[n] if n >= 0 else [-step for step in strokes[~n][::-1]] for n in numbers
            )
            return [*map(self.fit, accumulate(chain(*runs), initial=complex(x, y)))]

        return {name: [points(*line) for line in lines] for name, lines in file["layers"].items()}


def land_under(board: Board) -> Land | None:
    for name, cities in pictured_cities().items():
        tolerance = SAME_MAP_TOLERANCE if name == board.id else TOLERANCE
        if fit := fit_land(cities, layout(board), tolerance):
            return Land(name, fit)
    return None


@cache
def pictured_cities() -> Mapping[str, Mapping[str, complex]]:
    """Returns where each file has its cities, by the file's name."""
    files = {path.stem: json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json"))}
    return {
        name: {city: complex(*point) for city, point in file["cities"].items()}
        for name, file in files.items()
    }
