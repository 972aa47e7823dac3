"""The finale's script: what the finish added to the score sheet, told a line at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import accumulate

from companion.rules.board import Board
from companion.rules.game import Role
from companion.rules.match import Match
from companion.rules.view_types import Sheet, SheetSection

PAUSE_SECONDS = 3.0
SPACES_A_SECOND = 8.0
# The part of a step in which its way is drawn. The rest is for reading it.
DRAWING = 0.6
# A big hand of tickets goes faster, though never too fast to see.
LONGEST_SECONDS, SHORTEST_STEP_SECONDS = 150.0, 1.5


class FinaleKind(StrEnum):
    # Shown in place of the opening, until a ticket that two players named is settled.
    DISPUTED = "disputed"
    OPENING = "opening"
    LINE = "line"
    CLOSING = "closing"


@dataclass(frozen=True)
class FinaleStep:
    """One step of the finale, with the `totals` after it and the `cities` along its `tracks`."""

    kind: FinaleKind
    totals: Mapping[str, int]
    seconds: float = PAUSE_SECONDS
    player: str | None = None
    title: str | None = None
    text: str | None = None
    # As in `SheetLine`, except that `subject` and `spoken` default to the whole text.
    subject: str | None = None
    outcome: str | None = None
    spoken: str | None = None
    points: int = 0
    tracks: tuple[int, ...] = ()
    # Those of the `tracks` that the player lacks.
    gap: tuple[int, ...] = ()
    cities: tuple[str, ...] = ()

    @property
    def drawing_seconds(self) -> float:
        return self.seconds * DRAWING


def script(match: Match, sheet: Sheet, board: Board) -> tuple[FinaleStep, ...]:
    """Lists the finale's steps, or none if the finish added nothing to the score.

    Their order does not depend on the result, so that it gives nothing away.
    """
    finish = next(m for m in match.moves(latest_first=True) if m.action.role is Role.FINISH)
    totals = {p["colour"]: p["total"] for p in match.game.view(finish.before)["players"]}
    accounts = {player["colour"]: player["sections"] for player in sheet["players"]}
    # Section by section, and in each whoever is behind goes first.
    untold = sorted(
        (place, rank, colour)
        for rank, colour in enumerate(sorted(totals, key=totals.__getitem__))
        for place in range(
            _already_counted(accounts[colour], totals[colour]), len(accounts[colour])
        )
    )
    steps = [FinaleStep(FinaleKind.OPENING, totals)]
    for place, _, colour in untold:
        section, held = accounts[colour][place], _held(match, colour, accounts[colour])
        for line in section["lines"]:
            tracks, points = tuple(line["tracks"]), line["points"]
            totals = {**totals, colour: totals[colour] + points}
            spaces = sum(board.tracks[track].length for track in tracks)
            step = FinaleStep(
                FinaleKind.LINE,
                totals,
                seconds=PAUSE_SECONDS + spaces / SPACES_A_SECOND,
                player=colour,
                title=section["title"],
                text=line["text"],
                subject=line.get("subject", line["text"]),
                outcome=line.get("outcome"),
                spoken=line.get("spoken", line["text"]),
                points=points,
                tracks=tracks,
                gap=tuple(track for track in tracks if track not in held),
                cities=next(_walks(board, tracks), ()),
            )
            steps.append(step)
    return _hurried([*steps, FinaleStep(FinaleKind.CLOSING, totals)]) if len(steps) > 1 else ()


def _already_counted(sections: Sequence[SheetSection], total: int) -> int:
    """Counts the leading sections, which make up the running `total`."""
    return list(accumulate((section["points"] for section in sections), initial=0)).index(total)


def _held(match: Match, colour: str, sections: Sequence[SheetSection]) -> set[int]:
    """Gives a player's own tracks, and any other that counted for them."""
    lines = [line for section in sections for line in section["lines"] if line["points"] >= 0]
    own = {track for track, owner in match.status.owners.items() if owner == colour}
    return own.union(*(line["tracks"] for line in lines))


def _walks(board: Board, tracks: Sequence[int]) -> Iterator[tuple[str, ...]]:
    """Yields the cities along these tracks, once for each end from which they can be walked."""
    routes = [board.tracks[track].route for track in tracks]
    for start in routes[0] if routes else ():
        cities = [start]
        for a, b in routes:
            if cities[-1] not in (a, b):
                break
            cities.append(b if cities[-1] == a else a)
        else:
            yield tuple(cities)


def _hurried(steps: Sequence[FinaleStep]) -> tuple[FinaleStep, ...]:
    pace = min(1.0, LONGEST_SECONDS / sum(step.seconds for step in steps))
    return tuple(
        replace(step, seconds=round(max(SHORTEST_STEP_SECONDS, step.seconds * pace), 1))
        for step in steps
    )
