"""Ticket to Ride behind the game protocol."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from companion.errors import Malformed
from companion.rules.board import Track
from companion.rules.game import Box, Line, Lore, Phase, Role, Setup, Status, Sticker, by_name
from companion.rules.schema import Json, read
from companion.rules.ticket_to_ride import hints, lore, stickers, trips, turns, views
from companion.rules.ticket_to_ride.action import TableAction
from companion.rules.ticket_to_ride.claims import Claim, doubles_closed
from companion.rules.ticket_to_ride.edition import RULES_VERSION, Edition
from companion.rules.ticket_to_ride.network import MAX_TRACKS_EACH, most_trains
from companion.rules.ticket_to_ride.parts import parts_of
from companion.rules.ticket_to_ride.scoring import Result
from companion.rules.ticket_to_ride.state import Hand, Options, State, Turns
from companion.rules.ticket_to_ride.stations import BuildStation
from companion.rules.ticket_to_ride.tickets import Hold, Release, ReleaseAll, Settle

_ACTIONS: tuple[type[TableAction], ...] = (
    Claim,
    turns.EndTurn,
    Hold,
    Release,
    ReleaseAll,
    turns.FinalRound,
    turns.Reveal,
    turns.Finish,
    Settle,
)
_MIN_PLAYERS, _MAX_PLAYERS = 2, 5


class TicketToRide:
    def __init__(self, definition: Json) -> None:
        edition = self.edition = read(Edition, definition, "the edition")
        if edition.rules > RULES_VERSION:
            raise Malformed("This game was played with newer rules. Update ttr-companion.")
        self.definition = edition.plain()
        self.board = edition.board
        self.box = Box(
            edition.id,
            edition.title,
            edition.about,
            edition.family,
            edition.colours,
            _MIN_PLAYERS,
            min(_MAX_PLAYERS, len(edition.colours)),
        )
        self.lore_topic = edition.map
        self._parts = parts_of(edition)
        added = (action for part in self._parts for action in part.actions)
        self.actions = by_name([*_ACTIONS, *added])

    def catalogue(self) -> Json:
        return views.catalogue(self.edition)

    def taught(self, known: Lore, /) -> "TicketToRide":
        taught = lore.recalled(self.edition, known)
        if taught == self.edition.taught:
            return self
        return TicketToRide(self.definition | {"taught": taught.plain()})

    def lesson(self, raw: Json) -> Lore:
        return lore.lesson(self.edition, raw)

    def learnt(self, state: State) -> Lore:
        return lore.learnt(state)

    def prepare(self, setup: Setup, shuffler: Random) -> Setup:
        state, options = self.start(setup), dict(setup.options)
        for part in self._parts:
            options |= part.prepare(state, shuffler)
        return replace(setup, options=options)

    def start(self, setup: Setup) -> State:
        options = read(Options, setup.options, "the options")
        trains, most = options.trains or self.edition.trains, most_trains(self.board)
        if most is not None and trains > most:
            raise Malformed(
                f"On this map a player has at most {most} trains: with over {MAX_TRACKS_EACH} "
                "tracks, the longest path could keep the table waiting."
            )
        if options.merchandise is not None and self.edition.passengers is None:
            raise Malformed(f"{self.edition.title} has no “merchandise”.")
        hands = {colour: Hand(trains) for colour in setup.colours}
        turn = setup.colours[0] if options.turns is Turns.STRICT else None
        state = State(self.edition, setup, options, hands, turn=turn)
        for part in self._parts:
            state = part.start(state)
        return state

    def resolve(self, state: State, action: TableAction) -> TableAction:
        return action.resolve(state)

    def apply(self, state: State, action: TableAction) -> State:
        if action.role is not Role.TURN or action.by is None:
            return action.apply(state)
        if not action.uses_turn:
            turns.check_unfinished(state)
            return action.apply(state)
        turns.check_turn(state, action.by)
        state = state.with_hand(action.by, replace(state.hands[action.by], boarding=None))
        return turns.after_turn(action.apply(state), action.by)

    def describe(self, before: State, action: TableAction, *, secrets: bool) -> Line:
        return action.describe(before, secrets=secrets)

    def status(self, state: State) -> Status:
        return Status(
            state.phase,
            winners=Result(state).winners if state.phase is Phase.FINISHED else (),
            owners=state.owners,
            stations=state.stations,
            doubles_closed=doubles_closed(state),
            nearly_out=turns.nearly_out(state),
            turn=state.turn,
            owed=state.owed,
            may_end_turn=turns.may_end_turn(state),
            tally=state.options.turns is Turns.TALLY,
        )

    def view(self, state: State) -> Json:
        return views.public(state)

    def secrets(self, state: State, colour: str) -> Json:
        return hints.private(state, colour)

    def advise(self, state: State, question: Json) -> Json:
        return trips.advise(state, question)

    def placement(self, track: Track, colour: str) -> Json:
        return Claim(player=colour, route=track.route, track=track.number).plain()

    def claims(self, state: State, action: TableAction) -> int | None:
        return action.claimed(state).id if isinstance(action, Claim) else None

    def end_turn(self, colour: str) -> Json:
        return turns.EndTurn(player=colour).plain()

    def photographed(self, place: Track | str, colour: str) -> Json:
        if isinstance(place, str):
            return BuildStation(player=colour, city=place, photo=True).plain()
        return Claim(player=colour, route=place.route, track=place.number, photo=True).plain()

    def last_turns(self, owed: Sequence[str]) -> Json:
        return (turns.FinalRound(owed=tuple(owed)) if owed else turns.Reveal()).plain()

    def stickers(self) -> Sequence[Sticker]:
        return stickers.of_deck(self.edition)

    def sticker(self, kind: str, value: str, points: int | None) -> Sticker:
        return stickers.find(self.edition, kind, value, points)

    def tapped(self, state: State, taps: Sequence[Sticker], holder: str | None) -> TableAction:
        assert holder is not None
        return stickers.hold(self.edition, holder, taps[-1])
