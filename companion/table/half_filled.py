"""Points out the tracks that stay half filled, since a player may take one for a claim."""

from collections.abc import Set
from math import inf

from companion.table.notices import Tone
from companion.table.question import some_places
from companion.table.referee import Referee


class HalfFilled:
    """Says once that a free track has been partly filled for `patience` seconds."""

    def __init__(self, referee: Referee, patience: float) -> None:
        self._referee = referee
        self._patience = patience
        # When to speak of each track: never, once that is done.
        self._speak_at: dict[int, float] = {}

    @property
    def due(self) -> float | None:
        return min((at for at in self._speak_at.values() if at != inf), default=None)

    def follow(self, partly: Set[int], now: float) -> None:
        referee = self._referee
        known = {*referee.owners, *referee.trains.unrecorded}
        free = partly - known if referee.match.status.phase.has_turns else ()
        self._speak_at = {t: self._speak_at.get(t, now + self._patience) for t in free}
        if tracks := [track for track, at in self._speak_at.items() if at <= now]:
            self._speak_at |= dict.fromkeys(tracks, inf)
            words = (
                f"The camera sees trains on only some spaces of {some_places(referee, tracks)}. "
                "Fill the rest, or straighten them."
            )
            referee.notices.say(Tone.INFO, words, now)
