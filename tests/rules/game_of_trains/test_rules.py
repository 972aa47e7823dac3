from random import Random

import pytest

from companion import editions
from companion.errors import Illegal, Malformed
from companion.rules.game_of_trains.train import Car, cars_in_place
from companion.rules.record import Record, play_record
from companion.rules.views import public_view
from tests.games import figures, play, record

RED, BLUE = [75, 65, 55, 45, 35, 25, 15], [76, 66, 56, 46, 36, 26, 16]


def deal(player, cars):
    return {"do": "deal", "player": player, "cars": cars}


def draw(player, position, card):
    return {"do": "replace", "player": player, "position": position, "card": card}


def use(player, card, position=None, **refills):
    return {"do": "use", "player": player, "card": card, "position": position, "refills": refills}


DEALT = deal("red", sorted(RED)), deal("blue", BLUE)
# Leaves 75 and 76 face up, and Red to play.
OPENED = *DEALT, draw("red", 1, 3), draw("blue", 1, 4)


def game(*actions, **abilities):
    """Abilities are given as c75="protect"."""
    known = {name[1:]: ability for name, ability in abilities.items()}
    return play(*actions, edition="game-of-trains", abilities=known)


def test_trains_start_descending_and_a_replaced_car_goes_face_up():
    match = game(*OPENED)
    assert figures(match, "cars") == [[3, *RED[1:]], [4, *BLUE[1:]]]
    assert (public_view(match)["face_up"], match.status.turn) == ([75, 76], "red")


@pytest.mark.parametrize(
    ("ability", "position", "cars"),
    [
        ("swap-adjacent", 6, [3, 65, 55, 45, 35, 15, 25]),
        ("swap-over-one", 2, [3, 45, 55, 65, 35, 25, 15]),
        ("move-right", 1, [65, 55, 3, 45, 35, 25, 15]),
        ("move-left", 4, [3, 45, 65, 55, 35, 25, 15]),
    ],
)
def test_cars_change_places(ability, position, cars):
    match = game(*OPENED, use("red", 75, position), c75=ability)
    assert (figures(match, "cars")[0], public_view(match)["face_up"]) == (cars, [76])
    told = match.game.catalogue()["powers"][ability]["reorderings"][str(position)]
    assert [[3, *RED[1:]][source - 1] for source in told["order"]] == cars


@pytest.mark.parametrize(
    ("ability", "position"),
    [
        ("swap-adjacent", 7),
        ("swap-over-one", 6),
        ("move-left", 2),
        ("protect", 3),
        ("protect", None),
    ],
)
def test_a_position_that_an_ability_cannot_take(ability, position):
    with pytest.raises(Illegal, match="takes position"):
        game(*OPENED, use("red", 75, position), c75=ability)


@pytest.mark.parametrize(("ability", "index"), [("first", 0), ("middle", 3), ("last", 6)])
def test_a_removal_takes_that_car_of_every_train(ability, index):
    match = game(*OPENED, use("red", 75, red=40, blue=41), c75=f"remove-{ability}")
    assert [cars[index] for cars in figures(match, "cars")] == [40, 41]


def test_a_protected_car_stays_and_draws_no_refill():
    protected = *OPENED, use("red", 75, 4)
    known = {"c75": "protect", "c76": "remove-middle"}
    match = game(*protected, use("blue", 76, blue=41), **known)
    assert figures(match, "protections")[0][3] == 75
    assert figures(match, "cars")[0][3] == 45
    with pytest.raises(Illegal, match="protected"):
        game(*protected, use("blue", 76, blue=41, red=40), **known)


@pytest.mark.parametrize(
    ("move", "kept"),
    [(use("red", 76, 3), True), (use("red", 76, 4), False), (draw("red", 4, 9), False)],
)
def test_a_protection_lasts_until_its_car_moves_or_goes(move, kept):
    turns = use("red", 75, 4), draw("blue", 2, 8), move
    match = game(*OPENED, *turns, c75="protect", c76="swap-over-one")
    assert (75 in figures(match, "protections")[0]) == kept


def test_a_pair_is_discarded_also_when_its_ability_is_only_just_taught():
    assert public_view(game(*OPENED, c75="protect", c76="protect"))["face_up"] == []
    teach = {"do": "teach", "card": 76, "ability": "protect"}
    assert public_view(game(*OPENED, teach, c75="protect"))["face_up"] == []


def test_of_three_alike_the_first_two_are_the_pair_even_if_one_is_taught_late():
    known = {"c75": "remove-last", "c76": "protect", "c16": "protect"}
    teach = {"do": "teach", "card": 15, "ability": "protect"}
    match = game(*OPENED, use("red", 75, red=40, blue=41), teach, **known)
    assert public_view(match)["face_up"] == [16]
    assert public_view(match)["pairs"] == [{"ability": "protect", "cards": [76, 15]}]


def test_a_pair_is_listed_until_the_next_turn():
    alike = {"c75": "protect", "c76": "protect"}
    assert public_view(game(*OPENED, **alike))["pairs"] == [
        {"ability": "protect", "cards": [75, 76]}
    ]
    assert public_view(game(*OPENED, draw("red", 2, 5), **alike))["pairs"] == []


def test_the_opening_draws_one_more_card_for_each_seat():
    games = (game(*OPENED[:played]) for played in range(1, 5))
    assert [public_view(match)["opening_cards"] for match in games] == [0, 1, 2, 0]


def test_what_is_taught_goes_into_the_next_games_record():
    first = game(*OPENED, {"do": "teach", "card": 76, "ability": "protect"}, c75="move-left")
    taught = editions.taught(
        editions.load("game-of-trains"), first.game.teachable.learnt(first.state)
    )
    second = play_record(Record(**record(edition="game-of-trains")), lambda _: taught, Random(1))
    assert second.setup.options == {"abilities": {"76": "protect"}}


def test_a_removal_stops_at_the_first_train_that_comes_into_order():
    turns = [draw(c, p, p + more) for p in range(1, 7) for c, more in (("red", 77), ("blue", 56))]
    match = game(*DEALT, *turns, use("red", 75, red=84, blue=70), c75="remove-last")
    assert (match.status.phase, match.status.winners) == ("finished", ("red",))
    assert figures(match, "cars")[1][6] == 16


@pytest.mark.parametrize(
    ("actions", "why"),
    [
        ([DEALT[0], draw("red", 1, 3)], "dealt before"),
        ([DEALT[0], deal("red", BLUE)], "has a train already"),
        ([DEALT[0], deal("blue", RED)], "already in Red’s train"),
        ([deal("red", [1, 1, 2, 3, 4, 5, 6])], "only one card 1"),
        ([*DEALT, draw("blue", 1, 3)], "Red’s turn"),
        ([*OPENED[:3], use("blue", 75, red=1, blue=2)], "In the opening"),
        ([*OPENED, draw("red", 2, 76)], "lying face up"),
        ([*OPENED, use("red", 9, 1)], "not lying face up"),
        ([*OPENED, use("red", 76, 1)], "which ability"),
        ([*OPENED, use("red", 75, red=9)], "Blue loses a car too"),
        ([*OPENED, use("red", 75, red=9, blue=9)], "already in Red’s train"),
    ],
)
def test_refusals(actions, why):
    with pytest.raises(Illegal, match=why):
        game(*actions, c75="remove-last")


@pytest.mark.parametrize("action", [deal("red", RED[1:]), draw("red", 8, 3), draw("red", 1, 85)])
def test_numbers_out_of_range(action):
    with pytest.raises(Malformed):
        game(action)


@pytest.mark.parametrize(
    ("cars", "staying"),
    [(RED, 1), (RED[::-1], 7), ([10, 80, 11, 40, 50, 60, 70], 5), ([84, 83, 82, 3, 2, 1, 4], 0)],
)
def test_cars_in_place_leave_room_for_those_between(cars, staying):
    assert cars_in_place(tuple(map(Car, cars))) == staying
