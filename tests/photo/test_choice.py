"""Which board a picture is read as, when the owner has traced boards too."""

from functools import cache

import pytest

from companion import editions
from companion.errors import Malformed
from companion.photo.finder import Finder
from companion.photo.reader import read_any, read_picture
from companion.photo.reading import NoBoard
from companion.sim.photograph import Shot, photograph
from tests.photo.boards import laid_out, mistakes
from tests.photo.traced import changed, invented, remeasured, without

EUROPE, AMERICA = editions.load("europe"), editions.load("north-america")
# It lacks two routes, of seven spaces in all.
VARIANT = without(EUROPE, {t.id for t in EUROPE.board.tracks if "Lisboa" in t.route or t.id == 2})


@cache
def photo(game):
    return photograph(game.edition, *laid_out(game.edition, 1), 1, shot=Shot((1200, 900)))


def chosen(shown, *games):
    return read_any(photo(shown), [game.edition for game in games])[0].id


@cache
def half_europe():
    """Europe's west, with an east of its own."""
    west, east = (
        without(
            game,
            {
                id_
                for id_, spots in enumerate(game.board.measurements.spaces)
                if any(is_out(s.x) for s in spots)
            },
        ).definition
        for game, is_out in [
            (EUROPE, lambda x: x > 540),
            (invented(1, cities=40), lambda x: x < 560),
        ]
    )
    both = {
        key: west["measurements"][key] + east["measurements"][key] for key in ("cities", "spaces")
    }
    return changed(
        VARIANT,
        id="half",
        title="Half",
        cities=west["cities"] + east["cities"],
        tracks=west["tracks"] + east["tracks"],
        measurements=west["measurements"] | both,
    )


@pytest.mark.parametrize("shown", [EUROPE, VARIANT], ids=["base", "variant"])
def test_a_variant_and_its_base_are_told_apart(shown):
    assert chosen(shown, EUROPE, VARIANT) == shown.edition.id


def test_the_owners_measurements_win_a_near_tie_but_not_when_they_are_far_out():
    close, far = remeasured(EUROPE, 1, 0.7), remeasured(EUROPE, 2, 6)
    assert chosen(EUROPE, EUROPE, far, close) == close.edition.id
    assert chosen(EUROPE, EUROPE, far) == "europe"


def test_boards_that_fit_about_as_well_are_named_and_can_be_chosen():
    ours = remeasured(EUROPE, 1, 0.7).edition
    every = [EUROPE.edition, AMERICA.edition, ours]
    for wanted, taken, rival in [
        (AMERICA.edition, ours, EUROPE.edition),
        (EUROPE.edition, EUROPE.edition, ours),
    ]:
        read = read_any(photo(EUROPE), every, wanted=wanted)
        assert (read.edition, read.rivals) == (taken, (rival,))


def test_a_board_that_is_partly_a_known_one_is_not_read_as_it():
    half = half_europe()
    with pytest.raises(NoBoard, match=r"partly like .*Europe"):
        read_picture(photo(half), EUROPE.edition)
    with pytest.raises(Malformed, match=r"board of Half, not of .*Europe"):
        read_any(photo(half), [EUROPE.edition], others=[EUROPE.edition, half.edition])
    assert chosen(half, EUROPE, half) == "half"
    assert chosen(EUROPE, half, EUROPE) == "europe"


def test_a_map_with_fewer_tracks_is_read_on_the_whole_board_only_if_it_is_named():
    fewer = without(EUROPE, set(range(20)))
    owners, stations = laid_out(EUROPE.edition, 1)
    kept = {id_ - 20: colour for id_, colour in owners.items() if id_ >= 20}
    reading = read_picture(photo(EUROPE), fewer.edition)
    assert mistakes(fewer.edition, reading, kept, stations)[0] == set()
    with pytest.raises(NoBoard, match="partly like Variant"):
        chosen(EUROPE, fewer, AMERICA)


def test_the_trains_choose_between_two_boxes_of_one_board():
    pale = changed(EUROPE, id="pale", colours=["white", "red", "purple", "yellow", "black"])
    assert chosen(pale, EUROPE, pale) == "pale"
    assert chosen(EUROPE, EUROPE, pale) == "europe"


def test_once_a_board_is_found_unrelated_ones_are_not_sought(monkeypatch):
    sought, find = [], Finder.find
    monkeypatch.setattr(
        Finder, "find", lambda self, plan: sought.append(plan.board.id) or find(self, plan)
    )
    own = [invented(seed, (400, 300), 14) for seed in range(12)]
    assert chosen(EUROPE, EUROPE, AMERICA, *own, VARIANT) == "europe"
    assert sought == ["europe", "own-variant"]
