"""A chain of 74HC165s with its check chip, true to each edge on gpiozero's mock pins."""

from collections.abc import Callable, Mapping
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from companion.devices.shift_chain import CHECK, ChainPins


class _Output(MockPin):  # type: ignore[misc]
    """A mock pin that tells the chips of each edge. A plain one would record them all for ever."""

    def __init__(self, factory: Any, info: Any, on_edge: Callable[[bool], None]) -> None:
        self._on_edge = on_edge
        super().__init__(factory, info)

    def _change_state(self, value: bool) -> bool:
        if value == self._state:  # type: ignore[has-type]
            return False
        self._state = value
        self._on_edge(value)
        return True


class _Input(MockPin):  # type: ignore[misc]
    def __init__(self, factory: Any, info: Any, level: Callable[[], bool]) -> None:
        self._get_state = level
        super().__init__(factory, info)


class SimChain:
    """The simulated chain. Give a driver its `factory` and `pins`.

    `active` are the inputs with a train on their sensor.

    Faults, each of which lasts until it is set back:

    - `cut_after`: the link after this many chips is open, and its pull-up feeds in ones.
    - `data_stuck`: the level at which the data line is held.
    - `slip`: each scan gains (1) or loses (-1) a clock, at edge number `slip_at`.
    - `stuck`: inputs that are held active (True) or idle, whatever is on them.
    - `chattering`: inputs that flip at every scan.
    """

    def __init__(self, chips: int = 0) -> None:
        self.chips = chips
        self.active: frozenset[int] = frozenset()
        self.cut_after: int | None = None
        self.data_stuck: bool | None = None
        self.slip, self.slip_at = 0, 1
        self.stuck: Mapping[int, bool] = {}
        self.chattering: frozenset[int] = frozenset()
        self.scans = 0
        # All the flip-flops as one number, whose top bit is the first chip's QH.
        self._register, self._top, self._fill = 0, 1, 0
        self._loading = False
        self._edges = 0
        self.pins = ChainPins()
        self.factory = MockFactory(revision="a02082", pin_class=MockPin)
        self.factory.pin(self.pins.load, pin_class=_Output, on_edge=self._load)
        self.factory.pin(self.pins.clock, pin_class=_Output, on_edge=self._clock)
        self.factory.pin(self.pins.data, pin_class=_Input, level=self._data)

    def _load(self, high: bool) -> None:
        # The chips follow their inputs while the line is low, and hold them as it rises.
        self._loading = not high
        self.scans += not high
        self._edges = 0
        levels = self._levels()
        cut = self.cut_after
        if cut is not None:
            levels = levels[:cut] or b"\xff"
        self._register = int.from_bytes(levels)
        self._top = 1 << 8 * len(levels) - 1
        self._fill = int(cut is not None)

    def _levels(self) -> bytes:
        active = set(self.active ^ self.chattering if self.scans % 2 else self.active)
        for number, held in self.stuck.items():
            (active.add if held else active.discard)(number)
        levels = bytearray(b"\xff" * self.chips)
        for number in active:
            if number < 8 * len(levels):
                levels[number // 8] ^= 1 << number % 8
        return bytes((*levels, CHECK))

    def _clock(self, high: bool) -> None:
        if high and not self._loading:
            self._edges += 1
            places = 1 + self.slip if self._edges == self.slip_at else 1
            self._register = self._register << places | self._fill * ((1 << places) - 1)

    def _data(self) -> bool:
        return self._register & self._top != 0 if self.data_stuck is None else self.data_stuck
