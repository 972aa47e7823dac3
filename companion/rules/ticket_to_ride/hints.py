"""What one player alone is told: their tickets, how each stands, and their true score.

All of it follows from the public board and that player's own tickets.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NotRequired

from typing_extensions import TypedDict

from companion.rules.game import Phase
from companion.rules.ticket_to_ride.edition import Measure
from companion.rules.ticket_to_ride.prospects import HintStatus, Position, prospects
from companion.rules.ticket_to_ride.routes import Means, Way, open_tracks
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


@dataclass(frozen=True)
class _Told:
    """What a player was last told, and what it rests on."""

    secrets: TicketToRideSecrets
    # All that counts, but for the other players' claims.
    given: tuple[object, ...]
    owners: Mapping[int, str]
    # The tracks whose claim could change it.
    watched: frozenset[int]

    def holds(self, given: tuple[object, ...], owners: Mapping[int, str]) -> bool:
        return (
            self.given == given
            and self.owners.items() <= owners.items()
            and self.watched.isdisjoint(owners.keys() - self.owners.keys())
        )


# By colour. Every seated phone asks at each change, and most claims are in nobody else's way.
_latest: dict[str, _Told] = {}


def private(state: State, colour: str) -> TicketToRideSecrets:
    hand = state.hands[colour]
    given = hand, state.phase, state.owed, state.parts, state.setup, state.edition
    if (told := _latest.get(colour)) and told.holds(given, state.owners):
        return told.secrets
    held = [HeldTicket(ticket=[t.a, t.b], points=t.points) for t in hand.tickets]
    if not state.options.hints:
        return {"tickets": held}
    outlook = Outlook(state, colour)
    for shown, hint in zip(held, outlook.hints(), strict=True):
        shown["hint"] = hint
    secrets = TicketToRideSecrets(tickets=held, score=outlook.score_so_far())
    _latest[colour] = _Told(secrets, given, state.owners, outlook.watched())
    return secrets


class Outlook:
    """Works out how one player's tickets stand."""

    def __init__(self, state: State, colour: str) -> None:
        self._state = state
        self._colour = colour
        self._score = Score(state, colour)
        self._loans = loans(state, colour)
        hand = state.hands[colour]
        position = Position(self._means(), hand.tracks, frozenset(self._loans))
        self._found = prospects(hand.tickets, frozenset(self._score.completed), position)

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

    def hints(self) -> list[Hint]:
        """Gives a hint for each of the player's tickets, in their order."""
        return [self._as_hint(status, way) for status, way in self._found]

    def watched(self) -> frozenset[int]:
        """Lists the tracks whose claim by another player could change the hints or the score.

        A claim only takes ways away, unless a station could borrow the track.
        """
        board, found = self._state.board, self._found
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
