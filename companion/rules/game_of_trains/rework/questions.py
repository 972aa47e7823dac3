"""What people must be asked before a correction can be worked out."""

from typing import Literal

from companion.rules.rework import ReworkQuestion


class NumberQuestion(ReworkQuestion):
    """Asks for the real number of an entry's card, now that another card has its number."""

    ask: Literal["number"]
    entry: int
    text: str
    card: int
    # The number that the other card had, which is the likely answer.
    swapped: int | None


class AbilityQuestion(ReworkQuestion):
    """Asks which ability is printed on a card."""

    ask: Literal["ability"]
    card: int


class RefillQuestion(ReworkQuestion):
    """Asks what a player drew on losing this card."""

    ask: Literal["refill"]
    entry: int
    text: str
    player: str
    card: int


CardQuestion = NumberQuestion | AbilityQuestion | RefillQuestion


class UnansweredError(Exception):
    """Stops a replay that needs a person's answer."""

    def __init__(self, question: CardQuestion) -> None:
        self.question = question
