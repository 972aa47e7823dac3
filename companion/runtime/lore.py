"""What the owner has taught about each box: its tickets' points, its cards' abilities."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.errors import NotFound
from companion.rules.game import AnyGame, Lore
from companion.rules.match import Match

# Each fact by its section and key. None is a fact that is not known.
Facts = dict[tuple[str, str], Any]

# Beside a topic is another with this suffix, which no map's id has. It holds what each fact goes
# back to if the game that taught it is corrected.
_FALLBACKS = "#fallbacks"


@dataclass(frozen=True)
class Lorebook:
    """`topics` is all that is stored."""

    topics: Mapping[str, Lore]

    @property
    def known(self) -> dict[str, Lore]:
        """The lore of each box that has any."""
        boxes = (topic for topic in self.topics if not topic.endswith(_FALLBACKS))
        return {topic: _nested(facts) for topic in boxes if (facts := self._facts(topic))}

    def taught(self, game: AnyGame) -> AnyGame:
        return game.taught(self.topics.get(game.lore_topic, {}))

    def after_lesson(self, game: AnyGame, lesson: Lore) -> "Lorebook":
        """Each section of the lesson replaces the one before."""
        gone: Facts = {at: None for at in self._facts(game.lore_topic) if at[0] in lesson}
        said = gone | _flat(lesson)
        return self._with(game.lore_topic, said, fallbacks=said)

    def without(self, topic: str, section: str, key: str | None) -> "Lorebook":
        """Forgets one fact, or with no key a whole section. No correction brings it back."""
        facts = _flat(self.known.get(topic, {}))
        gone: Facts = {at: None for at in facts if at[0] == section and key in (None, at[1])}
        if not gone:
            raise NotFound("That is not among what was taught. It may have been deleted already.")
        return self._with(topic, gone, fallbacks=gone)

    def after_playing(self, before: Match, match: Match) -> "Lorebook":
        """Adds what the game has come to teach, and takes back what it no longer does."""
        topic = match.game.lore_topic
        was, now = (_flat(played.game.learnt(played.state)) for played in (before, match))
        if not was and not now:
            return self
        known, fallbacks = self._facts(topic), self._facts(topic + _FALLBACKS)
        # A game that was started from a record has facts that the box has yet to hear of.
        heard = known.keys() | fallbacks.keys()
        taught = {at: fact for at, fact in now.items() if fact != was.get(at) or at not in heard}
        its_own = {at for at, fact in was.items() if known.get(at) == fact}
        withdrawn = {at: fallbacks.get(at) for at in its_own - now.keys()}
        overwritten = {at: known.get(at) for at in taught if at not in its_own}
        return self._with(topic, taught | withdrawn, fallbacks=overwritten)

    def _facts(self, topic: str) -> Facts:
        return _flat(self.topics.get(topic, {}))

    def _with(self, topic: str, facts: Facts, *, fallbacks: Facts) -> "Lorebook":
        known = {at: fact for at, fact in (self._facts(topic) | facts).items() if fact is not None}
        beside = topic + _FALLBACKS
        changed = {topic: _nested(known), beside: _nested(self._facts(beside) | fallbacks)}
        return Lorebook({**self.topics, **changed})


def _flat(lore: Lore) -> Facts:
    return {(section, key): fact for section, facts in lore.items() for key, fact in facts.items()}


def _nested(facts: Facts) -> Lore:
    lore: Lore = {}
    for (section, key), fact in facts.items():
        lore.setdefault(section, {})[key] = fact
    return lore
