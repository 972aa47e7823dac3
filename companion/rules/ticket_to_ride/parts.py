"""Every rule part, in the order in which they score."""

from companion.rules.ticket_to_ride.edition import Edition
from companion.rules.ticket_to_ride.part import Part
from companion.rules.ticket_to_ride.passengers import Passengers
from companion.rules.ticket_to_ride.stations import Stations

PARTS: tuple[type[Part], ...] = (Passengers, Stations)


def parts_of(edition: Edition) -> list[Part]:
    return [part for kind in PARTS if (part := kind.of(edition))]
