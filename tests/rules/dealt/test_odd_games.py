"""Dealt games that are undone, or set up in unusual ways."""

from random import Random

import pytest

from companion import editions
from companion.computers.selfplay import deal as deal_to_computers
from companion.computers.selfplay import selfplay
from companion.computers.turns import next_action
from companion.errors import Malformed
from companion.rules.cards import cards_of
from companion.rules.corrections import undoing
from companion.rules.record import Record, play_record
from companion.rules.view_types import Level
from companion.rules.views import corrected_history, history
from tests.games import record
from tests.rules.dealt.chance import any_move, deal


@pytest.mark.parametrize("edition", ["europe", "game-of-trains"])
def test_what_was_undone_reads_as_it_did_and_so_names_no_unseen_card(edition):
    match, dice, told = deal(edition, computers={"blue": "easy"}), Random(0), {}
    for step in range(1, 200):
        if not match.finished:
            match = any_move(match, dice)
        told |= {line["id"]: line["text"] for line in history(match, 1)}
        for _ in range(2 if step % 15 == 0 else 0):
            match = match.amend(*undoing(match, cards_of(match).entered_last()))
    lines = corrected_history(match)
    assert sum(line["changes"] == ["removed"] for line in lines) > 10
    assert {line["id"]: line["text"] for line in lines} == told


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"dealt": 1}, "true or false"),
        ({"dealt": 0}, "true or false"),
        ({"dealt": True, "turns": "tally"}, "strict turns"),
        ({"dealt": True, "turns": ["strict"]}, "strict turns"),
        ({"dealt": True, "computers": {"red": "easy", "Red": "strong"}}, "twice"),
    ],
)
def test_options_that_cannot_be_meant_are_refused(options, why):
    with pytest.raises(Malformed, match=why):
        play_record(Record(**record(**options)), editions.load, Random(0))


@pytest.mark.parametrize("piles", [[], [""], ["", "", "long", "", ""], list("abcdefghijkl")])
def test_computers_play_out_an_edition_with_few_tickets_in_any_piles(piles):
    definition = editions.load("north-america").definition
    tickets = [[*t[:3], pile] for t, pile in zip(definition["tickets"], piles, strict=False)]
    match = selfplay(editions.build(definition | {"tickets": tickets}), [Level.EASY] * 2, 0)
    assert match.finished
    assert any(hand.tickets for hand in match.state.table.hands.values()) == bool(piles)


def test_the_strong_player_chooses_from_an_offer_too_large_to_try_every_way():
    definition = editions.load("north-america").definition
    tickets = [[*t[:3], "abc"[n % 3]] for n, t in enumerate(definition["tickets"])]
    dealing = {"first_tickets": {"piles": dict.fromkeys("abc", 10), "keep": 8}}
    game = editions.build(definition | {"tickets": tickets, "dealing": dealing})
    match = deal_to_computers(game, [Level.STRONG] * 2, 0)
    assert (len(match.state.offers["red"]), len(set(next_action(match).tickets))) == (30, 8)
