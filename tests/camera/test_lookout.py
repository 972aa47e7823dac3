"""What the camera's process makes of good, late, frozen and damaged frames, on a virtual clock."""

import io
import itertools
import re

import pytest
from PIL import Image

from companion.camera import lookout
from companion.camera.capture import Capture
from companion.camera.frame import Frame
from companion.camera.lookout import Lookout
from companion.camera.watcher import DARK, GLANCE
from companion.devices.camera_messages import Order, Report
from companion.devices.health import Fault
from companion.sim.photograph.film import Film, Still
from tests.camera.evening import Filmed
from tests.camera.stand_ins import jpeg


class Post:
    """A capture and a lookout in one thread, which glances after every frame."""

    def __init__(self, brief=None):
        self.now, self.reports = 0.0, []
        self.capture = Capture(lambda: self._frames, lambda: self.now)
        self.lookout = Lookout(self.now)
        self.lookout.glance(Order(True, brief), self.capture.wait(0), self.now)

    def glance(self, **asked):
        self.reports.append(self.lookout.glance(Order(**asked), self.capture.wait(0), self.now))
        return self.reports[-1]

    def idle(self, seconds):
        self.now += seconds
        return self.glance()

    def film(self, seconds, shoot, fault=None):
        def frames():
            for _ in range(round(seconds / GLANCE)):
                self.now += GLANCE
                yield Frame(shoot())
                self.glance()
            if fault:
                raise Fault(fault)

        self._frames = frames()
        self.pause = self.capture.read()
        return self.glance()


def noise():
    return itertools.cycle([jpeg(0), jpeg(1)]).__next__


@pytest.fixture(scope="module")
def filmed():
    return Filmed()


def test_with_no_game_a_working_camera_is_well_whatever_it_sees():
    post = Post()
    assert post.idle(5) == Report()
    assert post.film(40, noise()) == Report(None, (320, 240))
    assert not any(report.problem for report in post.reports)


def test_a_camera_that_never_starts_is_reported():
    assert Post().film(0, noise(), "Plug it in.").problem == "Plug it in."
    assert Post().idle(lookout.STARTING).problem == lookout.SILENT


def test_a_short_drop_goes_unremarked_and_a_long_one_is_told_with_its_cause():
    post = Post()
    post.film(1, noise(), "Plug it in.")
    assert post.idle(2).problem is None
    assert post.idle(2) == Report("Plug it in.")
    assert post.film(GLANCE, noise()).problem is None
    assert post.idle(4).problem == lookout.SILENT


def test_a_source_is_tried_ever_less_often_until_it_has_worked_a_while(caplog):
    post, pauses = Post(), []
    for seconds in 0, 0, 0, 0, 0, 0, 1, 6, 0:
        post.film(seconds, noise(), "Plug it in.")
        pauses.append(post.pause)
    assert pauses == [0.5, 1, 2, 4, 5, 5, 5, 0.5, 1]
    assert caplog.text.count("Plug it in.") == 3


def test_the_very_same_frame_for_ten_seconds_is_frozen():
    post = Post()
    assert post.film(9, jpeg).problem is None
    assert post.film(2, jpeg) == Report(lookout.FROZEN)
    assert post.film(GLANCE, lambda: jpeg(1)).problem is None


def test_a_source_that_stays_frozen_is_opened_afresh():
    post = Post()
    for reopened_at in 30.2, 60.2:
        assert post.film(100, jpeg).problem == lookout.FROZEN
        assert post.now == pytest.approx(reopened_at, abs=0.5)


def test_a_covered_camera_is_dark_rather_than_frozen(filmed):
    assert Post(filmed.brief).film(12, lambda: jpeg(brightest=1)).problem == DARK


@pytest.mark.parametrize("has_game", [False, True])
@pytest.mark.parametrize(
    ("content", "word"),
    [(b"\xff\xd8\xff\xd9", "damaged"), (jpeg()[:5000], "damaged"), (jpeg(0, (1, 1)), "too small")],
    ids=["empty", "cut short", "one pixel"],
)
def test_rubbish_is_told_only_if_it_lasts(filmed, has_game, content, word):
    post = Post(filmed.brief if has_game else None)
    post.film(1, lambda: jpeg(brightest=1))
    assert post.film(1, lambda: content).problem is None
    assert word in post.film(4, lambda: content).problem


def test_a_webcams_jpeg_needs_no_huffman_tables():
    content = jpeg()
    while tables := re.search(rb"\xff\xc4(..)", content, re.DOTALL):
        content = content[: tables.start()] + content[tables.start(1) + int.from_bytes(tables[1]) :]
    assert Post().film(4, lambda: content) == Report(None, (320, 240))


def test_it_catches_up_after_a_gap_and_shows_only_the_board(filmed):
    post, track = Post(filmed.brief), filmed.track("Denver-Santa Fe")
    assert post.glance(wants_picture=True).picture is None
    assert post.film(2, lambda: filmed.film.shoot(Still()), "Gone.").sights.pieces == {}
    width, height = Image.open(io.BytesIO(post.glance(wants_picture=True).picture)).size
    assert width / height == pytest.approx(795 / 525, rel=0.01)
    post.idle(60)
    assert post.glance(wants_picture=True) == Report("Gone.")
    played = Still(filmed.trains(track, "blue"))
    assert post.film(2, lambda: filmed.film.shoot(played)).sights.pieces[track].colour == "blue"
    # As when a phone's app is set to another size in the middle of a game.
    other = Film(filmed.board, size=(1280, 960))
    report = post.film(6, lambda: other.shoot(played))
    assert (report.resolution, list(report.sights.pieces)) == ((1280, 960), [track])
