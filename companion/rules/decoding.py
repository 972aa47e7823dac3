"""Turns the bytes of any file that a user wrote into text, or says why that would be a guess."""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import zip_longest

from companion.errors import Malformed
from companion.rules.code_pages import CODE_PAGES, WESTERN, is_spelt_in, words_in
from companion.words import listed, sentences, tr

# Says what to do about a file that may be in the given code page.
Advice = Callable[[str], str]
# Picks from a file the text that matters, without comments and the like. None if it does not parse.
Used = Callable[[str], Iterable[str] | None]

_MOST_JUDGED = 500
_MOST_NAMED = 3
_PLAIN = "a-\\u0041"


def save_as_unicode(_page: str) -> str:
    return tr("Save it as UTF-8.")


def decode(
    content: bytes,
    stated: str | None = None,
    *,
    used: Used = lambda text: [text],
    presume_western: bool = True,
    advice: Advice = save_as_unicode,
) -> str:
    """Decodes Unicode, or else the `stated` code page, or else the one that its words allow.

    Raises Malformed, with the `advice` for the likeliest page, if they allow different readings.
    With `presume_western`, Windows-1252 is doubted only if another page makes more sense.
    """
    with suppress(UnicodeError):
        return content.decode(json.detect_encoding(content))
    if stated and not stated.lower().startswith("utf"):
        return _as_stated(content, stated)
    texts, words, oddities = {}, {}, {}
    for page in CODE_PAGES:
        try:
            texts[page] = content.decode(page)
        except UnicodeError:
            continue
        if (parts := used(texts[page])) is None:
            continue
        words[page] = words_in("\n".join(parts))
        oddities[page] = sum(not is_spelt_in(page, w) for w in words[page][:_MOST_JUDGED])
        if page == WESTERN and presume_western and not oddities[page]:
            break
    if not texts:
        raise Malformed(tr("It is not text in a known encoding. Save it as UTF-8."))
    if not words:
        # It parses in no code page, and its parser will say why.
        return next(iter(texts.values()))
    likely = [page for page in words if oddities[page] == min(oddities.values())]
    if presume_western and WESTERN in likely:
        return texts[WESTERN]
    # Windows-1252 is never overruled unasked: a nickname need be no word of any language.
    rivals = {page: words[page] for page in (*likely, WESTERN) if page in words}
    if all(theirs == words[likely[0]] for theirs in rivals.values()):
        return texts[likely[0]]
    raise Malformed(sentences(_difference(rivals, texts[likely[0]]), advice(likely[0])))


def stated_in(content: bytes) -> str | None:
    """Finds the value of a JSON or TOML file's `encoding` key, before the file is decoded."""
    if content.isascii():
        return None
    key = rb"""(?:^[ \t]*["']?encoding["']?[ \t]*=|"encoding"\s*:)\s*["']([\w .-]{1,40})["']"""
    found = re.search(key, content.replace(b"\r", b"\n"), re.MULTILINE)
    return found[1].decode() if found else None


def _as_stated(content: bytes, page: str) -> str:
    with suppress(LookupError, ValueError):
        # Python also has codecs that are no code pages, such as punycode.
        if _PLAIN.encode().decode(page) == _PLAIN:
            return content.decode(page)
    raise Malformed(tr("It is not text in {encoding}. Save it as UTF-8.", encoding=page))


def _difference(rivals: dict[str, list[str]], likeliest: str) -> str:
    """Quotes the first word on which the code pages differ, as each reads it."""
    word = next(ways for ways in zip_longest(*rivals.values(), fillvalue="") if len(set(ways)) > 1)
    pages: dict[str, str] = {}
    for page, way in zip(rivals, word, strict=True):
        pages.setdefault(way, page)
    ways = [
        tr("“{word}” in {encoding}", word=way, encoding=page)
        for rank, (way, page) in enumerate(pages.items())
        if rank < _MOST_NAMED or page == WESTERN
    ]
    return tr(
        "It does not say which encoding it uses: line {line} has {readings}.",
        line=len(re.findall(r"\r\n?|\n", likeliest[: max(likeliest.find(word[0]), 0)])) + 1,
        readings=listed(ways, "or"),
    )
