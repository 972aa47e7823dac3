"""Which phones are at the table. It is never saved, so it needs no wall clock."""

from collections import Counter

# A phone closes its stream when its screen goes dark. It is absent only after this many seconds.
LINGERS = 120.0


class Presence:
    """Tracks phones by the digests of their tokens. After a restart, all are absent until heard."""

    def __init__(self) -> None:
        self._streams: Counter[str] = Counter()
        self._until: dict[str, float] = {}

    def __contains__(self, phone: str) -> bool:
        return phone in self._streams or phone in self._until

    @property
    def due(self) -> float | None:
        return min(self._until.values(), default=None)

    def advance(self, now: float) -> None:
        self._until = {phone: until for phone, until in self._until.items() if until > now}

    def hear(self, phone: str, now: float, streams: int = 0) -> None:
        """Notes a sign of life. `streams` is 1 if it opened a stream, and -1 if it closed one."""
        self._streams += Counter({phone: streams})
        self._until[phone] = now + LINGERS
