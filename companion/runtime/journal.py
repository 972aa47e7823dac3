"""Writes each change to the store, with what makes it count once and in order."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from companion.errors import Illegal, Malformed, Unavailable
from companion.store.facts import Fact
from companion.store.store import Receipt, Store, Writer

# Not every revision is worth a write to an SD card, so a restart skips past any that may be used.
REVISIONS_RESERVED = 1000
# Seconds between tries at a disk that has failed.
RETRY = 2.0


class Journal:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self.store = store
        self.revision: int = store.revisions_reserved()
        # The first revision that showed the game's log as it is now.
        self.moved_at: int = store.fact(Fact.MOVED_AT, 0)
        self._reserved = self.revision
        self._receipt: Receipt | None = None
        self._clock = clock
        self._tried_at = clock()
        self._writing_since: float | None = None
        self._stall = threading.Lock()

    @property
    def due(self) -> float | None:
        return self._tried_at + RETRY if self.store.failing else None

    def advance(self, now: float) -> None:
        if (due := self.due) is not None and now >= due:
            self._reserve()

    def next_revision(self) -> int:
        # Half are kept in hand, since a stalled write is announced with one.
        if self.revision >= self._reserved - REVISIONS_RESERVED // 2:
            self._reserve()
        self.revision += 1
        return self.revision

    def if_stalled(self, seconds: float, announce: Callable[[int], None]) -> None:
        """For another thread: gives `announce` a revision, once, while a write is that slow."""
        with self._stall:
            since = self._writing_since
            if since is not None and time.monotonic() - since >= seconds:
                self._writing_since = None
                self.revision += 1
                announce(self.revision)

    @contextmanager
    def writing_unsynced(self) -> Iterator[Writer]:
        """For what is not worth waiting for the disk."""
        with self._watched(), self.store.writing(synced=False) as writer:
            yield writer

    @contextmanager
    def writing(self, *, moves_game: bool = False) -> Iterator[Writer]:
        reserved = self.revision + REVISIONS_RESERVED
        moved_at = self.revision + 1 if moves_game else self.moved_at
        with self._watched(), self.store.writing() as writer:
            yield writer
            writer.set_fact(Fact.REVISIONS_RESERVED, reserved)
            writer.set_fact(Fact.MOVED_AT, moved_at)
            if self._receipt:
                writer.add_receipt(self._receipt)
        self._reserved, self.moved_at, self._receipt = reserved, moved_at, None
        if moves_game and moved_at <= self.revision:
            # That revision went to announce a stall, and showed the game as it was before.
            self.moved_at = self.revision + 1
            with suppress(Unavailable), self.store.writing(synced=False) as writer:
                writer.set_fact(Fact.MOVED_AT, self.moved_at)

    def check_unmoved(self, seen: int | None) -> None:
        """`seen` is the revision at which somebody decided on a change."""
        if seen is not None and not self.moved_at <= seen <= self.revision:
            raise Illegal("The game has moved on since you looked. Check the last turn first.")

    def is_repeat(self, receipt: Receipt | None) -> bool:
        earlier = self.store.receipt(receipt.key) if receipt else None
        if earlier and earlier != receipt:
            raise Malformed("This Idempotency-Key was used before, for another request.")
        return earlier is not None

    @contextmanager
    def receipted(self, receipt: Receipt | None) -> Iterator[None]:
        """The receipt is saved in the same transaction as the change that it is for."""
        self._receipt = receipt
        try:
            yield
            if self._receipt:
                with suppress(Unavailable), self.writing():
                    pass
        finally:
            self._receipt = None

    def _reserve(self) -> None:
        # A request's receipt belongs with its own change, which may yet fail.
        receipt, self._receipt = self._receipt, None
        try:
            with self.writing():
                pass
        except Unavailable:
            # A full disk must not hide the very change that reports it.
            self._reserved = self.revision + REVISIONS_RESERVED
            self.store.note_revisions(self._reserved)
        finally:
            self._receipt = receipt

    @contextmanager
    def _watched(self) -> Iterator[None]:
        self._writing_since = time.monotonic()
        try:
            yield
        finally:
            with self._stall:
                self._writing_since = None
            self._tried_at = self._clock()
