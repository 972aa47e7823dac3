"""Random games with mistyped numbers, judged against the cards on the real table."""

import os
from random import Random

import pytest

from companion.errors import Illegal
from companion.rules.corrections import Together
from companion.rules.rework import worked_out
from tests.rules.game_of_trains.family import ABILITIES, Family
from tests.rules.game_of_trains.test_rules import draw

GAMES = int(os.environ.get("MISTYPED_GAMES", "60"))
MOST_TURNS = 100


def clumsy_family(dice):
    slips = {dice.randrange(dice.choice([14, 14, 40, 80])) for _ in range(dice.randint(1, 2))}
    return Family(dice, slips)


def evening(family, put_right):
    """Yields whenever all is corrected: by chance, or when the screen does not offer their move."""
    table, alertness = family.table, family.dice.choice([0.3, 0.05, 0.01])
    while not table.winners and table.turns < MOST_TURNS:
        turn = table.take_turn()
        if not family.enter(turn):
            put_right()
            yield family.enter(turn, carefully=True)
        elif family.wrong and family.dice.random() < alertness:
            put_right()
            yield True
    if family.wrong:
        put_right()
    yield True


def is_true(family):
    printed, state = family.table.printed, family.match.state
    taught = all(printed[card] == ability for card, ability in state.abilities.items())
    return taught and family.seen() == family.table.seen()


@pytest.mark.parametrize("seed", range(GAMES))
def test_saying_what_the_cards_really_are_gives_the_true_game(seed):
    family = clumsy_family(Random(seed))
    for entered in evening(family, lambda: family.correct(family.wrong)):
        assert entered and is_true(family)
    assert family.doubts == []


@pytest.mark.parametrize("seed", range(GAMES, GAMES + GAMES // 2))
def test_correcting_one_number_at_a_time_gives_the_true_game_or_a_warning(seed):
    family = clumsy_family(Random(seed))

    def one_at_a_time():
        while family.wrong:
            family.correct([family.dice.choice(family.wrong)])

    for entered in evening(family, one_at_a_time):
        if not (entered and is_true(family)):
            assert family.doubts
            return


@pytest.mark.parametrize("seed", range(GAMES // 2))
def test_a_family_that_played_a_drawn_card_as_the_screen_showed_it_keeps_every_turn(seed):
    dice = Random(seed)
    family = Family(dice, slips=())
    table = family.table
    while not table.winners and len(table.pile) > 10:
        assert family.enter(table.take_turn())
    # All along, one card was misread on the table too, with its ability.
    misread = dice.choice(family.entered[7 * len(table.seats) :])
    misread["really"] = table.pile[0]
    rows = [
        [misread["really"] if car == misread["card"] else car for car in train]
        for train in table.trains.values()
    ]
    family.correct([misread])
    if not (family.match.finished or "refill" in family.asked):
        assert family.match.state.turns == table.turns
        assert [cars for cars, _ in family.seen()[0]] == rows
    printed = table.printed
    assert all(
        printed[card] == ability
        for card, ability in family.match.state.abilities.items()
        if card != misread["really"]
    )


def any_answer(dice, question, truth):
    card, at = dice.randint(1, 84), {"entry": question.get("entry")}
    if question["ask"] == "ability":
        truth["abilities"][str(question["card"])] = dice.choice([None, *ABILITIES])
    elif question["ask"] == "number":
        really = dice.choice([card, question["card"], question["swapped"] or card])
        truth["numbers"].append(at | {"card": question["card"], "really": really})
    else:
        truth["refills"].append(at | {"player": question["player"], "card": card})


@pytest.mark.parametrize("seed", range(GAMES))
def test_whatever_people_say_ends_in_a_correction_unless_it_contradicts_itself(seed):
    dice = Random(seed)
    family = Family(dice, slips=())
    for _ in range(dice.randint(1, MOST_TURNS)):
        assert family.table.winners or family.enter(family.table.take_turn())
    wrong = [card | {"really": dice.randint(1, 84)} for card in dice.sample(family.entered, 2)]
    truth = {"numbers": [family.number(card) for card in wrong], "abilities": {}, "refills": []}
    if dice.random() < 0.3:
        move = dice.choice([move for move in family.match.moves() if move.action.role == "turn"])
        drew = draw(move.action.by, dice.randint(1, 7), dice.randint(1, 84))
        truth["turn"] = {"entry": move.id, "action": drew}
    try:
        while question := (found := worked_out(family.match, truth))["question"]:
            any_answer(dice, question, truth)
    except Illegal as refusal:
        assert "only one card" in str(refusal)
        return
    after = family.match.amend(*Together(**found["fix"]).entries(family.match))
    assert after.state.turns == family.match.state.turns or "takes back" in found["doubts"][-1]
