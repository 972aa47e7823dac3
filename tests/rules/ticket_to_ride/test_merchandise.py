"""Laying the merchandise out again, once a game has begun."""

from random import Random

import pytest

from companion import editions
from companion.errors import Illegal, Malformed
from companion.rules.log import Entry, Kind
from companion.rules.record import Record, play_record, write_record
from companion.rules.views import public_view
from tests.games import FINISH, figures, hold, record, replay
from tests.rules.ticket_to_ride.test_passengers import NORTH, SEATS, marklin, ride

LAY_OUT = {"do": "lay-out", "merchandise": {"hamburg": [9], "Berlin": [3, 1]}}
LAID = {"Hamburg": [9], "Berlin": [3, 1]}
TRIP = ride("white", "Kiel-Hamburg")


def test_a_new_layout_keeps_all_that_was_entered():
    ticket = hold("white", "Kiel-Hamburg", points=5)
    before, after = marklin(ticket, *NORTH), marklin(ticket, *NORTH, LAY_OUT)
    view = public_view(after)
    assert view["merchandise"] == view["options"]["merchandise"] == LAID
    assert view["players"] == public_view(before)["players"]
    assert after.game.secrets(after.state, "white") == before.game.secrets(before.state, "white")


def test_the_record_has_only_the_layout_that_was_played():
    match = marklin(LAY_OUT, *NORTH, TRIP, FINISH)
    written = write_record(match)
    assert written["options"]["merchandise"] == LAID
    assert "lay-out" not in [action["do"] for action in written["actions"]]
    assert figures(match, "merchandise_points") == [9, 0]
    assert public_view(replay(written)) == public_view(match)


def test_the_layout_stays_once_a_passenger_has_travelled():
    with pytest.raises(Illegal, match="A passenger has travelled"):
        marklin(*NORTH, TRIP, LAY_OUT)


def test_a_new_layout_is_checked_like_the_first():
    with pytest.raises(Malformed, match="Dänemark is a country"):
        marklin(LAY_OUT | {"merchandise": {"Dänemark": [1]}})


def test_a_dealt_game_keeps_its_hands_and_no_longer_calls_the_layout_random():
    raw = record(edition="marklin-printed", seats=SEATS, dealt=True)
    before = play_record(Record(**raw), editions.load, Random(1))
    after = before.amend(Entry(Kind.ADD, LAY_OUT))
    notes = [" ".join(public_view(match)["dealt"]["stand_ins"]) for match in (before, after)]
    assert ["random" in note for note in notes] == [True, False]
    assert after.game.secrets(after.state, "red") == before.game.secrets(before.state, "red")
    assert write_record(after)["options"]["merchandise"] == LAID
