"""What only some games can do. A `Game` has an attribute for each, which is None if it cannot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from companion.rules.board import Track
from companion.rules.schema import Json

S_contra = TypeVar("S_contra", contravariant=True)
A = TypeVar("A")
A_co = TypeVar("A_co", covariant=True)

# Facts of the owner's own box that the edition lacks, by section and key, as they are stored.
BoxFacts = dict[str, Json]


@dataclass(frozen=True)
class Sticker:
    """An NFC sticker on one of a box's cards. `kind` and `value` tell it from all others."""

    kind: str
    value: str
    name: str
    # Its holder taps their player card first, and nobody is told which sticker it was.
    secret: bool = False
    points: int | None = None
    # The edition lacks this card, so its owner gives its points when enrolling it.
    asks_points: bool = False

    @property
    def is_complete(self) -> bool:
        return self.points is not None or not self.asks_points


@dataclass(frozen=True)
class MoreTaps:
    """A sign that the stickers so far only begin an action.

    `prompt` is public, and says what to tap next.
    """

    prompt: str


class Tracks(Protocol[S_contra, A]):
    """Turns trains on the board, taps and photos into actions."""

    def placement(self, place: Track | str, colour: str) -> A:
        """Makes the turn that a player's trains on a track, or station in a city, mean."""

    def claimed_by(self, state: S_contra, action: A) -> int | None:
        """Finds the id of the track that a resolved action puts trains on, if any."""

    def out_of_turn(self, claim: A) -> A:
        """Makes a claim one that uses up no turn."""

    def end_turn(self, colour: str) -> A:
        """Makes the action that a tap with no trains means."""

    def photographed(self, place: Track | str, colour: str) -> A:
        """Makes the action that a photo of trains on a track, or a station in a city, means."""

    def last_turns(self, owed: Sequence[str]) -> A:
        """Makes the action that leaves these players a last turn each, or ends the turns."""


class Stickers(Protocol[S_contra, A_co]):
    """Turns taps of the stickers on a box's cards into actions."""

    def every(self) -> Sequence[Sticker]:
        """Lists the stickers that the box's known cards can carry."""

    def find(self, kind: str, value: str, points: int | None) -> Sticker:
        """Checks that a sticker is of this box. It need not be among `every`."""

    def meaning(
        self, state: S_contra, taps: Sequence[Sticker], holder: str | None
    ) -> A_co | MoreTaps:
        """Says what these taps mean. All but the last meant MoreTaps; `holder` tapped secrets."""


class Teachable(Protocol[S_contra]):
    """Learns the facts of the owner's box that the edition lacks."""

    @property
    def topic(self) -> str:
        """The name under which the facts are kept. Editions that come in one box share it."""

    def additions(self, facts: BoxFacts) -> Json:
        """Gives the fields that these facts set in the edition's definition."""

    def lesson(self, raw: Json) -> BoxFacts:
        """Checks what an owner enters about the box. Each section replaces the one before."""

    def learnt(self, state: S_contra) -> BoxFacts:
        """Gives the public facts that this game has taught so far.

        A fact that drops out of them, after an undo or a correction, is forgotten again.
        """
