"""Whole games at a clumsy table, one after another, each held against the true game."""

import gc
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from tests.clumsy.games import clumsiness_of, kind_of, play
from tests.clumsy.room import Room

GAMES = 2000
# The last games have no power cut, for a restart would also free whatever had leaked.
UNBROKEN = 0.1
# Of Python's live memory blocks. Keeping even one game's record would add over a thousand.
MOST_GROWTH_A_GAME = 50


def live_blocks(room):
    """Counted at the start of a game, so that the last one's length does not show."""
    room.begin()
    room.hands = None
    gc.collect()
    return sys.getallocatedblocks()


def report(outcomes):
    print("Turns   Clumsiness  Games  Claims  Questions  Answers  Blind spots   (each a game)")
    for (kind, clumsiness), games in sorted(outcomes.items()):
        claims, asked, answered, corrected = (mean(column) for column in zip(*games, strict=True))
        print(
            f"{kind:8}{clumsiness:10}{len(games):7}{claims:8.1f}{asked:11.1f}{answered:9.1f}"
            f"{corrected:13.2f}"
        )


def run(games=GAMES):
    began, unbroken = time.monotonic(), int(games * UNBROKEN)
    outcomes, blind_spots, wrong = defaultdict(list), Counter(), []
    with TemporaryDirectory() as folder:
        room = Room(Path(folder))
        for seed in range(games):
            if seed == games - unbroken:
                blocks = live_blocks(room)
            # A game that hangs raises, with its story.
            game = play(room, seed, power_cuts=seed < games - unbroken)
            counts = game.claims, len(game.asked), game.answered, len(game.corrected)
            outcomes[kind_of(seed), clumsiness_of(seed)].append(counts)
            blind_spots.update(game.corrected)
            wrong += [] if game.is_right else [seed]
        growth = (live_blocks(room) - blocks) / unbroken
        room.store.close()
    report(outcomes)
    for slip, number in blind_spots.most_common():
        print(f"Put right unasked: {slip}, {number} times.")
    print(f"Memory: {growth:+.1f} blocks a game.")
    print(f"Wrong games: {len(wrong)} of {games:,}, in {time.monotonic() - began:.0f} s.")
    if wrong or growth > MOST_GROWTH_A_GAME:
        sys.exit(f"The seeds of the wrong games are {wrong}." if wrong else "Memory grows.")
