"""What every Ticket to Ride action can do. Each kind holds its own rule."""

from abc import abstractmethod
from typing import ClassVar, Self

from companion.rules.game import Action, Line
from companion.rules.schema import Word
from companion.rules.ticket_to_ride.state import State


class TableAction(Action):
    # It stands for something done with real cards, so a dealt game leaves it out.
    real_cards_only: ClassVar[bool] = False

    def resolve(self, state: State) -> Self:
        return self

    @abstractmethod
    def apply(self, state: State) -> State:
        """Whose turn it is has been checked, and is moved on afterwards."""

    @abstractmethod
    def describe(self, before: State, *, secrets: bool) -> Line: ...


class PlayerAction(TableAction):
    player: Word

    def resolve(self, state: State) -> Self:
        return self.model_copy(update={"player": state.setup.find(self.player)})
