"""Keeps the simulated trains on the board across a restart, as real ones stay."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from companion.errors import Unavailable
from companion.files import write_atomically
from companion.rules.board import Board

log = logging.getLogger(__name__)


class _Saved(BaseModel):
    version: Literal[1]
    map: str
    # By cities and track number, since ids change when a map's data is put in another order.
    tracks: list[tuple[str, str, int]]


def save_trains(path: Path, board: Board, trains: Iterable[int]) -> None:
    tracks = (board.tracks[id_] for id_ in sorted(trains))
    saved = _Saved(version=1, map=board.id, tracks=[(*t.route, t.number) for t in tracks])
    write_atomically(path, saved.model_dump_json() + "\n")


def load_trains(path: Path, board: Board) -> frozenset[int]:
    """Loads the trains on this map. Any that were saved for another map are cleared."""
    try:
        saved = _Saved.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return frozenset()
    except (OSError, UnicodeError, ValidationError):
        log.warning("%s cannot be read, so the simulated board starts empty.", path)
        with suppress(OSError):
            path.replace(path.with_suffix(".unreadable"))
        return frozenset()
    if saved.map != board.id:
        with suppress(Unavailable):
            save_trains(path, board, ())
        return frozenset()
    return frozenset(t.id for t in board.tracks if (*t.route, t.number) in saved.tracks)
