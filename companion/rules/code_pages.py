"""The code pages in which Windows saves text, and how words are spelt in each.

Detection libraries need more text than a few names, and misread Western ones too.
"""

import re
import unicodedata
from itertools import islice, pairwise

WESTERN = "cp1252"
# For each page, the letters that each of its languages adds to a–z.
_LATIN = {
    WESTERN: "àâæçéèêëîïôœùûüÿ äöüßéè áéíñóúü àçéèíïòóúü áàâãçéêíóôõúü àèéìòùá åæøäöüéèóòô "
    "áæðéíóöúýþ áæðíóøúý äõöüšžå áéèëïíóöúü áéíóúýšž âçîöûü",
    "cp1250": "ąćęłńóśźż áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž áéíóöőúüű čćđšž ăâîşţ äöüß",
    "cp1254": "âçğıîöşûü\u0307",
    "cp1257": "ąčęėįšųūž āčēģīķļņšūž äõöüšž",
}
# For each page, how the Unicode names of its letters begin.
_OTHER = {
    "cp1251": ("CYRILLIC",),
    "cp1253": ("GREEK",),
    "cp932": ("CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC", "FULLWIDTH"),
    "cp949": ("HANGUL",),
    "gbk": ("CJK",),
    "cp950": ("CJK",),
    "cp1255": ("HEBREW",),
    "cp1256": ("ARABIC",),
    "cp874": ("THAI",),
}
CODE_PAGES = (*_LATIN, *_OTHER)

# Spellings that no Western language has, beside the names that Windows-1252 turns into them. A
# Western file must open, so a spelling that is merely rare does not belong here.
_MISPLACED = re.compile(
    r"""
      ^ð | [dt][ou]ð | ^y[ai]ð | [ðþ].*[cwz] | [cwz].*[ðþ]           # Đuro, Doğan, Yiğit, Oğuz
    | þ(?![aeiouyáéíóúýæöørjv]) | [aeiouy]þ[uyý] | yþe               # Ayşe, Aşkın
    | ý.*ý | [rs]lý$                                                 # Işık, Aslı
    | [iuo]æ$                                                        # Petrović
    | [aeiouáí]ø[aeiouáí] | øá | øej                                 # Jiří, Dvořák, Ondřej
    | eò$ | ñ(?![aeiouáéíóúh]) | êd[rz] | rzê | œ[cwæ]               # Plzeň, Poznań, Jędrzej
    | ã[^eios] | [b-df-hj-np-tv-z]ç[b-df-hj-np-tv-z]                 # Răzvan, Pēteris
    """,  # noqa: RUF001
    re.VERBOSE,
)
_WORD = re.compile(r"(?<![A-Za-z])[A-Za-z]{0,40}+[^\x00-\x7f\s][^\x00-@\[-`{-\x7f\s]{0,40}")
_MOST_WORDS = 20_000
# Signs where a writer puts them: around a word, between two, or alone.
_SIGNS = re.compile(
    r"""
      ^(\W|[ªº¹²³¼½¾µ])\1*$ | ^[A-Za-z][ªº²³]$
    | ^[‘‚“„‹›«»•–—€©°]?[¡¿]?(?=\w) | (?<=\w)[…™®©€°]?[’‘”“›‹»«´–—]?$ | (?<=\w)[’‘´·•–—…×](?=\w)
    """,  # noqa: RUF001
    re.VERBOSE,
)


def words_in(text: str) -> list[str]:
    """Finds the words that depend on the code page: those with a character outside ASCII."""
    return list(dict.fromkeys(word[0] for word in islice(_WORD.finditer(text), _MOST_WORDS)))


def is_spelt_in(page: str, word: str) -> bool:
    """Says whether a language that uses this code page could have such a word."""
    parts = [part for part in _SIGNS.sub(" ", word).split() if not part.isascii()]
    spelt = _is_latin if page in _LATIN else _is_other
    return all(spelt(page, part) and _is_cased(part) for part in parts)


def _is_latin(page: str, word: str) -> bool:
    lower = word.lower()
    accented = {letter for letter in lower if not letter.isascii()}
    if not any(accented <= set(letters) for letters in _LATIN[page].split()):
        return False
    # Another alphabet comes out as accented letters alone. So do ÆØÅ and äöü.
    if len(word) > 2 and accented == set(lower) and not accented <= set("åæøäöüß"):
        return False
    return page != WESTERN or not _MISPLACED.search(lower)


def _is_other(page: str, word: str) -> bool:
    return all(unicodedata.name(letter, "").startswith(_OTHER[page]) for letter in word)


def _is_cased(word: str) -> bool:
    return not any(a.islower() and b.isupper() and not b.isascii() for a, b in pairwise(word))
