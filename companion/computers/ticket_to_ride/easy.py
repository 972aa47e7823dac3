"""The easy player's turn: one ticket at a time, mostly blind draws, and no eye on the end."""

from collections.abc import Iterator
from random import Random

from companion.computers.ticket_to_ride import cards, moves
from companion.computers.ticket_to_ride.planning import Planner
from companion.rules.game import Action
from companion.rules.ticket_to_ride.dealt import prices
from companion.rules.ticket_to_ride.dealt.views import SeatView

FULL_HAND = 6
GOOD_TRIP = 8


class Easy:
    def __init__(self, seat: SeatView, dice: Random) -> None:
        self._seat = seat
        self._dice = dice
        planner, trains = Planner(seat), seat.table.hands[seat.colour].trains
        plans = (planner.plan([ticket], trains) for ticket in planner.unjoined)
        self._tracks = next((plan.tracks for plan in plans if plan.tracks), ())
        self.wanted = list(self._tracks) if dice.random() < 0.5 else []

    def choices(self) -> Iterator[Action | None]:
        seat = self._seat
        ways = prices.affordable(seat.table, seat.colour, seat.hand)
        trip, points = moves.best_trip(seat)
        yield trip if points >= GOOD_TRIP else None
        yield from (moves.claim(seat, t, ways[t.id][0]) for t in self._tracks if t.id in ways)
        if ways and not self._tracks and sum(seat.hand.values()) >= FULL_HAND:
            track = seat.table.board.tracks[self._dice.choice(list(ways))]
            yield moves.claim(seat, track, ways[track.id][0])
        yield cards.draw(seat, self.wanted)
