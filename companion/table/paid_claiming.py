"""Claiming in a dealt game: people pay on a phone, and place the computers' trains for them.

Nothing here looks at a hand of cards. Only a player's own phone may learn whether they can pay.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from math import inf
from typing import Any

from companion.rules.dealer import BoardDealer
from companion.rules.game import Action
from companion.rules.names import counted
from companion.table.claiming import Claiming
from companion.table.notices import Tone
from companion.table.question import Answer, Asks, Question, Reply
from companion.table.referee import Referee
from companion.table.trains import Placement


class PaidClaiming(Claiming):
    """Offers waiting trains to the player whose turn it is, to pay for on their phone."""

    lights_turn = True
    nobody_has = "has paid for the trains"
    unready_are = "Still playing"

    def __init__(self, referee: Referee, dealer: BoardDealer[Any, Any, Any]) -> None:
        super().__init__(referee)
        self._dealer = dealer
        self._reviewed: set[int] = set()

    @property
    def unplaced(self) -> dict[int, str]:
        status = self._referee.match.status
        if not status.computers or not status.phase.has_turns:
            return {}
        placed, owners = self._referee.trains.placed, status.owners.items()
        return {track: by for track, by in owners if by in status.computers and track not in placed}

    def review(self, now: float) -> None:
        """Refuses newly placed trains that public facts alone show to be illegal."""
        referee = self._referee
        placements = referee.trains.waiting.values()
        for placement in placements:
            is_new = placement.serial not in self._reviewed and placement.at != -inf
            if is_new and (why := self._objection(placement)):
                referee.refused_at[placement.track] = now
                referee.notices.say(Tone.REFUSED, why, now)
        self._reviewed = {placement.serial for placement in placements}

    def enter(self, action: Action, raw: object, now: float) -> None:
        referee = self._referee
        with referee.flashing(self._dealer.claimed_by(referee.match.state, action), now):
            referee.play(action, now)

    def payer(self, placement: Placement) -> str | None:
        return None if self._objection(placement) else self._referee.match.status.turn

    def questions(self, now: float) -> Iterable[Question]:
        return *self._unplaced(), *self._unpaid()

    def _objection(self, placement: Placement) -> str | None:
        """Says why these trains cannot be the claim of the player whose turn it is."""
        referee, status = self._referee, self._referee.match.status
        if placement.former not in (None, status.turn):
            return "That claim was taken back."
        if not status.phase.has_turns:
            return "The turns are over."
        if any(player not in status.computers for player in referee.players_since(placement)):
            return "Nobody paid for them."
        return self._dealer.why_unclaimable(referee.match.state, placement.track)

    def _unpaid(self) -> Iterator[Question]:
        referee, match = self._referee, self._referee.match
        for track, placement in referee.trains.waiting.items():
            if track == self._dealer.track_in_play(match.state) and match.status.phase.has_turns:
                continue
            name, why = referee.track_name(track), self._objection(placement)
            text = f"Lift the trains on {name}. {why}"
            if payer := self.payer(placement):
                text = f"{referee.name(payer)} may pay for {name}. If not, lift the trains."
            yield Question(
                f"unpaid-{placement.serial}",
                Asks.UNPAID,
                text,
                (track,),
                (Answer(Reply.DISMISS, "Nothing is there", partial(self._dismiss, track)),),
                urgent=bool(why),
                player=payer,
            )

    def _unplaced(self) -> Iterator[Question]:
        referee = self._referee
        for track, colour in self.unplaced.items():
            name, trains = referee.track_name(track), referee.board.tracks[track].length
            yield Question(
                f"unplaced-{track}",
                Asks.UNPLACED,
                f"{referee.name(colour)} claimed {name}. Put its {counted(trains, 'train')} there.",
                (track,),
                (Answer(Reply.PLACED, "They are there", partial(self._dismiss, track)),),
                holds_finish=False,
            )

    def _dismiss(self, track: int, _: float) -> None:
        self._referee.trains.dismiss([track])
