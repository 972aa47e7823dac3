"""A spoilt record is refused in our own words, or else plays, shows and exports."""

import json
from contextlib import suppress

import pytest
from hypothesis import given

from companion import editions
from companion.errors import CompanionError, Illegal, Malformed
from companion.rules.advice import advise
from companion.rules.record import write_record
from companion.rules.schema import read_json
from tests.fuzz.mutations import DICE, fuzzing, garbled, spoilt
from tests.fuzz.samples import show_everything, sound_record
from tests.games import replay

OPTIONS = {"turns": "free", "trains": 45, "doubles": "open", "hints": True}


@pytest.mark.parametrize("edition", editions.ids())
@fuzzing(30)
@given(DICE)
def test_records(edition, dice):
    raw = sound_record(edition)
    # The last action can be spoilt without making a later one illegal.
    *before, last = raw["actions"][: dice.randint(1, len(raw["actions"]))]
    options = raw["options"] | (OPTIONS if editions.load(edition).board else {})
    raw = raw | {"played": "2026-05-03", "options": options, "actions": [*before, last]}
    how = dice.randrange(5)
    if how < 2:
        raw = raw | {"actions": [*before, spoilt(last, dice)]}
    elif how < 4:
        raw = spoilt(raw, dice)
    content = json.dumps(raw).encode()
    try:
        match = replay(read_json(garbled(content, dice) if how == 4 else content))
    except (Malformed, Illegal) as refusal:
        assert 0 < len(str(refusal).encode()) < 2000
        return
    show_everything(match)
    assert write_record(replay(write_record(match))) == write_record(match)


@pytest.mark.parametrize("edition", ["marklin", "game-of-trains"])
@fuzzing(40)
@given(DICE)
def test_lessons_and_questions(edition, dice):
    match = replay(sound_record(edition))
    lesson = {"city_colours": {"Berlin": "black", "Kiel": "white"}}
    lesson = lesson if match.game.board else {"abilities": {"7": "protect", "8": "protect"}}
    question = {"player": "red", "path": ["Berlin", "Leipzig"], "passenger_cards": 2}
    with suppress(CompanionError):
        json.dumps(advise(match, spoilt(question, dice)))
    try:
        facts = match.game.teachable.lesson(spoilt(lesson, dice))
    except CompanionError:
        return
    json.dumps(editions.taught(match.game, facts).catalogue())
