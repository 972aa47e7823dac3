"""A whole game between computer players."""

from collections.abc import Sequence
from random import Random

from companion.computers.turns import played_out
from companion.rules.game import AnyGame
from companion.rules.match import Match
from companion.rules.record import Entrant, Record, check_players, play_record, write_record
from companion.rules.schema import Json
from companion.rules.view_types import Level


def deal(game: AnyGame, levels: Sequence[Level], seed: int) -> Match:
    check_players(game.box, len(levels))
    colours = game.box.colours[: len(levels)]
    record = Record(
        format=Record.FORMAT,
        edition=game.box.id,
        options={"dealt": True, "computers": dict(zip(colours, levels, strict=True))},
        players=[Entrant(colour=colour) for colour in colours],
    )
    return play_record(record, lambda _: game, Random(seed))


def selfplay(game: AnyGame, levels: Sequence[Level], seed: int) -> Match:
    return played_out(deal(game, levels, seed))


def sample_record(game: AnyGame, seed: int, players: int = 3) -> Json:
    """Plays a game between computers, and returns its record with free turns.

    The record has no draws except last turns, since the board does not see them.
    """
    match = selfplay(game, [Level.STRONG] * players, seed)
    strict = play_record(Record(**write_record(match, with_cards=False)), lambda _: game)
    seen = (
        move.action.plain()
        for move in strict.moves()
        if move.action.do != "end-turn" or game.status(move.before).owed
    )
    return write_record(strict) | {"options": {}, "actions": list(seen)}
