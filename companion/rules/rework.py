"""Corrections that a game works out for itself, from what people say is true on the table."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from typing_extensions import ReadOnly, TypedDict

from companion.errors import Illegal
from companion.rules.corrections import MAX_TOGETHER, Single, Together, check_correctable
from companion.rules.match import Match
from companion.rules.schema import Json
from companion.rules.views import MatchView, public_view


class ReworkQuestion(TypedDict):
    """What the game must also be told. The game extends it with the details."""

    ask: ReadOnly[str]


class Asked(TypedDict):
    question: ReworkQuestion


class WorkedOut(TypedDict):
    """One correction to send, and the game as it would leave it."""

    question: None
    fix: Json
    notes: tuple[str, ...]
    doubts: tuple[str, ...]
    after: MatchView


@dataclass(frozen=True)
class Rework:
    fixes: tuple[Single, ...]
    # Sentences: what follows from the truth, and what had to be assumed and should be checked.
    notes: tuple[str, ...]
    doubts: tuple[str, ...]


@runtime_checkable
class Reworks(Protocol):
    """What a game adds to its protocol, if one mistake in it changes what later entries mean."""

    def rework(self, match: Match, truth: Json) -> Rework | ReworkQuestion: ...


def worked_out(match: Match, truth: Json) -> Asked | WorkedOut:
    """A question, or one correction and the game as it would leave it. Nothing is changed."""
    check_correctable(match)
    if not isinstance(match.game, Reworks):
        raise Illegal("In this game, put each turn right in the history.")
    found = match.game.rework(match, truth)
    if not isinstance(found, Rework):
        return {"question": found}
    if not found.fixes:
        raise Illegal("That is what the history says already.")
    if len(found.fixes) > MAX_TOGETHER:
        raise Illegal(f"That would change more than {MAX_TOGETHER:,} entries.")
    fix = Together(fixes=found.fixes)
    return {
        "question": None,
        "fix": fix.plain(),
        "notes": found.notes,
        "doubts": found.doubts,
        "after": public_view(match.amend(*fix.entries(match))),
    }
