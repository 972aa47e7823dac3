"""Keeps each taught ability with the real card that it was read from."""

from companion.rules.game_of_trains.abilities import Ability
from companion.rules.game_of_trains.actions import Teach
from companion.rules.game_of_trains.rework.questions import (
    AbilityQuestion,
    UnansweredError,
)
from companion.rules.game_of_trains.rework.truth import Told
from companion.rules.game_of_trains.state import State
from companion.rules.match import Match, Move


class Lessons:
    """Moves, adds and drops `teach` actions as the history is replayed.

    With `as_shown`, a card has the ability that the screen gave it, until the history ends.
    """

    def __init__(self, match: Match, told: Told, *, as_shown: bool) -> None:
        self._told = told
        self._as_shown = as_shown
        self._entered: dict[int, Teach] = {}
        for step in match.steps:
            if isinstance(step.action, Teach) and step.action.counts(step.before):
                card = told.meant_when(step.action.card, step.slot.source)
                self._entered[step.slot.id] = step.action.model_copy(update={"card": card})
        # The cards that have lain face up, on the screen and in truth.
        self._laid_on_screen: set[int] = set()
        self._laid: set[int] = set()
        # The cards played as the screen showed them, each with its own ability if that is known.
        self.misplayed: dict[int, Ability | None] = {}

    def kept(self, move: Move, state: State) -> Teach | None:
        """Returns what a `teach` in the history becomes, or None if it is dropped."""
        assert isinstance(move.action, Teach)
        lesson = self._entered.get(move.id)
        if lesson is None:
            return None if move.action.counts(state) else move.action
        known = state.abilities.get(lesson.card)
        was_asked = move.action.card not in move.before.abilities
        moved = lesson.card != move.action.card
        if not lesson.counts(state) or (was_asked and known and (moved or known is lesson.ability)):
            return None
        self.misplayed.pop(lesson.card, None)
        return lesson

    def missing(self, state: State, screen: State, typed: dict[int, int | None]) -> list[Teach]:
        """Lists the abilities to teach before the next turn, so that face-up pairs are discarded.

        `typed` gives the number that each real card has on the screen.
        """
        self._laid.update(state.laid)
        self._laid_on_screen.update(card for card in typed if typed[card] in screen.laid)
        lessons = []
        for card in state.laid:
            shown = screen.abilities.get(typed[card] or card)
            # The screen asked too, and had no answer yet.
            unanswered = shown is None and typed[card] in screen.laid
            if card not in state.abilities and not unanswered and not state.winner:
                ability = self._printed_on(card)
                lessons += [Teach(card=card, ability=ability, seen=True)] if ability else []
        return lessons

    def as_played(self, state: State, screen: State, typed: dict[int, int | None]) -> list[Teach]:
        """Gives the face-up cards the abilities that the screen showed, if people went by those."""
        lessons = []
        for card in state.laid if self._as_shown else ():
            shown = screen.abilities.get(typed[card] or card)
            if shown and shown is not state.abilities.get(card):
                self.misplayed.setdefault(card, state.abilities.get(card))
                lessons.append(Teach(card=card, ability=shown, seen=True))
        return lessons

    def restored(self) -> list[Teach]:
        return [Teach(card=card, ability=own) for card, own in self.misplayed.items() if own]

    def unfounded(self) -> list[int]:
        """Lists the `teach` entries for cards that were face up only on the screen."""
        never = self._laid_on_screen - self._laid
        return [entry for entry, lesson in self._entered.items() if lesson.card in never]

    def _printed_on(self, card: int) -> Ability | None:
        if card in self._told.abilities:
            return self._told.abilities[card]
        for lesson in self._entered.values():
            if lesson.card == card:
                return lesson.ability
        raise UnansweredError(AbilityQuestion(ask="ability", card=card))
