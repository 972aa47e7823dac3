"""The questions about whose trains are whose, in a game played with taps."""

from collections.abc import Iterator
from functools import partial

from companion.rules.game import Phase
from companion.rules.names import listed
from companion.table.doubts import Doubt, Why
from companion.table.evidence import Sighting, Tap
from companion.table.question import Answer, Question
from companion.table.table import Table
from companion.table.turn_order import final_round_start, postpone_claim

_MOST_SOURCES = 3


def claim_questions(table: Table) -> Iterator[Question]:
    evidence, claims = table.referee.evidence, table.claims
    for tap in table.taps.undecided:
        yield from _which(table, tap)
    for track in [*table.trains.waiting, *sorted(claims.unconfirmed)]:
        sighting = evidence.on(track)
        if sighting is None:
            continue
        if sources := claims.moved_from(track):
            yield _moved(table, sighting, sources)
        elif track in claims.doubts:
            yield _unconfirmed(table, sighting, claims.doubts[track])
        elif track in claims.unscored:
            yield _unscored(table, sighting)
        else:
            yield _whose(table, sighting)
    # Last, since any answer above may change when the final round began.
    if evidence.late_trigger is not None:
        yield _late_trigger(table, evidence.late_trigger)


def _owners(table: Table, sighting: Sighting) -> tuple[Answer, ...]:
    claims, track = table.claims, sighting.track
    players = (
        Answer(p.colour, p.name, partial(claims.tell, track, p.colour), p.colour)
        for p in table.referee.match.setup.players
    )
    return (*players, Answer("dismiss", "Nobody’s", partial(claims.dismiss, track)))


def _whose(table: Table, sighting: Sighting) -> Question:
    referee, track = table.referee, sighting.track
    are = "were" if track in table.trains.missing else "are"
    forgotten = table.is_forgotten(table.trains.waiting[track])
    return Question(
        f"whose-{sighting.id}",
        "whose",
        f"Whose trains {are} on {referee.track_name(track)}?",
        (track,),
        _owners(table, sighting),
        urgent=forgotten or not referee.match.status.phase.has_turns,
    )


def _unconfirmed(table: Table, sighting: Sighting, doubt: Doubt) -> Question:
    """It has the id of the track's `whose`, so that a slow answer to that one still lands."""
    referee = table.referee
    assert sighting.owner
    because = {
        Why.RIVAL: f"{listed(map(referee.name, doubt.rivals))} tapped too",
        Why.OTHER_TRAINS: "that tap may have been for other trains",
        Why.NO_TRAINS: "that tap may have meant something else",
    }[doubt.why]
    text = (
        f"Whose trains are on {referee.track_name(sighting.track)}? "
        f"{referee.name(sighting.owner)} has the points for now, but {because}."
    )
    tracks, answers = (sighting.track,), _owners(table, sighting)
    return Question(
        f"whose-{sighting.id}", "unconfirmed", text, tracks, answers, player=sighting.owner
    )


def _unscored(table: Table, sighting: Sighting) -> Question:
    referee, claims, track = table.referee, table.claims, sighting.track
    unscored = claims.unscored[track]
    assert sighting.told
    answers = [
        Answer("other", "They are somebody else’s", lambda _: claims.untell(track)),
        Answer("dismiss", "Nothing is there", partial(claims.dismiss, track)),
    ]
    remedy = "Lift them, or put the history right."
    if counted := unscored.counted:
        starts = counted.status.phase is not referee.match.status.phase
        words = "Count them, and start the final round now" if starts else "Count them anyway"
        answers.insert(0, Answer("count", words, partial(claims.count_out_of_turn, track)))
        remedy = "If that was an extra turn, lift them."
    text = (
        f"{referee.name(sighting.told)}’s trains on {referee.track_name(track)} are not scored. "
        f"{unscored.why} {remedy}"
    )
    return Question(f"unscored-{sighting.id}", "unscored", text, (track,), tuple(answers))


def _moved(table: Table, sighting: Sighting, sources: list[int]) -> Question:
    referee, claims, target = table.referee, table.claims, sighting.track
    shown = sources[:_MOST_SOURCES]
    names = [referee.track_name(source) for source in shown]
    yes = (
        Answer(
            "yes" if len(shown) == 1 else str(source),
            "Yes, move the claim" if len(shown) == 1 else f"From {name}",
            partial(claims.move, source, target),
        )
        for source, name in zip(shown, names, strict=True)
    )
    no = Answer("no", "No, these are new", lambda _: claims.deny_move(target, shown))
    return Question(
        f"moved-{sighting.id}-{'-'.join(map(str, shown))}",
        "moved",
        f"Did the trains on {referee.track_name(target)} move there from {listed(names, 'or')}?",
        (*shown, target),
        (*yes, no),
    )


def _which(table: Table, tap: Tap) -> Iterator[Question]:
    referee, taps, name = table.referee, table.taps, table.referee.name(tap.player)
    candidates = taps.candidates(tap)
    # With one, the tap waits for the answer to whether those trains moved.
    if len(candidates) == 1:
        return
    tracks = tuple(sighting.track for sighting in candidates or taps.left(tap))
    answers = [
        Answer(str(track), referee.track_name(track), partial(table.claims.tell, track, tap.player))
        for track in tracks
    ]
    if tap.in_turn:
        answers.append(Answer("end-turn", "The end of their turn", partial(taps.end_turn, tap)))
    answers.append(Answer("none", "None of these", lambda _: taps.settle(tap)))
    text = f"Which track is {name}’s?" if candidates else f"What did {name}’s tap mean?"
    if (choice := taps.choice(table.now)) and choice.player == tap.player:
        text += " Choose here, or tap again while it is lit."
    yield Question(
        f"which-{tap.id}",
        "which",
        text,
        tracks,
        tuple(answers),
        holds_finish=False,
        player=tap.player,
    )


def _late_trigger(table: Table, track: int) -> Question:
    referee, claims = table.referee, table.claims
    other = final_round_start(postpone_claim(referee.match, track))
    now = "Start the final round now"
    if other and other.action.by and referee.match.status.phase is not Phase.PLAYING:
        now = f"Keep the round that {referee.name(other.action.by)} started"
    return Question(
        f"final-round-{track}",
        "final-round",
        f"With {referee.track_name(track)}, the final round should have begun earlier, "
        "and turns have been played since.",
        (track,),
        (
            Answer("now", now, claims.postpone_final_round),
            Answer("keep", "Those were last turns", lambda _: claims.keep_final_round()),
        ),
    )
