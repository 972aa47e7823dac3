"""Where a camera's frames come from, as the config or the command line names it."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from urllib.parse import urlsplit


class Kind(StrEnum):
    PI = "pi"
    WEBCAM = "webcam"
    STREAM = "stream"
    SIM = "sim"


@dataclass(frozen=True)
class Source:
    """A camera. `place` is a webcam's number or path, or a stream's address.

    An address may hold a password, so no message or log ever repeats it.
    """

    kind: Kind
    place: str = field(default="", repr=False)


def parse_source(typed: object) -> Source:
    """Raises ValueError, with the end of a sentence that says what is wrong."""
    text = str(typed).strip() if type(typed) in (str, int) else ""
    if text.lower() in (Kind.PI, Kind.SIM):
        return Source(Kind(text.lower()))
    if re.fullmatch(r"[0-9]{1,2}", text) or (text.startswith("/") and text.isprintable()):
        return Source(Kind.WEBCAM, text)
    if re.match(r"https?://", text, re.IGNORECASE):
        _check_address(text)
        return Source(Kind.STREAM, text)
    if "://" in text:
        raise ValueError("only MJPEG streams can be read, and their addresses begin with http://")
    raise ValueError(
        "it should be pi, a webcam’s number or path such as 0 or /dev/video0, "
        "or an MJPEG stream’s address such as http://192.168.1.23:8080/video"
    )


def _check_address(address: str) -> None:
    try:
        parts = urlsplit(address)
        is_whole = parts.port != 0 and bool((parts.hostname or "").encode("idna"))
    except ValueError:
        is_whole = False
    if not is_whole or not address.isprintable() or " " in address:
        raise ValueError(
            "the address needs a host, a port from 1 to 65535 if any, and no spaces "
            "(in a password, write / as %2F, ? as %3F and # as %23)"
        )
