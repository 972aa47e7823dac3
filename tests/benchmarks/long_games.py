"""The memory and the replay of a dealt game, as it grows to the limit on its length."""

import tracemalloc

from companion.runtime.archive import review
from companion.runtime.host import reopen
from companion.store.store import StoredGame
from tests.benchmarks.limits import seconds
from tests.long_games import long_game


def run():
    for actions in 2500, 5000, 9900:
        game, setup, log = long_game(actions)
        stored = StoredGame(1, game.definition, setup, log, None, None, None)
        took = seconds(review, stored)
        tracemalloc.start()
        match = reopen(stored)
        held = tracemalloc.get_traced_memory()[0]
        review(stored)
        peak = tracemalloc.get_traced_memory()[1] - held
        tracemalloc.stop()
        print(
            f"{len(match.log):5} actions: the game holds {held / 2**20:4.1f} MiB; "
            f"a replay takes {took:.2f} s and {peak / 2**20:4.1f} MiB"
        )
