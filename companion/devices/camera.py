"""The camera's driver: it keeps the camera's process running, and posts what that reports."""

import logging
import threading
import time
from concurrent.futures import Future
from dataclasses import replace

from companion.config.camera import Source
from companion.devices.camera_messages import HUNG, Order, Report
from companion.devices.child import BROKEN, Child
from companion.devices.health import Reporter
from companion.devices.rig import Post
from companion.devices.worker import Clock
from companion.table.readings import CAMERA, Seen
from companion.table.sights import Brief, Sights
from companion.words import tr

log = logging.getLogger(__name__)

# Seconds: the longest that a step waits, and the silence after which the last sights are stale.
_STEP, LATE = 0.25, 10.0
# The pause before a restart doubles between these. A run as long as the second resets it.
_SOONEST, _LATEST = 1.0, 30.0

STOPPED = tr(
    "The camera’s program stopped, and is starting again. The game goes on. "
    "If this keeps happening, the computer may be short of memory."
)
SLOW = tr("The camera’s program is not keeping up. Check that this computer is not busy, or hot.")

Picture = Future[bytes | None]


class CameraDriver:
    """A `Camera`, and the `Driver` behind it. Nothing is opened until its first step."""

    def __init__(self, source: Source, clock: Clock = time.monotonic) -> None:
        self.health = Reporter(CAMERA)
        self.advice: list[str] = []
        self.resolution: tuple[int, int] | None = None
        self.briefed: Brief | None = None
        self._source, self._clock = source, clock
        self._child: Child | None = None
        # What the process knows, and what was last posted, with the game that it was posted for.
        self._told: Brief | None = None
        self._posted: tuple[object, Sights | None] = None, None
        self._started_at = self._heard_at = self._start_at = clock()
        self._pause = _SOONEST
        # Guards `_asked`, which is None while there is no process to ask.
        self._asking = threading.Lock()
        self._asked: list[Picture] | None = None
        self._ordered: list[Picture] = []

    @property
    def pid(self) -> int | None:
        return child.pid if (child := self._child) else None

    def brief(self, brief: Brief | None) -> None:
        self.briefed = brief

    def picture(self) -> Picture:
        picture = Picture()
        with self._asking:
            if self._asked is None:
                picture.set_result(None)
            else:
                self._asked.append(picture)
        return picture

    def step(self, post: Post) -> float:
        if self._child is None and (wait := self._start_at - self._clock()) > 0:
            return wait
        try:
            link = (self._child or self._start()).link
            if link.has_news(_STEP):
                self._hear(post, link.receive())
                link.send(self._order())
            elif (silence := self._clock() - self._heard_at) >= HUNG:
                raise TimeoutError("it hung")  # English: it is only logged.
            elif silence >= LATE and self.resolution:
                self._tell(post, Report(SLOW))
        except BROKEN as error:
            self._give_up(post, error)
        return 0.0

    def close(self) -> None:
        self._end()

    def _start(self) -> Child:
        self._started_at = self._heard_at = self._clock()
        self._child, self._told = Child("companion.camera.worker"), None
        # Not as an argument, where any user could read a password.
        self._child.link.send(self._source)
        return self._child

    def _hear(self, post: Post, report: Report) -> None:
        self._heard_at = self._clock()
        self._hand_out(report.picture)
        # What was seen for one game is no evidence in the next.
        if _game(self._told) == _game(self.briefed):
            self._tell(post, report)

    def _tell(self, post: Post, report: Report) -> None:
        self.advice, self.resolution = report.advice, report.resolution
        now, news = self._clock(), (_game(self._told) if report.sights else None, report.sights)
        if report.problem or report.resolution:
            self.health.report(post, now, report.problem)
        if news != self._posted:
            self._posted = news
            post(Seen(now, report.sights))

    def _order(self) -> Order:
        with self._asking:
            self._ordered, self._asked = self._asked or [], []
        brief = self.briefed
        is_new, self._told = brief != self._told, brief
        # A copy of the board has none of the caches, which the game's thread may be filling.
        news = replace(brief, board=replace(brief.board)) if brief and is_new else None
        return Order(is_new, news, bool(self._ordered))

    def _hand_out(self, content: bytes | None) -> None:
        ordered, self._ordered = self._ordered, []
        for picture in ordered:
            if picture.set_running_or_notify_cancel():
                picture.set_result(content)

    def _give_up(self, post: Post, error: Exception) -> None:
        log.warning("The camera’s process was lost (%r), with status %s.", error, self._end())
        self._tell(post, Report(STOPPED))
        if self._heard_at - self._started_at >= _LATEST:
            self._pause = _SOONEST
        self._start_at = self._clock() + self._pause
        self._pause = min(2 * self._pause, _LATEST)

    def _end(self) -> int | None:
        with self._asking:
            self._ordered += self._asked or []
            self._asked = None
        self._hand_out(None)
        child, self._child = self._child, None
        return child.end() if child else None


def _game(brief: Brief | None) -> object:
    return brief and (brief.board, brief.game)
