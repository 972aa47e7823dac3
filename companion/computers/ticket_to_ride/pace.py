"""Estimates how soon the game will end."""

from companion.rules.game import Phase
from companion.rules.ticket_to_ride.dealt.views import SeatView
from companion.rules.ticket_to_ride.turns import LAST_TRAINS

TRAINS_A_CLAIM, USEFUL_CARDS_A_DRAW = 3.6, 1.7


def turns_left(seat: SeatView) -> float:
    """Estimates this player's turns left, this one included.

    It assumes that the opponent nearest the end makes straight for it.
    """
    if seat.table.phase is Phase.FINAL_ROUND:
        return 1
    return 2 + min(
        turns_to_lay(hand.trains - LAST_TRAINS, seat.hand_sizes[colour]) - 1
        for colour, hand in seat.table.hands.items()
        if colour != seat.colour
    )


def turns_to_lay(trains: int, cards: float) -> float:
    return max(0, trains - cards) / USEFUL_CARDS_A_DRAW + max(1, trains / TRAINS_A_CLAIM)


def trains_in_time(seat: SeatView) -> int:
    """Estimates how many trains this player can hope to lay before the end."""
    turns, cards = turns_left(seat) - 2, sum(seat.hand.values()) * 0.6
    most = seat.table.hands[seat.colour].trains
    return next((n for n in range(most, 0, -1) if turns_to_lay(n, cards) * 1.15 <= turns), 0)
