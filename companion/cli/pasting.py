"""Writes commands for a person to paste into a shell."""

# English throughout: only the command line uses it.

import os
import shlex
import shutil
import sys
from pathlib import Path

from companion.cli.terminal import PROGRAM


def command(*words: str | Path, data: Path | None = None) -> str:
    """Writes a `ttr-companion` command that runs from the present working folder."""
    options = ("--data", data) if data else ()
    return " ".join(map(_quoted, (_program(), *words, *options)))


def _program() -> str:
    """Returns the bare name if the shell would find it, or else the path that this run had."""
    by_path = Path(sys.argv[0]).name == PROGRAM and not shutil.which(PROGRAM)
    return sys.argv[0] if by_path else PROGRAM


def _quoted(word: str | Path) -> str:
    text = f"./{word}" if isinstance(word, Path) and str(word).startswith("-") else str(word)
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeError:
        # The terminal cannot show it, so the shell is given its bytes.
        octal = "".join(f"\\{byte:03o}" for byte in os.fsencode(text))
        return f"\"$(printf '{octal}')\""
    return shlex.quote(text)
