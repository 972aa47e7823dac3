"""Debounces the sensors: an input changes only when two scans in a row agree on it.

A check chip cannot show that one chip failed to load, nor that one sensor's wire is loose.
"""

# An input that has this many one-scan glitches, with no calm between them, is chattering.
GLITCHES = 4
CALM = 1.0
# The first reading waits up to this many scans for the whole board to agree.
WARM_UP_SCANS = 10


class Agreement:
    """The debounced inputs. Each is judged alone, so one that chatters holds up no other.

    `active` is None until the first agreement.
    """

    def __init__(self) -> None:
        self.active: frozenset[int] | None = None
        self.chattering: frozenset[int] = frozenset()
        self._scans = 0
        self._previous: frozenset[int] = frozenset()
        self._flipped: frozenset[int] = frozenset()
        self._glitches: dict[int, tuple[int, float]] = {}
        # For each input that flipped lately: whether it was active before, and its last flip.
        self._recent_flips: dict[int, tuple[bool, float]] = {}

    def add(self, at: float, scan: frozenset[int]) -> None:
        previous, self._previous = self._previous, scan
        self._scans += 1
        if self._scans == 1:
            return
        flipped = scan ^ previous
        self._count_glitches(at, flipped & self._flipped)
        self._flipped = flipped
        self._note_flips(at, flipped)
        if self.active is None and flipped and self._scans < WARM_UP_SCANS:
            return
        believed = (scan - flipped) | (flipped & (self.active or frozenset()))
        # A chattering input keeps its earlier level, or the table would take chatter for trains.
        held = {number for number in self.chattering if self._recent_flips[number][0]}
        self.active = (believed - self.chattering) | held

    def _note_flips(self, at: float, flipped: frozenset[int]) -> None:
        recent = {n: seen for n, seen in self._recent_flips.items() if at - seen[1] < CALM}
        for number in flipped:
            was = recent[number][0] if number in recent else number in (self.active or ())
            recent[number] = (was, at)
        self._recent_flips = recent

    def _count_glitches(self, at: float, inputs: frozenset[int]) -> None:
        recent = {n: seen for n, seen in self._glitches.items() if at - seen[1] < CALM}
        for number in inputs:
            recent[number] = (recent[number][0] + 1 if number in recent else 1, at)
        self._glitches = recent
        self.chattering = frozenset(n for n, (count, _) in recent.items() if count >= GLITCHES)
