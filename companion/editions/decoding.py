"""Decodes a file whose encoding is unknown. Only Unicode can be told from the bytes."""

import json
import re
import unicodedata
from contextlib import suppress

from companion.errors import Malformed
from companion.words import tr

# What Excel's plain "CSV" is in Western and Central Europe, Turkey, the Baltic, Cyrillic and
# Greek Windows, then in Japan, China, Taiwan and Korea.
_CODE_PAGES = (
    *("cp1252", "cp1250", "cp1254", "cp1257", "cp1251", "cp1253"),
    *("cp932", "gbk", "cp950", "cp949"),
)


def readings(content: bytes, stated: str | None) -> dict[str, str]:
    """Decodes the bytes as Unicode, or else in each code page that fits. Keyed by encoding.

    `stated` is the encoding of files that are not Unicode, if the maker has given one.
    """
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Malformed(tr("This is a workbook. Save it again, with the file type CSV UTF-8."))
    found = {}
    for encodings in [json.detect_encoding(content)], [stated] if stated else _CODE_PAGES:
        for encoding in encodings:
            with suppress(UnicodeError):
                found[encoding] = content.decode(encoding)
        if found:
            return found
    if stated:
        raise Malformed(
            tr("This is not text in {encoding}. Save it as CSV UTF-8.", encoding=stated)
        )
    raise Malformed(tr("This is not text in a known encoding. Save it as CSV UTF-8."))


def is_plausible(text: str) -> bool:
    """Returns whether no word mixes Latin with other letters, as the wrong code page makes them."""
    for word in re.findall(r"[^\W\d_]+", text):
        if not word.isascii():
            latin = {unicodedata.name(letter, "").startswith("LATIN") for letter in word}
            if len(latin) > 1:
                return False
    return True


def state_it(page: str) -> str:
    return tr(
        "Save it as UTF-8, or put the right one in edition.toml, as in: {setting}",
        setting=f'encoding = "{page}"',
    )
