"""The simulated camera's process: it serves the scenes that it is sent as an MJPEG stream."""

import itertools
import os
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from companion.devices.child import BROKEN, Link
from companion.photo.limits import give_way_to_the_game
from companion.rules.board import Board
from companion.sim.camera import Scene

if TYPE_CHECKING:
    from companion.sim.photograph.film import Film

_SIZE, _FRAME_SECONDS, _TIMEOUT = (1440, 900), 0.1, 10.0
_HEAD = b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n"
_PART = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n"
_COUNT = itertools.count()


def main() -> None:
    give_way_to_the_game()
    link = Link.to_server()
    listener, scene = socket.socket(fileno=link.receive()), link.receive()

    def follow() -> None:
        nonlocal scene
        with suppress(*BROKEN):
            while True:
                scene = link.receive()
        os._exit(0)

    threading.Thread(target=follow, daemon=True).start()
    while True:
        with suppress(OSError), listener.accept()[0] as viewer:
            _stream(viewer, lambda: scene)


def _stream(viewer: socket.socket, scene: Callable[[], Scene]) -> None:
    viewer.settimeout(_TIMEOUT)
    viewer.recv(1 << 16)
    viewer.sendall(_HEAD)
    while not scene().unplugged:
        jpeg = _shoot(scene())
        viewer.sendall(_PART % (len(jpeg), jpeg))
        time.sleep(_FRAME_SECONDS)


def _shoot(scene: Scene) -> bytes:
    from companion.sim.photograph.film import Still

    board = scene.board
    if board is None or board.measurements is None:
        return _bare_table(next(_COUNT) % 2)
    film, pieces, hand = _film(board), scene.pieces.items(), None
    if isinstance(scene.hand, int):
        hand = film.space(scene.hand, board.tracks[scene.hand].length // 2)
    elif scene.hand:
        hand = board.measurements.cities[[city.name for city in board.cities].index(scene.hand)]
    trains = {p: (c,) * board.tracks[p].length for p, c in pieces if isinstance(p, int)}
    stations = {p: c for p, c in pieces if isinstance(p, str) and c}
    light = 0.03 if scene.covered else 1.0
    return film.shoot(Still(trains, stations, hand=hand, light=(light, light, light)))


@lru_cache(maxsize=1)
def _film(board: Board) -> "Film":
    from companion.sim.photograph.film import Film

    # The camera is turned to suit the board, as its owner would turn it.
    upright = board.measurements and board.measurements.height > board.measurements.width
    return Film(board, size=_SIZE[::-1] if upright else _SIZE)


@cache
def _bare_table(flicker: int) -> bytes:
    import numpy as np

    from companion.photo.picture import encode_jpeg

    return encode_jpeg(np.full((*_SIZE[::-1], 3), (150 + 4 * flicker, 120, 90), np.uint8))


if __name__ == "__main__":
    with suppress(EOFError):
        main()
