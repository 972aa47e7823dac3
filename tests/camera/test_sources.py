"""Each kind of source, against a stand-in for the camera."""

import base64
import itertools
import threading

import cv2
import numpy as np
import pytest

from companion.camera.sources import mjpeg, pi, stream, webcam
from companion.devices.health import Fault
from tests.camera.stand_ins import MULTIPART, Phone, install_rpicam, is_running, jpeg, part
from tests.served import free_port


def with_thumbnail(content):
    exif = b"Exif\0\0" + jpeg(9, (16, 12))
    return content[:2] + b"\xff\xe1" + (len(exif) + 2).to_bytes(2) + exif + content[2:]


JPEGS = [
    jpeg(0, (32, 24)),
    with_thumbnail(jpeg(1, (32, 24))),
    jpeg(2, (32, 24), progressive=True),
    jpeg(3, (32, 24), restart_marker_blocks=1),
    jpeg(4, (32, 24))[:-2] + b"\xff\xff\xff\xd9",
]
FRAMINGS = {
    "bare": lambda content: content,
    "with lengths": part,
    "with no lengths": lambda content: b"--x\nContent-type: image/jpeg\n\n" + content,
    "with wrong lengths": lambda content: b"----b\r\nContent-Length: 7\r\n\r\n" + content + b"\0\0",
}


def until_it_fails(frames):
    """Returns the frames' contents, and the fault that ends them."""
    contents = []
    with pytest.raises(Fault) as fault:
        contents.extend(frame.content for frame in frames)
    return contents, fault.value


@pytest.mark.parametrize("piece", [1, 2, 7, 1000, 100_000])
@pytest.mark.parametrize("framing", FRAMINGS)
def test_jpegs_come_out_whole_however_they_are_framed_and_cut(framing, piece):
    sent, splitter = b"".join(map(FRAMINGS[framing], JPEGS)), mjpeg.Splitter()
    pieces = (sent[at : at + piece] for at in range(0, len(sent), piece))
    assert [found for more in pieces for found in splitter.feed(more)] == JPEGS


def test_a_jpeg_cut_short_anywhere_costs_at_most_the_next_one_too():
    for cut in range(len(JPEGS[0])):
        after = b"".join(map(part, [jpeg(1), jpeg(2)]))
        assert mjpeg.Splitter().feed(part(JPEGS[0][:cut]) + after)[-1] == jpeg(2)
    assert mjpeg.Splitter().feed(part(jpeg(0)[:-99]) + part(jpeg(1))) == [jpeg(1)]


def test_of_frames_that_arrive_together_only_the_newest_is_taken():
    reads = iter([b"".join(JPEGS), b""])
    assert [frame.content for frame in mjpeg.frames_in(reads.__next__)] == JPEGS[-1:]


def test_a_frame_without_end_and_bytes_without_frames_are_given_up():
    endless = itertools.chain([jpeg()[:-2]], itertools.repeat(bytes(mjpeg.CHUNK)))
    assert str(until_it_fails(mjpeg.frames_in(endless.__next__))[1]) == mjpeg.TOO_LARGE
    rubbish = mjpeg.frames_in(lambda: b"\0\0\0\1 not a picture", itertools.count().__next__)
    assert str(until_it_fails(rubbish)[1]) == mjpeg.NOT_JPEG


def test_a_stream_is_asked_for_directly_with_its_password_in_a_header(monkeypatch):
    with Phone(lambda: [part(jpeg())]) as phone, Phone() as proxy:
        monkeypatch.setenv("http_proxy", f"http://{proxy.host}")
        address = f"http://ann:p%2Fä@ss@{phone.host}/vidéo?action=stream#x"
        contents, fault = until_it_fails(stream.frames(address))
    ((path, headers),) = phone.asked
    assert (contents, str(fault), proxy.asked) == ([jpeg()], stream.UNREACHABLE, [])
    assert path == "/vid%C3%A9o?action=stream"
    assert base64.b64decode(headers["Authorization"].split()[1]).decode() == "ann:p/ä@ss"


def test_a_chunked_stream_is_read():
    sent = part(jpeg())
    pieces = [b"%x\r\n%s\r\n" % (len(piece), piece) for piece in (sent[:999], sent[999:])]
    headers = [("Content-Type", MULTIPART), ("Transfer-Encoding", "chunked")]
    with Phone(lambda: pieces, headers=headers) as phone:
        assert until_it_fails(stream.frames(phone.address))[0] == [jpeg()]


@pytest.mark.parametrize(
    ("status", "headers", "problem"),
    [
        (401, [], stream.LOCKED),
        (404, [], stream.NOT_A_STREAM),
        (503, [], stream.BUSY),
        (200, [("Content-Type", "text/html; charset=utf-8")], stream.NOT_A_STREAM),
        (200, [("Content-Type", "image/jpeg"), ("Content-Length", "9")], stream.NOT_A_STREAM),
    ],
)
def test_an_answer_that_is_no_stream_says_what_to_check(status, headers, problem):
    with Phone(list, status, headers) as phone:
        assert str(until_it_fails(stream.frames(phone.address))[1]) == problem


def test_a_redirect_is_not_followed():
    with Phone() as elsewhere, Phone(list, 302, [("Location", elsewhere.address)]) as phone:
        assert str(until_it_fails(stream.frames(phone.address))[1]) == stream.MOVED
    assert elsewhere.asked == []


def test_a_stream_that_is_absent_or_stalls_is_given_up_without_a_word_of_its_address(monkeypatch):
    monkeypatch.setattr(stream, "TIMEOUT", 0.1)
    done = threading.Event()
    with Phone(lambda: iter(done.wait, True)) as phone:
        for host in phone.host, f"127.0.0.1:{free_port()}":
            _, fault = until_it_fails(stream.frames(f"http://ann:secret@{host}/"))
            assert (str(fault), fault.__cause__) == (stream.UNREACHABLE, None)
        done.set()


def test_rpicam_is_asked_for_endless_mjpeg_and_is_ended_with_its_reader(tmp_path, monkeypatch):
    install_rpicam(tmp_path, monkeypatch, "send(); time.sleep(60)")
    frames = pi.frames()
    assert next(frames).content == jpeg(0)
    frames.close()
    pid, _, arguments = (tmp_path / "started").read_text().partition(" ")
    assert all(o in arguments for o in ("--codec mjpeg", "--timeout 0", "--flush", "--output -"))
    assert not is_running(int(pid))


def test_rpicam_that_is_missing_fails_or_hangs_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert str(until_it_fails(pi.frames())[1]) == pi.NOT_INSTALLED
    then = "os.write(2, b'ERROR: *** no cameras available ***\\n'); sys.exit(255)"
    install_rpicam(tmp_path, monkeypatch, then)
    _, fault = until_it_fails(pi.frames())
    assert str(fault) == pi.NO_PICTURES and "no cameras available" in str(fault.__cause__)
    install_rpicam(tmp_path, monkeypatch, "time.sleep(60)")
    monkeypatch.setattr(mjpeg, "PATIENCE", 0.1)
    assert str(until_it_fails(pi.frames())[1]) == pi.NO_PICTURES


class FakeCapture:
    """Two seconds of a blue wall at 32 frames a second, and then it is unplugged."""

    def __init__(self, has_mjpg):
        self.has_mjpg, self.settings = has_mjpg, {}
        self.grabbed = self.retrieved = self.released = 0

    def __call__(self, *opened):
        self.opened = opened
        return self

    def isOpened(self):
        return True

    def set(self, setting, value):
        if self.has_mjpg or setting != cv2.CAP_PROP_FOURCC:
            self.settings[setting] = value

    def get(self, setting):
        return float(self.settings.get(setting, 0))

    def grab(self):
        self.grabbed += 1
        return self.grabbed <= 64

    def retrieve(self):
        self.retrieved += 1
        if self.settings.get(cv2.CAP_PROP_CONVERT_RGB) == 0:
            return True, np.frombuffer(jpeg(), np.uint8)[None]
        return True, np.full((240, 320, 3), (255, 0, 0), np.uint8)

    def release(self):
        self.released += 1


def webcam_frames(monkeypatch, platform, place, has_mjpg):
    monkeypatch.setattr(cv2, "VideoCapture", capture := FakeCapture(has_mjpg))
    monkeypatch.setattr(webcam.sys, "platform", platform)
    contents, fault = until_it_fails(webcam.frames(place, lambda: capture.grabbed / 32))
    assert (str(fault), capture.released) == (webcam.STOPPED, 1)
    assert capture.retrieved == len(contents) == 10
    assert capture.settings[cv2.CAP_PROP_FRAME_HEIGHT] == 1080
    return capture.opened, contents[0]


def test_a_webcams_own_jpegs_are_passed_on_undecoded(monkeypatch):
    opened, content = webcam_frames(monkeypatch, "linux", "/dev/video2", has_mjpg=True)
    assert (opened, content) == (("/dev/video2", cv2.CAP_V4L2), jpeg())


@pytest.mark.parametrize(("platform", "has_mjpg"), [("linux", False), ("darwin", True)])
def test_other_webcams_are_decoded_only_as_often_as_is_looked(monkeypatch, platform, has_mjpg):
    opened, content = webcam_frames(monkeypatch, platform, "1", has_mjpg)
    assert opened == (1, cv2.CAP_AVFOUNDATION if platform == "darwin" else cv2.CAP_V4L2)
    assert content[0, 0].tolist() == [0, 0, 255]


def test_an_absent_webcam_is_named_by_the_real_opencv(tmp_path):
    assert webcam.ABSENT in str(until_it_fails(webcam.frames(str(tmp_path / "video9")))[1])
