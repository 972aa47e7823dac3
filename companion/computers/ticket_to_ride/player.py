"""Chooses a computer player's action for whatever the game is waiting for."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from companion.computers.ticket_to_ride import cards, moves, tickets
from companion.computers.ticket_to_ride.easy import Easy
from companion.computers.ticket_to_ride.strong import Strong
from companion.rules.game import Action
from companion.rules.ticket_to_ride.dealt import prices
from companion.rules.ticket_to_ride.dealt.draws import Keep, NameMix
from companion.rules.ticket_to_ride.dealt.spending import (
    Dig,
    PaidStation,
    Pass,
)
from companion.rules.ticket_to_ride.dealt.state import Awaiting
from companion.rules.ticket_to_ride.dealt.views import SeatView
from companion.rules.ticket_to_ride.passenger_state import PassengerState
from companion.rules.ticket_to_ride.passengers import PlacePassenger, boarding_cities
from companion.rules.ticket_to_ride.stations import StationState
from companion.rules.view_types import Level


def decide(seat: SeatView, level: Level, dice: Random) -> Action:
    if seat.offer == ():
        return NameMix(player=seat.colour, mix=tickets.mix(seat) or {})
    if seat.offer:
        fewest = list(range(1, seat.keep + 1))
        kept = tickets.worth_keeping(seat) if level is Level.STRONG else fewest
        return Keep(player=seat.colour, tickets=tuple(kept))
    if seat.tunnel:
        ways = prices.tunnel_payments(seat.hand, seat.tunnel)
        return Dig(player=seat.colour, cards=ways[0] if ways else None)
    strategy = Strong(seat) if level is Level.STRONG else Easy(seat, dice)
    if seat.step is Awaiting.SECOND_CARD:
        choices: Iterator[Action | None] = iter([cards.draw(seat, strategy.wanted)])
    else:
        choices = chain(strategy.choices(), _last_resorts(seat))
    return next(filter(None, choices))


def board_passenger(seat: SeatView) -> Action | None:
    """Places a passenger, if the player may and has none on the board.

    It goes at an end of the player's line, from where a trip is longest.
    """
    table = seat.table
    cities = boarding_cities(table, seat.colour)
    if not cities or table.of(PassengerState).cities_of(seat.colour):
        return None
    tracks = table.hands[seat.colour].tracks
    city = min(cities, key=lambda city: sum(city in track.route for track in tracks))
    return PlacePassenger(player=seat.colour, city=city)


def _last_resorts(seat: SeatView) -> Iterator[Action | None]:
    """Yields the other legal turns: with no card to draw, a player must take one before passing."""
    table = seat.table
    for track, ways in prices.affordable(table, seat.colour, seat.hand).items():
        yield moves.claim(seat, table.board.tracks[track], ways[0])
    yield moves.any_trip(seat)
    built = table.of(StationState).built
    sites = [c.name for c in table.board.cities if not c.country and c.name not in built]
    for way in prices.station_payments(table, seat.colour, seat.hand):
        yield PaidStation(player=seat.colour, city=sites[0], cards=way)
    yield moves.draw_tickets(seat, tickets.mix(seat))
    yield Pass(player=seat.colour)
