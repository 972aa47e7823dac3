"""How the simulated board's sensors and pixels are really wired, whatever the companion thinks."""

import random

from companion.devices.shift_chain import chips_for
from companion.devices.wiring import Wiring
from companion.rules.board import Board


def real_wiring(board: Board, seed: int | None) -> Wiring:
    """Wires a board in the map's order, or with a seed as a maker might.

    That is in any order, either way round, and with spare pixels between tracks and now and then
    inside one.
    """
    if seed is None:
        return Wiring.in_order(board)
    chance, count = random.Random(seed), len(board.tracks)
    inputs = chance.sample(range(8 * chips_for(count)), count)
    pixels: dict[int, tuple[int | None, ...]] = {}
    used = 0
    for track in chance.sample(board.tracks, count):
        run = []
        for space in range(track.length):
            used += chance.random() < (0.02 if space else 0.15)
            run.append(used)
            used += 1
        pixels[track.id] = tuple(run[:: chance.choice((1, -1))])
    return Wiring({number: track for track, number in enumerate(inputs)}, pixels, used)
