"""Claiming a track."""

from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, StrictInt

from companion.errors import Illegal
from companion.rules.board import Track
from companion.rules.game import Line, Role
from companion.rules.names import counted
from companion.rules.schema import Word
from companion.rules.ticket_to_ride.action import PlayerAction
from companion.rules.ticket_to_ride.payment import named_cards, why_unpaid
from companion.rules.ticket_to_ride.state import Doubles, State

# With fewer players than this, the first claim closes a route's other tracks.
PLAYERS_FOR_DOUBLES = 4

Cards = Annotated[dict[Word, Annotated[StrictInt, Field(ge=0, le=200)]], Field(max_length=20)]


def doubles_closed(state: State) -> bool:
    if state.options.doubles is Doubles.BY_PLAYERS:
        return len(state.hands) < PLAYERS_FOR_DOUBLES
    return state.options.doubles is Doubles.CLOSED


def why_closed(state: State, track: Track, colour: str) -> str | None:
    """Says why this player may never claim this track, whatever trains and cards they have."""
    if owner := state.owners.get(track.id):
        return f"{state.board.name(track)} is already {state.name(owner)}’s."
    beside = [state.owners[t.id] for t in state.board.beside(track) if t.id in state.owners]
    if colour in beside:
        return (
            f"{state.name(colour)} already has a track of {track.route_name}; nobody may own two."
        )
    if beside and state.options.doubles is Doubles.CLOSED:
        return f"{track.route_name} is closed: in this game only one track of a route is used."
    if beside and doubles_closed(state):
        return (
            f"{track.route_name} is closed: with {len(state.hands)} players only one of its "
            f"tracks is used, and {state.name(beside[0])} has it."
        )
    return None


class Claim(PlayerAction):
    """A turn that claims a track. `colour` or `track` picks among a route's parallel tracks."""

    role = Role.TURN
    do: Literal["claim"] = "claim"
    route: tuple[Word, Word]
    colour: Word | None = None
    track: StrictInt | None = None
    cards: Cards | None = None
    photo: StrictBool | None = None
    out_of_turn: StrictBool | None = None

    def resolve(self, state: State) -> Self:
        cards = None if self.cards is None else named_cards(state.edition, self.cards)
        claim = super().resolve(state)

        def faults(track: Track) -> tuple[bool, ...]:
            unpaid = cards is not None and why_unpaid(track, cards) is not None
            return claim._why_not(state, track) is not None, unpaid, track.id in state.owners

        # Picks the first track that fits or, failing that, the one with the most useful refusal.
        tracks = state.board.find(self.route, self.colour, self.track)
        track = min(tracks, key=faults) if len(tracks) > 1 else tracks[0]
        chosen = {"route": track.route, "track": track.number, "colour": None, "cards": cards}
        return claim.model_copy(update=chosen)

    def claimed(self, state: State) -> Track:
        return state.board.find(self.route, self.colour, self.track)[0]

    def apply(self, state: State) -> State:
        track = self.claimed(state)
        if why := self._why_not(state, track):
            raise Illegal(why)
        hand = state.hands[self.player]
        hand = replace(hand, trains=hand.trains - track.length, tracks=(*hand.tracks, track))
        owners = {**state.owners, track.id: self.player}
        return replace(state, hands={**state.hands, self.player: hand}, owners=owners)

    def describe(self, before: State, *, secrets: bool) -> Line:
        track = self.claimed(before)
        points = counted(before.edition.points(track), "point")
        words = f"{before.name(self.player)} claimed {track.route_name} for {points}"
        return Line(f"{words}, using no turn" if self.out_of_turn else words, (track.id,))

    def _why_not(self, state: State, track: Track) -> str | None:
        if why := why_closed(state, track, self.player):
            return why
        trains = state.hands[self.player].trains
        if trains < track.length:
            return (
                f"{track.route_name} takes {counted(track.length, 'train')}, "
                f"and {state.name(self.player)} has {trains} left."
            )
        return None if self.cards is None else why_unpaid(track, self.cards)
