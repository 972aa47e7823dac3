"""What is wrong with an edition's folder, and where."""

from dataclasses import dataclass, field

from companion.words import joined, sentences, tr, trn


@dataclass(frozen=True, order=True)
class Where:
    """A file and a row in it. `row` counts from 1, as an editor does; 0 is the whole file."""

    file: str
    row: int = 0
    # In edition.toml, the dotted key.
    key: str = field(default="", compare=False)

    def __str__(self) -> str:
        if not self.row:
            return self.file
        if self.file.endswith(".toml"):
            return tr("{file}, line {line}", file=self.file, line=self.row)
        return tr("{file}, row {row}", file=self.file, row=self.row)


@dataclass(frozen=True)
class Finding:
    """One mistake or warning, and where it is.

    Where `text` speaks of a file or a row, `plain` says the same to someone who traced the board.
    A `routine` note says only that all is as usual.
    """

    where: Where
    text: str
    plain: str | None = None
    routine: bool = False

    def __str__(self) -> str:
        text = joined(": ", (str(self.where), self.text))
        # It may quote a file, whose escape codes must not reach a terminal.
        return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)


@dataclass
class Findings:
    """The mistakes, which keep an edition from being played, and the warnings, which do not.

    `notes` say how a file was read.
    """

    mistakes: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)
    notes: list[Finding] = field(default_factory=list)

    def mistake(self, where: Where, text: str, plain: str | None = None) -> None:
        self.mistakes.append(Finding(where, text, plain))

    def bad_cell(self, where: Where, column: str, why: object) -> None:
        self.mistake(where, tr("Column “{column}”: {why}", column=column, why=why))

    def empty_cell(self, where: Where, column: str) -> None:
        self.mistake(where, tr("Column “{column}” is empty.", column=column))

    def warn(self, where: Where, text: str, plain: str | None = None) -> None:
        self.warnings.append(Finding(where, text, plain))

    def note(self, where: Where, text: str, *, routine: bool = False) -> None:
        self.notes.append(Finding(where, text, routine=routine))

    def in_order(self) -> list[Finding]:
        return sorted(self.mistakes, key=lambda finding: finding.where)

    def summary(self) -> str:
        first, *others = self.in_order()
        more = trn("(And {n} more mistake.)", "(And {n} more mistakes.)", len(others))
        return sentences(first, more if others else None)
