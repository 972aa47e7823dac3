"""Reads small files within a size limit, and writes them atomically."""

import os
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from companion.errors import Malformed, Unavailable
from companion.rules.decoding import Advice, decode, save_as_unicode, stated_in
from companion.rules.schema import MAX_BYTES, Json
from companion.words import tr


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replaces a file so that a power cut leaves the old content or the new.

    Returns once it is on disk. Only its owner may read it.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _replace(path.resolve(), content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise Unavailable(
            tr(
                "Could not save {path}: {why}. "
                "Check that the disk has room and that the folder may be written to.",
                path=path,
                why=error.strerror,
            )
        ) from error


def _replace(path: Path, content: bytes) -> None:
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    # The rename survives a power cut only once its folder is fsynced.
    sync(path.parent)


def sync(path: Path) -> None:
    """Fsyncs a file or a folder. Errors are ignored: some file systems cannot sync folders."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def read_limited(path: Path, limit: int) -> bytes:
    """Returns a file's bytes. A file over the limit is refused without being read to its end."""
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise Malformed(tr("Cannot read {path}: {why}.", path=path, why=error.strerror)) from error
    if len(content) > limit:
        raise Malformed(
            tr(
                "{path} is larger than the limit of {most} kB.",
                path=path,
                most=format(limit // 1000, ","),
            )
        )
    return content


def read_toml(path: Path) -> Json:
    return parse_toml(path, read_toml_text(path))


def read_toml_text(path: Path, limit: int = MAX_BYTES, advice: Advice = save_as_unicode) -> str:
    """Decodes a TOML file. A comment that would be misread is no reason to refuse it."""
    content = read_limited(path, limit)
    try:
        return decode(content, stated_in(content), used=_toml_strings, advice=advice)
    except Malformed as error:
        raise Malformed(tr("{path} could not be read. {why}", path=path, why=error)) from None


def parse_toml(path: Path, text: str) -> Json:
    try:
        return _loads(text)
    except (ValueError, RecursionError) as error:
        raise Malformed(tr("{path} is not valid TOML: {why}", path=path, why=error)) from None


def _loads(text: str) -> Json:
    return tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))


def _toml_strings(text: str) -> list[str] | None:
    try:
        return list(_strings(_loads(text)))
    except (ValueError, RecursionError):
        return None


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.items() if isinstance(value, dict) else value:
            yield from _strings(part)
