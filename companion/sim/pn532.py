"""A PN532 that takes and gives the bytes that a real one would."""

import random
from itertools import cycle

from companion.devices import pn532_frames as frames

VERSION = bytes((0x32, 1, 6, 7))
_MAX_RETRIES, _FOR_EVER = 0x05, 0xFF


class SimPN532:
    """The simulated card reader. `cards` are the UIDs in its field.

    Faults: `silent` answers nothing, `garbage` answers noise, and `miss` overlooks cards.
    """

    def __init__(self) -> None:
        self.cards: tuple[bytes, ...] = ()
        self.silent = False
        self.garbage = False
        self._noise = random.Random(0)
        self.miss(False)
        self.power_on()

    def miss(self, *pattern: bool) -> None:
        """Makes polls follow this pattern from now on, over and over. True is a miss."""
        self._misses = cycle(pattern)

    def power_on(self) -> None:
        """Resets the chip, which starts asleep and set to search for ever."""
        self._awake = False
        self._retries = _FOR_EVER
        self._decoder = frames.Decoder()

    def hear(self, data: bytes) -> bytes:
        """Takes bytes from the host, and returns the chip's reply."""
        if self.silent:
            return b""
        if self.garbage:
            return self._noise.randbytes(self._noise.randint(1, 40))
        if not self._awake:
            _, woken, data = data.partition(frames.WAKE[:1])
            self._awake = bool(woken)
        bodies = self._decoder.feed(data)
        return b"".join(frames.ACK + self._answer(body) for body in bodies)

    def _answer(self, body: bytes) -> bytes:
        match list(body):
            case [frames.TO_CHIP, frames.FIRMWARE_VERSION]:
                answer = VERSION
            case [frames.TO_CHIP, frames.SAM_CONFIGURATION, _, *_]:
                answer = b""
            case [frames.TO_CHIP, frames.RF_CONFIGURATION, item, *_, last]:
                if item == _MAX_RETRIES:
                    self._retries = last
                answer = b""
            case [frames.TO_CHIP, frames.LIST_CARDS, 1 | 2 as most, 0]:
                cards = () if next(self._misses) else self.cards[:most]
                if not cards and self._retries == _FOR_EVER:
                    return b""
                listed = (_listing(number, uid) for number, uid in enumerate(cards, 1))
                answer = bytes((len(cards),)) + b"".join(listed)
            case _:
                return frames.encode(frames.ERROR)
        return frames.encode(bytes((frames.TO_HOST, body[1] + 1)) + answer)


def _listing(number: int, uid: bytes) -> bytes:
    # The top two bits of the ATQA give the UID's size.
    atqa = frames.UID_LENGTHS.index(len(uid)) << 6 | 0x04
    return bytes((number, 0, atqa, 0x08, len(uid))) + uid
