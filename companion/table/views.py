"""The table as screens and lights show it. All of it is public."""

from typing import NotRequired

from typing_extensions import TypedDict

from companion.lights.scene import Scene
from companion.rules.cards import cards_of
from companion.rules.game import Phase
from companion.rules.view_types import MoveLine
from companion.rules.views import HistoryLine, history, history_line, totals
from companion.table.question import Answer, Asks, Question
from companion.table.questions import questions
from companion.table.table import Table
from companion.table.trains import Placement
from companion.words import sentences, tr, trn

RECENT_LINES = 12


class WaitingView(TypedDict):
    """A track that has trains and no owner. `track` is its number among its route's."""

    id: int
    route: list[str]
    track: int
    colour: str
    # In a dealt game, whose phone offers to pay for them. It depends on no hand.
    payer: str | None


class AnswerView(TypedDict):
    id: str
    text: str
    player: str | None
    # On the first answer, if it is the camera's guess.
    guess: NotRequired[bool]


class QuestionView(TypedDict):
    id: str
    kind: Asks
    text: str
    tracks: list[int]
    player: str | None
    urgent: bool
    holds_finish: bool
    answers: list[AnswerView]
    # Where the station is, if it is about one.
    city: NotRequired[str]
    # Every city in which a station is to be put down.
    cities: NotRequired[list[str]]


class TableView(TypedDict):
    """The table's fields of the public state."""

    history: list[HistoryLine]
    # The line that undo would take back.
    undo: MoveLine | None
    waiting: list[WaitingView]
    # Track ids: claims in doubt, trains to put back, and trains to take away.
    unconfirmed: list[int]
    missing: list[int]
    strays: list[int]
    questions: list[QuestionView]
    # Each holds until its cause is gone, such as a device's fault.
    warnings: list[str]
    # The public stickers tapped for an unfinished move, never tickets, and what to tap next.
    stickers: list[str]
    sticker_prompt: str | None


NO_TABLE: TableView = {
    "history": [],
    "undo": None,
    "waiting": [],
    "unconfirmed": [],
    "missing": [],
    "strays": [],
    "questions": [],
    "warnings": [],
    "stickers": [],
    "sticker_prompt": None,
}


def table_view(table: Table) -> TableView:
    match = table.match
    last = cards_of(match).entered_last()
    waiting = () if match.finished else table.trains.waiting.values()
    missing, strays = _differences(table)
    return {
        "history": history(match, RECENT_LINES),
        "undo": history_line(match, last) if last else None,
        "waiting": [_waiting(table, placement) for placement in waiting],
        "unconfirmed": sorted(table.claiming.unconfirmed),
        "missing": sorted(missing),
        "strays": sorted(strays),
        "questions": [_question(question) for question in questions(table)],
        "warnings": _warnings(table),
        "stickers": table.stickers.shown,
        "sticker_prompt": table.stickers.prompt,
    }


def scene(table: Table) -> Scene:
    referee, status = table.referee, table.referee.match.status
    missing, strays = _differences(table)
    waiting = [] if referee.match.finished else list(table.trains.waiting.values())
    final_round = status.phase is Phase.FINAL_ROUND
    return Scene(
        board=referee.match.game.board,
        owners=status.owners,
        waiting=frozenset(p.track for p in waiting),
        forgotten=frozenset(p.track for p in waiting if referee.is_forgotten(p, table.now)),
        choice=None if referee.match.finished else table.claiming.choice(table.now),
        unconfirmed=frozenset(table.claiming.unconfirmed),
        missing=missing,
        strays=strays,
        claimed_at=dict(referee.claimed_at),
        refused_at=dict(referee.refused_at),
        final_round_at=referee.phase_at.get(Phase.FINAL_ROUND) if final_round else None,
        owed=status.owed,
        winners=status.winners,
        finished_at=referee.phase_at.get(Phase.FINISHED) if status.winners else None,
        journey=referee.journey,
        totals=totals(referee.match.view),
        progress=status.progress,
        turn=status.turn,
        dealt=table.claiming.lights_turn,
        unplaced=frozenset(table.claiming.unplaced),
    )


def _waiting(table: Table, placement: Placement) -> WaitingView:
    track = table.referee.board.tracks[placement.track]
    return {
        "id": track.id,
        "route": list(track.route),
        "track": track.number,
        "colour": track.colour,
        "payer": table.claiming.payer(placement),
    }


def _differences(table: Table) -> tuple[frozenset[int], frozenset[int]]:
    """Returns the tracks on which to put trains, and those from which to take them."""
    trains, match = table.trains, table.referee.match
    if match.finished:
        return frozenset(), frozenset()
    missing = trains.missing if match.status.phase.has_turns else set()
    strays = trains.leftovers | trains.scattered | trains.misplaced.keys()
    return frozenset(missing.union(trains.misplaced.values())), frozenset(strays)


def _question(question: Question) -> QuestionView:
    view: QuestionView = {
        "id": question.id,
        "kind": question.kind,
        "text": question.text,
        "tracks": list(question.tracks),
        "player": question.player,
        "urgent": question.urgent,
        "holds_finish": question.holds_finish,
        "answers": [_answer(answer) for answer in question.answers],
    }
    if question.city:
        view["city"] = question.city
    if question.cities:
        view["cities"] = list(question.cities)
    return view


def _answer(answer: Answer) -> AnswerView:
    view: AnswerView = {"id": answer.id, "text": answer.text, "player": answer.player}
    if answer.guess:
        view["guess"] = True
    return view


def _warnings(table: Table) -> list[str]:
    referee, match = table.referee, table.referee.match
    warnings: list[str] = []
    if match.failure:
        warnings.append(
            sentences(
                trn(
                    "This game no longer replays to its end: {n} of its entries is left out.",
                    "This game no longer replays to its end: {n} of its entries are left out.",
                    len(match.lost),
                ),
                str(match.failure.error),
                tr("Playing on continues from here."),
            )
        )
    if not match.finished:
        # A dismissed press leaves nothing stuck.
        ignored = table.trains.ignored - match.status.owners.keys()
        seen = ignored & referee.evidence.looks.on.keys()
        stuck = set() if table.momentary else ignored - seen
        warnings += [
            tr(
                "The camera sees something on {route}, and ignores it. "
                "Clear that track, or claim it on a phone.",
                route=referee.track_name(track),
            )
            for track in sorted(seen)
        ]
        warnings += [
            tr(
                "The sensor under {route} is stuck on, and is ignored until that ends. "
                "Claim that track on a phone.",
                route=referee.track_name(track),
            )
            for track in sorted(stuck)
        ]
        warnings += [
            tr(
                "The sensor under {route} flickers, and is ignored until that ends. "
                "Claim that track on a phone.",
                route=referee.track_name(track),
            )
            for track in sorted(table.settler.chattering)
        ]
    return warnings
