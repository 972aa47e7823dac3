"""Reads tracks' colours, as words or as letters. What a letter means depends on the others."""

import re
from collections.abc import Collection, Iterable

from companion.editions.cells import quoted, truth_in
from companion.errors import Malformed
from companion.rules.board import CARD_COLOURS, GREY, TRACK_COLOURS
from companion.rules.names import fold
from companion.words import colour_name, listed, tr

_ENGLISH = {
    **{colour: colour for colour in (*CARD_COLOURS, GREY)},
    **dict.fromkeys(("gray", "any", "wild"), GREY),
    "pink": "purple",
}
_OTHER_WORDS = {  # English among others
    "red": "rot rouge rojo rood",
    "orange": "naranja oranje",
    "yellow": "gelb jaune amarillo geel",
    "green": "grün gruen vert verde groen",
    "blue": "blau bleu azul blauw",
    "purple": "violet magenta lila violett rosa rose morado paars roze",
    "white": "weiß blanc blanco wit",
    "black": "schwarz noir negro zwart",
    GREY: "none neutral blank colourless colorless joker rainbow grau gris grijs",
}
_WORDS = _ENGLISH | {fold(w): colour for colour, more in _OTHER_WORDS.items() for w in more.split()}
_MARKS = {"k": "black", "u": "blue", "x": GREY, "*": GREY, "-": GREY, "–": GREY}
# What stands where a route has no second colour.
_NOTHING = {"", "none", "na", "nan", "null", "no", "false", "0"}


def is_nothing(cell: str) -> bool:
    return cell != "*" and fold(cell) in _NOTHING


def are_truths(cells: Collection[str]) -> bool:
    """Returns whether they are all yes or no. `X` beside `Y` is not: that is grey and yellow."""
    distinct = set(cells)
    return None not in map(truth_in, distinct) and not {"x", "y"} <= {*map(fold, distinct)}


def could_be(cell: str) -> bool:
    parts = _parts(cell)
    return bool(parts) and all(_meanings(part) or _as_two_letters(part) for part in parts)


def _parts(cell: str) -> list[str]:
    """Splits `red/blue`, `red and blue` or `['red', 'blue']` into its colours."""
    words = re.findall(r"[^\s/,;|&+\[\](){}'\"–-]+", cell[:80].casefold())
    return [word for word in words if word != "and"] or ([cell] if cell in _MARKS else [])


def _meanings(part: str) -> set[str]:
    """Finds the colours that a word is, or that up to three letters may be short for."""
    if sure := _MARKS.get(part) or _WORDS.get(fold(part)):
        return {sure}
    short = re.compile(".*".join(map(re.escape, part)))
    return {colour for word, colour in _ENGLISH.items() if len(part) <= 3 and short.match(word)}


def _as_two_letters(part: str) -> bool:
    return len(part) == 2 and all(map(_meanings, part))


class ColourKey:
    """What each spelling means in one file.

    A colour is taken to have one spelling, so `B` beside `K` is blue, and `G` beside `X` is green.
    """

    def __init__(self, cells: Iterable[str], *, blank_is_grey: bool) -> None:
        typed = {part for cell in cells for part in _parts(cell)}
        letters = {part for part in typed if len(part) == 1}
        # Among single letters, `gp` is a double route's two colours. Among pairs, `gr` is one.
        lettered = any(map(_meanings, letters - {"x", "*", "-", "–"}))
        self._pairs = {p for p in typed if lettered and _as_two_letters(p)}
        self._pairs -= {p for p in self._pairs if _meanings(p) and not self._is_spare(p, letters)}
        spellings = (typed - self._pairs) | {letter for pair in self._pairs for letter in pair}
        options = {part: _meanings(part) for part in spellings}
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

    @staticmethod
    def _is_spare(pair: str, letters: set[str]) -> bool:
        """Returns whether the colour that a pair might be short for has a letter of its own."""
        return all(
            any(_meanings(letter) == {colour} for letter in letters) for colour in _meanings(pair)
        )

    @property
    def letters(self) -> dict[str, str]:
        """The colour of each spelling that is not a word, where it is clear."""
        return {
            part.upper(): min(colours)
            for part, colours in sorted(self._options.items())
            if len(colours) == 1 and fold(part) not in _WORDS
        }

    def read(self, cell: str) -> list[str]:
        """Returns a cell's colours: one for each track."""
        parts = [p for part in _parts(cell) for p in (part if part in self._pairs else [part])]
        if not parts or not all(self._options[part] for part in parts):
            return [TRACK_COLOURS.find(cell[:40])]
        for part in parts:
            if len(colours := self._options[part]) > 1:
                raise Malformed(
                    tr(
                        "{cell} could be {colours}. Write that colour out, in every row.",
                        cell=quoted(part.upper()),
                        colours=listed(map(colour_name, sorted(colours)), "or"),
                    )
                )
        return [min(self._options[part]) for part in parts]
