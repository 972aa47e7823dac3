"""Whole games at a clumsy table whose only sensor is a camera, each held against the true game."""

import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.clumsy.games import clumsiness_of, play_filmed, turns_of
from tests.clumsy.lens import FilmedRoom
from tests.soak.games import report

SEEDS = range(20_000, 20_600)


def run(seeds=SEEDS):
    outcomes, wrong = defaultdict(list), []
    with TemporaryDirectory() as folder:
        room = FilmedRoom(Path(folder))
        for seed in seeds:
            # A game that hangs raises, with its story.
            game = play_filmed(room, seed)
            counts = game.claims, len(game.asked), game.answered, len(game.corrected)
            outcomes[turns_of(seed), clumsiness_of(seed)].append(counts)
            wrong += [] if game.is_right else [seed]
        room.store.close()
    report(outcomes)
    print(f"Wrong games: {len(wrong)} of {len(seeds):,}.")
    if wrong:
        sys.exit(f"The seeds of the wrong games are {wrong}.")
