"""Whether each of a player's tickets can still be joined, and how, within a bound on the work."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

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


Prospect = tuple[HintStatus, Way | None]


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
        means = self.means
        attempts = [
            (HintStatus.OPEN, means),
            (HintStatus.OPEN, self.with_loans_changed),
            (HintStatus.NO_TURNS, replace(means, turns=None)),
            (HintStatus.NO_TRAINS, replace(means, turns=None, trains=None)),
        ]
        tried = [means for _, means in attempts]
        return [attempt for n, attempt in enumerate(attempts) if tried.index(attempt[1]) == n]


def prospects(
    tickets: tuple[Ticket, ...], joined: frozenset[Ticket], position: Position
) -> list[Prospect]:
    """Finds how each ticket stands, with the way that shows it."""
    budget, found = Budget(MOST_STEPS), []
    for ticket in tickets:
        try:
            found.append(_prospect(ticket, ticket in joined, position, budget))
        except OutOfStepsError:
            found.append((HintStatus.JOINED if ticket in joined else HintStatus.UNKNOWN, None))
    return found


def _prospect(ticket: Ticket, is_joined: bool, position: Position, budget: Budget) -> Prospect:
    if is_joined:
        return HintStatus.JOINED, cheapest(ticket.a, ticket.b, position.held, budget)
    for status, means in position.attempts:
        if way := cheapest(ticket.a, ticket.b, means, budget):
            return status, way
    return HintStatus.CUT_OFF, None
