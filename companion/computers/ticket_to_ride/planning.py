"""Plans which tracks to claim for a set of tickets.

The plan is made afresh each turn, so a blocked line is simply planned again.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf

from companion.rules.board import GREY, Track
from companion.rules.ticket_to_ride.claims import why_closed
from companion.rules.ticket_to_ride.dealt.views import SeatView
from companion.rules.ticket_to_ride.edition import Ticket
from companion.rules.ticket_to_ride.scoring import Score
from companion.rules.ticket_to_ride.stations import StationState

# What a track costs, in trains: besides its own, the turn that claims it, less what it scores.
PER_CLAIM, PER_POINT = 1.8, 0.25
PER_CARD_HELD = 0.12
STATION = 8.0


@dataclass(frozen=True)
class Plan:
    """The tracks to claim for some tickets, and the tickets that they join.

    `loans` are opponents' tracks, each of which needs a new station at one end.
    """

    joined: tuple[Ticket, ...] = ()
    tracks: tuple[Track, ...] = ()
    loans: tuple[Track, ...] = ()
    cost: float = 0.0

    @property
    def trains(self) -> int:
        return sum(track.length for track in self.tracks)


class Planner:
    """Finds the cheapest tracks that join one seat's tickets."""

    def __init__(self, seat: SeatView) -> None:
        self._seat = seat
        table, score = seat.table, Score(seat.table, seat.colour)
        self.open = [t for t in table.board.tracks if t.id not in table.owners]
        self.open = [t for t in self.open if not why_closed(table, t, seat.colour)]
        self.unjoined = [t for t in table.hands[seat.colour].tickets if t not in score.completed]
        costs = self._loans(score.usable)
        costs |= {track: self._price(track) for track in self.open}
        costs |= dict.fromkeys(score.usable, 0.0)
        self._exits: dict[str, list[tuple[str, Track, float]]] = defaultdict(list)
        for track, cost in costs.items():
            self._exits[track.a].append((track.b, track, cost))
            self._exits[track.b].append((track.a, track, cost))

    def plan(self, tickets: Sequence[Ticket], trains: int) -> Plan:
        """Joins as many points' worth of the tickets as that many trains can."""
        by_points = sorted(tickets, key=lambda ticket: -ticket.points)
        # Later tickets share the tracks of earlier ones, so each gets a turn at being first.
        orders = [by_points[n:] + by_points[:n] for n in range(min(len(tickets), 4))]
        return max(
            (self._in_order(order, trains) for order in orders),
            key=lambda plan: (sum(ticket.points for ticket in plan.joined), -plan.cost),
            default=Plan(),
        )

    def _in_order(self, tickets: Iterable[Ticket], trains: int) -> Plan:
        plan, table = Plan(), self._seat.table
        stations = table.of(StationState).left(self._seat.colour)
        for ticket in tickets:
            cost, needed = self._cheapest(ticket, {t.id for t in (*plan.tracks, *plan.loans)})
            wider = Plan(
                (*plan.joined, ticket),
                (*plan.tracks, *(t for t in needed if t.id not in table.owners)),
                (*plan.loans, *(t for t in needed if t.id in table.owners)),
                plan.cost + cost,
            )
            if cost < inf and wider.trains <= trains and len(wider.loans) <= stations:
                plan = wider
        return plan

    def _cheapest(self, ticket: Ticket, planned: set[int]) -> tuple[float, list[Track]]:
        countries = self._seat.table.board.countries
        reached: set[str] = set()
        frontier: list[tuple[float, str, tuple[int, ...]]] = [(0.0, ticket.a, ())]
        while frontier:
            cost, city, needed = heapq.heappop(frontier)
            if city == ticket.b:
                return cost, [self._seat.table.board.tracks[track] for track in needed]
            if city in reached or (city in countries and city != ticket.a):
                continue
            reached.add(city)
            for there, track, price in self._exits[city]:
                if there in reached:
                    continue
                if price and track.id not in planned:
                    heapq.heappush(frontier, (cost + price, there, (*needed, track.id)))
                else:
                    heapq.heappush(frontier, (cost, there, needed))
        return inf, []

    def _price(self, track: Track) -> float:
        held = track.length / 2 if track.colour == GREY else self._seat.hand.get(track.colour, 0)
        scores = self._seat.table.edition.points(track)
        price = track.length + PER_CLAIM + track.ferry + track.tunnel * 0.7 - scores * PER_POINT
        return max(0.5, price - min(held, track.length) * PER_CARD_HELD)

    def _loans(self, usable: Sequence[Track]) -> dict[Track, float]:
        table, colour = self._seat.table, self._seat.colour
        lending = {end for t in usable if table.owners[t.id] != colour for end in t.route}
        stations = table.of(StationState)
        idle = {city for city, owner in stations.built.items() if owner == colour} - lending
        costs = {}
        for track in (table.board.tracks[track] for track in table.owners):
            if idle.intersection(track.route):
                costs[track] = 0.0
            elif stations.left(colour) and station_sites(self._seat, track):
                costs[track] = STATION
        return costs


def station_sites(seat: SeatView, loan: Track) -> list[str]:
    built, countries = seat.table.of(StationState).built, seat.table.board.countries
    return [city for city in loan.route if city not in built and city not in countries]
