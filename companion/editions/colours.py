"""Reads tracks' colours, as words or as letters. What a letter means depends on the others."""

import re
from collections.abc import Collection, Iterable, Mapping

from companion.editions.cells import quoted, truth_in
from companion.editions.settings import setting
from companion.errors import Malformed
from companion.rules.board import CARD_COLOURS, GREY, TRACK_COLOURS
from companion.rules.names import fold
from companion.words import colour_name, listed, sentences, tr

_ENGLISH = {
    **{colour: colour for colour in (*CARD_COLOURS, GREY)},
    **dict.fromkeys(("gray", "any", "wild"), GREY),
    "pink": "purple",
}
_OTHER_WORDS = {  # English among others
    "red": "rot rouge rojo rood rosso vermelho czerwony röd rød",
    "orange": "naranja oranje arancione laranja pomarańczowy oransje",
    "yellow": "gelb jaune amarillo geel giallo amarelo żółty gul",
    "green": "grün gruen vert verde groen zielony grön grønn",
    "blue": "blau bleu azul blauw niebieski",
    "purple": "violet magenta lila violett rosa rose morado paars roze viola roxo fioletowy różowy "
    "lilla",
    "white": "weiß blanc blanco wit bianco branco biały vit hvit hvid",
    "black": "schwarz noir negro zwart nero preto czarny svart sort",
    GREY: "none neutral blank colourless colorless joker rainbow grau gris grijs grigio cinza "
    "szary grå",
}
_WORDS = _ENGLISH | {fold(w): colour for colour, more in _OTHER_WORDS.items() for w in more.split()}
# These count only as they are spelt: `bla` may be black.
_MARKS = {"blå": "blue", "k": "black", "u": "blue", "x": GREY, "*": GREY, "-": GREY, "–": GREY}
# What stands where a route has no second colour.
_NOTHING = {"", "none", "na", "nan", "null", "no", "false", "0"}


def is_nothing(cell: str) -> bool:
    return cell != "*" and fold(cell) in _NOTHING


def are_truths(cells: Collection[str]) -> bool:
    """Returns whether they are all yes or no. `X` beside `Y` is not: that is grey and yellow."""
    distinct = set(cells)
    return None not in map(truth_in, distinct) and not {"x", "y"} <= {*map(fold, distinct)}


def could_be(cell: str, stated: Mapping[str, str]) -> bool:
    """Returns whether a cell could be colours. `stated` is the maker's key, in lower case."""
    parts = _parts(cell, stated)
    return bool(parts) and all(_meanings(p, stated) or _as_two_letters(p, stated) for p in parts)


def _parts(cell: str, stated: Mapping[str, str]) -> list[str]:
    """Splits `red/blue`, `red and blue` or `['red', 'blue']` into its colours."""
    if cell.casefold() in stated:
        return [cell.casefold()]
    words = re.findall(r"[^\s/,;|&+\[\](){}'\"–-]+", cell[:80].casefold())
    return [word for word in words if word != "and"] or ([cell] if cell in _MARKS else [])


def _meanings(part: str, stated: Mapping[str, str]) -> set[str]:
    """Finds the colours that a word is, or that up to three letters may be short for."""
    if sure := stated.get(part) or _MARKS.get(part) or _WORDS.get(fold(part)):
        return {sure}
    short = re.compile(".*".join(map(re.escape, part)))
    return {colour for word, colour in _ENGLISH.items() if len(part) <= 3 and short.match(word)}


def _as_two_letters(part: str, stated: Mapping[str, str]) -> bool:
    return len(part) == 2 and all(_meanings(letter, stated) for letter in part)


def _pairs(typed: set[str], stated: Mapping[str, str]) -> set[str]:
    """Finds the spellings that are a double route's two letters, such as `rb`.

    They come only among single letters. `gr` is one colour, unless green and grey have letters.
    """
    letters = {part for part in typed if len(part) == 1}
    if not any(_meanings(letter, stated) for letter in letters - {"x", "*", "-", "–"}):
        return set()
    sure = [_meanings(letter, stated) for letter in letters]
    return {
        part
        for part in typed - stated.keys()
        if _as_two_letters(part, stated) and all({c} in sure for c in _meanings(part, stated))
    }


class ColourKey:
    """What each spelling means in one file.

    A colour is taken to have one spelling, so `B` beside `K` is blue, and `G` beside `X` is green.
    What the maker has `stated` comes first.
    """

    def __init__(
        self, cells: Iterable[str], stated: Mapping[str, str], *, blank_is_grey: bool
    ) -> None:
        self._stated = stated
        typed = {part for cell in cells for part in _parts(cell, stated)}
        self._pairs = _pairs(typed, stated)
        spellings = (typed - self._pairs) | {letter for pair in self._pairs for letter in pair}
        options = {part: _meanings(part, stated) for part in spellings}
        taken = {
            colour
            for part, colours in options.items()
            for colour in colours
            # Black and grey are spelled out to tell them from B and G. No other word is a clue.
            if len(colours) == 1 and (fold(part) not in _WORDS or colour in ("black", GREY))
        }
        self.blank_is_grey = blank_is_grey and GREY not in taken
        taken |= {GREY} if self.blank_is_grey else set()
        self._options = {part: colours - taken or colours for part, colours in options.items()}

    @property
    def letters(self) -> dict[str, str]:
        """The colour of each spelling that is not a word, where it is clear."""
        return {
            part.upper(): min(colours)
            for part, colours in sorted(self._options.items())
            if len(colours) == 1 and (part in self._stated or fold(part) not in _WORDS)
        }

    def read(self, cell: str) -> list[str]:
        """Returns a cell's colours: one for each track."""
        typed = _parts(cell, self._stated)
        parts = [p for part in typed for p in (part if part in self._pairs else [part])]
        if not parts or not all(self._options[part] for part in parts):
            try:
                return [TRACK_COLOURS.find(cell[:40])]
            except Malformed as error:
                raise Malformed(sentences(error, _state_it(cell[:40], ["…"]))) from None
        for part in parts:
            if len(colours := self._options[part]) > 1:
                doubt = tr(
                    "{cell} could be {colours}.",
                    cell=quoted(part.upper()),
                    colours=listed(map(colour_name, sorted(colours)), "or"),
                )
                raise Malformed(sentences(doubt, _state_it(part.upper(), colours)))
        return [min(self._options[part]) for part in parts]


def _state_it(spelling: str, colours: Iterable[str]) -> str:
    return tr(
        "To say what it means, start edition.toml with a line such as: {setting}",
        setting=listed((setting("colour_key", spelling, c) for c in sorted(colours)), "or"),
    )
