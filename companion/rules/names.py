"""Finds a city or a colour by its name as people type it."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from functools import lru_cache

from companion.errors import Malformed
from companion.words import listed, sentences, tr

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe"})
_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i"})
_SHORT = {"saint": "st", "sainte": "st", "ste": "st", "sankt": "st"}
# Marks that make another letter, as accents do not: kana's voicing, and the vowels and tones of
# the scripts of India and South-East Asia.
_LETTER_MARKS = re.compile("[\u0900-\u1aaf\u3099\u309a]")
COLOUR_SPELLINGS = {"gray": "grey", "pink": "purple"}


@lru_cache(maxsize=1024)
def as_spelt(name: str) -> str:
    """Returns the name without case, spacing or punctuation. Its accents stay."""
    text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    words = "".join(c if c.isalnum() or _is_mark(c) else " " for c in text).split()
    return "".join(_SHORT.get(word, word) for word in words)


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """Returns the name without case, accents, spacing or punctuation."""
    letters = unicodedata.normalize("NFKD", name)
    plain = "".join(c for c in letters if not _is_mark(c) or _LETTER_MARKS.match(c))
    return unicodedata.normalize("NFD", as_spelt(plain)).translate(_STROKES)


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def counted(number: int, thing: str) -> str:
    """Writes a count with its noun, in English, for a terminal: `1 train`, `2 trains`."""
    return f"{number} {thing}{'' if number == 1 else 's'}"


class Named(Enum):
    """What a set of names stands for, which decides how an unknown one is refused."""

    ACTION = auto()
    CITY = auto()
    CITY_COLOUR = auto()
    EDITION = auto()
    SHIPPED_EDITION = auto()
    PLAYER = auto()
    PLAYER_COLOUR = auto()
    TRACK_COLOUR = auto()
    TRAIN_CARD = auto()
    KIND_OF_CARD = auto()
    PAPER_SIZE = auto()


def _unknown(kind: Named, typed: str) -> str:
    return {
        Named.ACTION: tr("There is no action “{typed}”.", typed=typed),
        Named.CITY: tr("There is no city “{typed}”.", typed=typed),
        Named.CITY_COLOUR: tr("There is no city colour “{typed}”.", typed=typed),
        Named.EDITION: tr("There is no edition “{typed}”.", typed=typed),
        Named.SHIPPED_EDITION: tr("There is no shipped edition “{typed}”.", typed=typed),
        Named.PLAYER: tr("There is no player “{typed}”.", typed=typed),
        Named.PLAYER_COLOUR: tr("There is no player colour “{typed}”.", typed=typed),
        Named.TRACK_COLOUR: tr("There is no track colour “{typed}”.", typed=typed),
        Named.TRAIN_CARD: tr("There is no train card “{typed}”.", typed=typed),
        Named.KIND_OF_CARD: tr("There is no kind of card “{typed}”.", typed=typed),
        Named.PAPER_SIZE: tr("There is no paper size “{typed}”.", typed=typed),
    }[kind]


def _by_fold(spellings: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for spelling, name in spellings:
        if name not in (names := found.get(fold(spelling), ())):
            found[fold(spelling)] = (*names, name)
    return found


class Names:
    """A set of proper names, and the other spellings that mean them.

    An exact spelling wins. Failing one, accents are ignored, unless several names then fit.
    `nicknames` are too vague to be taken for a name, and only suggest it.
    """

    def __init__(
        self,
        kind: Named,
        names: Iterable[str],
        spellings: Mapping[str, str] | None = None,
        nicknames: Mapping[str, str] | None = None,
    ) -> None:
        self._kind = kind
        self._names = tuple(names)
        self._nicknames = nicknames or {}
        others = [(o, name) for o, name in (spellings or {}).items() if name in self._names]
        own = [(name, name) for name in self._names]
        written_out = [(as_spelt(name).translate(_UMLAUTS), name) for name in self._names]
        self._exact = {as_spelt(spelling): name for spelling, name in (*others, *own)}
        self._folded = _by_fold(others) | _by_fold(written_out) | _by_fold(own)

    def fitting(self, typed: str) -> list[str]:
        """Finds the names that fit best."""
        exact = self._exact.get(as_spelt(typed))
        return [exact] if exact else list(self._folded.get(fold(typed), ()))

    def get(self, typed: str) -> str | None:
        """Finds the one name that fits best, if there is just one."""
        names = self.fitting(typed)
        return names[0] if len(names) == 1 else None

    def find(self, typed: str) -> str:
        if name := self.get(typed):
            return name
        shown = typed[:80]
        if names := self.fitting(typed):
            raise Malformed(
                tr(
                    "“{typed}” could be {names}. Spell it with its own accents.",
                    typed=shown,
                    names=listed(names, "or"),
                )
            )
        raise Malformed(sentences(_unknown(self._kind, shown), self._hint(shown)))

    def _hint(self, typed: str) -> str:
        meant = [name for nick, name in self._nicknames.items() if fold(nick) == fold(typed)]
        close = difflib.get_close_matches(fold(typed), self._folded, n=1)
        meant += [name for key in close for name in self._folded[key]]
        if likely := list(dict.fromkeys(meant)):
            return tr("Did you mean {name}?", name=listed(likely, "or"))
        if 0 < len(self._names) <= 12:
            return tr("Choose {names}.", names=listed(self._names, "or"))
        return ""
