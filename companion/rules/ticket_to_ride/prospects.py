"""Whether each of a player's tickets can still be joined, and how, within a bound on the work."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache

from companion.rules.ticket_to_ride.edition import Ticket
from companion.rules.ticket_to_ride.routes import Budget, Means, OutOfStepsError, Way, cheapest

# For all of one player's tickets. docs/speed.md has the time that they take.
MOST_STEPS = 30_000


class HintStatus(StrEnum):
    JOINED = "joined"
    OPEN = "open"
    CUT_OFF = "cut-off"
    NO_TRAINS = "no-trains"
    NO_TURNS = "no-turns"
    # It is not joined, and the search for a way was cut short.
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Position:
    """What a player can use, as their stations borrow now and with those loans given up."""

    means: Means
    with_loans_changed: Means

    @cached_property
    def held(self) -> Means:
        return Means(self.means.countries, self.means.held)

    @cached_property
    def attempts(self) -> list[tuple[HintStatus, Means]]:
        """What a way shows of a ticket, by the first of these means with which one is found."""
        attempts = {self.means: HintStatus.OPEN}
        attempts.setdefault(self.with_loans_changed, HintStatus.OPEN)
        attempts.setdefault(replace(self.means, turns=None), HintStatus.NO_TURNS)
        attempts.setdefault(replace(self.means, turns=None, trains=None), HintStatus.NO_TRAINS)
        return [(status, means) for means, status in attempts.items()]


# Every seated phone asks again at each change, and most changes leave the board alone.
@lru_cache(maxsize=16)
def prospects(
    tickets: tuple[Ticket, ...], joined: frozenset[Ticket], position: Position
) -> list[tuple[HintStatus, Way | None]]:
    """Finds how each ticket stands, with its way if it is joined or open."""
    budget, found = Budget(MOST_STEPS), []
    for ticket in tickets:
        try:
            found.append(_prospect(ticket, ticket in joined, position, budget))
        except OutOfStepsError:
            found.append((HintStatus.JOINED if ticket in joined else HintStatus.UNKNOWN, None))
    return found


def _prospect(
    ticket: Ticket, is_joined: bool, position: Position, budget: Budget
) -> tuple[HintStatus, Way | None]:
    if is_joined:
        return HintStatus.JOINED, cheapest(ticket.a, ticket.b, position.held, budget)
    for status, means in position.attempts:
        if way := cheapest(ticket.a, ticket.b, means, budget):
            return status, way if status is HintStatus.OPEN else None
    return HintStatus.CUT_OFF, None
