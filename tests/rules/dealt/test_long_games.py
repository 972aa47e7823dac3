"""A dealt game's memory grows in proportion to its length."""

import tracemalloc

from companion.rules.match import Match
from companion.rules.record import write_record
from tests.long_games import long_game


def bytes_held(game, setup, log):
    tracemalloc.start()
    try:
        match = Match.open(game, setup, log)
        assert match.failure is None
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


def test_four_times_the_turns_take_about_four_times_the_memory():
    game, setup, log = long_game(2000)
    assert bytes_held(game, setup, log) < 5 * bytes_held(game, setup, log[:500])


def test_a_long_game_is_still_written_as_if_played_with_real_cards():
    # Two deals and two openings; after them, a draw and its replacement make one action.
    assert len(write_record(Match.open(*long_game(3000)))["actions"]) == 2 + 2 + 1499
