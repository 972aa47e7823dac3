"""Dry runs of corrections, on a copy of the game that stops at the first illegal entry."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from companion.errors import Illegal
from companion.rules.corrections import Insert, Replace, Single, Together
from companion.rules.game import Action, Role, parse_action
from companion.rules.log import START, Entry, Kind
from companion.rules.match import Match, Move, Step


@dataclass(frozen=True)
class Draft:
    """A match with fixes that are being tried and are not saved."""

    match: Match
    fixes: tuple[Single, ...]

    @property
    def correction(self) -> Single | Together:
        return self.fixes[0] if len(self.fixes) == 1 else Together(fixes=self.fixes)

    @cached_property
    def tried(self) -> Match:
        """The game with these fixes, replayed as far as it is legal."""
        match, entries = self.match, self.correction.entries(self.match)
        try:
            return match.amend(*entries)
        except Illegal:
            given_up = [Entry(Kind.VOID, target=slot.id) for slot in match.lost]
            tried = Match.open(match.game, match.setup, [*match.log, *entries, *given_up])
            if tried.failure is None:
                raise
            return tried

    @property
    def stuck(self) -> Step | None:
        """The first step that is illegal."""
        failure = self.tried.failure
        return next(s for s in self.tried.steps if s.slot is failure.slot) if failure else None

    def action(self, step: Step) -> Action:
        """Returns a step's action, even if the replay did not reach it."""
        return step.action or parse_action(self.match.game, step.slot.body)

    def turns(self) -> Iterator[Step]:
        steps = (step for step in self.tried.steps if step.slot.body)
        return (step for step in steps if self.action(step).uses_turn)

    def author(self, step: Step) -> Insert | Replace | None:
        """Finds the fix that put this step's action there, if one did."""
        entry = self.tried.log[step.slot.source - 1]
        if step.slot.source <= len(self.match.log) or entry.kind is Kind.VOID:
            return None
        if entry.kind is Kind.REPLACE:
            replacing = (fix for fix in reversed(self.fixes) if isinstance(fix, Replace))
            return next(fix for fix in replacing if fix.entry == step.slot.id)
        added = self.tried.log[len(self.match.log) : step.slot.id - 1]
        inserts = [fix for fix in self.fixes if isinstance(fix, Insert)]
        return inserts[sum(earlier.kind is Kind.ADD for earlier in added)]

    def anchor_before(self, step: Step) -> int:
        """Returns the `after` that puts an entry ahead of this step: never a new entry's number."""
        anchor = START
        for earlier in self.tried.steps:
            if earlier is step:
                break
            if earlier.slot.id <= len(self.match.log):
                anchor = earlier.slot.id
        return anchor

    def adding(self, *fixes: Single) -> "Draft":
        return Draft(self.match, (*self.fixes, *fixes))

    def changing(self, old: Single, *new: Single) -> "Draft":
        """Returns this draft with one fix replaced by others."""
        fixes = (each for fix in self.fixes for each in (new if fix is old else (fix,)))
        return Draft(self.match, tuple(fixes))


def given_to(move: Move, colour: str) -> Replace:
    """Returns the fix that makes a move another player's."""
    return Replace(entry=move.id, action=move.action.plain() | {"player": colour})


def turn_of(match: Match, part: Move) -> Move | None:
    """Finds the turn to which a part belongs, as a passenger does to a claim."""
    turn = None
    for move in match.moves():
        if move.id == part.id:
            break
        if move.action.role is Role.TURN and move.action.by == part.action.by:
            turn = move
    return turn


def new_player(match: Match, fix: Single) -> str | None:
    """Finds the player to whom a fix gives somebody else's move."""
    if not isinstance(fix, Replace):
        return None
    was, typed = match.move(fix.entry).action.by, parse_action(match.game, fix.action).by
    now = typed and match.setup.find(typed)
    return now if was and now != was else None
