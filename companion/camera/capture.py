"""Reads a source without a pause, and keeps only its newest frame."""

import logging
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import NoReturn

import numpy as np

from companion.camera.frame import Frame
from companion.devices.health import Fault
from companion.devices.worker import Clock

log = logging.getLogger(__name__)

# The pause before opening the source again doubles between these, in seconds.
_SOONEST, _LATEST = 0.5, 5.0
# A source that repeats one frame for this long is opened afresh, which may thaw it.
_THAW = 30.0


@dataclass(frozen=True)
class Newest:
    """The last frame, when it came, and since when the frames have been this very one.

    `problem` is why the source has failed since.
    """

    frame: Frame | None
    at: float
    same_since: float
    problem: str | None = None


class Capture:
    """One thread calls `run`, and another `wait`."""

    def __init__(
        self, frames: Callable[[], Generator[Frame, None, None]], clock: Clock = time.monotonic
    ) -> None:
        self._frames, self._clock = frames, clock
        # When the source last gave a frame or a fault.
        self.heard_at = clock()
        self._newest = Newest(None, self.heard_at, self.heard_at)
        self._arrived = threading.Event()
        self._pause = _SOONEST

    def run(self) -> NoReturn:
        while True:
            time.sleep(self.read())

    def read(self) -> float:
        """Opens the source and reads it until it fails or freezes. Returns the seconds to pause."""
        opened_at = self._clock()
        try:
            with closing(self._frames()) as frames:
                for frame in frames:
                    self._keep(frame)
                    if self._newest.at - max(self._newest.same_since, opened_at) >= _THAW:
                        break
        except Fault as fault:
            if str(fault) != self._newest.problem:
                log.warning("%s%s", fault, f" ({fault.__cause__})" if fault.__cause__ else "")
            self._newest = replace(self._newest, problem=str(fault))
        self.heard_at = self._clock()
        pause = _SOONEST if self._newest.at - opened_at >= _LATEST else self._pause
        self._pause = min(2 * pause, _LATEST)
        return pause

    def wait(self, seconds: float) -> Newest:
        """Returns how things stand, as soon as a frame has come since the last call."""
        if self._arrived.wait(seconds):
            self._arrived.clear()
        return self._newest

    def _keep(self, frame: Frame) -> None:
        was, now = self._newest, self._clock()
        is_same = was.frame is not None and _are_same(was.frame, frame)
        self._newest, self.heard_at = Newest(frame, now, was.same_since if is_same else now), now
        self._arrived.set()


def _are_same(one: Frame, other: Frame) -> bool:
    a, b = one.content, other.content
    if isinstance(a, bytes) or isinstance(b, bytes):
        return type(a) is type(b) and a == b
    return np.array_equal(a, b)
