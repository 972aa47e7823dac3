"""A process that the server starts, and the socket over which the two exchange objects."""

import os
import pickle
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any

# What either end raises once the other has gone, or has stopped within a message.
BROKEN = (OSError, EOFError, pickle.UnpicklingError)
_STALL_SECONDS = 10.0


class Link:
    """One end of the socket. Both ends run this package's code, so they trust its pickles."""

    def __init__(self, end: socket.socket) -> None:
        self._socket, self._file = end, end.makefile("rb")

    @classmethod
    def to_server(cls) -> "Link":
        """Opens the child's end, which is its standard input."""
        return cls(socket.socket(fileno=os.dup(0)))

    def send(self, message: object) -> None:
        self._socket.sendall(pickle.dumps(message))

    def receive(self) -> Any:
        return pickle.load(self._file)

    def has_news(self, seconds: float) -> bool:
        """Waits for a message or the other end's exit. It is for ends that speak in turn."""
        return bool(wait([self._socket], seconds))

    def close(self) -> None:
        self._file.close()
        self._socket.close()


class Child:
    """Runs a module in a session of its own, so that Ctrl+C reaches only the server."""

    def __init__(self, module: str, pass_fds: Sequence[int] = ()) -> None:
        ours, theirs = socket.socketpair()
        ours.settimeout(_STALL_SECONDS)
        self.link = Link(ours)
        with theirs:
            try:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", module],
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    pass_fds=pass_fds,
                    start_new_session=True,
                )
            except OSError:
                self.link.close()
                raise
        self.pid = self._process.pid

    def end(self) -> int | None:
        """Kills it and whatever it started. Returns its exit status, unless a device holds it."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        self.link.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(0.5)
        return self._process.returncode
