"""What the watcher makes of a rendered table. The boards are drawn from seeds of their own."""

from dataclasses import replace

import numpy as np
import pytest

from companion.camera.frame import Frame
from companion.camera.watcher import DARK, NO_BOARD, OUT_OF_FOCUS
from companion.errors import Malformed
from companion.table.sights import Sight
from tests.camera.evening import Filmed
from tests.camera.games import play
from tests.photo.traced import marklin

RED, BLUE = Sight("red", sure=True), Sight("blue", sure=True)


@pytest.fixture
def table():
    table = Filmed()
    assert table.show().pieces == {}
    return table


def test_a_track_is_seen_once_it_is_full_and_the_hand_has_left(table):
    track = table.track("Seattle-Helena")
    half = table.place(track, "red", 5)
    assert (half.pieces, half.partly) == ({}, {track})
    assert (
        table.show(hand=table.film.space(track, 5), trains=table.trains(track, "red")).pieces == {}
    )
    assert table.show(0.2, hand=None).busy
    full = table.show(0.8)
    assert (full.pieces, full.partly, full.busy) == ({track: RED}, set(), False)

    assert table.place(track, "red", 3).pieces == {track: RED}
    assert table.place(track, "red", 0).pieces == {}


def test_trains_of_two_colours_on_one_track_are_not_sure(table):
    track = table.track("El Paso-Houston")
    sights = table.show(trains={track: ("blue",) * 4 + ("yellow",) * 2})
    assert sights.pieces == {track: Sight("blue", sure=False)}


def test_what_is_covered_stays_as_it_was_and_is_caught_up_with(table):
    owned, other = table.track("Helena-Duluth"), table.track("Helena-Omaha")
    table.place(owned, "red")
    over = table.film.space(owned, 2)
    sights = table.show(9, hand=over, trains=table.trains(other, "blue"))
    assert sights.pieces == {owned: RED}
    assert {owned, other} <= sights.hidden
    sights = table.show(hand=None)
    assert (sights.pieces, sights.hidden) == ({owned: RED, other: BLUE}, set())


def test_a_board_is_found_again_after_it_was_dark_and_pushed_far(table):
    first, second = table.track("Seattle-Helena"), table.track("Atlanta-Miami")
    table.place(first, "red")
    assert table.show(3.4, light=(0.05,) * 3) is None
    assert table.watcher.trouble == DARK
    assert table.watcher.view(Frame(table.film.shoot(table.still)), 1) is None
    sights = table.show(2, light=(1, 1, 1), nudge=(45, -30, 4), trains=table.trains(second, "blue"))
    assert (sights.pieces, table.watcher.trouble) == ({first: RED, second: BLUE}, None)


def test_nothing_is_read_from_a_blurred_picture(table):
    track = table.track("Seattle-Helena")
    assert table.show(4.4, blur=4, trains=table.trains(track, "red")) is None
    assert table.watcher.trouble == OUT_OF_FOCUS
    assert not any(said.pieces for said in table.said if said)
    assert table.show(3, blur=0.7).pieces == {track: RED}


def test_a_flickering_lamp_and_a_trembling_camera_do_not_hold_up_a_claim(table):
    track = table.track("Seattle-Helena")
    steady = Frame(table.film.shoot(replace(table.still, trains=table.trains(track, "red"))))
    picture = steady.picture(1400)
    rows = np.arange(len(picture), dtype="f")[:, None, None]
    for n in range(7):
        banded = np.roll(picture, n % 2, 1) * (0.88 + 0.12 * np.sin(rows / 40 + 2 * n))
        table.watcher.see(Frame(banded.astype("u1")), table.now + 0.2 * (n + 1))
    assert table.watcher.sights.pieces == {track: RED}


def test_it_joins_a_game_under_way_with_an_arm_on_the_board():
    table = Filmed("europe", seed=2)
    trains = {t.id: (table.brief.players[t.id % 5],) * t.length for t in table.board.tracks[::3]}
    sights = table.show(trains=trains, stations={"Wien": "green"}, hand=(300, 300))
    assert sights.unseen
    sights = table.show(hand=None)
    truth = {track: colours[0] for track, colours in trains.items()} | {"Wien": "green"}
    assert {place: sight.colour for place, sight in sights.pieces.items()} == truth
    assert not sights.unseen


def test_another_map_is_not_taken_for_this_game_s():
    table = Filmed("europe")
    table.tell(board=Filmed().board, has_stations=False)
    assert table.show(3.4) is None
    assert table.watcher.trouble == NO_BOARD


@pytest.mark.parametrize("colour", ["white", "purple"])
def test_a_colour_that_it_has_never_seen_is_asked_about_once(colour):
    table = Filmed(players=("red", "white", "black", "yellow", "purple"), seed=3)
    first, second = table.track("Seattle-Helena"), table.track("El Paso-Houston")
    table.show()
    assert table.place(first, colour).pieces == {first: Sight(colour, sure=False)}
    table.confirm(first, colour)
    assert table.place(second, colour).pieces[second] == Sight(colour, sure=True)
    assert table.tell(game=2, owners={}).pieces[second] == Sight(colour, sure=True)


@pytest.mark.parametrize("colour", ["yellow", "purple", "white"])
def test_trains_of_a_colour_that_is_not_playing_are_asked_about_and_then_known(colour):
    table = Filmed(players=("red", "blue"))
    first, second = table.track("Seattle-Helena"), table.track("El Paso-Houston")
    table.show()
    assert not table.place(first, colour).pieces[first].sure
    table.confirm(first, "blue")
    assert table.place(second, colour).pieces[second] == BLUE


def test_a_claim_entered_for_the_wrong_player_teaches_nothing(table):
    track = table.track("Seattle-Helena")
    table.place(track, "red")
    assert table.confirm(track, "blue").pieces == {track: RED}


def test_it_advises_on_its_view(table):
    assert table.watcher.advice == []
    helena = next(n for n, city in enumerate(table.board.cities) if city.name == "Helena")
    table.show(glare=table.board.measurements.cities[helena])
    assert table.watcher.advice == ["There is glare on Helena. Move the lamp, or the camera."]
    table.show(5.2, glare=None, light=(0.3, 0.3, 0.3))
    assert table.watcher.advice == [
        "It is rather dark. Switch on a lamp, to one side of the board."
    ]

    near = Filmed(fill=1.25)
    assert near.show().unseen
    assert near.watcher.advice[0].startswith("Move the camera up")


def test_a_frame_that_is_no_picture_is_refused(table):
    whole = table.film.shoot(table.still)
    for content in b"<html>", whole[: len(whole) // 2]:
        with pytest.raises(Malformed, match="damaged"):
            table.watcher.see(Frame(content), table.now)


@pytest.mark.parametrize(("seed", "edition"), [(1, "north-america"), (2, "europe")])
def test_nothing_that_happens_at_a_table_is_read_wrongly(seed, edition):
    counts, wrong = play(seed, 6, edition)
    assert (wrong, counts["missed"], counts["needless"]) == ([], 0, 0)


def test_a_white_station_is_asked_about_even_once_white_is_known():
    table = Filmed("europe", ("red", "white"), seed=3)
    track = table.track("Paris-Pamplona")
    table.show()
    table.place(track, "white")
    assert table.confirm(track, "white").pieces[track].sure
    assert table.show(stations={"Wien": "white"}).pieces["Wien"] == Sight("white", sure=False)


def test_on_marklin_white_is_seen_on_white_and_passengers_are_no_trains():
    game = marklin()
    table = Filmed(game, game.edition.colours, size=(1080, 1500))
    white = next(track.id for track in table.board.tracks if track.colour == "white")
    assert table.show(merchandise=1).pieces == {}
    assert table.show(2, merchandise=2).pieces == {}
    assert table.place(white, "white").pieces == {white: Sight("white", sure=False)}
