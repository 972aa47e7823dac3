"""The actions that trains on the board, taps and photos mean."""

from collections.abc import Sequence

from companion.rules.board import Track
from companion.rules.ticket_to_ride.action import TableAction
from companion.rules.ticket_to_ride.claims import Claim
from companion.rules.ticket_to_ride.state import State
from companion.rules.ticket_to_ride.stations import BuildStation
from companion.rules.ticket_to_ride.turns import EndTurn, FinalRound, Reveal


class TrackActions:
    """Ticket to Ride's `Tracks`."""

    def placement(self, place: Track | str, colour: str) -> TableAction:
        if isinstance(place, str):
            return BuildStation(player=colour, city=place)
        return Claim(player=colour, route=place.route, track=place.number)

    def claimed_by(self, state: State, action: TableAction) -> int | None:
        return action.claimed(state).id if isinstance(action, Claim) else None

    def out_of_turn(self, claim: TableAction) -> TableAction:
        return claim.model_copy(update={"out_of_turn": True})

    def end_turn(self, colour: str) -> TableAction:
        return EndTurn(player=colour)

    def photographed(self, place: Track | str, colour: str) -> TableAction:
        if isinstance(place, str):
            return BuildStation(player=colour, city=place, photo=True)
        return Claim(player=colour, route=place.route, track=place.number, photo=True)

    def last_turns(self, owed: Sequence[str]) -> TableAction:
        return FinalRound(owed=tuple(owed)) if owed else Reveal()
