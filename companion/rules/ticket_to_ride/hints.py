"""What one player alone is told: their tickets, how each stands, and their true score.

All of it follows from the public board and that player's own tickets.
"""

from dataclasses import replace
from functools import cached_property, lru_cache

from companion.rules.game import Phase
from companion.rules.schema import Json
from companion.rules.ticket_to_ride.edition import Ticket
from companion.rules.ticket_to_ride.routes import Means, Way, cheapest, open_tracks
from companion.rules.ticket_to_ride.scoring import Score
from companion.rules.ticket_to_ride.state import State
from companion.rules.ticket_to_ride.stations import loans
from companion.rules.ticket_to_ride.views import ticket_view

# Every seated phone asks again at each change, and most changes leave the board alone.
_cheapest = lru_cache(maxsize=256)(cheapest)


def private(state: State, colour: str) -> Json:
    tickets = state.hands[colour].tickets
    if not state.options.hints:
        return {"tickets": [ticket_view(ticket) for ticket in tickets]}
    outlook = Outlook(state, colour)
    return {
        "tickets": [ticket_view(ticket) | {"hint": outlook.hint(ticket)} for ticket in tickets],
        "score": outlook.score_so_far(),
    }


class Outlook:
    def __init__(self, state: State, colour: str) -> None:
        self._state = state
        self._colour = colour
        self._score = Score(state, colour)
        self._loans = loans(state, colour)

    def score_so_far(self) -> Json:
        """Without the bonuses: the one for most tickets rests on the others' secrets."""
        sections = [*self._score.at_once, *self._score.at_the_end]
        return {
            "total": sum(section.points for section in sections),
            "sections": [{"title": s.title, "points": s.points} for s in sections],
            "leaves_out": [measure.value for measure in self._state.edition.bonuses],
        }

    def hint(self, ticket: Ticket) -> Json:
        means = self._means
        if ticket in self._score.completed:
            joining = Means(means.countries, self._score.usable)
            return self._told("joined", _cheapest(ticket.a, ticket.b, joining))
        if way := _cheapest(ticket.a, ticket.b, means) or self._with_loans_changed(ticket):
            return self._told("open", way)
        if _cheapest(ticket.a, ticket.b, replace(means, turns=None)):
            return self._told("no-turns", None)
        unlimited = replace(means, turns=None, trains=None)
        return self._told("no-trains" if _cheapest(*ticket[:2], unlimited) else "cut-off", None)

    @cached_property
    def _means(self) -> Means:
        """Stations that complete a ticket keep what they borrow; the others borrow anything."""
        state, colour = self._state, self._colour
        hand, board = state.hands[colour], state.board
        return Means(
            board.countries,
            held=self._score.usable,
            free=open_tracks(state, colour),
            trains=hand.trains,
            turns=None if state.phase is Phase.PLAYING else state.owed.count(colour),
            lendable=tuple(board.tracks[t] for t, owner in state.owners.items() if owner != colour),
            stations=frozenset(city for city, track in self._loans.items() if track is None),
            sites=frozenset(c.name for c in board.cities if not c.country) - set(state.stations),
            unbuilt=hand.stations,
        )

    def _with_loans_changed(self, ticket: Ticket) -> Way | None:
        own = self._state.hands[self._colour].tracks
        means = replace(self._means, held=own, stations=frozenset(self._loans))
        return _cheapest(ticket.a, ticket.b, means)

    def _told(self, status: str, way: Way | None) -> Json:
        way = way or Way(())
        lender = {track: city for city, track in self._loans.items()}
        stations = [
            {
                "city": city,
                "track": leg.track.id,
                "build": leg.build,
                "in_use": self._loans.get(city) not in (None, leg.track),
            }
            for leg in way.legs
            if (city := leg.station or lender.get(leg.track))
        ]
        return {
            "status": status,
            "path": [track.id for track in way.tracks],
            "needs": [track.id for track in way.gap],
            "trains": way.trains,
            "stations": stations,
        }
