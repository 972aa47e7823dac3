"""The finale, on the state and the lights."""

import pytest

from companion.errors import Illegal
from companion.lights.palette import DARK, Palette
from companion.lights.render import is_still, render
from tests.games import FINISH, claim, claims, hold

LIGHT = Palette()
SANTA_FE, EL_PASO, MIAMI = "Denver-Santa Fe", "El Paso-Santa Fe", "Atlanta-Miami"
GAME = [
    *claims("red", SANTA_FE, EL_PASO),
    claim("blue", MIAMI),
    hold("red", "Denver-El Paso"),
    hold("blue", "Miami-Nashville", points=6),
]


def finish(table, *actions, **setup):
    table.start(*actions or GAME, **setup)
    table.phone("act", FINISH)


def watch(table):
    """Yields each step as it begins."""
    while step := table.state["finale"]:
        yield step
        table.advance(step["seconds"] + 1e-6)


def reach(table, text):
    return next(step for step in watch(table) if text in (step["text"] or ""))


def test_it_counts_a_line_at_a_time_up_to_the_true_totals(table):
    finish(table)
    assert (table.state["winners"], table.totals) == (["blue"], [8, 14])
    assert [(s["text"] or s["kind"], *s["totals"].values()) for s in watch(table)] == [
        ("opening", 4, 10),
        ("Denver–El Paso: joined", 8, 10),
        ("Miami–Nashville: not joined", 8, 4),
        ("Longest path: 5 trains", 8, 14),
        ("closing", 8, 14),
    ]


def test_each_line_comes_in_halves_and_as_it_is_spoken(table):
    finish(table)
    assert [(s["subject"], s["outcome"], s["spoken"]) for s in watch(table) if s["player"]] == [
        ("Denver–El Paso", "joined", "Denver to El Paso: joined"),
        ("Miami–Nashville", "not joined", "Miami to Nashville: not joined"),
        ("Longest path", "5 trains", "Longest path: 5 trains"),
    ]


def test_a_ticket_lights_from_its_first_city_while_the_rest_steps_back(table):
    finish(table)
    step = reach(table, ": joined")
    assert step["cities"] == ("Denver", "Santa Fe", "El Paso")
    first, second = table.track(SANTA_FE), table.track(EL_PASO)
    halfway = render(table.rig.scene, table.now + step["seconds"] * 0.33, LIGHT)
    assert halfway[first] == (LIGHT.red, LIGHT.red)
    assert (LIGHT.red in halfway[second], LIGHT.waiting in halfway[second]) == (False, True)
    assert table.light(EL_PASO, later=3) == LIGHT.red
    assert max(table.light(MIAMI)) < 30
    assert [is_still(table.rig.scene, table.now + later) for later in (0, 3)] == [False, True]


def test_a_failed_ticket_blinks_its_gap(table):
    finish(table)
    assert reach(table, "not joined")["gap"] == (table.track("Atlanta-Nashville"),)
    assert {LIGHT.refused, DARK} <= table.colours("Atlanta-Nashville")
    assert table.light(MIAMI, later=3) == LIGHT.blue


def test_a_ticket_that_was_cut_off_shows_what_stood_in_its_way(table):
    wall = claims("red", "Las Vegas-Los Angeles", "Las Vegas-Salt Lake City")
    finish(table, *wall, hold("blue", "Las Vegas-Los Angeles", points=2))
    assert reach(table, "not joined")["gap"] == (table.track("Las Vegas-Los Angeles"),)


def test_a_borrowed_track_is_no_gap_and_stations_count(table):
    station = {"do": "station", "player": "red", "city": "Paris"}
    tickets = hold("red", "Brest-Paris", points=3), hold("red", "Paris-Pamplona", points=1)
    finish(table, claim("blue", "Brest-Paris"), station, *tickets, edition="europe")
    steps = list(watch(table))
    joined = next(step for step in steps if step["text"] == "Brest–Paris: joined")
    assert (joined["tracks"], joined["gap"]) == ((table.track("Brest-Paris"),), ())
    assert "Stations" in [step["title"] for step in steps]
    assert list(steps[-1]["totals"].values()) == table.totals


def test_the_lights_keep_the_winner_for_last(table):
    finish(table)
    assert {table.rig.scene.winners for _ in watch(table)} == {()}
    assert any(blue > 200 and red == 0 for red, _, blue in table.colours("Calgary-Winnipeg"))


def test_a_dispute_is_settled_before_it_plays(table):
    finish(table, *GAME, hold("blue", "Denver-El Paso"))
    table.advance(600)
    assert (table.state["finale"]["kind"], table.rig.scene.winners) == ("disputed", ())
    table.phone("act", hold("red", "Denver-El Paso", do="settle"))
    assert [step["player"] for step in watch(table)] == [None, "red", "blue", "blue", None]


def test_it_can_be_skipped_and_played_again(table):
    finish(table)
    run = table.state["finale"]["run"]
    table.phone("skip_finale")
    assert (table.state["finale"], table.rig.scene.winners) == (None, ("blue",))
    table.phone("play_finale")
    assert (table.state["finale"]["step"], table.state["finale"]["run"] > run) == (0, True)


def test_its_steps_do_not_make_an_undo_stale_and_undo_ends_it(table):
    finish(table)
    seen = table.state["revision"]
    reach(table, "not joined")
    table.phone("undo", seen)
    assert (table.state["finale"], table.rig.scene.spotlight) == (None, None)
    with pytest.raises(Illegal, match="once a game is finished"):
        table.phone("play_finale")


def test_a_restart_an_import_and_a_new_game_do_not_play_it(table):
    for interrupt in (table.restart, lambda: table.start(*GAME, FINISH), table.start):
        finish(table)
        interrupt()
        assert table.state["finale"] is None


def test_with_nothing_to_count_there_is_none(table):
    table.phone("act", FINISH)
    assert table.state["finale"] is None
    with pytest.raises(Illegal, match="no finale"):
        table.phone("play_finale")
