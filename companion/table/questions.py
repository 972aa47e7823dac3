"""Where the table cannot know, it asks. Each question lasts as long as its cause."""

from collections.abc import Iterator
from functools import partial

from companion.errors import Illegal, Malformed
from companion.rules.names import counted, listed
from companion.table.claim_questions import claim_questions
from companion.table.question import Answer, Question, some_tracks
from companion.table.table import Table


def questions(table: Table) -> list[Question]:
    match = table.referee.match
    if match.finished:
        return []
    if table.trains.bumped:
        return [_bump(table)]
    owners = [*_unplaced(table), *_unpaid(table)] if match.dealer else claim_questions(table)
    return [*owners, *_misplaced(table), *_leftovers(table), *_missing(table)]


def answer(table: Table, question_id: str, answer_id: str, now: float) -> None:
    question = next((q for q in questions(table) if q.id == question_id), None)
    if question is None:
        raise Illegal("That question has been answered already.")
    chosen = next((a for a in question.answers if a.id == answer_id), None)
    if chosen is None:
        raise Malformed(f"Answer with {listed((a.id for a in question.answers), 'or')}.")
    chosen.effect(now)
    # No sensor could tell an answer again after a power cut.
    table.referee.evidence.changed()


def _unpaid(table: Table) -> Iterator[Question]:
    referee, match = table.referee, table.referee.match
    assert match.dealer

    def dismiss(track: int, _: float) -> None:
        table.trains.dismiss([track])

    for track, placement in table.trains.waiting.items():
        if track == match.dealer.track_in_play(match.state) and match.status.phase.has_turns:
            continue
        name, why = referee.track_name(track), table.dealt.objection(placement)
        payer = table.dealt.payer(placement)
        text = f"Lift the trains on {name}. {why}"
        if payer:
            text = f"{referee.name(payer)} may pay for {name}. If not, lift the trains."
        yield Question(
            f"unpaid-{placement.serial}",
            "unpaid",
            text,
            (track,),
            (Answer("dismiss", "Nothing is there", partial(dismiss, track)),),
            urgent=bool(why),
            player=payer,
        )


def _unplaced(table: Table) -> Iterator[Question]:
    referee = table.referee

    def vouch(track: int, _: float) -> None:
        table.trains.dismiss([track])

    for track, colour in table.dealt.unplaced.items():
        trains = counted(referee.board.tracks[track].length, "train")
        text = (
            f"{referee.name(colour)} claimed {referee.track_name(track)}. Put its {trains} there."
        )
        done = Answer("placed", "They are there", partial(vouch, track))
        yield Question(f"unplaced-{track}", "unplaced", text, (track,), (done,), holds_finish=False)


def _misplaced(table: Table) -> Iterator[Question]:
    referee, trains = table.referee, table.trains

    def adopt(track: int, _: float) -> None:
        trains.adopt([track], referee.moment)

    def leave(track: int, _: float) -> None:
        trains.dismiss([track])

    for track, target in trains.misplaced.items():
        name = referee.name(referee.match.status.owners[target])
        yield Question(
            f"misplaced-{track}-{target}",
            "misplaced",
            f"Move {name}’s trains from {referee.track_name(track)} "
            f"to {referee.track_name(target)}.",
            (track, target),
            (
                Answer("dismiss", "They have been moved", partial(leave, track)),
                Answer("other", "Those are somebody else’s", partial(adopt, track)),
            ),
        )


def _bump(table: Table) -> Question:
    trains, referee = table.trains, table.referee

    def ignore(_: float) -> None:
        trains.dismiss(trains.scattered)
        trains.end_bump(referee.moment)

    answers = [Answer("dismiss", "Go on as it is", lambda _: trains.end_bump(referee.moment))]
    if trains.scattered:
        answers.append(Answer("ignore", "Go on, and ignore the new trains", ignore))
    text = "Was that a bump? Put the flashing tracks right, and play goes on by itself."
    tracks = tuple(sorted(trains.missing | trains.scattered))
    return Question("bump", "bump", text, tracks, tuple(answers))


def _leftovers(table: Table) -> Iterator[Question]:
    referee, trains = table.referee, table.trains
    if not trains.leftovers:
        return
    where = some_tracks(referee, trains.leftovers)
    text = f"Trains from before this game are on {where}. Lift them off."
    adopt, dismiss = "They belong to this game", "Nothing is there"
    # These are the very trains that a tally is to score.
    if referee.match.status.tally:
        text = f"The trains on {where} are not entered yet."
        adopt, dismiss = "Ask whose they are", "Leave them out"
    yield Question(
        "leftovers",
        "leftovers",
        text,
        tuple(sorted(trains.leftovers)),
        (
            Answer("claims", adopt, lambda _: trains.adopt(trains.leftovers, referee.moment)),
            Answer("dismiss", dismiss, lambda _: trains.dismiss(trains.leftovers)),
        ),
        urgent=not referee.match.status.phase.has_turns,
    )


def _missing(table: Table) -> Iterator[Question]:
    referee, missing = table.referee, table.trains.missing
    # After the turns, people lift trains to count them.
    if missing and referee.match.status.phase.has_turns:
        where = some_tracks(referee, missing)
        yield Question(
            "missing",
            "missing",
            f"Trains are missing from {where}. The score stands; put them back.",
            tuple(sorted(missing)),
            (Answer("dismiss", "They are there", lambda _: table.trains.dismiss(missing)),),
            urgent=False,
            holds_finish=False,
        )
