"""The strong player's turn: tickets first, then long tracks that lengthen its path."""

from collections.abc import Iterator
from functools import cached_property

from companion.computers.ticket_to_ride import cards, moves, pace, tickets
from companion.computers.ticket_to_ride.planning import Planner, station_sites
from companion.rules.board import Track
from companion.rules.game import Action
from companion.rules.ticket_to_ride.dealt import prices
from companion.rules.ticket_to_ride.dealt.spending import (
    PaidStation,
)
from companion.rules.ticket_to_ride.dealt.views import SeatView
from companion.rules.ticket_to_ride.edition import Measure
from companion.rules.ticket_to_ride.network import Network, longest
from companion.rules.ticket_to_ride.scoring import Score

# New tickets are worth drawing with at least this many trains, and time to lay them.
TRAINS_FOR_TICKETS = 10
# With this few turns left, nothing is saved for later.
HURRY = 5
GOOD_TRIP = 16


class Strong:
    def __init__(self, seat: SeatView) -> None:
        self._seat = seat
        self._own = seat.table.hands[seat.colour]
        self._planner = Planner(seat)
        self._turns = pace.turns_left(seat)
        self._plan = self._planner.plan(self._planner.unjoined, self._own.trains)
        self._ways = prices.affordable(seat.table, seat.colour, seat.hand)

    @cached_property
    def wanted(self) -> list[Track]:
        """The tracks that it collects cards for."""
        return list(self._plan.tracks) or self._extras()

    def choices(self) -> Iterator[Action | None]:
        """Yields possible turns, best first, with None for each that does not apply."""
        seat, plan = self._seat, self._plan
        if self._turns <= 1:
            yield self._last_turn()
        trip, points = moves.best_trip(seat)
        ending = self._turns <= HURRY or self._own.trains <= 7
        yield trip if points >= (4 if ending and not plan.tracks else GOOD_TRIP) else None
        yield None if plan.tracks else self._station()
        if not plan.joined and pace.trains_in_time(seat) >= TRAINS_FOR_TICKETS:
            yield moves.draw_tickets(seat, tickets.mix(seat))
        yield self._claim()
        yield cards.draw(seat, self.wanted)
        yield self._last_turn()

    def _claim(self) -> Action | None:
        hand, options = self._seat.hand, []
        lacking = cards.shortfall(hand, self.wanted).total()
        for planned in self.wanted:
            others = [track for track in self.wanted if track is not planned]
            for track in self._seat.table.board.beside(planned):
                for way in self._ways.get(track.id, ()):
                    harm, wilds = cards.harm(hand, way, others), cards.wilds(way) - track.ferry
                    # Locomotives are kept for the cards that never come.
                    thrifty = wilds <= (track.length > 2) or lacking <= cards.wilds(hand) + 2
                    if (thrifty and harm <= 1) or self._turns <= HURRY:
                        options.append((track.length - 2 * wilds - 2 * harm, track, way))
        best = max(options, key=lambda option: option[0], default=None)
        return best and moves.claim(self._seat, best[1], best[2])

    def _extras(self) -> list[Track]:
        """Picks the one track that scores most for the turns that it will take."""
        hand, seat = self._seat.hand, self._seat

        def turns(track: Track) -> float:
            short = cards.shortfall(hand, [track]).total() - cards.wilds(hand)
            return 1 + max(0, short) * 1.1

        def worth(track: Track) -> float:
            # Trains run out too, so a short track is poor even when it can be had at once.
            return (seat.table.edition.points(track) + self._for_path(track)) / (turns(track) + 2.5)

        fitting = (t for t in self._planner.open if t.length <= self._own.trains)
        timely = [track for track in fitting if turns(track) <= max(1, self._turns)]
        return [max(timely, key=worth)] if timely else []

    def _for_path(self, track: Track) -> float:
        if self._path_ends.isdisjoint(track.route):
            return 0
        table = self._seat.table
        path = longest((*self._own.tracks, track), table.board.countries)
        before, after = Score(table, self._seat.colour).path_length, sum(t.length for t in path)
        gap = abs(self._rival_path - before)
        return (after - before) * table.edition.bonuses[Measure.LONGEST_PATH] / (10 + gap)

    @cached_property
    def _path_ends(self) -> set[str]:
        ends: set[str] = set()
        if Measure.LONGEST_PATH in self._seat.table.edition.bonuses:
            for track in Score(self._seat.table, self._seat.colour).path:
                ends ^= set(track.route)
        return ends

    @cached_property
    def _rival_path(self) -> int:
        table = self._seat.table
        return max(Score(table, c).path_length for c in table.hands if c != self._seat.colour)

    def _station(self) -> Action | None:
        seat = self._seat
        ways = prices.station_payments(seat.table, seat.colour, seat.hand)
        if not self._plan.loans or not ways:
            return None
        city = station_sites(seat, self._plan.loans[0])[0]
        return PaidStation(player=seat.colour, city=city, cards=ways[0])

    def _last_turn(self) -> Action | None:
        """Picks the turn that scores most at once."""
        table = self._seat.table
        usable = Score(table, self._seat.colour).usable

        def saved(track: Track) -> int:
            network = Network([*usable, track], table.board.countries)
            return 2 * sum(t.points for t in self._planner.unjoined if network.joins(t.a, t.b))

        trip, points = moves.best_trip(self._seat)
        options: list[tuple[float, Action | None]] = [(points, trip)]
        options += [(saved(loan) - 4, self._station()) for loan in self._plan.loans[:1]]
        for track in (table.board.tracks[track] for track in self._ways):
            worth = table.edition.points(track) + saved(track) + self._for_path(track)
            options.append((worth, moves.claim(self._seat, track, self._ways[track.id][0])))
        return max(options, key=lambda option: option[0])[1]
