"""The whole simulated board, with its real threads."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from companion.config import Config
from companion.errors import Illegal, Malformed, Unavailable
from companion.lights.palette import DARK
from companion.lights.scene import Scene
from companion.rules.board import City
from companion.sim.board import COLOURS, SimBoard
from tests.devices.stepper import Log, board_of

BIG, SMALL = board_of(100, "big"), board_of(5, "small")


@pytest.fixture
def start(tmp_path):
    started = []

    def start(board=BIG, folder=tmp_path):
        sim, log = SimBoard(folder), Log()
        sim.put_wait = sim.tap_wait = 30
        started.append(sim)
        sim.rig.start(log.post)
        sim.rig.fit(board)
        return sim, log

    yield start
    for sim in started:
        sim.rig.stop()


def until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_each_move_is_posted_before_it_answers(start):
    sim, log = start()
    assert sim.rig.sensed() == frozenset()
    for track, present, trains in [(99, True, {99}), (0, True, {0, 99}), (99, False, {0})]:
        sim.put(track, present)
        assert log.sensed[-1] == sim.trains() == sim.rig.sensed() == trains
    sim.clear()
    assert log.sensed[-1] == sim.trains() == frozenset()


def test_moves_from_many_threads_all_count(start):
    sim, log = start()
    with ThreadPoolExecutor(8) as hands:
        list(hands.map(sim.put, range(8), [True] * 8))
    assert log.sensed[-1] == set(range(8))


def test_a_move_needs_a_map_and_a_track_of_it(start):
    sim, _ = start(None)
    assert (sim.board, sim.wiring, set(sim.pixels())) == (None, None, {DARK})
    with pytest.raises(Illegal, match="Start a game"):
        sim.put(0, True)
    sim.rig.fit(SMALL)
    for track in (-1, 5):
        with pytest.raises(Malformed):
            sim.put(track, True)


def test_a_train_put_on_a_cut_chain_is_sensed_once_it_is_mended(start):
    sim, log = start()
    sim.chain.cut_after, sim.put_wait = 2, 0.05
    sim.put(3, True)
    until(lambda: any(log.problems))
    assert sim.trains() == {3}
    assert not any(log.sensed)
    sim.chain.cut_after = None
    until(lambda: log.sensed[-1:] == [{3}])


def test_fitting_a_broken_chain_answers_with_nothing_sensed(start):
    sim, _ = start()
    sim.chain.data_stuck = True
    assert sim.rig.fit(SMALL).pixel_count == 15
    assert sim.rig.sensed() is None


def test_another_map_is_a_bare_board_and_the_same_map_is_no_change(start):
    sim, log = start()
    sim.put(2, True)
    wiring = sim.wiring
    assert sim.rig.fit(replace(BIG)) is wiring
    assert sim.rig.sensed() == {2}
    for board in (SMALL, BIG, SMALL):
        assert sim.rig.fit(board) is sim.wiring
        assert sim.rig.sensed() == sim.trains() == frozenset()
        assert len(sim.pixels()) == 3 * len(board.tracks)
    sim.put(4, True)
    assert not any(log.sensed[log.sensed.index({2}) + 1 : -1])
    assert not any(log.problems)


def test_trains_stay_without_a_goodbye_even_if_the_tracks_are_reordered(start, tmp_path):
    first, _ = start(SMALL)
    first.put(1, True)
    tracks = tuple(replace(track, id=n) for n, track in enumerate(reversed(SMALL.tracks)))
    second, log = SimBoard(tmp_path), Log()
    second.rig.fit(replace(SMALL, tracks=tracks))
    assert second.rig.sensed() == second.trains() == {3}
    second.rig.start(log.post)
    try:
        until(lambda: log.sensed == [{3}])
    finally:
        second.rig.stop()


def test_colours_and_stations_stay_and_a_colourless_file_opens(start, tmp_path):
    board = replace(SMALL, cities=(City("C0", 0, 0),))
    old = f'{{"version": 1, "map": "{board.id}", "tracks": [["C1", "C2", 1]]}}'
    (tmp_path / "sim-trains.json").write_text(old)
    first, _ = start(board)
    first.put(2, True, "blue")
    first.put("C0", True, "green")
    second = SimBoard(tmp_path)
    second.rig.fit(board)
    assert second.pieces == {1: None, 2: "blue", "C0": "green"}
    assert second.rig.sensed() == second.trains() == {1, 2}


@pytest.mark.parametrize("sensors", [None, {}])
def test_under_a_camera_there_are_sensors_only_if_the_config_has_some(tmp_path, sensors):
    sim = SimBoard(tmp_path, Config(format=1, camera={"source": "sim"}, sensors=sensors))
    assert bool(sim.rig.fit(SMALL).sensors) == (sensors is not None)
    assert sim.rig.sensed() == (None if sensors is None else frozenset())
    sim.rig.stop()


@pytest.mark.parametrize(
    "content", [b"", b"\xff\x00", b"[]", b'{"version": 3, "map": "big", "tracks": []}']
)
def test_an_unreadable_trains_file_is_kept_aside(start, tmp_path, content, caplog):
    (tmp_path / "sim-trains.json").write_bytes(content)
    sim, _ = start()
    assert sim.trains() == frozenset()
    assert (tmp_path / "sim-trains.unreadable").read_bytes() == content
    assert "starts empty" in caplog.text


def test_a_move_that_cannot_be_saved_is_not_made(start, tmp_path):
    sim, _ = start(folder=tmp_path / "data")
    (tmp_path / "data").write_text("in the way")
    with pytest.raises(Unavailable):
        sim.put(1, True)
    assert sim.trains() == sim.chain.active == frozenset()


def test_every_tap_is_its_own_from_many_threads_straight_after_the_start(start):
    sim, log = start()
    assert list(sim.rig.cards.values()) == list(COLOURS)
    colours = ["red", "red", *COLOURS]

    def tap(colour):
        sim.tap(sim.card(colour))
        assert sim.card(colour) in log.tapped

    with ThreadPoolExecutor(len(colours)) as hands:
        list(hands.map(tap, colours))
    assert sorted(sim.rig.cards[uid] for uid in log.tapped) == sorted(colours)
    sim.tap(" A1:B2:C3:D4")
    assert log.tapped[-1] == "a1b2c3d4"


@pytest.mark.parametrize("uid", ["", "a1b2c3", "a1b2c3d4e", "a1b2c3zz", "0xa1b2c3", "ab" * 11])
def test_a_bad_uid_is_malformed(tmp_path, uid):
    with pytest.raises(Malformed, match="4, 7 or 10 bytes"):
        SimBoard(tmp_path).tap(uid)


def test_there_is_no_orange_card(tmp_path):
    with pytest.raises(Malformed, match="no 'orange'"):
        SimBoard(tmp_path).card("orange")


def test_a_tap_on_an_unplugged_reader_says_so_and_does_not_arrive_later(start):
    sim, log = start()
    sim.tap(sim.card("blue"))
    sim.cable.unplug()
    until(lambda: any(log.problems))
    sim.tap_wait = 0.05
    with pytest.raises(Unavailable):
        sim.tap(sim.card("red"))
    sim.cable.plug_in()
    sim.tap_wait = 30
    sim.tap(sim.card("green"))
    assert log.tapped == [sim.card("blue"), sim.card("green")]


def test_two_boards_light_their_own_strips_and_stop_dark(start, tmp_path):
    (one, _), (other, _) = start(SMALL), start(SMALL, tmp_path / "other")
    one.put(0, True)
    one.rig.show(Scene(SMALL, owners={0: "red"}))
    until(lambda: one.pixels()[0] != DARK)
    assert [r > 2 * max(g, b) for r, g, b in one.pixels()] == [True] * 3 + [False] * 12
    assert (other.pixels(), other.rig.sensed()) == ([DARK] * 15, frozenset())
    one.rig.stop()
    until(lambda: one.pixels() == [DARK] * 15)


def test_it_takes_the_configs_colours_limits_and_kind_of_sensor(tmp_path):
    lights = {"brightness": 0.2, "colours": {"red": (0, 0, 250)}}
    sim = SimBoard(tmp_path, Config(format=1, lights=lights, sensors={"kind": "buttons"}))
    sim.rig.start(Log().post)
    try:
        sim.rig.fit(SMALL)
        sim.rig.show(Scene(SMALL, owners={0: "red"}))
        until(lambda: sim.pixels()[0] != DARK)
        assert (sim.pixels()[0], sim.rig.momentary) == ((0, 0, 50), True)
    finally:
        sim.rig.stop()
