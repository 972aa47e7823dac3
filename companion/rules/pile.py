"""A face-down pile with its discards."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

C = TypeVar("C")


@dataclass(frozen=True)
class Pile(Generic[C]):
    """An immutable draw pile, top card first.

    Each reshuffle is fixed by `seed`, which the game's setup logs.
    """

    cards: tuple[C, ...]
    seed: str
    discards: tuple[C, ...] = ()
    reshuffles: int = 0
    drawn: int = 0

    def __len__(self) -> int:
        return len(self.cards) + len(self.discards)

    def draw(self, number: int = 1) -> tuple[tuple[C, ...], "Pile[C]"]:
        """Draws that many cards, or all there are. Returns them and the remaining pile."""
        pile = self._reshuffled() if len(self.cards) < number and self.discards else self
        taken = pile.cards[:number]
        return taken, replace(pile, cards=pile.cards[number:], drawn=pile.drawn + len(taken))

    def discard(self, cards: Iterable[C]) -> "Pile[C]":
        return replace(self, discards=(*self.discards, *cards))

    def _reshuffled(self) -> "Pile[C]":
        # A hash and not `random`, whose shuffle may change between Pythons. Each card has its
        # place whatever else was discarded, so that undoing a turn cannot bring better luck.
        places = {
            hashlib.sha256(f"{self.seed} {self.reshuffles} {card} {copy}".encode()).digest(): card
            for card, copies in Counter(self.discards).items()
            for copy in range(copies)
        }
        cards = (*self.cards, *(places[place] for place in sorted(places)))
        return replace(self, cards=cards, discards=(), reshuffles=self.reshuffles + 1)
