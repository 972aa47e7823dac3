"""What one player alone is told: their tickets, how each stands, and their true score.

All of it follows from the public board and that player's own tickets.
"""

from dataclasses import replace
from typing import NotRequired

from typing_extensions import TypedDict

from companion.rules.game import Phase
from companion.rules.ticket_to_ride.claims import why_closed
from companion.rules.ticket_to_ride.edition import Measure, Ticket
from companion.rules.ticket_to_ride.prospects import HintStatus, Position, Prospect, prospects
from companion.rules.ticket_to_ride.routes import Leg, Means, Way, open_tracks
from companion.rules.ticket_to_ride.scoring import Score
from companion.rules.ticket_to_ride.state import State
from companion.rules.ticket_to_ride.stations import StationState, loans
from companion.rules.ticket_to_ride.view_types import TicketView
from companion.rules.view_types import Secrets

_JOINABLE = {HintStatus.JOINED, HintStatus.OPEN}


class StationHint(TypedDict):
    """A station on a ticket's way, and the track that it borrows."""

    city: str
    track: int
    # It has yet to be built, or it serves another ticket now.
    build: bool
    in_use: bool


class Hint(TypedDict):
    status: HintStatus
    # Track ids in walking order, those of them still to claim, and the trains that they take.
    path: list[int]
    needs: list[int]
    trains: int
    stations: list[StationHint]


class HeldTicket(TicketView):
    hint: NotRequired[Hint]


class SectionTotal(TypedDict):
    title: str
    points: int


class ScoreSoFar(TypedDict):
    total: int
    sections: list[SectionTotal]
    # The bonuses that are not counted.
    leaves_out: list[Measure]


class TicketToRideSecrets(Secrets):
    """The hints and the score are left out if the game's options say so."""

    tickets: list[HeldTicket]
    score: NotRequired[ScoreSoFar]


# By colour. Every seated phone asks at each change, and most claims are in nobody else's way.
_latest: dict[str, "Outlook"] = {}


def private(state: State, colour: str) -> TicketToRideSecrets:
    if not state.options.hints:
        return {"tickets": [_held(ticket) for ticket in state.hands[colour].tickets]}
    outlook = _latest.get(colour)
    if outlook is None or not outlook.holds_in(state):
        outlook = _latest[colour] = Outlook(state, colour, outlook)
    return outlook.secrets


def _held(ticket: Ticket) -> HeldTicket:
    return {"ticket": [ticket.a, ticket.b], "points": ticket.points}


class Outlook:
    """Works out how one player's tickets stand.

    It keeps each way of an `earlier` outlook that is still as good as any, so that a hint does not
    jump between equals.
    """

    def __init__(self, state: State, colour: str, earlier: "Outlook | None" = None) -> None:
        self._state = state
        self._colour = colour
        self._hand = state.hands[colour]
        self._score = Score(state, colour)
        self._loans = loans(state, colour)
        self._found = self._kept_from(earlier) if earlier else {}
        if rest := tuple(ticket for ticket in self._hand.tickets if ticket not in self._found):
            position = Position(self._means(), self._hand.tracks, frozenset(self._loans))
            found = prospects(rest, frozenset(self._score.completed), position)
            self._found.update(zip(rest, found, strict=True))
        self._watched = self._watched_tracks()
        tickets: list[HeldTicket] = [
            {**_held(ticket), "hint": self._as_hint(*self._found[ticket])}
            for ticket in self._hand.tickets
        ]
        self.secrets = TicketToRideSecrets(tickets=tickets, score=self.score_so_far())

    def holds_in(self, state: State) -> bool:
        """Says whether a state differs from this one's only by claims that change nothing here."""
        was = self._state
        return (
            (state.hands[self._colour], state.phase, state.owed, state.parts)
            == (self._hand, was.phase, was.owed, was.parts)
            and self._leads_to(state)
            and self._watched.isdisjoint(state.owners.keys() - was.owners.keys())
        )

    def _leads_to(self, state: State) -> bool:
        was = self._state
        is_alike = (state.setup, state.edition) == (was.setup, was.edition)
        return is_alike and was.owners.items() <= state.owners.items()

    @property
    def _only_claims_count(self) -> bool:
        return self._state.phase is Phase.PLAYING and not self._loans

    def _kept_from(self, earlier: "Outlook") -> dict[Ticket, Prospect]:
        """Picks the ways that others have not blocked, and that use all of the player's new tracks.

        No other way can have become cheaper by more.
        """
        state, kept = self._state, dict[Ticket, Prospect]()
        only_claims_count = self._only_claims_count and earlier._only_claims_count
        if not (only_claims_count and earlier._leads_to(state)):
            return {}
        new = set(self._hand.tracks) - set(earlier._hand.tracks)
        for ticket in self._hand.tickets:
            status, way = earlier._found.get(ticket, (HintStatus.UNKNOWN, None))
            if way is None or way.stations or status not in _JOINABLE:
                continue
            if status is HintStatus.OPEN:
                gap = set(way.gap)
                if not new <= gap or any(why_closed(state, t, self._colour) for t in gap - new):
                    continue
                way = Way(tuple(Leg(leg.track) if leg.track in new else leg for leg in way.legs))
            kept[ticket] = HintStatus.OPEN if way.gap else HintStatus.JOINED, way
        return kept

    def score_so_far(self) -> ScoreSoFar:
        """Totals the player's score without the bonuses.

        The one for most tickets depends on the other players' secrets.
        """
        sections = [*self._score.at_once, *self._score.at_the_end]
        return {
            "total": sum(section.points for section in sections),
            "sections": [{"title": s.title, "points": s.points} for s in sections],
            "leaves_out": list(self._state.edition.bonuses),
        }

    def _watched_tracks(self) -> frozenset[int]:
        """Lists the tracks whose claim by another player could change the hints or the score.

        A claim only takes ways away, unless a station could borrow the track.
        """
        board, found = self._state.board, self._found.values()
        statuses = {status for status, _ in found}
        needs_more = statuses - _JOINABLE or any(way and way.stations for _, way in found)
        may_borrow = self._loans or (needs_more and self._state.of(StationState).left(self._colour))
        if may_borrow or HintStatus.UNKNOWN in statuses:
            return frozenset(range(len(board.tracks)))
        gaps = (track for _, way in found if way for track in way.gap)
        return frozenset(other.id for track in gaps for other in board.beside(track))

    def _means(self) -> Means:
        """Lists what this player can use to join a ticket.

        Stations that complete a ticket keep what they borrow; the others may borrow anything.
        """
        state, colour = self._state, self._colour
        hand, board, stations = state.hands[colour], state.board, state.of(StationState)
        means = Means(
            board.countries,
            held=self._score.usable,
            free=open_tracks(state, colour),
            trains=hand.trains,
            turns=None if state.phase is Phase.PLAYING else state.owed.count(colour),
        )
        if not self._loans and not stations.left(colour):
            return means
        return replace(
            means,
            lendable=tuple(board.tracks[t] for t, owner in state.owners.items() if owner != colour),
            stations=frozenset(city for city, track in self._loans.items() if track is None),
            sites=frozenset(c.name for c in board.cities if not c.country) - set(stations.built),
            unbuilt=stations.left(colour),
        )

    def _as_hint(self, status: HintStatus, way: Way | None) -> Hint:
        way = way if way and status in _JOINABLE else Way(())
        lender = {track: city for city, track in self._loans.items()}
        stations: list[StationHint] = [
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
