"""Which changes to a game outdate a write whose author had not seen them.

Each rule is given one entry that was logged since, and says whether the write must be refused.
"""

from collections.abc import Callable

from companion.rules.corrections import Correction, Remove
from companion.rules.game import Action, Role, parse_action
from companion.rules.log import START, Entry, Kind
from companion.rules.match import Match

Outdates = Callable[[Match, Entry], bool]


def nothing(match: Match, entry: Entry) -> bool:
    """The rule for a write that means the same at any point of its game."""
    return False


def any_move(match: Match, entry: Entry) -> bool:
    """The rule for a write about the game as a whole. Secrets and names are not moves."""
    if entry.kind is Kind.ADD:
        return not _added(match, entry).secret
    return entry.target is not None and not _adds_a_secret(match, entry.target)


def for_action(raw: object) -> Outdates:
    """Gives the rule for an action, so that people who play at once do not refuse each other."""

    def outdates(match: Match, entry: Entry) -> bool:
        action = parse_action(match.game, raw)
        if action.stands_alone or not any_move(match, entry):
            return False
        if entry.kind is not Kind.ADD or action.by is None:
            return True
        other = _added(match, entry)
        if other.by in (None, match.setup.find(action.by)):
            return True
        # In free turns, one player's move changes nothing about another's.
        return match.status.turn is not None and other.role is not Role.NOTE

    return outdates


def for_correction(correction: Correction) -> Outdates:
    """Gives the rule for a correction. Nothing follows from removing a secret or a tally's line."""

    def outdates(match: Match, entry: Entry) -> bool:
        alone = isinstance(correction, Remove) and (
            match.status.tally or _adds_a_secret(match, correction.entry)
        )
        return not alone and any_move(match, entry)

    return outdates


def for_naming(colour: str) -> Outdates:
    """Gives the rule for naming a colour or sitting there, which must rename nobody unawares.

    A seat meant for the next game would do so if this one has been opened again.
    """

    def outdates(match: Match, entry: Entry) -> bool:
        if entry.kind is Kind.VOID and entry.target:
            return _added(match, match.log[entry.target - 1]).role is Role.FINISH
        return entry.kind is Kind.RENAME and (entry.body or {}).get("colour") == colour

    return outdates


def _added(match: Match, entry: Entry) -> Action:
    return parse_action(match.game, entry.body)


def _adds_a_secret(match: Match, number: int) -> bool:
    entry = match.log[number - 1] if START < number <= len(match.log) else None
    return entry is not None and entry.kind is Kind.ADD and _added(match, entry).secret
