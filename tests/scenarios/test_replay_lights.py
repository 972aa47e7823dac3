"""A stored game on the lights."""

import pytest

from companion.errors import Illegal
from companion.lights.palette import DARK, Palette
from tests.games import FINISH, claim, play

OMAHA, HOUSTON, MIAMI = "Denver-Omaha", "El Paso-Houston", "Atlanta-Miami"
RED, BLUE = Palette().red, Palette().blue


@pytest.fixture
def past(table):
    table.start(claim("red", MIAMI), FINISH)
    return play(claim("red", OMAHA), claim("blue", HOUSTON), FINISH)


def lights(table, later=1):
    return [table.light(route, later) for route in (OMAHA, HOUSTON, MIAMI)]


def test_each_moment_shows_its_owners_and_only_the_new_one_sweeps(table, past):
    table.phone("light_replay", past, 0)
    assert lights(table) == [DARK, DARK, DARK]
    table.phone("light_replay", past, 1)
    table.advance(1)
    table.phone("light_replay", past, 2)
    omaha, houston, _ = lights(table, later=0)
    assert (omaha, houston in (DARK, BLUE)) == (RED, False)
    assert lights(table) == [RED, BLUE, DARK]


def test_the_lights_go_back_when_the_lease_ends(table, past):
    table.phone("light_replay", past, 2)
    table.advance(16)
    assert lights(table) == [DARK, DARK, RED]


def test_a_reopened_game_takes_the_lights_back_and_keeps_them(table, past):
    table.phone("light_replay", past, 2)
    table.phone("undo")
    assert table.light(OMAHA) == DARK
    with pytest.raises(Illegal, match="under way"):
        table.phone("light_replay", past, 2)


def test_refusals_give_their_reason(table, past):
    with pytest.raises(Illegal, match="another map"):
        table.phone("light_replay", play(edition="europe"), 0)
    with pytest.raises(Illegal, match="no map"):
        table.phone("light_replay", play(edition="game-of-trains"), 0)
    with pytest.raises(Illegal, match="Entry 9"):
        table.phone("light_replay", past, 9)
    table.phone("play_finale")
    with pytest.raises(Illegal, match="finale"):
        table.phone("light_replay", past, 0)
