from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.lights.choice import Choice
from companion.lights.palette import PRESETS
from companion.lights.render import is_still, render
from companion.lights.scene import Scene
from tests.lights.board import BOARD, PALETTE, PLAYERS

tracks = st.sampled_from([track.id for track in BOARD.tracks])
players = st.sampled_from(PLAYERS)
times = st.floats(0, 20)
track_sets = st.frozensets(tracks, min_size=1)
track_times = st.dictionaries(tracks, times, min_size=1)
some_players = st.lists(players, min_size=1, unique=True).map(tuple)
EVENTS = [
    {"waiting": track_sets},
    {"forgotten": track_sets},
    {"missing": track_sets},
    {"strays": track_sets},
    {"choice": st.builds(Choice, players, track_sets.map(tuple), times)},
    {"claimed_at": track_times},
    {"refused_at": track_times},
    {"final_round_at": times},
    {"owed": some_players},
    {"winners": some_players, "finished_at": st.none() | times},
]


@st.composite
def scenes(draw, most_events):
    scene = Scene(BOARD, owners=draw(st.dictionaries(tracks, players, min_size=3)))
    for event in draw(st.lists(st.sampled_from(EVENTS), min_size=1, max_size=most_events)):
        scene = replace(scene, **draw(st.fixed_dictionaries(event)))
    return scene


# Few events at a time, since one that moves would hide another that wrongly claims to be still.
@settings(derandomize=True, deadline=None, max_examples=300)
@given(scenes(most_events=2))
def test_a_still_scene_never_changes_again(scene):
    moments = [step * 0.37 for step in range(90)]
    still = next((n for n, now in enumerate(moments) if is_still(scene, now)), len(moments))
    for earlier, later in zip(moments[still:], moments[still + 1 :], strict=False):
        assert render(scene, later, PALETTE) == render(scene, earlier, PALETTE)
        assert is_still(scene, later)


@settings(derandomize=True, deadline=None)
@given(scenes(most_events=10), times, st.sampled_from(list(PRESETS.values())))
def test_every_frame_fits_the_strip(scene, now, palette):
    for track, spaces in render(scene, now, palette).items():
        assert len(spaces) == BOARD.tracks[track].length
        for space in spaces:
            assert len(space) == 3
            assert all(isinstance(value, int) and 0 <= value <= 255 for value in space)
