"""Finds a city or a colour by its name as people type it."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from companion.errors import Malformed

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe"})
_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i"})
_SHORT = {"saint": "st", "sainte": "st", "ste": "st", "sankt": "st"}
COLOUR_SPELLINGS = {"gray": "grey", "pink": "purple"}


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """Returns the name without case, accents, spacing or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_STROKES))
    plain = "".join(c for c in letters if not unicodedata.combining(c))
    return "".join(_SHORT.get(word, word) for word in re.findall(r"[^\W_]+", plain))


def listed(words: Iterable[str], joint: str = "and") -> str:
    """Joins words as in `a, b and c`."""
    *first, last = [*words] or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def counted(number: int, thing: str) -> str:
    """Writes a count with its noun: `1 train`, `2 trains`."""
    return f"{number} {thing}{'' if number == 1 else 's'}"


class Names:
    """A set of proper names, and the other spellings that mean them."""

    def __init__(
        self, kind: str, names: Iterable[str], spellings: Mapping[str, str] | None = None
    ) -> None:
        self._kind = kind
        self._names = tuple(names)
        composed = {unicodedata.normalize("NFC", name.lower()): name for name in self._names}
        self._by_key = {
            **{
                fold(other): name
                for other, name in (spellings or {}).items()
                if name in self._names
            },
            **{fold(lower.translate(_UMLAUTS)): name for lower, name in composed.items()},
            **{fold(name): name for name in self._names},
        }

    def get(self, typed: str) -> str | None:
        return self._by_key.get(fold(typed))

    def find(self, typed: str) -> str:
        if name := self.get(typed):
            return name
        shown = typed[:80]
        raise Malformed(f"There is no {self._kind} “{shown}”.{self._hint(shown)}")

    def _hint(self, typed: str) -> str:
        if close := difflib.get_close_matches(fold(typed), self._by_key, n=1):
            return f" Did you mean {self._by_key[close[0]]}?"
        return f" Choose {listed(self._names, 'or')}." if 0 < len(self._names) <= 12 else ""
