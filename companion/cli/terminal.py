"""Lets the commands take and print any name, whatever the locale."""

import codecs
import io
import json
import os
import sys
from pathlib import Path

PROGRAM = "ttr-companion"
_PLAINER = dict(zip("‘’“”–—−×·\u00a0", "''\"\"---x- ", strict=True)) | {"…": "..."}  # noqa: RUF001


def read_names_as_utf8() -> None:
    """Starts the command again in Python's UTF-8 mode, if file names would be read as ASCII.

    The mode cannot be entered later, and without it the edition in `Łódź/` would be `d`.
    """
    if sys.getfilesystemencoding() != "ascii" or Path(sys.argv[0]).name != PROGRAM:
        return
    if os.environ.get("PYTHONUTF8") != "1":
        settings = {"PYTHONIOENCODING": "ascii", **os.environ, "PYTHONUTF8": "1"}
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], settings)


def print_anything() -> None:
    """Makes standard output and error write a stand-in for each character that they lack."""
    codecs.register_error(PROGRAM, _stand_in)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=PROGRAM)


def _stand_in(error: UnicodeError) -> tuple[str | bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    character, after = error.object[error.start], error.start + 1
    if "\udc80" <= character <= "\udcff":
        # A byte of a file's name, which the locale could not decode.
        return character.encode("ascii", "surrogateescape"), after
    # A letter is escaped, not simplified: Horby and Hörby may both be on the map.
    return _PLAINER.get(character) or json.dumps(character)[1:-1], after
