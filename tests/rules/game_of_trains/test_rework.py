"""Saying what a card really is, and what follows from it."""

import pytest

from companion.errors import Illegal, Malformed
from companion.rules.corrections import Together
from companion.rules.record import write_record
from companion.rules.rework import worked_out
from companion.rules.views import corrected_history, public_view
from tests.games import figures, play, replay
from tests.rules.dealt.chance import deal as dealt_game
from tests.rules.game_of_trains.test_rules import deal, draw, game, use

# Red's 37 is really 73, so on the table it lies first, and not fourth.
DEALT = deal("red", [60, 52, 45, 37, 30, 20, 10]), deal("blue", [76, 66, 56, 46, 36, 26, 16])
# Leaves 60 and 76 face up, and Red to play.
OPENED = *DEALT, draw("red", 1, 14), draw("blue", 1, 4)


def teach(card, ability):
    return {"do": "teach", "card": card, "ability": ability, "seen": True}


def numbers(*pairs):
    return [{"card": card, "really": really} for card, really in pairs]


def ask(match, *pairs, **more):
    return worked_out(match, {"numbers": numbers(*pairs), **more})


def corrected(match, *pairs, **more):
    """The match afterwards, and the preview."""
    found = ask(match, *pairs, **more)
    after = match.amend(*Together(**found["fix"]).entries(match))
    assert found["after"] == public_view(after) == public_view(replay(write_record(after)))
    return after, found


def red(match):
    return figures(match, "cars")[0]


def face_up(match):
    return public_view(match)["face_up"]


def test_a_replaced_car_stays_the_card_that_was_named():
    after, found = corrected(game(*OPENED[:3]), (37, 73))
    assert (red(after), face_up(after)) == ([73, 14, 52, 45, 30, 20, 10], [60])
    assert (found["notes"], found["doubts"]) == (("37 is really 73.",), ())


@pytest.mark.parametrize(
    ("ability", "position", "cars"),
    [
        ("swap-adjacent", 2, [73, 14, 45, 52, 30, 20, 10]),
        ("swap-over-one", 1, [73, 45, 52, 14, 30, 20, 10]),
        ("move-right", 4, [14, 52, 73, 45, 30, 20, 10]),
        ("move-left", 3, [73, 45, 14, 52, 30, 20, 10]),
    ],
)
def test_it_is_corrected_after_that_card_was_used(ability, position, cars):
    after, found = corrected(game(*OPENED, use("red", 60, position), c60=ability), (37, 73))
    assert (red(after), face_up(after), found["doubts"]) == (cars, [76], ())


def test_a_swap_of_cars_that_never_lay_together_is_shown_as_a_doubt():
    after, found = corrected(game(*OPENED, use("red", 60, 3), c60="swap-adjacent"), (37, 73))
    assert red(after) == [73, 14, 52, 30, 45, 20, 10]
    assert found["doubts"] == (
        "“Red used 60 to swap 45 and 37” does not fit the true train. "
        "It is taken as “Red used 60 to swap 45 and 30”.",
    )


def test_a_removal_takes_the_true_car_and_its_ability_is_asked():
    removal = teach(14, "protect"), use("red", 60, red=5, blue=6)
    match = game(*OPENED, *removal, c60="remove-first", c76="move-left", c4="move-right")
    assert ask(match, (37, 73))["question"] == {"ask": "ability", "card": 73}
    after, found = corrected(match, (37, 73), abilities={"73": "move-left"})
    assert (red(after), face_up(after)) == ([5, 14, 52, 45, 30, 20, 10], [4])
    assert "Card 60 removed Red’s 73, not 14." in found["notes"]
    assert after.state.taught == {73: "move-left"}
    assert face_up(corrected(match, (37, 73), abilities={"73": None})[0]) == [76, 73, 4]


def test_a_discarded_card_takes_its_ability_and_its_use_along():
    turns = draw("red", 4, 14), teach(37, "swap-adjacent"), draw("blue", 1, 4), use("red", 37, 6)
    after, found = corrected(game(*DEALT, *turns), (37, 73))
    assert red(after) == [14, 60, 52, 45, 30, 10, 20]
    assert after.game.teachable.learnt(after.state) == {"abilities": {"73": "swap-adjacent"}}
    assert "The ability given to 37, swap adjacent, belongs to 73." in found["notes"]


def test_a_card_under_a_car():
    turns = draw("red", 4, 14), draw("blue", 1, 4), use("red", 37, 7)
    after, _ = corrected(game(*DEALT, *turns, c37="protect", c73="protect"), (37, 73))
    assert figures(after, "protections")[0][6] == 73


def test_a_false_pair_comes_back_and_a_true_one_goes():
    match = game(
        *DEALT,
        draw("red", 4, 14),
        draw("blue", 1, 4),
        c37="protect",
        c76="protect",
        c73="move-left",
    )
    after, _ = corrected(match, (37, 73))
    assert (face_up(match), face_up(after)) == ([], [73, 76])
    assert face_up(corrected(after, (73, 37))[0]) == []


def test_a_card_that_was_played_with_the_screens_ability_gets_its_own_afterwards():
    turns = draw("red", 4, 14), draw("blue", 1, 4), use("red", 37, 6)
    after, found = corrected(game(*DEALT, *turns, c37="swap-adjacent", c73="protect"), (37, 73))
    assert (red(after), after.state.abilities[73]) == ([14, 60, 52, 45, 30, 10, 20], "protect")
    assert "Card 73 is taken as played with the ability that the screen" in found["doubts"][0]


def test_the_real_card_of_the_wrong_number_keeps_it():
    turns = draw("red", 4, 14), draw("blue", 1, 4), use("red", 37, 6), draw("blue", 4, 37)
    match = game(*DEALT, *turns, c37="swap-adjacent", c73="swap-adjacent")
    after, _ = corrected(match, numbers=[{"entry": 1, "card": 37, "really": 73}])
    assert (red(after)[0], figures(after, "cars")[1][3]) == (14, 37)


def test_a_number_that_another_card_has_is_asked_about():
    match = game(*OPENED)
    question = ask(match, (37, 66))["question"]
    text = "Blue was dealt 76, 66, 56, 46, 36, 26, 16"
    assert question == {"ask": "number", "entry": 2, "card": 66, "swapped": 37, "text": text}
    after, _ = corrected(match, (37, 66), (66, 37))
    assert figures(after, "cars") == [[66, 14, 52, 45, 30, 20, 10], [4, 56, 46, 37, 36, 26, 16]]
    assert figures(corrected(match, (37, 66), (66, 69))[0], "cars")[1][1] == 69
    with pytest.raises(Illegal, match="only one card 66"):
        ask(match, (37, 66), (66, 66))


def test_a_number_that_a_discarded_card_had_is_asked_about_and_may_stand():
    match = game(*OPENED, draw("red", 2, 15), c60="protect", c76="protect")
    assert ask(match, (15, 76))["question"]["card"] == 76
    assert red(corrected(match, (15, 76), (76, 76))[0])[1] == 76


def climbing(*cards):
    """Red replaces each car in turn, and Blue never gets anywhere."""
    turns = ((draw("red", at, card), draw("blue", 1, 84 - at)) for at, card in enumerate(cards, 1))
    return [*DEALT, *(turn for both in turns for turn in both)]


def test_an_earlier_win_takes_back_the_turns_after_it():
    match = game(*climbing(1, 2, 3, 4, 5, 71), draw("red", 7, 9))
    after, found = corrected(match, (71, 7))
    assert (after.status.winners, red(after)) == (("red",), [1, 2, 3, 4, 5, 7, 10])
    assert found["doubts"] == ("The game was won earlier, which takes back the last 2 turns.",)


def test_a_false_win_reopens_the_game_and_asks_for_the_refills_that_it_cut_short():
    match = game(*climbing(1, 2, 3, 4, 5, 11), use("red", 60, red=71), c60="remove-last")
    assert match.finished
    question = ask(match, (71, 7))["question"]
    assert (question["ask"], question["player"], question["card"]) == ("refill", "blue", 16)
    refills = [{"entry": question["entry"], "player": "blue", "card": 70}]
    after, _ = corrected(match, (71, 7), refills=refills, abilities={"16": None})
    assert (after.status.turn, figures(after, "cars")[1][6]) == ("blue", 70)


def test_a_turn_that_cannot_have_happened_is_taken_back_with_a_warning():
    turns = use("red", 60, red=5, blue=6), use("blue", 14, 1), draw("red", 2, 7)
    match = game(*OPENED, *turns, c60="remove-first", c14="move-right", c73="protect")
    after, found = corrected(match, (37, 73))
    assert (after.state.turns, red(after)) == (3, [5, 14, 52, 45, 30, 20, 10])
    assert "Card 14 was not lying face up. That takes back the last 2 turns" in found["doubts"][0]


def test_later_turns_keep_their_cards_when_a_turn_was_played_otherwise():
    match = game(
        *OPENED, use("red", 60, 1), draw("blue", 2, 8), draw("red", 6, 9), c60="swap-adjacent"
    )
    after, _ = corrected(match, turn={"entry": 5, "action": use("red", 60, 6)})
    assert (red(after), face_up(after)[-1]) == ([14, 52, 45, 37, 30, 10, 9], 20)
    after, _ = corrected(match, turn={"entry": 3, "action": draw("red", 1, 41)})
    assert red(after) == [52, 41, 45, 37, 30, 9, 10]


@pytest.mark.parametrize(
    ("truth", "error", "why"),
    [
        ({"numbers": numbers((9, 8))}, Illegal, "No card 9 was entered in this game"),
        ({"numbers": [{"entry": 2, "card": 37, "really": 8}]}, Illegal, "entered in entry 2"),
        ({"numbers": numbers((37, 37))}, Illegal, "says already"),
        ({"numbers": numbers((37, 60), (60, 60))}, Illegal, "only one card 60"),
        ({"numbers": numbers((37, 85))}, Malformed, "really"),
        ({"turn": {"entry": 1, "action": draw("red", 1, 1)}}, Malformed, "Only a turn"),
        ({"turn": {"entry": 3, "action": draw("blue", 1, 1)}}, Illegal, "Red’s turn"),
    ],
)
def test_refusals(truth, error, why):
    with pytest.raises(error, match=why):
        worked_out(game(*OPENED), truth)


@pytest.mark.parametrize("match", [play(), dealt_game("game-of-trains")])
def test_other_games_work_nothing_out(match):
    with pytest.raises(Illegal, match=r"in the history|only Undo"):
        worked_out(match, {})


def test_the_history_quotes_a_rewritten_turn_as_it_was_entered():
    after, _ = corrected(game(*OPENED), (37, 73))
    line = corrected_history(after)[2]
    assert line["text"] == line["was"] == "Red replaced 60 with 14"
