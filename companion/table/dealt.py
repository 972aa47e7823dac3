"""The board in a dealt game: placements need no tap, and the computer's trains need hands.

Nothing here looks at a hand. Only a player's own phone may learn whether they can pay.
"""

from math import inf

from companion.table.notices import Tone
from companion.table.referee import Referee
from companion.table.trains import Placement


class DealtBoard:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._seen: set[int] = set()

    def flash_new(self, now: float) -> None:
        """Refuses trains that were just put where anyone can tell that they do not belong."""
        referee = self._referee
        placements = referee.trains.waiting.values() if referee.match.dealer else ()
        for placement in placements:
            is_new = placement.serial not in self._seen and placement.at != -inf
            if is_new and (why := self.objection(placement)):
                referee.refused_at[placement.track] = now
                referee.notices.say(Tone.REFUSED, why, now)
        self._seen = {placement.serial for placement in placements}

    def objection(self, placement: Placement) -> str | None:
        """Why these trains cannot be the claim of the player whose turn it is."""
        referee, match = self._referee, self._referee.match
        assert match.dealer
        if placement.former not in (None, match.status.turn):
            return "That claim was taken back."
        if not match.status.phase.has_turns:
            return "The turns are over."
        if any(player not in match.computers for player in referee.players_since(placement)):
            return "Nobody paid for them."
        return match.dealer.why_unclaimable(match.state, placement.track)

    def payer(self, placement: Placement) -> str | None:
        """Whose phone offers to pay for these trains."""
        match = self._referee.match
        return None if not match.dealer or self.objection(placement) else match.status.turn

    @property
    def unplaced(self) -> dict[int, str]:
        """The computers' claims that nobody has put trains on yet, with their owners."""
        match = self._referee.match
        computers, owners = match.computers, match.status.owners.items()
        if not computers or not match.status.phase.has_turns:
            return {}
        placed = self._referee.trains.placed
        return {track: by for track, by in owners if by in computers and track not in placed}
