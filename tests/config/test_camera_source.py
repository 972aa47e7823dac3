import re

import pytest

from companion.config import load_config, reference_config, with_camera
from companion.config.camera import Kind, Source
from companion.errors import Malformed

NONE = load_config(None)


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "config.toml").write_text(text, encoding="utf-8")
        return load_config(tmp_path / "config.toml")

    return load


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        ("pi", Kind.PI),
        ("Pi", Kind.PI),
        ("0", Kind.WEBCAM),
        ("/dev/v4l/by-id/not-plugged-in", Kind.WEBCAM),
        ("HTTP://ann:secret@phone.test:8080/?action=stream", Kind.STREAM),
        ("https://[::1]/video", Kind.STREAM),
    ],
)
def test_a_source_means_the_same_in_the_config_and_on_the_command_line(load, typed, kind):
    config = load(f'format = 1\n[camera]\nsource = "{typed}"')
    assert config.camera.source == with_camera(NONE, typed, sim=False).camera.source
    assert config.camera.source.kind is kind
    assert "secret" not in repr(config)


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("", "should be pi"),
        ("-1", "should be pi"),
        ("ann:secret@phone.test/video", "should be pi"),
        ("rtsp://ann:secret@phone.test/", "only MJPEG"),
        ("file:///secret.mjpg", "only MJPEG"),
        ("http://", "needs a host"),
        ("http://ann:secret/1@phone.test/", "%2F"),
        ("http://ann:secret@phone.test:99999/", "port"),
        ("http://ann:secret@[::1/", "needs a host"),
        ("http://ann:secret@phone..test/", "needs a host"),
        ("http://ann:secret@phone.test/a b", "no spaces"),
    ],
)
def test_a_bad_source_is_refused_and_not_repeated(load, typed, word):
    with pytest.raises(Malformed, match=f"--camera is wrong.*{word}") as from_command:
        with_camera(NONE, typed, sim=False)
    with pytest.raises(Malformed, match=f"camera.source.*{word}") as from_file:
        load(f'format = 1\n[camera]\nsource = "{typed}"')
    assert "secret" not in str(from_command.value) + str(from_file.value).rpartition("toml")[2]


def test_a_webcams_number_needs_no_quotes_but_must_be_a_number(load):
    assert load("format = 1\n[camera]\nsource = 1").camera.source == Source(Kind.WEBCAM, "1")
    with pytest.raises(Malformed, match="should be pi"):
        load("format = 1\n[camera]\nsource = true")


def test_a_file_is_no_webcam_and_sim_needs_the_simulator():
    with pytest.raises(Malformed, match="is not a camera"):
        with_camera(NONE, __file__, sim=False)
    with pytest.raises(Malformed, match="needs --sim"):
        with_camera(NONE, "sim", sim=False)


def test_the_command_line_wins_and_the_simulator_opens_no_camera_of_the_configs(load):
    assert load(reference_config()).camera is None
    config = load(re.sub(r"^#   ", "", reference_config(), flags=re.MULTILINE))
    assert with_camera(config, None, sim=False).camera.source.kind is Kind.PI
    assert with_camera(config, "0", sim=True).camera.source.kind is Kind.WEBCAM
    assert with_camera(config, None, sim=True).camera is None
