"""The camera's memory over three hours of 1080p film, on a virtual clock.

It is slow, so it runs only when named. `TTR_FILM_MINUTES` shortens it.
"""

import multiprocessing
import os
import sys
import time
from dataclasses import replace
from random import Random
from statistics import median

from companion import editions
from companion.bench.figure import HEADING, Figure
from companion.devices.camera_messages import Order
from companion.photo.limits import use_one_core
from companion.table.sights import Brief
from tests.benchmarks.camera import PLAYERS, megabytes

ONLY_WHEN_NAMED = True
TURNS_A_GAME = 45


def watch(link):
    """Does what the camera's process does, in one of its own, so that rendering is not counted."""
    use_one_core()
    from companion.camera.capture import Newest
    from companion.camera.frame import Frame
    from companion.camera.lookout import Lookout

    lookout = Lookout(0)
    for order, content, now in iter(link.recv, None):
        link.send(lookout.glance(order, Newest(Frame(content), now, now), now))


def turns(board, film):
    """Yields each minute's scenes with their seconds, and what the game knows as it begins."""
    from companion.sim.photograph.film import Still

    rng = Random(0)
    for game in range(sys.maxsize):
        still, brief = Still(), Brief(board, PLAYERS, game=game)
        for turn, track in enumerate(rng.sample(board.tracks, TURNS_A_GAME)):
            colour, spot = PLAYERS[turn % len(PLAYERS)], film.space(track.id)
            still = replace(still, trains={**still.trains, track.id: (colour,) * track.length})
            if turn % 10 == 5:
                nudge = rng.uniform(-8, 8), rng.uniform(-8, 8), rng.uniform(-1, 1)
                still = replace(still, nudge=nudge, light=(rng.uniform(0.7, 1),) * 3)
            lull = replace(still, light=(0.02,) * 3) if turn % 20 == 12 else still
            scenes = [(replace(still, hand=spot), 3), (still, 20), (lull, 7), (still, 30)]
            yield scenes, brief
            brief = replace(brief, owners={**brief.owners, track.id: colour})


def run():
    from companion.camera.watcher import GLANCE
    from companion.sim.photograph.film import Film

    if sys.platform != "linux":
        print("It needs Linux’s /proc.")
        return
    minutes = int(os.environ.get("TTR_FILM_MINUTES", 180))
    board = editions.load("north-america").board
    film, now, sizes, wrong, began = Film(board), 0.0, [], 0, time.monotonic()
    link, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=watch, args=[theirs], daemon=True)
    process.start()
    theirs.close()
    for _, (scenes, brief) in zip(range(minutes), turns(board, film), strict=False):
        order = Order(True, brief)
        for still, seconds in scenes:
            for _ in range(round(seconds / GLANCE)):
                now += GLANCE
                link.send((order, film.shoot(still), now))
                order, report = Order(), link.recv()
        wrong += report.sights is None or report.sights.pieces.keys() != still.trains.keys()
        sizes.append(megabytes(process.pid))
    link.send(None)
    process.join()
    sixth = max(1, minutes // 6)
    early, late = median(sizes[sixth : 2 * sixth] or sizes), median(sizes[-sixth:])
    print(f"{minutes} minutes of film, in {time.monotonic() - began:.0f} s\n{HEADING}")
    print(Figure("Memory in the last sixth, over the second", late, "MB", early, times=1.05))
    print(Figure("Most memory at the end of a minute", max(sizes), "MB", most=200))
    print(Figure("Minutes that ended with a track misread", wrong, ""))
