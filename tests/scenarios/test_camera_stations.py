"""The camera sees Europe's stations, which no sensor does."""

import pytest

from companion.errors import Illegal
from tests.filmed import Filmed
from tests.games import FINISH


@pytest.fixture
def table(tmp_path):
    table = Filmed(tmp_path, "europe")
    table.start(edition="europe")
    yield table
    table.store.close()


def station(player, city):
    return {"do": "station", "player": player, "city": city}


def test_a_sure_station_is_built_and_uses_a_turn(table):
    table.start(edition="europe", turns="strict")
    table.put("red", "Paris")
    table.tap("red")
    table.phone("act", station("red", "Paris"))
    assert (table.turns, table.state["turn"]) == (["Red built a station in Paris"], "blue")
    assert table.rig.sounds == ["accepted"]
    assert table.camera.briefs[-1].has_stations
    assert table.camera.briefs[-1].owners == {"Paris": "red"}


def test_an_unsure_station_is_asked_about_and_holds_the_finish(table):
    table.put("blue", "Paris", sure=False)
    table.restart()
    question = table.question("whose")
    assert (question["city"], question["answers"][0]["id"]) == ("Paris", "blue")
    with pytest.raises(Illegal, match="whose station is in Paris"):
        table.phone("act", FINISH)
    table.answer("whose", "red")
    assert (table.state["stations"], table.asked) == ({"Paris": "red"}, [])


def test_an_unsure_station_that_the_board_is_cleared_of_is_still_asked_about(table):
    table.put("red", "Paris-Zürich")
    table.put("blue", "Paris", sure=False)
    table.phone("act", {"do": "reveal"})
    table.take_off("Paris-Zürich", "Paris")
    with pytest.raises(Illegal, match="whose station"):
        table.phone("act", FINISH)
    table.answer("whose", "blue")
    assert table.state["stations"] == {"Paris": "blue"}


@pytest.mark.parametrize("guess", ["red", "blue"])
def test_a_tap_answers_for_an_unsure_station(table, guess):
    table.put(guess, "Paris", sure=False)
    table.tap("red")
    assert (table.state["stations"], table.asked) == ({"Paris": "red"}, [])


def test_a_last_turns_tap_does_not_take_an_old_station(table):
    table.start(edition="europe", turns="strict")
    table.put("blue", "Paris", sure=False, wait=30)
    table.tap("red")
    assert (table.state["stations"], table.state["turn"]) == ({}, "blue")


def test_a_station_too_many_is_refused_once_and_counts_when_another_is_taken_back(table):
    for city in "Paris", "Wien", "Roma", "Berlin":
        table.put("red", city)
    assert (table.rig.sounds.count("refused"), table.asked) == (1, ["unscored"])
    assert "no station left" in table.question("unscored")["text"]
    table.take_off("Paris")
    table.answer("missing", "no")
    assert (sorted(table.state["stations"]), table.asked) == (["Berlin", "Roma", "Wien"], [])


def test_a_missing_station_stands_until_somebody_says_otherwise(table):
    table.put("red", "Paris")
    table.take_off("Paris")
    assert (table.state["stations"], table.asked) == ({"Paris": "red"}, ["missing"])
    table.put("red", "Paris")
    assert table.asked == []
    table.take_off("Paris")
    table.answer("missing", "dismiss")
    table.phone("act", FINISH)


def test_an_undone_station_is_not_built_again(table):
    table.put("red", "Paris")
    table.phone("undo")
    table.restart()
    assert (table.state["stations"], table.asked) == ({}, ["whose"])
    table.answer("whose", "dismiss")
    table.phone("act", FINISH)


def test_a_station_in_another_colour_than_a_phone_said_is_asked_about(table):
    table.phone("act", station("red", "Paris"))
    table.put("blue", "Paris")
    assert table.state["stations"] == {"Paris": "red"}
    table.answer("unconfirmed", "blue")
    assert (table.state["stations"], table.asked) == ({"Paris": "blue"}, [])


def test_a_station_from_before_the_game_is_a_leftover(table):
    table.put("red", "Paris")
    table.start(edition="europe")
    assert (table.state["stations"], table.asked) == ({}, ["leftovers"])
    table.answer("leftovers", "claims")
    assert table.state["stations"] == {"Paris": "red"}
