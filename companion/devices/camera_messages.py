"""What the camera's driver and its process say to each other. It loads no picture library.

The driver sends a `Source`. From then on they take turns: a `Report`, an `Order`, a `Report`.
"""

from dataclasses import dataclass, field

from companion.table.sights import Brief, Sights

# Seconds without a report after which the process counts as hung. A small Pi's search is slow.
HUNG = 45


@dataclass(frozen=True)
class Order:
    """Asks for one more glance. `brief` counts only if `is_new`, since a board is big to send."""

    is_new: bool = False
    brief: Brief | None = None
    wants_picture: bool = False


@dataclass(frozen=True)
class Report:
    """How things stand. With neither a `problem` nor a `resolution`, the camera is starting."""

    problem: str | None = None
    resolution: tuple[int, int] | None = None
    sights: Sights | None = None
    advice: list[str] = field(default_factory=list)
    picture: bytes | None = field(default=None, repr=False)
