"""What just happened, in words for every screen."""

from dataclasses import dataclass
from enum import StrEnum

from typing_extensions import TypedDict

_MOST = 8


class Tone(StrEnum):
    ACCEPTED = "accepted"
    REFUSED = "refused"
    INFO = "info"
    # Something that everyone should know of, such as a seat changing hands.
    ANNOUNCEMENT = "announcement"


@dataclass(frozen=True)
class Notice:
    id: int
    tone: Tone
    text: str
    until: float


class NoticeView(TypedDict):
    id: int
    kind: Tone
    text: str


class Notices:
    def __init__(self, last_id: int = 0) -> None:
        self.last_id = last_id
        self.current: list[Notice] = []

    def say(self, tone: Tone, text: str, now: float) -> None:
        self.last_id += 1
        lasts = 60.0 if tone is Tone.ANNOUNCEMENT else 15.0
        self.current.append(Notice(self.last_id, tone, text, now + lasts))
        # Only its like can push a notice out, so that chatter cannot bury an announcement.
        alike = [notice for notice in self.current if notice.tone is tone]
        if len(alike) > _MOST:
            self.current.remove(alike[0])

    def advance(self, now: float) -> None:
        self.current = [notice for notice in self.current if notice.until > now]

    @property
    def due(self) -> float | None:
        return min((notice.until for notice in self.current), default=None)

    def view(self) -> list[NoticeView]:
        return [{"id": n.id, "kind": n.tone, "text": n.text} for n in self.current]
