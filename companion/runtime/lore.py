"""What the owner has taught about each box: its tickets' points, its cards' abilities."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.rules.game import AnyGame, Lore
from companion.rules.match import Match


@dataclass(frozen=True)
class Lorebook:
    topics: Mapping[str, Lore]

    def taught(self, game: AnyGame) -> AnyGame:
        return game.taught(self._of(game))

    def after_lesson(self, game: AnyGame, lesson: Lore) -> "Lorebook":
        return Lorebook({**self.topics, game.lore_topic: self._of(game) | lesson})

    def after_playing(self, before: Match, match: Match) -> "Lorebook":
        known, learnt = self._of(match.game), match.game.learnt(match.state)
        merged = {section: known.get(section, {}) | facts for section, facts in learnt.items()}
        return self.after_lesson(match.game, merged) if merged else self

    def _of(self, game: AnyGame) -> Lore:
        return self.topics.get(game.lore_topic, {})
