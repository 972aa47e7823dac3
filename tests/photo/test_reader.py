"""The reader, on photographs of our own rendered boards."""

from random import Random

import numpy as np
import pytest

from companion import editions
from companion.errors import Malformed
from companion.photo import perspective
from companion.photo.plan import plan_of
from companion.photo.reader import read_any, read_picture, straighten
from companion.photo.reading import Doubt, Known, NoBoard
from companion.sim.photograph import Shot, photograph
from companion.sim.photograph.clutter import tablecloth
from tests.photo.boards import AMERICA, EUROPE, laid_out, mistakes, track


@pytest.fixture(scope="module")
def finished():
    owners, stations = laid_out(AMERICA, 1)
    return photograph(AMERICA, owners, stations, 1), owners


@pytest.mark.parametrize("edition", [AMERICA, EUROPE], ids=lambda edition: edition.id)
def test_a_careful_photo_is_read_without_a_mistake(edition):
    owners, stations = laid_out(edition, 2)
    reading = read_picture(photograph(edition, owners, stations, 2), edition)
    wrong, doubted = mistakes(edition, reading, owners, stations)
    assert wrong == set()
    assert len(doubted) <= 2
    assert len(reading.stations) == (47 if edition is EUROPE else 0)


def test_an_empty_board_has_no_trains():
    reading = read_picture(photograph(EUROPE, {}, {}, 3), EUROPE)
    assert mistakes(EUROPE, reading, {}, {}) == (set(), set())


@pytest.mark.parametrize("seed", range(8))
def test_any_way_up_from_a_chair_in_poor_light_nothing_is_wrong_without_a_doubt(seed):
    chance, edition = Random(seed), (AMERICA, EUROPE)[seed % 2]
    shot = Shot(
        size=chance.choice([(2000, 1500), (1500, 2000)]),
        tilt=chance.uniform(15, 40),
        turn=45 * seed + chance.uniform(0, 45),
        fill=chance.uniform(0.8, 1),
        harshness=0.8,
        untidiness=1.3,
    )
    owners, stations = laid_out(edition, seed)
    reading = read_picture(photograph(edition, owners, stations, seed, shot=shot), edition)
    wrong, doubted = mistakes(edition, reading, owners, stations)
    assert wrong <= doubted
    assert len(wrong) <= 2
    assert len(doubted) <= 10


def test_a_covered_track_is_doubted_whether_or_not_it_has_trains():
    covered = [track(AMERICA, name).id for name in ("Calgary-Winnipeg", "El Paso-Houston")]
    reading = read_picture(photograph(AMERICA, {covered[0]: "red"}, {}, 4, covered), AMERICA)
    assert [reading.tracks[id_].doubt for id_ in covered] == [Doubt.HIDDEN] * 2


def test_what_lies_outside_the_picture_is_doubted(finished):
    picture, owners = finished
    reading = read_picture(picture[:, 400:], AMERICA)
    wrong, doubted = mistakes(AMERICA, reading, owners, {})
    assert reading.tracks[track(AMERICA, "Portland-Seattle").id].doubt is Doubt.HIDDEN
    assert wrong <= doubted
    assert len(doubted) < 20


def test_a_board_that_is_far_away_is_found():
    owners, _ = laid_out(AMERICA, 5)
    picture = photograph(AMERICA, owners, {}, 5, shot=Shot(size=(2400, 1800), fill=0.33))
    wrong, doubted = mistakes(AMERICA, read_picture(picture, AMERICA), owners, {})
    assert wrong <= doubted


def test_reading_is_a_pure_function(finished):
    picture, before = finished[0], finished[0].copy()
    first = read_picture(picture, AMERICA)
    read_picture(photograph(EUROPE, {}, {}, 6), EUROPE)
    assert read_picture(picture, AMERICA) == first
    assert np.array_equal(picture, before)


def test_only_those_who_play_are_named(finished):
    picture, owners = finished
    reading = read_picture(picture, AMERICA, Known(players=("red", "blue", "green", "yellow")))
    assert all("black" not in seen.guesses for seen in reading.tracks)
    assert all(reading.tracks[id_].doubt for id_, colour in owners.items() if colour == "black")


def test_another_board_is_named(finished):
    with pytest.raises(Malformed, match=f"board of {AMERICA.title}, not of {EUROPE.title}"):
        read_any(finished[0], [EUROPE], others=[EUROPE, AMERICA])
    with pytest.raises(NoBoard, match="take it again"):
        read_picture(finished[0], EUROPE)


def test_editions_that_share_a_board_read_alike(finished):
    mega = editions.load("usa-1910-mega").edition
    assert read_any(finished[0], [EUROPE, AMERICA, mega])[0] is AMERICA
    assert read_picture(finished[0], mega) == read_picture(finished[0], AMERICA)


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (9, 700), (640, 480)])
def test_a_picture_of_no_board_is_refused(size):
    noise = np.random.default_rng(0).integers(256, size=(*size[::-1], 3), dtype=np.uint8)
    for picture in noise, noise * 0, noise * 0 + 255:
        with pytest.raises(NoBoard, match="No board"):
            read_picture(picture, AMERICA)


def test_a_bare_tablecloth_and_a_mirror_image_are_refused(finished):
    cloths = [tablecloth(np.random.default_rng(seed), (800, 600)) for seed in range(6)]
    for picture in [*cloths, finished[0][:, ::-1]]:
        with pytest.raises(NoBoard, match="No board"):
            read_picture(picture, AMERICA)


def test_a_picture_that_cannot_show_the_trains_is_refused(finished):
    with pytest.raises(Malformed, match="too small"):
        read_picture(perspective.resized(finished[0], 0.25), AMERICA)
    with pytest.raises(Malformed, match="colour"):
        read_picture(finished[0][..., [1, 1, 1]].copy(), AMERICA)


def test_corners_marked_roughly_and_in_any_order_choose_between_two_boards(finished):
    picture, owners = finished
    both = np.hstack([photograph(AMERICA, {}, {}, 7), np.rot90(picture, 2)])
    true = np.array(read_picture(picture, AMERICA).corners)
    marks = (1 - true) * [0.5, 1] + [0.5, 0] + np.random.default_rng(0).normal(0, 0.008, (4, 2))
    reading = read_picture(both, AMERICA, corners=tuple(map(tuple, marks[[2, 0, 3, 1]])))
    assert mistakes(AMERICA, reading, owners, {})[0] == set()


@pytest.mark.parametrize(
    "corners",
    [
        [(0.5, 0.5)] * 4,
        [(0, 0), (0.3, 0.3), (0.6, 0.6), (1, 1)],
        [(0, 0), (1e-4, 0), (1e-4, 1e-4), (0, 1e-4)],
    ],
)
def test_corners_that_mark_nothing_do_no_harm(finished, corners):
    assert read_picture(finished[0], AMERICA, corners=corners) == read_picture(finished[0], AMERICA)


def test_the_straightened_board_has_each_train_on_its_space():
    red = track(AMERICA, "Los Angeles-El Paso")
    shot = Shot(tilt=10, turn=130, harshness=0, untidiness=0)
    picture = photograph(AMERICA, {red.id: "red"}, {}, 8, shot=shot)
    straight = straighten(picture, AMERICA, read_picture(picture, AMERICA).corners, 2)
    assert straight.shape == (1050, 1590, 3)
    plan = plan_of(AMERICA.board)
    for x, y in (2 * plan.centres[plan.tracks == red.id]).astype(int):
        r, g, b = straight[y - 3 : y + 3, x - 3 : x + 3].mean((0, 1))
        assert r > 1.7 * max(g, b)


def test_a_board_with_no_measurements_cannot_be_read(finished):
    with pytest.raises(Malformed, match="not measured"):
        read_picture(finished[0], editions.load("marklin").edition)
