"""An HTTP connection with timeouts, and with limits on how many may be open.

uvicorn has no setting for a timeout on reading a request or writing an answer, or for a limit by
address, and would wait for ever on a phone that went silent. So this subclasses its protocol
class. That is not public, which is why pyproject.toml bounds uvicorn's version.
"""

import asyncio
import socket

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.web.limits import brings_picture

# Below the 1,024 files that a process may have open, so the database can always open its own.
CONNECTIONS_EACH, CONNECTIONS_IN_ALL = 300, 800
PATIENCE = 30.0


class Connection(H11Protocol):
    """Dropped if a request takes too long to arrive, or an answer to be taken."""

    _arriving: asyncio.TimerHandle | None = None
    _stalled: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        own = sum(_address(other) == _address(self) for other in self.connections)
        if own > CONNECTIONS_EACH or len(self.connections) > CONNECTIONS_IN_ALL:
            self.connections.discard(self)
            transport.abort()
        else:
            self._arriving = self.loop.call_later(PATIENCE, self._overdue)
            # Or the stream of a phone that left the Wi-Fi would stay open for a quarter of an hour.
            if option := getattr(socket, "TCP_USER_TIMEOUT", None):
                link = transport.get_extra_info("socket")
                link.setsockopt(socket.IPPROTO_TCP, option, int(PATIENCE * 1000))

    def handle_events(self) -> None:
        super().handle_events()
        if self.conn.their_state in (h11.IDLE, h11.SEND_BODY):
            self._arriving = self._arriving or self.loop.call_later(PATIENCE, self._overdue)
        elif self._arriving:
            self._arriving.cancel()
            self._arriving = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = self.loop.call_later(PATIENCE, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled:
            self._stalled.cancel()

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in self._arriving, self._stalled:
            if timer:
                timer.cancel()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        if self.flow.write_paused or self.conn.their_state is h11.SEND_BODY:
            self.transport.abort()
        else:
            super().shutdown()

    def _overdue(self) -> None:
        # A picture has a longer limit, and is refused once past it.
        unanswered = self.cycle and not self.cycle.response_complete
        if unanswered and brings_picture(self.scope["method"], self.scope["path"]):
            self._arriving = self.loop.call_later(PATIENCE, self._overdue)
        else:
            # Not `close`, which first waits until all that is written has been taken.
            self.transport.abort()


def _address(connection: object) -> object:
    client = getattr(connection, "client", None)
    return client and client[0]
