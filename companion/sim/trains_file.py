"""Keeps the simulated trains and stations on the board across a restart, as real ones stay."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from companion.errors import Unavailable
from companion.files import write_atomically
from companion.rules.board import Board
from companion.sim.camera import Pieces
from companion.table.sights import Place
from companion.workshop.cards import COLOURS

log = logging.getLogger(__name__)


class _Saved(BaseModel):
    version: Literal[2]
    map: str
    # By cities and track number, since ids change when a map's data is put in another order.
    # The last is the trains' colour.
    tracks: list[tuple[str, str, int, str | None]]
    stations: dict[str, str | None]


class _Colourless(BaseModel):
    version: Literal[1]
    map: str
    tracks: list[tuple[str, str, int]]

    def migrated(self) -> _Saved:
        tracks = [(*track, None) for track in self.tracks]
        return _Saved(version=2, map=self.map, tracks=tracks, stations={})


def save_trains(path: Path, board: Board, pieces: Pieces) -> None:
    tracks = [(*t.route, t.number, pieces[t.id]) for t in board.tracks if t.id in pieces]
    stations = {city: colour for city, colour in pieces.items() if isinstance(city, str)}
    saved = _Saved(version=2, map=board.id, tracks=tracks, stations=stations)
    write_atomically(path, saved.model_dump_json() + "\n")


def load_trains(path: Path, board: Board) -> Pieces:
    """Loads the pieces on this map. Any that were saved for another map are cleared."""
    either: TypeAdapter[_Saved | _Colourless] = TypeAdapter(_Saved | _Colourless)
    try:
        found = either.validate_json(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return {}
    except (OSError, UnicodeError, ValidationError):
        log.warning("%s cannot be read, so the simulated board starts empty.", path)
        with suppress(OSError):
            path.replace(path.with_suffix(".unreadable"))
        return {}
    saved = found.migrated() if isinstance(found, _Colourless) else found
    if saved.map != board.id:
        with suppress(Unavailable):
            save_trains(path, board, {})
        return {}
    places: dict[object, Place] = {(*t.route, t.number): t.id for t in board.tracks}
    places |= {city.name: city.name for city in board.cities}
    named = [*((track[:3], track[3]) for track in saved.tracks), *saved.stations.items()]
    return {places[name]: c if c in COLOURS else None for name, c in named if name in places}
