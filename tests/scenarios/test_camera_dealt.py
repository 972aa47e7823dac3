"""In a dealt game the camera claims nothing, but knows whose trains are whose."""

import pytest

from companion.errors import Illegal
from tests.filmed import Filmed
from tests.games import FINISH
from tests.rules.dealt.chance import deal, stacked_shuffle
from tests.scenarios.test_dealt import OMAHA, draw, red


@pytest.fixture
def duel(tmp_path):
    """Red holds four purple cards and is to play. Blue is the computer."""
    table = Filmed(tmp_path)
    table.host.start(deal(shuffle=stacked_shuffle(["purple"] * 4), computers={"blue": "strong"}))
    table.token = table.phone("take_seat", "red", None, None, take_over=False)
    red(table, "keep", tickets=[1, 2])
    table.advance(3)
    yield table
    table.store.close()


def computers_claim(table):
    while not table.question("unplaced"):
        draw(table)
    track = table.host.board.tracks[table.question("unplaced")["tracks"][0]]
    return f"{'-'.join(track.route)}#{track.number}"


def test_the_players_own_trains_are_offered_to_pay_for(duel):
    duel.put("red", OMAHA)
    assert (duel.totals, duel.state["waiting"][0]["payer"]) == ([0, 0], "red")
    red(duel, "claim", route=OMAHA.split("-"), cards={"purple": 4})
    assert (duel.totals[0], duel.waiting) == (7, [])


def test_another_players_trains_are_refused_by_name_and_offered_on_their_turn(duel):
    duel.host.start(deal())
    for colour in "red", "blue":
        token = duel.phone("take_seat", colour, None, None, take_over=True)
        duel.phone("act", {"do": "keep", "player": colour, "tickets": [1, 2]}, token)
        duel.token = token if colour == "red" else duel.token
    duel.put("blue", OMAHA)
    assert duel.state["waiting"][0]["payer"] is None
    assert duel.said == "They are Blue’s, and it is Red’s turn."
    draw(duel)
    assert duel.state["waiting"][0]["payer"] == "blue"


def test_the_computers_trains_are_seen_being_put_down(duel):
    duel.put("blue", computers_claim(duel))
    assert duel.asked == []


def test_the_wrong_colour_on_the_computers_track_is_pointed_out(duel):
    route = computers_claim(duel)
    duel.put("red", route)
    assert "sees Red’s colour" in duel.question("wrong-colour")["text"]
    duel.put("blue", route)
    assert duel.asked == []
    duel.put("red", route)
    duel.answer("wrong-colour", "dismiss")
    assert duel.asked == []


def test_the_computers_trains_on_the_wrong_track_are_sent_to_the_right_one(duel):
    right = duel.host.table.referee.track_name(duel.track(computers_claim(duel)))
    duel.put("blue", OMAHA)
    assert f"belong on {right}" in duel.said
    assert duel.state["waiting"][0]["payer"] is None


@pytest.fixture
def europe(tmp_path):
    table = Filmed(tmp_path, "europe")
    table.host.start(deal("europe", shuffle=stacked_shuffle(["purple"] * 4, "europe")))
    for colour in "blue", "red":
        table.token = table.phone("take_seat", colour, None, None, take_over=False)
        table.phone("act", {"do": "keep", "player": colour, "tickets": [1, 2]}, table.token)
    table.advance(3)
    yield table
    table.store.close()


def test_a_station_is_pointed_out_until_it_is_paid_for(europe):
    europe.put("red", "Wien")
    question = europe.question("unpaid")
    assert "Red may pay for a station in Wien" in question["text"]
    # The question of a `player` is left off their own phone, which has no offer for stations.
    assert (question["city"], question["player"], question["urgent"]) == ("Wien", None, False)
    red(europe, "station", city="Wien", cards={"purple": 1})
    assert europe.asked == []


def test_a_station_that_nobody_paid_for_holds_the_finish_until_it_is_lifted(europe):
    europe.put("red", "Wien")
    draw(europe)
    assert "Lift the station in Wien" in europe.question("unpaid")["text"]
    with pytest.raises(Illegal, match="Nobody has paid for the station in Wien"):
        europe.phone("act", FINISH)
    europe.take_off("Wien")
    assert europe.asked == []


def test_an_unpaid_station_may_be_nothing(europe):
    europe.put("blue", "Wien", sure=False)
    europe.answer("unpaid", "dismiss")
    assert europe.asked == []
