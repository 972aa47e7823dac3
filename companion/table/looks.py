"""What the camera saw on each track and city, and what people said against it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.rules.schema import Json
from companion.table.sights import Place, Sight


@dataclass
class Look:
    """A piece as the camera last saw it: a full track, or a station.

    It outlasts the piece only while that has a claim, or waits for one.
    """

    colour: str
    sure: bool = False
    # The entry that stood last when the piece came.
    after: int = 0
    # The camera named the owner, and no person has.
    named: bool = False
    # The other players who tapped as it did so.
    rivals: list[str] = field(default_factory=list)
    # The piece has left its place. If it is `missed`, that was not to clear the board.
    gone: bool = False
    missed: bool = False
    # A station that is from before this game, or that somebody said is none.
    leftover: bool = False
    dismissed: bool = False


class Looks:
    """The camera's part of the evidence."""

    def __init__(self, memory: Json | None = None) -> None:
        kept = memory or {}
        self.on: dict[Place, Look] = {place: Look(**raw) for place, raw in kept.get("on", ())}
        # The colours that people have ruled out for the piece on each place.
        self.denied: dict[Place, list[str]] = dict(kept.get("denied", ()))
        # How long the log was after claims were entered in an unknown order.
        self.unordered: int | None = kept.get("unordered")

    def remember(self) -> Json:
        """Returns what is to be saved, which is empty in a game with no camera."""
        memory = {
            "on": [[place, _changed_fields(look)] for place, look in self.on.items()],
            "denied": [[place, list(colours)] for place, colours in self.denied.items()],
            "unordered": self.unordered,
        }
        return {name: value for name, value in memory.items() if value}

    def see(self, place: Place, sight: Sight, after: int) -> bool:
        """Notes a piece, and says if that is news. To grow unsure of the same colour is not."""
        look = self.on.get(place)
        if look is None:
            self.on[place] = Look(sight.colour, sight.sure, after)
            return True
        if not look.gone and look.colour == sight.colour and (look.sure or not sight.sure):
            return False
        look.colour, look.sure, look.gone, look.missed = sight.colour, sight.sure, False, False
        return True

    def standing(self, place: Place) -> Look | None:
        look = self.on.get(place)
        return look if look and not look.gone else None

    def guess(self, place: Place) -> str | None:
        """Gives the likeliest colour of a piece, unless people have ruled it out."""
        look = self.on.get(place)
        return look.colour if look and look.colour not in self.denied.get(place, ()) else None

    def whose(self, place: Place) -> str | None:
        """Gives the colour of a piece that is there, if the camera is sure and not overruled."""
        look = self.standing(place)
        return self.guess(place) if look and look.sure else None

    def disputed(self, owners: Mapping[Place, str]) -> list[Place]:
        """Lists the claimed places that may be somebody else's.

        A person's word yields only to a sure sight, but the camera's own yields to any.
        """
        return [
            place
            for place, look in self.on.items()
            if place in owners
            and (
                look.rivals
                or ((look.sure or look.named) and self.guess(place) not in (None, owners[place]))
            )
        ]

    def deny(self, place: Place, colour: str) -> bool:
        """Rules out a colour for a piece, and says if that is news."""
        colours = self.denied.setdefault(place, [])
        is_news = colour not in colours
        colours += [colour] * is_news
        return is_news

    def hear(self, place: Place, owner: str | None) -> None:
        """Notes the owner whom a person names for a piece, which ends any dispute."""
        if look := self.on.get(place):
            look.named, look.rivals = False, []
            if look.sure and look.colour != owner:
                self.deny(place, look.colour)


def _changed_fields(look: Look) -> Json:
    return {k: list(v) if isinstance(v, list) else v for k, v in vars(look).items() if v}
