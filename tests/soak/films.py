"""Rendered films of boards that the watcher was not tuned on, judged against what was on them."""

from collections import Counter

from tests.camera.evening import FIVE
from tests.camera.games import play

SEEDS, TURNS = range(200, 206), 20
TABLES = {
    "the usual colours": FIVE,
    "with white and purple": ("red", "white", "black", "yellow", "purple"),
}


def run():
    for name, players in TABLES.items():
        total, mistakes = Counter(), []
        for seed in SEEDS:
            counts, wrong = play(seed, TURNS, ("north-america", "europe")[seed % 2], players)
            total.update(counts)
            mistakes += [f"Seed {seed}, {words}" for words in wrong]
        print(
            f"{name}: {total['sure']} claims sure, {total['asked']} asked about, "
            f"{total['missed']} missed; {total['needless']} needless questions, "
            f"{len(mistakes)} wrong sights",
            *mistakes,
            sep="\n",
        )
