"""How well and how fast the computer plays, over 200 seeded games of each kind."""

import statistics
import time
from functools import partial
from multiprocessing import Pool

from companion import editions
from companion.computers.selfplay import deal
from companion.computers.turns import next_action
from companion.rules.game import Role
from companion.rules.log import Entry, Kind
from companion.rules.view_types import Level
from tests.games import figures

GAMES = 200


def _game(edition, easy, seed):
    """The totals, whether the strong seat won, and each turn's seconds. That seat rotates."""
    levels = [Level.EASY if easy and seat != seed % 4 else Level.STRONG for seat in range(4)]
    match, turns = deal(editions.load(edition), levels, seed), []
    while not match.finished:
        began = time.process_time()
        match = match.amend(Entry(Kind.ADD, next_action(match).plain()))
        if match.steps[-1].action.role is Role.TURN or not turns:
            turns.append(0.0)
        turns[-1] += time.process_time() - began
    won = match.setup.colours[seed % 4] in match.status.winners
    return figures(match) if match.game.board else [], won, turns


def run():
    with Pool() as pool:
        strong = pool.map(partial(_game, "north-america", False), range(GAMES))
        totals = [total for game, _, _ in strong for total in game]
        turns = [turn for _, _, game in strong for turn in game]
        print(f"Four strong players average {statistics.mean(totals):.1f} points (target: 98)")
        median, slowest = statistics.median(turns) * 1000, max(turns) * 1000
        print(f"A turn takes {median:.1f} ms (target: under 50), and at most {slowest:.0f} ms")
        for edition, target in ("north-america", " (target: 60%)"), ("game-of-trains", ""):
            wins = sum(won for _, won, _ in pool.map(partial(_game, edition, True), range(GAMES)))
            print(f"{edition}: one strong among three easy wins {wins / GAMES:.0%}{target}")
