"""What the companion says to systemd: that it is ready, alive or stopping, and to power off."""

import asyncio
import logging
import os
import socket
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from companion.errors import Unavailable
from companion.runtime.loop import GameLoop
from companion.table.notices import Tone

POWER_OFF_WAIT = 30

log = logging.getLogger(__name__)


def notify(state: str) -> None:
    """Sends a state to systemd, as sd_notify does. Does nothing unless systemd is listening."""
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.setblocking(False)
            link.sendto(state.encode(), f"\0{address[1:]}" if address[0] == "@" else address)
    except OSError as error:
        log.warning("systemd could not be told %s: %s", state, error)


async def feed_watchdog(loop: GameLoop) -> None:
    """Pings systemd's watchdog for as long as the game loop answers.

    It runs on the web server's event loop, so a hang of either loop stops the pings.
    """
    microseconds, pid = os.environ.get("WATCHDOG_USEC", ""), str(os.getpid())
    if not microseconds.isdecimal() or os.environ.get("WATCHDOG_PID", pid) != pid:
        return
    while True:
        # An error still shows that the loop is alive: no restart would cure a full disk.
        with suppress(Exception):
            await asyncio.wrap_future(loop.ask(lambda host: None))
        notify("WATCHDOG=1")
        await asyncio.sleep(int(microseconds) / 4e6)


def power_off(loop: Callable[[], GameLoop]) -> None:
    """Shuts the Pi down, without blocking. If the Pi stays on, the phones are told why."""

    def attempt() -> None:
        if reason := _poweroff_failure():
            words = f"The Pi did not shut down ({reason}). Log in and run: sudo poweroff"
            log.error("%s", words)
            with suppress(Unavailable):
                loop().ask(lambda host: host.notices.say(Tone.REFUSED, words, time.monotonic()))

    threading.Thread(target=attempt, name="poweroff", daemon=True).start()


def _poweroff_failure() -> str | None:
    try:
        done = subprocess.run(
            ["systemctl", "poweroff"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=POWER_OFF_WAIT,
        )
    except OSError as error:
        return f"systemctl: {error.strerror}"
    except subprocess.TimeoutExpired:
        return "systemctl did not answer"
    # A negative code is a signal: systemctl was killed by the shutdown that it asked for.
    if done.returncode <= 0:
        return None
    return done.stderr.strip().partition("\n")[0].rstrip(".") or "systemctl refused"
