"""The camera's process: it captures and reads frames for as long as the server asks it to."""

import logging
import os
import signal
import threading
import time
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from companion.devices.camera_messages import HUNG, Report
from companion.devices.child import BROKEN, Link
from companion.photo.limits import give_way_to_the_game

if TYPE_CHECKING:
    from companion.camera.capture import Capture

log = logging.getLogger(__name__)


def main() -> None:
    give_way_to_the_game()
    # OpenCV would complain at every try of an unplugged webcam.
    os.environ["OPENCV_LOG_LEVEL"] = "SILENT"
    link = Link.to_server()
    source = link.receive()
    # Imported here, since the libraries size their thread pools as they load.
    from companion.camera.capture import Capture
    from companion.camera.sources import frames_of

    capture = Capture(partial(frames_of, source))
    threading.Thread(target=_serve_to_the_end, args=(link, capture), daemon=True).start()
    # macOS asks for leave to use a camera only from a process's main thread.
    capture.run()


def _serve_to_the_end(link: Link, capture: "Capture") -> None:
    try:
        _serve(link, capture)
    except Exception:
        log.exception("The camera’s process failed.")
    # The main thread may be stuck in a device. This also ends rpicam-vid.
    os.killpg(os.getpid(), signal.SIGTERM)


def _serve(link: Link, capture: "Capture") -> None:
    from companion.camera.lookout import Lookout
    from companion.camera.watcher import GLANCE

    due = time.monotonic()
    lookout, report = Lookout(due), Report()
    while time.monotonic() - capture.heard_at < HUNG:
        # The server ends a process that hangs. The alarm does so if the server has been killed.
        signal.alarm(2 * HUNG)
        try:
            link.send(report)
            order = link.receive()
        except BROKEN:
            return
        time.sleep(max(0, due - time.monotonic()))
        newest = capture.wait(GLANCE)
        now = time.monotonic()
        # It keeps its beat, but never hurries to make up for a slow look.
        due = max(due + GLANCE, now + GLANCE / 2)
        report = lookout.glance(order, newest, now)
    log.warning("The camera has hung, and is opened afresh.")


if __name__ == "__main__":
    with suppress(EOFError):
        main()
