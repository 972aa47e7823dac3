"""Turns the levels of push buttons into presses. A release means nothing."""

from math import inf


class PushButtons:
    """Debounces the buttons, and reports each press once."""

    def __init__(self, bounce: float) -> None:
        self._bounce = bounce
        self._down: frozenset[int] = frozenset()
        self._released: dict[int, float] = {}

    def sense(self, at: float, down: frozenset[int], *, first: bool) -> list[int]:
        """Returns the tracks newly pressed. A button down at the first reading counts as stuck."""
        was, self._down = self._down, down
        self._released |= dict.fromkeys(was - down, at)
        pressed = () if first else sorted(down - was)
        return [t for t in pressed if at - self._released.get(t, -inf) >= self._bounce]
