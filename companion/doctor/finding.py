"""What one check found."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """The result of one check. With a warning or a failure, `text` says what to do."""

    check: str
    status: Literal["ok", "warning", "failed", "skipped"]
    text: str


def verdict(check: str, problems: list[str], well: str) -> Finding:
    """Returns a failure that lists the problems, or with none a pass that says `well`."""
    if problems:
        return Finding(check, "failed", " ".join(problems))
    return Finding(check, "ok", well)
