from dataclasses import replace

import pytest

from companion.lights.choice import Choice
from companion.lights.layers import (
    CELEBRATION_SECONDS,
    FINAL_ROUND_SECONDS,
    REFUSED_SECONDS,
    SWEEP_SECONDS,
)
from companion.lights.palette import DARK
from companion.lights.render import is_still
from companion.lights.scene import Scene
from tests.lights.board import BOARD, PALETTE, PLAYERS, film, lit

START = 1234.56
GAME = Scene(BOARD, owners={2: "red", 3: "blue"})
STEADY = {2: (PALETTE.red,) * 3, 3: (PALETTE.blue,) * 4}


@pytest.mark.parametrize("scene", [Scene(), Scene(BOARD)])
def test_no_game_and_a_new_game_are_dark_and_still(scene):
    assert lit(scene, START) == {}
    assert is_still(scene, START)


@pytest.mark.parametrize("player", PLAYERS)
def test_exactly_the_spaces_of_an_owned_track_are_lit(player):
    assert lit(Scene(BOARD, owners={4: player}), START) == {4: (PALETTE.player(player),) * 5}


def test_colours_can_be_changed_even_for_free_tracks():
    frame = lit(GAME, START, replace(PALETTE, red=(9, 8, 7), free=(1, 2, 3)))
    assert frame[2] == ((9, 8, 7),) * 3
    assert frame[0] == ((1, 2, 3),)


def test_a_claim_brightens_from_end_to_end():
    scene = replace(GAME, claimed_at={3: START})
    first, _, _, last = lit(scene, START + SWEEP_SECONDS / 2)[3]
    assert first == PALETTE.blue
    assert 0 < last[2] < first[2]


def test_an_undone_claim_does_not_sweep():
    assert lit(replace(GAME, claimed_at={5: START}), START) == STEADY


TIMED = {
    "sweep": (replace(GAME, claimed_at={3: START}), 3, SWEEP_SECONDS),
    "refused": (replace(GAME, refused_at={0: START}), 0, REFUSED_SECONDS),
    "final round": (replace(GAME, final_round_at=START), 0, FINAL_ROUND_SECONDS),
}


@pytest.mark.parametrize("effect", TIMED)
def test_an_effect_is_lit_at_once_and_ends_by_itself(effect):
    scene, track, seconds = TIMED[effect]
    first = lit(scene, START)
    assert DARK not in first[track]
    assert first != STEADY
    assert lit(scene, START - 0.01) == first
    assert not is_still(scene, START + seconds - 0.01)
    assert lit(scene, START + seconds) == STEADY
    assert is_still(scene, START + seconds)


def test_a_refusal_covers_a_waiting_track_and_then_gives_it_back():
    scene = replace(GAME, waiting=frozenset({0}), refused_at={0: START})
    assert set(film(scene, 0, START, REFUSED_SECONDS)) == {PALETTE.refused, DARK}
    assert set(film(scene, 0, START + REFUSED_SECONDS, 2)) == {PALETTE.waiting, DARK}


def test_a_later_claim_ends_a_refusal_but_an_earlier_one_does_not():
    scene = replace(GAME, refused_at={2: START})
    assert lit(replace(scene, claimed_at={2: START + 0.5}), START + 2.1) == STEADY
    assert lit(replace(scene, claimed_at={2: START - 0.5}), START)[2][0] == PALETTE.refused


@pytest.mark.parametrize(("track", "colour"), [(3, PALETTE.blue), (0, PALETTE.waiting)])
def test_missing_trains_blink_in_their_owners_colour_if_they_have_one(track, colour):
    assert set(film(replace(GAME, missing=frozenset({track})), track, START, 2)) == {colour, DARK}


def test_a_forgotten_track_never_goes_dark():
    scene = replace(GAME, waiting=frozenset({0}), forgotten=frozenset({0}))
    colours = set(film(scene, 0, START, 3))
    assert DARK not in colours
    assert len(colours) > 20


def test_the_bright_candidate_is_always_the_one_a_second_tap_takes():
    choice = Choice("green", (5, 0, 1), START)
    scene = Scene(BOARD, waiting=frozenset(choice.tracks), choice=choice, refused_at={5: START})
    for step in range(80):
        now = START + step / 10
        frame = lit(scene, now)
        assert [track for track in frame if frame[track][0] == PALETTE.green] == [choice.lit(now)]
        assert all(max(frame[track][0]) < 50 for track in (0, 1) if track != choice.lit(now))


def test_only_a_player_who_is_owed_a_turn_ripples():
    scene = replace(GAME, final_round_at=START - 60, owed=("blue",))
    assert set(film(scene, 2, START, 3)) == {PALETTE.red}
    ripple = set(film(scene, 3, START, 3))
    assert len(ripple) > 20
    assert DARK not in ripple


@pytest.mark.parametrize("winners", [("red",), ("red", "green")])
def test_the_celebration_shows_every_winner_and_nobody_else(winners):
    scene = replace(GAME, winners=winners, finished_at=START)
    assert lit(scene, START).keys() > STEADY.keys()
    hues = {tuple(map(bool, colour)) for colour in film(scene, 0, START, 5) if colour != DARK}
    assert hues == {tuple(map(bool, PALETTE.player(player))) for player in winners}


@pytest.mark.parametrize("finished_at", [START - CELEBRATION_SECONDS - 0.01, None])
def test_at_rest_the_winner_is_bright_and_the_others_faint(finished_at):
    scene = replace(GAME, winners=("red",), finished_at=finished_at)
    frame = lit(scene, START)
    assert frame.keys() == STEADY.keys()
    assert frame[2] == STEADY[2]
    assert max(frame[3][0]) < max(PALETTE.blue) / 2
    assert is_still(scene, START)
