"""A dealt Game of Trains in which nobody tries to win."""

from companion.rules.game import parse_action
from companion.rules.log import Entry, Kind
from tests.rules.dealt.chance import deal


def long_game(actions):
    """Answers with the game, its setup and its log. Only first cars are replaced, so none wins."""
    match = deal("game-of-trains")
    game, state, log = match.game, match.state, []
    while len(log) < actions:
        player = game.status(state).turn
        hand = game.secrets(state, player)["hand"]
        move = {"do": "replace", "position": 1} if hand else {"do": "draw"}
        if state.table.opening:
            move |= {"do": "open", "card": hand[0]}
        log.append(Entry(Kind.ADD, move | {"player": player}))
        state = game.apply(state, parse_action(game, log[-1].body))
    return game, match.setup, tuple(log)
