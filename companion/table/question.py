"""A question that the table asks on every phone, and its answers."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from companion.rules.names import counted, listed
from companion.table.referee import Referee


@dataclass(frozen=True)
class Answer:
    id: str
    text: str
    # Takes the time.
    effect: Callable[[float], object]
    player: str | None = None


@dataclass(frozen=True)
class Question:
    id: str
    kind: str
    text: str
    tracks: tuple[int, ...]
    answers: tuple[Answer, ...]
    urgent: bool = True
    # The game is not scored until it is answered.
    holds_finish: bool = True
    # Whose tap or claim it is about, or who is offered the trains to pay for.
    player: str | None = None


def some_tracks(referee: Referee, tracks: Collection[int]) -> str:
    """Names a few tracks, or counts many."""
    if len(tracks) > 3:
        return counted(len(tracks), "track")
    return listed(referee.track_name(track) for track in sorted(tracks))
