"""Keeps one game's record: every change to it, from a tap or a phone, passes through here."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from companion.errors import Illegal
from companion.lights.journey import Journey
from companion.rules.board import Board
from companion.rules.corrections import (
    Correction,
    Remove,
    Reorder,
    Replace,
    Together,
    check_correctable,
    entered_last,
    undoing,
)
from companion.rules.game import Action, Phase, Role, parse_action
from companion.rules.log import START, Entry, Kind
from companion.rules.match import Conflict, Match
from companion.rules.names import listed
from companion.rules.schema import Json
from companion.table.late import claim_of, enter_where_placed, turns_after
from companion.table.notices import Notices, Tone
from companion.table.trains import Moment, Placement, Trains

NO_BOARD = Board("", 1.0, (), ())


@dataclass(frozen=True)
class LateTrigger:
    """A late claim that should have started the final round. `entry` is None if it was refused."""

    claim: Action
    track: int
    entry: int | None


class Referee:
    def __init__(
        self, match: Match, trains: Trains, notices: Notices, save: Callable[[Match], None]
    ) -> None:
        """`save` puts a changed match on disk. If it raises, nothing here has changed."""
        self.match = match
        self.trains = trains
        self.notices = notices
        self.board = match.game.board or NO_BOARD
        self.claimed_at: dict[int, float] = {}
        self.refused_at: dict[int, float] = {}
        self.phase_at: dict[Phase, float] = {}
        self.late_trigger: LateTrigger | None = None
        self.journey: Journey | None = None
        self._save = save
        trains.follow(match.status.owners, {}, 0.0)

    @property
    def moment(self) -> Moment:
        return Moment(self.match.last_id, len(self.match.log))

    @property
    def last_chance(self) -> Moment:
        """The latest moment at which a turn could still be taken."""
        status, steps = self.match.game.status, reversed(self.match.steps)
        after = next((s.slot.id for s in steps if status(s.after).phase.has_turns), START)
        return Moment(after, len(self.match.log))

    def name(self, colour: str) -> str:
        return self.match.setup.name(colour)

    def track_name(self, track: int) -> str:
        return self.board.name(self.board.tracks[track])

    def overtaken(self, placement: Placement) -> bool:
        """Whether a turn has ended since these trains were placed."""
        later = self.match.log[placement.moment.logged :]
        actions = self.match.game.actions
        turns = {do for do, action in actions.items() if action.role is Role.TURN}
        return any(e.kind is Kind.ADD and e.body and e.body.get("do") in turns for e in later)

    def act(self, raw: object, now: float, unready: tuple[str, ...] = ()) -> None:
        """`unready` are the players whose phones have not agreed to finish."""
        game, state = self.match.game, self.match.state
        action = game.resolve(state, parse_action(game, raw))
        if action.role is Role.FINISH:
            self._finish(action, now, unready)
            return
        if action.role is Role.STEP and game.apply(state, action) is state:
            raise Illegal("That has been done already.")
        track = game.claims(state, action)
        try:
            # A dealt game knows its turns exactly, so no claim in it is late.
            if track in self.trains.waiting and not self.match.dealer:
                self._claim_waiting(action, self.trains.waiting[track], now)
            else:
                self._adopt(self.match.amend(Entry(Kind.ADD, action.plain())), now)
        except Illegal:
            if track is not None:
                self.refused_at[track] = now
            raise
        # A dealt turn may do what matters in its second half: dig a tunnel, or replace a car.
        if action.role is Role.TURN or (self.match.dealer and action.role is Role.PART_OF_TURN):
            line = game.describe(state, action, secrets=False)
            self.notices.say(Tone.ACCEPTED, f"{line.text}.", now)
            if line.journey and action.by:
                self.journey = Journey.along(self.board, action.by, line.journey, line.tracks, now)

    def claim(self, track: int, colour: str, now: float) -> None:
        self.act(self._placement(track, colour), now)

    def end_turn(self, colour: str, now: float) -> None:
        self.act(self.match.game.end_turn(colour), now)

    def undo(self, now: float) -> None:
        last = entered_last(self.match)
        if last is None:
            raise Illegal("There is no turn to take back.")
        self._put_right(Remove(entry=last.id), undoing(self.match, last), now)

    def correct(self, correction: Correction, now: float) -> None:
        check_correctable(self.match)
        self._put_right(correction, correction.entries(self.match), now)

    def _put_right(self, correction: Correction, entries: list[Entry], now: float) -> None:
        before, dealer = self.match, self.match.dealer
        amended = before.amend(*entries)
        # First, for it refuses an entry that no longer replays, and a refusal changes nothing.
        told = correction.words(before, amended)
        self._adopt(amended, now)
        self.journey = None
        # A finished dealt game's record has the order of every pile.
        had_secrets = dealer or any(move.action.secret for move in before.moves())
        if before.finished and not self.match.finished and had_secrets:
            words = "The game is open again, though every secret has been shown."
            self.notices.say(Tone.ANNOUNCEMENT, words, now)
        elif dealer and dealer.cards_seen(before.state) != dealer.cards_seen(amended.state):
            words = f"{told} Cards that were seen go back unshuffled, and will come up again."
            self.notices.say(Tone.ANNOUNCEMENT, words, now)
        else:
            several = isinstance(correction, Together)
            self.notices.say(Tone.ANNOUNCEMENT if several else Tone.INFO, told, now)

    def move_claim(self, source: int, target: int, now: float) -> None:
        action = self._placement(target, self.match.status.owners[source])
        self.correct(Replace(entry=claim_of(self.match, source).id, action=action), now)

    def start_final_round_now(self, late: LateTrigger, now: float) -> None:
        if late.entry is None:
            self._adopt(self.match.amend(Entry(Kind.ADD, late.claim.plain())), now)
        else:
            self.correct(Reorder(entry=late.entry, after=self.match.last_id), now)

    def rename(self, colour: str, name: str, now: float) -> None:
        self._adopt(self.match.amend(Entry(Kind.RENAME, {"colour": colour, "name": name})), now)

    def _placement(self, track: int, colour: str) -> Json:
        return self.match.game.placement(self.board.tracks[track], colour)

    def _claim_waiting(self, claim: Action, placement: Placement, now: float) -> None:
        before, after = self.match, placement.moment.after
        try:
            amended = enter_where_placed(before, claim, after)
        except Conflict:
            with suppress(Illegal):
                if _starts_final_round(before, before.amend(Entry(Kind.ADD, claim.plain()))):
                    self.late_trigger = LateTrigger(claim, placement.track, None)
            raise
        self._adopt(amended, now)
        entry = claim_of(amended, placement.track).id
        self.trains.entered(placement, entry)
        if _starts_final_round(before, amended) and turns_after(amended, entry):
            # With strict turns a claim cannot change its place, so there is nothing to offer.
            with suppress(Illegal):
                amended.amend(*Reorder(entry=entry, after=amended.last_id).entries(amended))
                self.late_trigger = LateTrigger(claim, placement.track, entry)

    def _finish(self, action: Action, now: float, unready: tuple[str, ...]) -> None:
        amended = self.match.amend(Entry(Kind.ADD, action.plain()))
        unowned = [*self.trains.waiting, *sorted(self.trains.scattered)]
        waiting = [self.track_name(track) for track in unowned]
        objections = []
        if waiting:
            objections.append(f"Nobody has said whose trains are on {listed(waiting)}.")
        if unready:
            objections.append(f"Still entering tickets: {listed(map(self.name, unready))}.")
        if objections and not getattr(action, "override", False):
            raise Illegal(" ".join(objections))
        self._adopt(amended, now)
        if objections:
            words = " ".join(["The game was scored without waiting.", *objections])
            self.notices.say(Tone.ANNOUNCEMENT, words, now)

    def _adopt(self, match: Match, now: float) -> None:
        self._save(match)
        before, self.match = self.match, match
        was, owners = before.status.owners, match.status.owners
        for track, colour in owners.items():
            if was.get(track) != colour:
                self.claimed_at[track] = now
                self.refused_at.pop(track, None)
        freed = {t: Moment(claim_of(before, t).id, len(match.log)) for t in was if t not in owners}
        self.trains.follow(owners, freed, now)
        if match.status != before.status:
            self.late_trigger = None
        if match.status.phase is not before.status.phase:
            self.phase_at[match.status.phase] = now


def _starts_final_round(before: Match, after: Match) -> bool:
    return before.status.phase is Phase.PLAYING and after.status.phase is not Phase.PLAYING
