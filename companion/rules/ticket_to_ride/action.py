"""What every Ticket to Ride action can do. Each kind holds its own rule."""

from abc import abstractmethod
from typing import ClassVar, Self

from companion.rules.game import Action, Line
from companion.rules.schema import Word
from companion.rules.ticket_to_ride.state import State


class TableAction(Action):
    """An action that resolves, applies and describes itself."""

    # It stands for something done with real cards, so a dealt game leaves it out.
    real_cards_only: ClassVar[bool] = False

    def resolve(self, state: State) -> Self:
        return self

    @abstractmethod
    def apply(self, state: State) -> State:
        """Returns the state after this action. The caller checks and advances the turn."""

    @abstractmethod
    def describe(self, before: State, *, secrets: bool) -> Line: ...


class PlayerAction(TableAction):
    player: Word

    @property
    def stands_alone(self) -> bool:
        return True

    def resolve(self, state: State) -> Self:
        player = state.setup.find(self.player)
        return self if player == self.player else self.model_copy(update={"player": player})
