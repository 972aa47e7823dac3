"""Answers whatever the game is waiting for."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from companion.computers.ticket_to_ride import cards, moves, tickets
from companion.computers.ticket_to_ride.easy import Easy
from companion.computers.ticket_to_ride.strong import Strong
from companion.rules.dealer import Level
from companion.rules.schema import Json
from companion.rules.ticket_to_ride.dealt import prices
from companion.rules.ticket_to_ride.dealt.state import Awaiting
from companion.rules.ticket_to_ride.dealt.views import SeatView
from companion.rules.ticket_to_ride.passengers import boarding_cities


def decide(seat: SeatView, level: Level, dice: Random) -> Json:
    if seat.offer == ():
        return {"do": "name-mix", "mix": tickets.mix(seat)}
    if seat.offer:
        fewest = list(range(1, seat.keep + 1))
        return {
            "do": "keep",
            "tickets": tickets.worth_keeping(seat) if level is Level.STRONG else fewest,
        }
    if seat.tunnel:
        ways = prices.tunnel_payments(seat.hand, seat.tunnel)
        return {"do": "tunnel", "cards": ways[0] if ways else None}
    mind = Strong(seat) if level is Level.STRONG else Easy(seat, dice)
    if seat.step is Awaiting.SECOND_CARD:
        choices: Iterator[Json | None] = iter([cards.draw(seat, mind.wanted)])
    else:
        choices = chain(mind.choices(), _last_resorts(seat))
    return next(filter(None, choices))


def board_passenger(seat: SeatView) -> Json | None:
    """One at a time, and at an end of its line, from where a trip is longest."""
    table = seat.table
    cities = boarding_cities(table, seat.colour)
    if not cities or seat.colour in table.passengers.values():
        return None
    tracks = table.hands[seat.colour].tracks
    city = min(cities, key=lambda city: sum(city in track.route for track in tracks))
    return {"do": "place-passenger", "city": city}


def _last_resorts(seat: SeatView) -> Iterator[Json | None]:
    """With no card to draw, a player must do whatever is allowed before passing."""
    table = seat.table
    for track, ways in prices.affordable(table, seat.colour, seat.hand).items():
        yield moves.claim(table.board.tracks[track], ways[0])
    yield moves.any_trip(seat)
    sites = [c.name for c in table.board.cities if not c.country and c.name not in table.stations]
    for way in prices.station_payments(table, seat.colour, seat.hand):
        yield {"do": "station", "city": sites[0], "cards": way}
    yield moves.draw_tickets(seat, tickets.mix(seat))
    yield {"do": "pass"}
