"""What people must be asked before a correction can be worked out."""

from typing import Literal

from companion.rules.rework import ReworkQuestion


class NumberQuestion(ReworkQuestion):
    """What is the card of that entry really, now that another has its number?"""

    ask: Literal["number"]
    entry: int
    text: str
    card: int
    # The number that the other card had, which is the likely answer.
    swapped: int | None


class AbilityQuestion(ReworkQuestion):
    ask: Literal["ability"]
    card: int


class RefillQuestion(ReworkQuestion):
    """What did that player draw, on losing this card?"""

    ask: Literal["refill"]
    entry: int
    text: str
    player: str
    card: int


CardQuestion = NumberQuestion | AbilityQuestion | RefillQuestion


class UnansweredError(Exception):
    def __init__(self, question: CardQuestion) -> None:
        self.question = question
