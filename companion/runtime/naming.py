"""The names that players sit down under. Statistics go by name, so none changes by accident."""

from collections.abc import Mapping

from companion.errors import Illegal
from companion.rules.record import default_name
from companion.runtime.seats import Seat
from companion.runtime.statistics import folded
from companion.table.notices import Tone
from companion.table.referee import Referee


def known_name(referee: Referee | None, colour: str, occupant: Seat | None) -> str:
    """Finds a colour's name: in the game under way, else on its seat, else in the last game."""
    match = referee.match if referee else None
    if match and colour in match.setup.colours and not (match.finished and occupant):
        return (
            default_name(colour) if colour in match.status.computers else match.setup.name(colour)
        )
    return occupant.name if occupant else default_name(colour)


def namesake(name: str, colour: str, names: Mapping[str, str]) -> str | None:
    """Finds another colour that has this name."""
    return next((c for c in names if c != colour and folded(names[c]) == folded(name)), None)


def check_free(name: str, colour: str, names: Mapping[str, str]) -> None:
    """Refuses a name that another colour has."""
    if other := namesake(name, colour, names):
        words = f"{names[other]} already plays {other}. If that is you, touch {other}."
        raise Illegal(f"{words} If not, add an initial.")


def rename(referee: Referee, colour: str, name: str, now: float) -> None:
    """Renames a player in the game, and tells everyone if that replaces a chosen name."""
    known = referee.name(colour)
    if name != known:
        referee.rename(colour, name, now)
        if known != default_name(colour):
            referee.notices.say(Tone.ANNOUNCEMENT, f"{known} ({colour}) is now called {name}.", now)
        # Not refused, since two players who swap names have the same one for a moment.
        if namesake(name, colour, {p.colour: p.name for p in referee.match.setup.players}):
            words = f"Two players are called {name}. The statistics will count them as one."
            referee.notices.say(Tone.INFO, words, now)
