"""The reader and the renderer, on boards and trains that are not shipped."""

import pytest

from companion.photo.overlay import draw_reading
from companion.photo.reader import read_picture
from companion.photo.reading import Known
from companion.sim.photograph import Shot, photograph
from tests.photo.boards import laid_out, mistakes
from tests.photo.traced import changed, invented, marklin, remeasured


def check(edition, owners, stations, seed, measured=None, **shot):
    """Photographs and reads a position. No route may be wrong, and little in doubt."""
    picture = photograph(edition, owners, stations, seed, shot=Shot(**shot))
    reading = read_picture(picture, measured or edition)
    wrong, doubted = mistakes(edition, reading, owners, stations)
    tracks = edition.board.tracks
    on_white = {t.route_name for t in tracks if t.colour == owners.get(t.id) == "white"}
    assert wrong | on_white <= doubted
    assert wrong <= reading.stations.keys()
    assert len(doubted - on_white) <= 3
    return picture, reading


def test_marklin_is_read_among_its_tokens_and_passengers():
    edition = marklin().edition
    picture, reading = check(edition, *laid_out(edition, 1), 1, size=(1200, 1600))
    assert {seen.owner for seen in reading.tracks} == {None, *edition.colours}
    assert (draw_reading(picture, edition.board, reading) != picture).any()


def test_an_empty_marklin_has_no_trains():
    check(marklin().edition, {}, {}, 2, turn=90)


def test_white_is_seen_on_white_and_grey_and_purple_on_purple():
    edition, alike = marklin().edition, {"white": "white", "grey": "white", "purple": "purple"}
    firsts = [route[0] for route in edition.board.routes.values() if route[0].colour in alike]
    owners = {track.id: alike[track.colour] for track in firsts[::2]}
    check(edition, owners, {}, 3, size=(1200, 1600))


def test_white_and_purple_stations_are_read():
    edition = changed(invented(2, cities=20), colours=["white", "purple", "blue"]).edition
    check(edition, *laid_out(edition, 4), 4)


def test_white_trains_are_doubted_if_white_is_not_playing():
    edition = marklin().edition
    owners, _ = laid_out(edition, 5, ("red", "white"))
    picture = photograph(edition, owners, {}, 5, shot=Shot(turn=90))
    reading = read_picture(picture, edition, Known(players=("red", "black")))
    assert all(reading.tracks[id_].doubt for id_, colour in owners.items() if colour == "white")


def test_measurements_may_be_a_few_millimetres_out():
    edition, traced = marklin().edition, remeasured(marklin(), 1, 2.5).edition
    check(edition, *laid_out(edition, 6), 6, traced, size=(1200, 1600))


@pytest.mark.parametrize("played", [False, True], ids=["empty", "played"])
def test_a_small_board_that_fills_the_picture_is_read(played):
    edition = invented(3, (400, 300), 14).edition
    position = laid_out(edition, 0) if played else ({}, {})
    check(edition, *position, 0, size=(1200, 900), tilt=0, turn=0, harshness=0.5)


def test_triple_routes_and_nine_spaces_are_read():
    edition = invented(0, cities=14).edition
    assert max(track.length for track in edition.board.tracks) == 9
    assert max(map(len, edition.board.routes.values())) == 3
    check(edition, *laid_out(edition, 7), 7, turn=200)
