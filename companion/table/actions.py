"""Takes an action from a phone to the part of the table that it concerns."""

from collections.abc import Iterator, Sequence

from companion.errors import Illegal
from companion.rules.game import Action, Role
from companion.rules.log import Entry, Kind
from companion.rules.names import listed
from companion.table.notices import Tone
from companion.table.question import some_tracks
from companion.table.table import Table


def act(table: Table, raw: object, now: float, unready: Sequence[str] = ()) -> None:
    """`unready` are the players whose phones have not agreed to finish."""
    referee, match = table.referee, table.referee.match
    action = referee.resolve(raw)
    # A dealt game knows its turns exactly, so no claim in it is late or in doubt.
    track = None if match.dealer or match.finished else _track_in_question(table, raw, action)
    if action.role is Role.FINISH:
        _finish(table, action, now, unready)
    elif track is None:
        referee.play(action, now)
    else:
        meant = referee.board.tracks[track]
        named = {"track": meant.number, "colour": None}
        table.claims.claim(action.model_copy(update=named), track, now)


def objections(table: Table) -> Iterator[str]:
    """Yields each reason, in the table's own knowledge, not to score the game yet."""
    referee = table.referee
    if unowned := list(dict.fromkeys([*table.trains.unrecorded, *sorted(table.arriving)])):
        who = "has paid for the trains" if referee.match.dealer else "has said whose trains are"
        yield f"Nobody {who} on {some_tracks(referee, unowned)}."
    if unconfirmed := table.claims.unconfirmed:
        yield f"Nobody has confirmed who has {some_tracks(referee, unconfirmed)}."
    if referee.evidence.late_trigger is not None:
        yield "Nobody has said when the final round began."


def _track_in_question(table: Table, raw: object, action: Action) -> int | None:
    """Finds the waiting or unconfirmed track that a claim means, if it means one."""
    referee, match = table.referee, table.referee.match
    chosen = match.game.claims(match.state, action)
    if chosen is None or not action.uses_turn or not isinstance(raw, dict):
        return None
    # A claim that names only its route means the track on which the trains are.
    is_named = raw.get("track") is not None or raw.get("colour") is not None
    beside = () if is_named else referee.board.beside(referee.board.tracks[chosen])
    tracks = [chosen, *(track.id for track in beside)]
    pools = table.trains.waiting, table.claims.unconfirmed
    return next((track for pool in pools for track in tracks if track in pool), None)


def _finish(table: Table, action: Action, now: float, unready: Sequence[str]) -> None:
    referee = table.referee
    referee.match.amend(Entry(Kind.ADD, action.plain()))
    table.claims.stop_waiting(now)
    against = list(objections(table))
    if unready:
        busy = "Still playing" if referee.match.dealer else "Still entering tickets"
        against.append(f"{busy}: {listed(map(referee.name, unready))}.")
    if against and not getattr(action, "override", False):
        raise Illegal(" ".join(against))
    referee.play(action, now)
    if against:
        words = " ".join(["The game was scored without waiting.", *against])
        referee.notices.say(Tone.ANNOUNCEMENT, words, now)
