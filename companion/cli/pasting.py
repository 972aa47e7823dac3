"""Writes commands for a person to paste into a shell."""

# English throughout: only the command line uses it.

import shlex
import shutil
import sys
from pathlib import Path

_PROGRAM = "ttr-companion"


def command(*words: str | Path, data: Path | None = None) -> str:
    """Writes a `ttr-companion` command that runs from the present working folder."""
    options = ("--data", data) if data else ()
    return shlex.join([_program(), *map(_argument, (*words, *options))])


def _program() -> str:
    """Returns the bare name if the shell would find it, or else the path that this run had."""
    by_path = Path(sys.argv[0]).name == _PROGRAM and not shutil.which(_PROGRAM)
    return sys.argv[0] if by_path else _PROGRAM


def _argument(word: str | Path) -> str:
    return f"./{word}" if isinstance(word, Path) and str(word).startswith("-") else str(word)
