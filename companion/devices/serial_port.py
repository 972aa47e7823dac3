"""A serial port, as far as the drivers use one."""

import sys
from typing import Protocol

BAUD = 115200
TIMEOUT = 0.5

# pyserial's own errors are OSErrors, but on unplugging it also lets those of termios through.
PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
if sys.platform != "win32":
    import termios

    PORT_ERRORS += (termios.error,)


class Port(Protocol):
    @property
    def in_waiting(self) -> int: ...

    def read(self, size: int, /) -> bytes:
        """Reads `size` bytes, or fewer if the timeout passes."""

    def write(self, data: bytes, /) -> int | None: ...

    def reset_input_buffer(self) -> None: ...

    def close(self) -> None: ...


def open_serial(path: str) -> Port:
    import serial

    return serial.Serial(path, BAUD, timeout=TIMEOUT, write_timeout=TIMEOUT, exclusive=True)
