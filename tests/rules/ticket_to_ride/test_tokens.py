"""Märklin's tokens, entered for a finished board."""

from random import Random

import pytest

from companion import editions
from companion.errors import Illegal, Malformed
from companion.rules.cards import cards_of
from companion.rules.record import Record, play_record, write_record
from companion.rules.schema import read
from companion.rules.views import public_view
from tests.games import FINISH, claim, figures, play, record, replay

TALLY = {"edition": "marklin", "seats": ("red", "white"), "turns": "tally"}


def tokens(player, *values):
    return {"do": "tokens", "player": player, "values": list(values)}


@pytest.mark.parametrize("edition", ["marklin", "marklin-printed"])
def test_a_new_tally_gets_no_layout(edition):
    raw = read(Record, record(**TALLY | {"edition": edition}), "the record")
    assert play_record(raw, editions.load, Random(1)).setup.options == {"turns": "tally"}


def test_values_score_and_the_count_takes_the_bonus():
    match = play(tokens("red", 7, 6), tokens("white", 1, 2, 1), FINISH, **TALLY)
    assert figures(match) == [13, 4 + 10]
    assert public_view(replay(write_record(match))) == public_view(match)


def test_their_points_break_a_tie():
    level = tokens("red", 2), claim("red", "Berlin-Leipzig"), tokens("white", 7, 2)
    match = play(*level, FINISH, **TALLY | {"edition": "marklin-printed"})
    assert (figures(match), match.status.winners) == ([9, 9], ("white",))


def test_a_later_entry_replaces_the_earlier_and_is_what_undo_takes_back():
    match = play(tokens("red", 7, 2), tokens("red", 2), tokens("white", 7), **TALLY)
    assert figures(match, "merchandise_points") == [2, 7]
    assert cards_of(match).entered_last().action.by == "white"


@pytest.mark.parametrize(("value", "supply"), [(7, 1), (4, 7), (3, 18), (2, 34), (1, 12)])
def test_the_players_together_hold_no_more_than_the_box(value, supply):
    every = tokens("red", *[value] * supply)
    assert figures(play(every, **TALLY)) == [value * supply, 0]
    with pytest.raises(Illegal, match=f"make {supply + 1}: Red {supply}, White 1"):
        play(every, tokens("white", value), **TALLY)


def test_a_value_that_the_box_lacks_is_refused():
    with pytest.raises(Malformed, match="No token in this box is worth 8"):
        play(tokens("red", 8), **TALLY)


def test_a_game_in_play_takes_tokens_only_by_trips():
    with pytest.raises(Illegal, match="finished board"):
        play(tokens("red", 2), **TALLY | {"turns": "free"})


def test_a_tally_with_a_layout_keeps_what_its_trips_took():
    trip = (
        claim("red", "Berlin-Leipzig"),
        {"do": "place-passenger", "player": "red", "city": "Leipzig"},
        {"do": "move-passenger", "player": "red", "path": ["Leipzig", "Berlin"]},
    )
    laid = TALLY | {"merchandise": {"Berlin": [7, 6, 5, 4]}}
    assert figures(play(*trip, FINISH, **laid), "merchandise_points") == [7, 0]
    assert figures(play(*trip, tokens("red", 2), **laid), "merchandise_points") == [9, 0]
