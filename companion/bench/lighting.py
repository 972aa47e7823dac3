"""Measures the lights, through the real drivers, on the simulated reader and strip."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import cycle, pairwise
from pathlib import Path
from statistics import median

from companion.bench.bare import commit, open_log
from companion.bench.figure import Figure
from companion.bench.games import COLOURS, USUAL_ACTIONS, board_of, played
from companion.config.settings import Lights
from companion.devices.painter import PERIOD, Painter
from companion.devices.strip import Strip
from companion.devices.worker import Worker
from companion.errors import Unavailable
from companion.lights.layers import SWEEP_SECONDS
from companion.lights.palette import RGB
from companion.lights.scene import Scene
from companion.rules.match import Match
from companion.runtime.host import Host
from companion.runtime.loop import GameLoop
from companion.sim.board import SimBoard
from companion.sim.real_wiring import real_wiring
from companion.sim.strip import SimStrip, neopixel_library
from companion.store.store import Store
from companion.table.timings import Timings

FRAME_MS = 1000 * PERIOD
_TIMEOUT = 20


class _Probes:
    """Notes when the reader's reply names a card, and when each frame reaches the strip."""

    def __init__(self, board: SimBoard) -> None:
        self.replies: list[float] = []
        self.frames: list[tuple[float, list[RGB]]] = []
        hear = board.reader.hear

        def hear_and_note(data: bytes) -> bytes:
            reply = hear(data)
            if any(card in reply for card in board.reader.cards):
                self.replies.append(time.perf_counter())
            return reply

        board.reader.hear = hear_and_note  # type: ignore[method-assign]
        _on_frame(board.strip, lambda at: self.frames.append((at, board.strip.pixels())))

    def lit(self, pixel: int, colour: RGB) -> float:
        """Waits for the pixel to have this hue, at any brightness. Returns when it first did."""
        deadline = time.monotonic() + _TIMEOUT
        while time.monotonic() < deadline:
            time.sleep(0.05)
            for at, pixels in self.frames:
                if any(pixels[pixel]) and _hue(pixels[pixel]) == _hue(colour):
                    return at
        raise Unavailable("A claim never lit on the simulated strip.")


def _hue(colour: RGB) -> list[bool]:
    return [level > max(colour) / 2 for level in colour]


def _on_frame(strip: SimStrip, note: Callable[[float], None]) -> None:
    receive = strip.receive

    def receive_and_note(data: bytes) -> None:
        at = time.perf_counter()
        receive(data)
        note(at)

    strip.receive = receive_and_note  # type: ignore[method-assign]


def tapping(scratch: Path, effort: float) -> Iterator[Figure]:
    """Measures the delay from a tap to its light, and counts the frames sent while idle."""
    model, palette = played(USUAL_ACTIONS), Lights().palette
    tracks = [t for t in board_of(model).tracks if len(board_of(model).beside(t)) == 1]
    taps, commits = [], []
    with ExitStack() as stack:
        store = stack.enter_context(closing(Store(scratch / "taps")))
        log = stack.enter_context(closing(open_log(scratch)))
        board = SimBoard(scratch / "taps")
        probes, wiring = _Probes(board), real_wiring(board_of(model), None)
        host = Host(store, board.rig, time.monotonic, Timings(), workshop=board.workshop)
        loop = GameLoop(host, board.rig, time.monotonic)
        stack.callback(loop.stop)
        loop.start()
        loop.ask(lambda host: host.start(Match.open(model.game, model.setup))).result()
        for track, colour in zip(tracks[: max(1, round(20 * effort))], cycle(COLOURS[:3])):
            board.put(track.id, True)
            # Any quicker, and three placements would be taken for a bump.
            time.sleep(0.6 * Timings.bump)
            probes.replies.clear()
            probes.frames.clear()
            board.tap(board.card(colour))
            lit = probes.lit(wiring.pixels[track.id][0] or 0, palette.player(colour))
            taps.append(1000 * (lit - probes.replies[0]))
            began = time.perf_counter()
            commit(log, track.id)
            commits.append(1000 * (time.perf_counter() - began))
        time.sleep(2 * SWEEP_SECONDS)
        probes.frames.clear()
        time.sleep(3 * effort)
        repaints = len(probes.frames)
    allowed = median(commits) + FRAME_MS
    yield Figure("Reader’s reply to the first lit frame", median(taps), "ms", allowed, times=1)
    yield Figure("Frames sent to an unchanged strip", repaints, "", most=0)


def animating(scratch: Path, effort: float) -> Iterator[Figure]:
    """Measures the frame rate and cost of the celebration, where every free track animates."""
    match, lights, strip = played(USUAL_ACTIONS), Lights(), SimStrip()
    wiring = real_wiring(board_of(match), None)
    strip.resize(wiring.pixel_count)
    frames: list[tuple[float, float]] = []
    _on_frame(strip, lambda at: frames.append((at, time.thread_time())))
    painter = Painter(Strip(neopixel_library(), strip, lights.limits), lights.palette)
    painter.fit(board_of(match), wiring)
    painter.scene = Scene(
        board_of(match), match.status.owners, winners=COLOURS[:2], finished_at=time.monotonic()
    )
    worker = Worker(painter)
    worker.start(lambda reading: None)
    try:
        time.sleep(max(1, 5 * effort))
        shown = list(frames)
    finally:
        worker.stop()
    if len(shown) < 2:
        raise Unavailable("The simulated strip showed no animation.")
    rate = 1 / median(b[0] - a[0] for a, b in pairwise(shown))
    cost = 1000 * median(b[1] - a[1] for a, b in pairwise(shown))
    yield Figure("Animation: frames a second", round(rate), "", least=1 / PERIOD)
    yield Figure("  CPU time of a frame, drivers included", cost, "ms", most=0.05 * FRAME_MS)
