"""Prints the transcript of the installed ttr-companion: `python -m tests.golden`."""

import json
from tempfile import TemporaryDirectory

from tests.golden.transcript import transcript


def _lines(parts):
    """One line for each part, so that a difference is easy to place."""
    lines = (f"{json.dumps(name)}: {text}" for name, text in parts)
    return "{\n" + ",\n".join(lines) + "\n}"


def _text(value, depth):
    if depth and isinstance(value, dict):
        return _lines((name, _text(part, depth - 1)) for name, part in value.items())
    return json.dumps(value, ensure_ascii=False)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        print(_text(transcript(folder), 2))
