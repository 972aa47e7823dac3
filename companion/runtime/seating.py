"""Seats phones, and checks what only a seated phone may do."""

import secrets
from dataclasses import dataclass, replace

from companion.errors import Forbidden, Illegal
from companion.rules.game import parse_action
from companion.rules.match import Match
from companion.rules.record import default_name
from companion.runtime.seats import Seat, Seats, digest
from companion.table.notices import SatDown
from companion.table.referee import Referee
from companion.workshop.cards import PLAYER_COLOURS


@dataclass(frozen=True)
class Seating:
    seats: Seats
    token: str
    announcement: str | None
    sat_down: SatDown | None


def sit(
    seats: Seats,
    referee: Referee | None,
    typed: str,
    name: str | None,
    held: str | None,
    now: float,
    *,
    take_over: bool,
) -> Seating:
    """Seats a phone. A new name enters the game at once, and the caller saves the seats."""
    # Between games, a seat is for the next one.
    referee = referee if referee and not referee.match.finished else None
    colour = referee.match.setup.find(typed) if referee else PLAYER_COLOURS.find(typed)
    if referee and colour in referee.match.status.computers:
        raise Illegal(f"The computer plays {colour}, and keeps its cards to itself.")
    own, occupant = seats.of(held), seats.at(colour)
    taken = occupant is not None and occupant != own
    if occupant and taken and not take_over:
        raise Illegal(f"{occupant.name}’s seat is on another phone. You can take it over.")
    known = referee.name(colour) if referee else occupant.name if occupant else None
    name = name or known or default_name(colour)
    if referee and name != known:
        referee.rename(colour, name, now)
    token = secrets.token_urlsafe(24)
    how = "Another phone took over" if taken else "A phone took"
    words = f"{how} the {colour} seat, as {name}." if occupant is None or taken else None
    sat_down = SatDown(colour=colour, name=name) if occupant is None else None
    seated = seats.without(own).with_seat(Seat(colour, name, digest(token)))
    return Seating(seated, token, words, sat_down)


def rename(seats: Seats, referee: Referee, typed: str, name: str, now: float) -> Seats:
    """Renames a player in the game, and returns the seats with that name."""
    colour = referee.match.setup.find(typed)
    name = name or default_name(colour)
    if name != referee.name(colour):
        referee.rename(colour, name, now)
    seat = seats.at(colour)
    return seats.with_seat(replace(seat, name=name)) if seat else seats


def after_action(seats: Seats, match: Match, raw: object, token: str | None) -> Seats:
    """Marks a phone that enters a secret in a tally as not ready, so the finish waits for it."""
    seat = seats.of(token)
    if seat and match.status.tally and parse_action(match.game, raw).secret:
        return seats.with_seat(replace(seat, ready=False))
    return seats


def check_sender(match: Match, raw: object, seat: Seat | None) -> None:
    """Refuses a private action from any other seat, before a rule's error can leak a hand."""
    action = parse_action(match.game, raw)
    if action.private and action.by:
        colour = match.setup.find(action.by)
        if seat is None or seat.colour != colour:
            raise Forbidden(f"Only {match.setup.name(colour)}’s own phone can do that.")
