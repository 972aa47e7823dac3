"""Whether each of a player's tickets can still be joined, and how, within a bound on the work."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from companion.rules.board import Track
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
    """What a player can use as their stations borrow now, and their own tracks and stations."""

    means: Means
    own: tuple[Track, ...]
    stations: frozenset[str]

    @cached_property
    def held(self) -> Means:
        return Means(self.means.countries, self.means.held)

    def attempts(self) -> Iterator[tuple[HintStatus, Means]]:
        """Yields what a way shows of a ticket, if it is first found with these means."""
        yield HintStatus.OPEN, self.means
        yield from self._further_attempts

    @cached_property
    def _further_attempts(self) -> list[tuple[HintStatus, Means]]:
        means = self.means
        with_loans_changed = replace(means, held=self.own, stations=self.stations)
        attempts = {means: HintStatus.OPEN}
        attempts.setdefault(with_loans_changed, HintStatus.OPEN)
        attempts.setdefault(replace(means, turns=None), HintStatus.NO_TURNS)
        attempts.setdefault(replace(means, turns=None, trains=None), HintStatus.NO_TRAINS)
        return [(status, means) for means, status in attempts.items()][1:]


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
    for status, means in position.attempts():
        if way := cheapest(ticket.a, ticket.b, means, budget):
            return status, way
    return HintStatus.CUT_OFF, None
