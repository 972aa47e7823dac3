"""The fields that Ticket to Ride gives its screens. A rule part's are there only with that part."""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import ReadOnly, TypedDict

from companion.rules.ticket_to_ride.edition import PassengerRules, StationRules
from companion.rules.ticket_to_ride.passengers import PassengerFigures, PassengersView
from companion.rules.ticket_to_ride.state import Doubles, Turns
from companion.rules.ticket_to_ride.stations import StationFigures, StationsView
from companion.rules.view_types import Catalogue, GameView, OptionsView, PlayerView


class TicketToRidePlayer(PlayerView, PassengerFigures, StationFigures):
    trains_left: int
    route_points: int
    longest_path: int
    tickets_entered: int
    # These three are 0 until the finish, and the total leaves them out.
    ticket_points: int
    tickets_completed: int
    bonus_points: int
    total: int


class TicketToRideOptions(OptionsView):
    turns: Turns
    doubles: Doubles
    hints: bool
    trains: NotRequired[int]
    merchandise: NotRequired[dict[str, list[int]]]


class TicketToRideView(GameView, PassengersView, StationsView):
    options: ReadOnly[TicketToRideOptions]
    players: ReadOnly[Sequence[TicketToRidePlayer]]


class TicketView(TypedDict):
    ticket: list[str]
    points: int
    # Its points are only a suggestion, since we do not have the box's own deck.
    stand_in: NotRequired[bool]


class TicketToRideCatalogue(Catalogue):
    tickets: list[TicketView]
    trains: int
    track_points: tuple[int, ...]
    # How many cards are turned up for a tunnel.
    tunnel_cards: int
    # With fewer players, the first claim closes a double route.
    players_for_doubles: int
    stand_in_tickets: bool
    passengers: PassengerRules | None
    stations: StationRules | None
    city_colours: dict[str, str]
    # Each city's stack by those colours, if the rules go by them and they were taught.
    printed_layout: dict[str, list[int]] | None
