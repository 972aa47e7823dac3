"""Whatever lets a holder of the code learn or fix a secret stays marked on the game."""

from random import Random

import pytest

from companion import editions
from companion.errors import CompanionError, Malformed
from companion.rules.corrections import Remove
from companion.rules.marks import MOST_TIMES, Mark, MarkKind
from companion.rules.record import Record, play_record, write_record
from companion.rules.schema import read
from companion.runtime import archive
from companion.runtime.host import reopen
from tests.games import FINISH, claim, hold, record, replay
from tests.rules.dealt.chance import stacked_shuffle

CLAIM, TICKET = claim("red", "Denver-Omaha"), hold("blue", "Boston-Miami")
TAKEOVER = Mark(kind=MarkKind.TAKEOVER, player="red")
DEAL = {"do": "deal", "player": "red", "cars": [70, 60, 50, 40, 30, 20, 10]}


def start(table, raw):
    """As `POST /api/games` does."""
    table.phone("start", play_record(read(Record, raw, "the record"), editions.load, Random(1)))


def add(table, raw):
    return archive.add(table.host, replay(raw), None, None)


def resume(table, game):
    stored = table.store.game(game)
    archive.resume(table.host, stored, reopen(stored))
    table.advance(0)


def take_over(table):
    table.host.table.referee.mark(TAKEOVER, table.now)
    table.advance(0)


def announced(table):
    return [n["text"] for n in table.state["notices"] if n["kind"] == "announcement"]


def marks(table):
    return [mark["kind"] for mark in table.state.get("marks", ())]


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        pytest.param(record(), [], id="new"),
        pytest.param(record(dealt=True), [], id="dealt here"),
        pytest.param(record(dealt=True, shuffle={}), [], id="an empty shuffle is dealt here"),
        pytest.param(record(CLAIM, turns="tally"), [], id="photo tally"),
        pytest.param(record(CLAIM, TICKET, FINISH), [], id="finished"),
        pytest.param(record(DEAL, edition="game-of-trains"), [], id="no secrets"),
        pytest.param(
            record(dealt=True, shuffle=stacked_shuffle([])), ["own-shuffle"], id="stacked"
        ),
        pytest.param(record(CLAIM, TICKET), ["own-tickets"], id="finish stripped"),
        pytest.param(record(CLAIM, TICKET, turns="tally"), ["own-tickets"], id="as a tally"),
        pytest.param(record(CLAIM), ["restarted"], id="tickets stripped too"),
    ],
)
def test_a_record_is_marked_for_what_its_sender_could_know(table, raw, expected):
    start(table, raw)
    assert marks(table) == expected
    assert announced(table) == [mark["text"] for mark in table.state.get("marks", ())]


def test_everyone_is_told_of_a_deletion(table):
    table.start()
    archive.delete(table.host, 1)
    table.advance(0)
    assert announced(table) == ["Game 1 was deleted from Past games."]


def test_everyone_is_told_when_a_provisional_result_leaves_the_table(table):
    table.start(TICKET, TICKET | {"player": "red"}, FINISH)
    table.start()
    assert announced(table) == ["Game 2 still has a disputed ticket. Settle it under Past games."]


def test_an_imported_game_is_marked_when_resumed_and_one_played_here_is_not(table):
    table.start()
    table.phone("act", TICKET)
    ours = table.host.game_id
    resume(table, add(table, record(CLAIM, TICKET)))
    assert marks(table) == ["own-tickets"]
    resume(table, ours)
    assert marks(table) == []


@pytest.mark.parametrize("by", ["undo", "correction"])
def test_taking_back_a_finish_that_showed_tickets_is_marked(table, by):
    table.start(TICKET)
    table.phone("act", FINISH)
    table.phone("undo") if by == "undo" else table.phone("correct", Remove(entry=2))
    assert marks(table) == ["reopened"]


def test_taking_back_a_finish_that_showed_nothing_is_not_marked(table):
    table.start(CLAIM)
    table.phone("act", FINISH)
    table.phone("undo")
    assert marks(table) == []


def test_a_finished_record_without_its_tickets_is_marked_when_reopened(table):
    start(table, record(CLAIM, FINISH))
    table.restart()
    table.phone("undo")
    assert marks(table) == ["reopened"]


def test_an_undo_that_puts_back_a_seen_card_is_marked(table):
    start(table, record(dealt=True))
    for colour in "red", "blue":
        token = table.phone("take_seat", colour, None, None, take_over=False)
        table.phone("act", {"do": "keep", "player": colour, "tickets": [1, 2]}, token)
    table.phone("act", {"do": "draw", "player": "red"})
    table.phone("undo")
    assert marks(table) == ["cards-put-back"]


def test_a_mark_is_no_move_and_nothing_removes_it(table):
    table.start(CLAIM)
    before = table.turns, table.state["undo_turn"]
    take_over(table)
    assert (table.turns, table.state["undo_turn"]) == before
    with pytest.raises(CompanionError):
        table.phone("correct", Remove(entry=2))
    table.phone("undo")
    table.restart()
    marked = table.host.game_id
    table.start()
    assert marks(table) == []
    resume(table, marked)
    assert (marks(table), table.turns) == (["takeover"], [])


def test_marks_are_exported_and_imported(table):
    table.start(CLAIM)
    assert "marks" not in write_record(table.host.match)
    take_over(table)
    table.phone("act", FINISH)
    exported = write_record(table.host.match)
    assert exported["marks"] == [{"kind": "takeover", "player": "red"}]
    assert replay(exported).marks == (TAKEOVER,)


def test_a_repeated_mark_is_counted_up_to_a_limit_and_follows_the_name(table):
    table.start()
    for _ in range(MOST_TIMES + 3):
        take_over(table)
    table.phone("rename", "red", "{Ann}")
    (mark,) = table.state["marks"]
    assert mark["text"] == (
        "Another phone took over {Ann}’s seat, and could see its secrets (10 times or more)."
    )
    assert len(table.host.match.log) == MOST_TIMES + 1


@pytest.mark.parametrize(
    ("mark", "named"),
    [
        ({"kind": "takeover"}, "player"),
        ({"kind": "takeover", "player": "green"}, "green"),
        ({"kind": "cheated"}, "kind"),
    ],
)
def test_a_bad_mark_in_a_record_is_refused(mark, named):
    with pytest.raises(Malformed, match=named):
        replay(record() | {"marks": [mark]})
