"""What the tracer sees, on rendered boards whose true layout is known."""

import io
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from PIL import Image

from companion import editions
from companion.errors import Malformed
from companion.photo.jobs import Follow, Lay, Straighten, Survey
from companion.photo.picture import decode, encode_jpeg
from companion.photo.plan import plan_of
from companion.photo.reader import read_picture
from companion.photo.tracing import network
from companion.photo.tracing.judging import judged
from companion.photo.tracing.spaces import Spaces, plain_point, points
from companion.photo.work import carry_out
from companion.sim.photograph import photograph
from companion.sim.photograph.printed import paint_board
from scripts.tracing import measuring, trials
from tests.browser.trace_boards import places
from tests.photo.traced import invented
from tests.pictures import blank


def dice():
    return np.random.default_rng(1)


@cache
def trial(edition):
    return trials.marked(trials.rendered(edition, 1), dice())


def done(job, content):
    return carry_out(job, content)[0]


def repainted(board, change):
    """The trial with its picture changed. `change` gets it at 2 pixels a millimetre."""
    return replace(board, content=encode_jpeg(change(decode(board.content, "board"))))


def covered(board, places, radius):
    """The trial with these places painted out."""

    def cover(picture):
        mask = np.zeros(picture.shape[:2], np.uint8)
        for at in places:
            cv2.circle(mask, (round(2 * at.real), round(2 * at.imag)), 2 * radius, 1, -1)
        return cv2.inpaint(picture, mask, 3, cv2.INPAINT_TELEA)

    return repainted(board, cover)


def track_of(board, route):
    return board.photo.board.find(tuple(route.split("-")))[0]


def followed(board, route, **changes):
    wanted = track_of(board, route)
    job = next(job for tracks, job in measuring.strokes(board, dice()) if wanted in tracks)
    return done(job.model_copy(update=changes), board.content).followed


def laid(board, definition=None, **more):
    definition = definition or measuring.unmeasured(board.photo.edition, dice())
    return done(Lay(**{"board_mm": board.size, "edition": definition} | more), board.content).laid


def test_the_first_corner_marked_becomes_the_top_left():
    photo = np.full((600, 800, 3), 255, np.uint8)
    photo[450:500, 650:700] = 255, 0, 0
    corners = (700 / 800, 500 / 600), (0.1, 0.9), (0.1, 0.1), (0.9, 0.1)
    job = Straighten(name="x", corners=corners, board_mm=(400, 300))
    board = Image.open(io.BytesIO(carry_out(job, encode_jpeg(photo))[1]))
    assert board.size == (800, 600)
    assert board.getpixel((20, 20)) == pytest.approx((255, 0, 0), abs=10)
    assert board.getpixel((780, 580)) == pytest.approx((255, 255, 255), abs=10)


@pytest.mark.parametrize(
    "corners",
    [
        [(0, 0), (1, 1), (1, 0), (0, 1)],
        [(0, 0), (0, 1), (1, 1), (1, 0)],
        [(0.5, 0.5)] * 4,
        [(0, 0), (1, 0), (0.3, 0.3), (0, 1)],
    ],
    ids=["crossed", "mirrored", "one spot", "dented"],
)
def test_marks_that_cannot_be_a_boards_corners_are_refused(corners):
    with pytest.raises(Malformed, match="one mark on each corner"):
        carry_out(Straighten(name="x", corners=corners, board_mm=(795, 525)), blank())


@pytest.mark.parametrize("edition", ["europe", "marklin"])
def test_the_survey_finds_the_dots_and_spaces_and_little_else(edition):
    counts = measuring.surveying(trial(edition))
    assert counts["dots found"] == counts["dots"]
    assert counts["spaces found"] >= counts["spaces"] - 2
    assert counts["false dots"] + counts["false spaces"] <= 5
    assert not counts["resized"]


@pytest.mark.parametrize("given", [(525, 795), (600, 400), (900, 525)])
def test_a_wrong_size_is_told_by_the_spaces(given):
    surveyed = done(Survey(board_mm=given), trial("europe").content).surveyed
    assert surveyed.board_mm == pytest.approx((795, 525), rel=0.05)


def test_a_small_box_is_noticed_when_given_the_usual_size():
    board = invented(1, (400, 300), 18).board
    picture = encode_jpeg(paint_board(plan_of(board), dice(), 2).picture)
    surveyed = done(Survey(board_mm=(795, 525)), picture).surveyed
    assert surveyed.board_mm == pytest.approx((400, 300), rel=0.05)


@pytest.mark.parametrize(
    ("doubt", "change"),
    [
        ("tunnel", {"tunnels": np.full(3, 0.6)}),
        ("ferry", {"locomotives": np.array([0, 0.4, 0])}),
        ("colour", {"colours": np.full((3, 9), 1 / 9)}),
        ("length", {"chances": np.array([1, 0.2, 1])}),
    ],
)
def test_an_unsure_track_names_its_doubt(doubt, change):
    ones, chain = np.ones(3), SimpleNamespace(rows=np.arange(3), strain=0)
    colours = np.eye(9)[[1, 1, 1]]
    clear = Spaces(np.arange(3) * 28 + 0j, ones + 0j, 26 * ones, ones, colours, 0 * ones, 0 * ones)
    assert judged(clear, chain).sure
    track = judged(replace(clear, **change), chain)
    assert (track.sure, track.doubts) == (False, (doubt,))


@pytest.mark.parametrize("drawn", [True, False], ids=["a stroke", "two touches"])
@pytest.mark.parametrize("edition", ["europe", "marklin"])
def test_routes_are_followed_and_none_is_wrong_and_sure(edition, drawn):
    counts = measuring.following(trial(edition), dice(), drawn=drawn)
    assert counts["right"] >= counts["routes"] - 2
    assert counts["unsure"] <= counts["routes"] / 6
    assert not counts["wrong and sure"]
    assert counts["within"] == counts["measured"]


def test_colours_are_named_in_lamplight_that_fades_across_the_board():
    def lamplit(picture):
        fading = np.linspace(1, 0.5, picture.shape[1])[:, None] * [1, 0.75, 0.5]
        return (picture * fading).astype(np.uint8)

    counts = measuring.following(repainted(trial("europe"), lamplit), dice())
    assert not counts["colour"]


def test_following_a_route_does_not_survey_again(monkeypatch):
    followed(trial("europe"), "Berlin-Wien")
    monkeypatch.delattr(network, "answers")
    assert followed(trial("europe"), "Berlin-Danzig")[0].sure


def test_spaces_run_from_a_to_b_whichever_way_the_stroke_went():
    board = trial("europe")
    track = track_of(board, "Berlin-Danzig")
    true = board.spaces[track.id]
    (seen,) = followed(board, "Berlin-Danzig", stroke=tuple(map(plain_point, true[::-1])))
    assert abs(points(seen.spaces) - true).max() < 2


def with_a_space_hidden(route, place):
    board = trial("europe")
    return followed(covered(board, [board.spaces[track_of(board, route).id][place]], 14), route)


def test_a_hidden_space_between_others_is_still_counted_but_doubted():
    (seen,) = with_a_space_hidden("Brest-Pamplona", 2)
    assert (len(seen.spaces), seen.sure) == (4, False)


@pytest.mark.parametrize("route", ["Brest-Pamplona", "Berlin-Warszawa"])
def test_a_route_whose_first_space_is_hidden_is_doubted(route):
    assert not any(track.sure for track in with_a_space_hidden(route, 0))


@pytest.mark.parametrize("length", [1, 3, 5, 9])
def test_the_owners_length_is_obeyed_though_four_are_printed(length):
    (seen,) = followed(trial("europe"), "Brest-Pamplona", length=length)
    assert (len(seen.spaces), seen.colour, seen.sure) == (length, "purple", False)


def test_spaces_of_other_routes_are_not_suggested_again():
    first, second = followed(trial("europe"), "Berlin-Warszawa")
    assert followed(trial("europe"), "Berlin-Warszawa", taken=first.spaces) == (second,)


def test_cities_that_no_route_joins_get_no_sure_answer():
    board = trial("europe")
    cities = tuple(map(plain_point, board.cities.values()))
    for a, here in board.cities.items():
        for b, there in board.cities.items():
            if (
                a < b
                and abs(here - there) < 150
                and {a, b} not in map(set, board.photo.board.routes)
            ):
                ends = {"a": plain_point(here), "b": plain_point(there)}
                job = Follow(board_mm=board.size, cities=cities, **ends)
                assert not done(job, board.content).followed[0].sure, (a, b)


def test_with_nothing_to_see_spaces_are_spread_along_the_stroke():
    surveyed = done(Survey(board_mm=(400, 300)), blank()).surveyed
    assert (surveyed.dots, surveyed.spaces, surveyed.board_mm) == ((), (), (400, 300))
    job = Follow(board_mm=(400, 300), a=(50, 50), b=(115, 115), stroke=((115, 50),))
    (seen,) = done(job, blank()).followed
    assert not seen.sure
    assert [angle for _, _, angle in seen.spaces] == pytest.approx([0, 0, 90, 90], abs=15)


@pytest.mark.parametrize("b", [None, (0, 0), (5, 0)])
def test_a_route_that_goes_nowhere_still_has_a_space_on_the_board(b):
    job = Follow(board_mm=trial("europe").size, a=(0, 0), b=b)
    (seen,) = done(job, trial("europe").content).followed
    assert not seen.sure
    assert seen.spaces
    assert all(x >= 0 and y >= 0 for x, y, _ in seen.spaces)


@pytest.mark.parametrize("edition", ["europe", "marklin"])
def test_a_roughly_drawn_map_is_laid_on_its_board(edition):
    counts = measuring.laying(trial(edition), dice())
    assert counts["cities right"] == counts["cities"]
    assert counts["routes right"] >= counts["routes"] - 2
    assert counts["cities unsure"] + counts["routes unsure"] <= 4
    assert not counts["wrong and sure"]


def test_cities_are_found_by_their_tracks_where_no_dot_is_seen():
    board = trial("marklin")
    towns = {n: at for n, at in board.cities.items() if n not in board.photo.board.countries}
    cities = laid(covered(board, towns.values(), 7)).cities
    assert sum(abs(complex(*cities[name].point) - at) < 10 for name, at in towns.items()) >= 30
    assert sum(not cities[name].sure for name in towns) >= 25


def test_a_pinned_city_stays_and_its_tracks_are_doubted_if_that_is_the_wrong_place():
    board = trial("marklin")
    result = laid(board, pinned={"Dresden": (60, 60), "Schweiz": (200, 780), "Atlantis": (1, 1)})
    assert result.cities["Dresden"].point == (60, 60)
    assert result.cities["Schweiz"].point == (200, 780)
    assert not result.tracks[track_of(board, "Berlin-Dresden").id].sure
    assert result.tracks[track_of(board, "Berlin-Rostock").id].sure


@pytest.mark.parametrize(
    ("route", "change"),
    [
        ("Berlin-Dresden", {"length": 4}),
        ("Berlin-Dresden", {"length": 6}),
        ("Berlin-Dresden", {"colour": "blue"}),
        ("Regensburg-Österreich", {"length": 3}),
        ("Regensburg-Österreich", {"length": 5}),
    ],
)
def test_a_track_that_the_box_prints_otherwise_is_doubted(route, change):
    board = trial("marklin")
    wrong, definition = track_of(board, route).id, editions.load("marklin").definition
    tracks = [t | change if n == wrong else t for n, t in enumerate(definition["tracks"])]
    result = laid(board, definition | {"tracks": tracks}).tracks
    assert not result[wrong].sure
    assert [len(track.spaces) for track in result] == [track["length"] for track in tracks]


def test_a_track_that_the_box_lacks_is_put_beside_its_twin():
    board, definition = trial("marklin"), editions.load("marklin").definition
    twin = track_of(board, "Berlin-Dresden").id
    tracks = [*definition["tracks"], definition["tracks"][twin] | {"colour": "red"}]
    result = laid(board, definition | {"tracks": tracks}).tracks
    assert (result[twin].sure, result[-1].sure) == (True, False)
    assert abs(points(result[-1].spaces) - board.spaces[twin]) == pytest.approx([10] * 5, abs=1.5)


@pytest.mark.parametrize(("turns", "squeezed"), [(1, False), (2, False), (3, True)])
def test_a_turned_photo_is_told_with_the_turns_that_mend_it(turns, squeezed):
    board = repainted(trial("marklin"), lambda picture: np.rot90(picture, turns))
    size = board.size[::-1] if turns % 2 and not squeezed else board.size
    result = laid(board, board_mm=size)
    assert (result.fits, result.turns) == (False, turns)


@pytest.mark.parametrize("empty", [False, True], ids=["another board", "no board"])
def test_a_photo_of_something_else_fits_no_way_round(empty):
    board = replace(trial("europe"), content=blank()) if empty else trial("europe")
    result = laid(board, editions.load("marklin").definition)
    assert (result.fits, result.turns) == (False, 0)
    assert not any(thing.sure for thing in (*result.cities.values(), *result.tracks))
    assert len(result.tracks) == len(trial("marklin").spaces)


def test_trains_are_noticed_and_leave_no_route_sure():
    game = invented(1, (400, 300), 18)
    size = game.board.measurements.width, game.board.measurements.height
    track = max((t for t, *more in game.board.routes.values() if not more), key=lambda t: t.length)
    a, b = (places(game.board)[city] for city in track.route)

    def seen(owners):
        photo = photograph(game.edition, owners, {}, 1)
        corners = read_picture(photo, game.edition).corners
        job = Straighten(name="board", corners=corners, board_mm=size)
        content = carry_out(job, encode_jpeg(photo))[1]
        (route,) = done(Follow(board_mm=size, a=a, b=b), content).followed
        trains = done(Survey(board_mm=size), content).surveyed.trains
        return trains, route.sure, "trains" in route.doubts

    assert seen({}) == (False, True, False)
    played = {
        t.id: "red" if t.colour != "red" else "blue" for t in (track, *game.board.tracks[::3])
    }
    assert seen(played) == (True, False, True)
