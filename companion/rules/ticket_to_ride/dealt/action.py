"""What every action of a dealt game can do."""

from abc import abstractmethod
from typing import Self

from companion.rules.game import Action, Line
from companion.rules.schema import Word
from companion.rules.ticket_to_ride.dealt.state import DealtState


class DealtAction(Action):
    player: Word

    def resolve(self, state: DealtState) -> Self:
        return self.model_copy(update={"player": state.table.setup.find(self.player)})

    @abstractmethod
    def apply(self, state: DealtState) -> DealtState: ...

    @abstractmethod
    def describe(self, before: DealtState) -> Line:
        """Puts the action into words that give no secret away."""
