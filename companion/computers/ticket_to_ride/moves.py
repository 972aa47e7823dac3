"""Actions that both levels make alike."""

from companion.rules.board import Track
from companion.rules.game import Action
from companion.rules.ticket_to_ride import trips
from companion.rules.ticket_to_ride.dealt.draws import DrawTickets
from companion.rules.ticket_to_ride.dealt.spending import (
    PaidClaim,
    PaidTrip,
)
from companion.rules.ticket_to_ride.dealt.state import Cards
from companion.rules.ticket_to_ride.dealt.supply import PASSENGER
from companion.rules.ticket_to_ride.dealt.views import SeatView
from companion.rules.ticket_to_ride.passenger_state import PassengerState

# More passenger cards than this widen the search more than they add.
_MOST_FARES = 3


def claim(seat: SeatView, track: Track, cards: Cards) -> Action:
    return PaidClaim(player=seat.colour, route=track.route, track=track.number, cards=dict(cards))


def draw_tickets(seat: SeatView, mix: dict[str, int] | None) -> Action | None:
    return DrawTickets(player=seat.colour, mix=mix) if seat.tickets_on_offer else None


def best_trip(seat: SeatView) -> tuple[Action | None, int]:
    """Finds the richest trip of any of its passengers, and its points."""
    table, fares = seat.table, min(seat.hand.get(PASSENGER, 0), _MOST_FARES)
    starts = table.of(PassengerState).cities_of(seat.colour)
    found = [trips.best_trip(table, seat.colour, city, fares)[0] for city in starts]
    best = max(found, key=lambda trip: trip.points, default=None)
    if best is None or not best.tracks:
        return None, 0
    return PaidTrip(player=seat.colour, path=best.path), best.points


def any_trip(seat: SeatView) -> Action | None:
    """Finds a ride of one track, for when nothing else is allowed."""
    table = seat.table
    for track in trips.rideable(table, seat.colour):
        if table.owners[track.id] == seat.colour or PASSENGER in seat.hand:
            for path in track.route, track.route[::-1]:
                if path[0] in table.of(PassengerState).cities_of(seat.colour):
                    return PaidTrip(player=seat.colour, path=path)
    return None
