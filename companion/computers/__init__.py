"""Computer players. Each is a pure function of one seat's view, so it cannot see a hidden card."""

from random import Random

from companion.computers import game_of_trains
from companion.computers.ticket_to_ride import player as ticket_to_ride
from companion.rules.game import Action
from companion.rules.game_of_trains.dealt import SeatView as CardSeat
from companion.rules.ticket_to_ride.dealt.views import SeatView as BoardSeat
from companion.rules.view_types import Level


def decide(seat: object, level: Level, dice: Random) -> Action:
    """Returns the next action of a seat that is to move."""
    if isinstance(seat, BoardSeat):
        return ticket_to_ride.decide(seat, level, dice)
    assert isinstance(seat, CardSeat)
    return game_of_trains.decide(seat, level, dice)


def afterthought(seat: object) -> Action | None:
    """Returns what a seat adds to the turn that it has just ended: a passenger, with its claim."""
    return ticket_to_ride.board_passenger(seat) if isinstance(seat, BoardSeat) else None
