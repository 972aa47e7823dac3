"""A match as anyone may see it."""

from collections.abc import Iterator
from itertools import islice

from companion.errors import CompanionError
from companion.rules.game import Line, Role, parse_action
from companion.rules.log import MAX_ENTRIES, Kind
from companion.rules.match import Match, Move
from companion.rules.schema import Json

_UNFIT: Json = {"player": None, "text": "An entry that no longer fits the game"}


def public_view(match: Match) -> Json:
    box, status = match.game.box, match.status
    return {
        "edition": box.id,
        "title": box.title,
        "family": box.family,
        "phase": status.phase.value,
        "winners": list(status.winners),
        "turn": status.turn,
        "owed": list(status.owed),
        "owners": {str(track): colour for track, colour in status.owners.items()},
        **match.game.view(match.state),
    }


def history(match: Match, latest: int | None = None) -> list[Json]:
    lines = (line | {"changes": changes} for line, changes in _marked(match))
    return list(islice(lines, latest))[::-1]


def corrected_history(match: Match) -> list[Json]:
    """The history with what was taken out of it, and what each corrected line first said."""
    standing = {line["id"]: line for line in history(match)}
    replaced = {entry.target: entry.body for entry in match.log if entry.kind is Kind.REPLACE}
    # A dealt move's words name cards. Told of any other state, they would name unseen ones.
    played_on = {move.id: move.before for move in match.voided()} if match.dealer else None
    # Its positions meant other cards before the turns ahead of it were corrected.
    first_on = {move.id: move.before for move in match.first_played()}
    lines = []
    for step in match.steps:
        number = step.slot.id
        first = match.log[number - 1].body
        if line := standing.get(number):
            before = first_on.get(number, step.before)
            was = _former(match, before, first)["text"] if number in replaced else None
            lines.append(line | {"was": was})
        elif step.slot.body is None:
            gone = {"turn": False, "tracks": [], "action": None, "changes": ["removed"]}
            before = step.before if played_on is None else played_on.get(number)
            former = _former(match, before, replaced.get(number, first)) if before else _UNFIT
            lines.append({"id": number, **former, **gone, "was": None})
    return lines


def history_line(match: Match, move: Move) -> Json:
    line = match.line(move)
    return {
        "id": move.id,
        "player": move.action.by,
        "do": move.action.do,
        "text": line.text,
        "turn": move.action.role is Role.TURN,
        "tracks": list(line.tracks),
        "action": move.action.plain() if match.shows(move.action) else None,
    }


def _marked(match: Match) -> Iterator[tuple[Json, list[str]]]:
    """Each move's line, latest first, with what has been done to it since it was played."""
    moved: set[int | None] = set()
    unread, finished = len(match.log), match.finished
    turns = {do for do, action in match.game.actions.items() if action.role is Role.TURN}
    oldest_later_turn = MAX_ENTRIES
    for step in reversed(match.steps):
        slot = step.slot
        # Only a later entry can move this one, so the latest lines need only the log's end.
        while unread > slot.id:
            unread -= 1
            if match.log[unread].kind is Kind.MOVE:
                moved.add(match.log[unread].target)
        entry = match.log[slot.id - 1]
        if step.action:
            changes = {
                # Every tapped claim has an anchor, so only one that others overtook is marked.
                "added": entry.after is not None and slot.id > oldest_later_turn,
                "corrected": slot.source != slot.id,
                "moved": slot.id in moved,
                "photo": step.action.from_photo,
            }
            if finished not in step.lines:
                move = Move(slot.id, step.action, step.before, step.after)
                step.lines[finished] = history_line(match, move)
            yield step.lines[finished], [change for change, made in changes.items() if made]
        if slot.id not in moved and entry.body and entry.body.get("do") in turns:
            oldest_later_turn = min(oldest_later_turn, slot.id)


def unplayed_line(match: Match, before: object, body: Json | None) -> tuple[str | None, Line]:
    """The player and words of an action that is not in the game. It never names a secret."""
    try:
        action = parse_action(match.game, body)
        return action.by, match.game.describe(before, action, secrets=False)
    except (CompanionError, LookupError, ValueError):
        # What it was played on has been corrected too.
        return None, Line(_UNFIT["text"])


def _former(match: Match, before: object, body: Json | None) -> Json:
    player, line = unplayed_line(match, before, body)
    return {"player": player, "text": line.text}
