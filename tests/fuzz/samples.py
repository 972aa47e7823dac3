"""A sound record of each edition, and every view of a match."""

import json
from contextlib import suppress
from functools import cache
from random import Random

from companion import editions
from companion.errors import CompanionError
from companion.rules.log import Entry, Kind
from companion.rules.record import Record, play_record, write_record
from companion.rules.schema import read
from companion.rules.views import corrected_history, public_view
from tests.games import FINISH, record
from tests.rules.test_random_games import board_action, card_action


def played(game, dice, steps):
    raw = record(seats=game.box.colours[:3], edition=game.box.id)
    match = play_record(read(Record, raw, "the record"), lambda _: game, dice)
    for _ in range(steps):
        if not match.finished:
            with suppress(CompanionError, IndexError):
                action = (board_action if game.board else card_action)(match, dice)
                match = match.amend(Entry(Kind.ADD, action))
    return match


@cache
def sound_record(edition):
    """Unfinished, with its secrets. Moves that are refused are left out."""
    match = played(editions.load(edition), Random(1), 40)
    return write_record(match) | {"actions": [move.action.plain() for move in match.moves()]}


def show_everything(match):
    """As it stands and once finished, as strict JSON."""
    matches = [match]
    with suppress(CompanionError):
        matches.append(match.amend(Entry(Kind.ADD, FINISH)))
    for one in matches:
        secrets = [one.game.secrets(one.state, colour) for colour in one.setup.colours]
        views = [public_view(one), corrected_history(one), write_record(one), secrets]
        json.dumps(
            [*views, one.game.teachable.learnt(one.state)], allow_nan=False, ensure_ascii=False
        ).encode()
