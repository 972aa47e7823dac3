"""Decodes an edition's files, whose code page edition.toml may state."""

from companion.errors import Malformed
from companion.rules.decoding import Used, decode
from companion.words import tr


def decode_sheet(content: bytes, stated: str | None, used: Used) -> str:
    """Decodes a CSV file. Excel saves one in its country's code page, so none is presumed."""
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Malformed(tr("This is a workbook. Save it again, with the file type CSV UTF-8."))
    return decode(content, stated, used=used, presume_western=False, advice=state_it)


def state_it(page: str) -> str:
    return tr(
        "Save it as UTF-8, or put the right one in edition.toml, as in: {setting}",
        setting=f'encoding = "{page}"',
    )
