"""Tells a tap from a card that is resting on the reader."""

from collections.abc import Collection

# A card must be gone this long before it taps again: a resting one is missed by some polls.
GONE = 1.0
# Polls further apart than this say nothing of the time between them.
LONGEST_GAP = 0.4
# After this long without a poll, a card on the reader may have lain there for any time.
BLIND = 3.0


class Taps:
    """Debounces the reader: a card taps again only after it has been gone for a while.

    Only the seconds in which the reader was being polled count, so a fault never makes a tap. At
    the start, and after a long fault, every card is taken to have just been seen.
    """

    def __init__(self) -> None:
        self._polled_at: float | None = None
        self._unbroken = False
        self._watched = 0.0
        self._began = 0.0
        self._seen: dict[str, float] = {}

    def would_tap(self, uid: str) -> bool:
        """Says whether this card has been gone long enough to tap again."""
        return self._watched - self._seen.get(uid, self._began) >= GONE

    def polled(self, at: float, uids: Collection[str]) -> list[str]:
        """Takes the cards that a good poll found, and returns those that are taps."""
        gap = BLIND if self._polled_at is None else at - self._polled_at
        if gap >= BLIND:
            self._began, self._seen = self._watched, {}
        taps = [uid for uid in dict.fromkeys(uids) if self.would_tap(uid)]
        if self._unbroken and gap <= LONGEST_GAP:
            self._watched += gap
        self._polled_at, self._unbroken = at, True
        lately = {uid: seen for uid, seen in self._seen.items() if not self.would_tap(uid)}
        self._seen = lately | dict.fromkeys(uids, self._watched)
        return taps

    def failed(self) -> None:
        """Notes a failed poll, so that the time around it does not count as watched."""
        self._unbroken = False
