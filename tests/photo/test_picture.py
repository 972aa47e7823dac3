"""Picture files as phones and computers save them, and files that are no pictures."""

import io
import struct
import zlib
from random import Random

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from companion.errors import Malformed
from companion.photo import limits
from companion.photo.picture import decode, encode_jpeg

FORMATS = ["JPEG", "PNG", "WEBP", "HEIF"]
CORNERS = np.uint8([[(200, 30, 30), (30, 160, 60)], [(30, 60, 200), (230, 220, 40)]])
QUARTERS = CORNERS.repeat(64, 0).repeat(96, 1)


def saved(image, kind, **options):
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def assert_shows(picture, wanted):
    assert picture.shape == wanted.shape
    assert np.abs(picture.astype(int) - wanted).mean() < 6


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("rotation", [None, *range(1, 9)])
def test_each_kind_is_turned_upright_once(kind, rotation):
    image = Image.fromarray(QUARTERS)
    exif = image.getexif()
    if rotation:
        exif[ExifTags.Base.Orientation] = rotation
    upright = np.asarray(ImageOps.exif_transpose(image))
    assert_shows(decode(saved(image, kind, exif=exif.tobytes()), "it"), upright)


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        ("JPEG", "CMYK", {}),
        ("JPEG", "RGB", {"progressive": True}),
        ("JPEG", "RGB", {"exif": b"Exif\0\0not a tag"}),
        ("MPO", "RGB", {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}),
        ("PNG", "RGBA", {}),
        ("PNG", "P", {}),
        ("WEBP", "RGBA", {"lossless": True}),
    ],
)
def test_other_ways_of_saving_read_alike(kind, mode, options):
    image = Image.fromarray(QUARTERS).convert(mode, palette=Image.Palette.ADAPTIVE)
    assert_shows(decode(saved(image, kind, **options), "it"), QUARTERS)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_picture_is_scaled_down(kind):
    picture = decode(saved(Image.fromarray(QUARTERS).resize((4032, 2688), 0), kind), "it")
    assert 1900 <= picture.shape[1] <= 2400
    assert_shows(picture[[0, -1]][:, [0, -1]], CORNERS)


def test_what_is_encoded_decodes():
    assert_shows(decode(encode_jpeg(QUARTERS), "it"), QUARTERS)


@pytest.mark.parametrize(
    "content", [b"", b"{}", b"<svg/>", b"%PDF-1.7", saved(Image.fromarray(QUARTERS), "GIF")]
)
def test_a_file_that_is_no_picture_is_refused_by_name(content):
    with pytest.raises(Malformed, match=r"^holiday.jpg is not a JPEG, PNG, WebP or HEIC"):
        decode(content, "holiday.jpg")


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("share", [0.02, 0.5, 0.95])
def test_a_file_that_is_cut_short_is_refused(kind, share):
    noise = np.random.default_rng(0).integers(256, size=(96, 128, 3), dtype=np.uint8)
    content = saved(Image.fromarray(noise), kind)
    with pytest.raises(Malformed, match=r"^it .*damaged"):
        decode(content[: int(len(content) * share)], "it")


@pytest.mark.parametrize("kind", FORMATS)
def test_a_spoilt_file_is_refused_or_decoded(kind):
    chance, sound = Random(kind), saved(Image.fromarray(QUARTERS), kind)
    for _ in range(150):
        content = bytearray(sound)
        for _ in range(chance.randint(1, 4)):
            content[chance.randrange(min(len(content), 700))] = chance.randrange(256)
        try:
            assert decode(bytes(content), "it").shape[2] == 3
        except Malformed as refusal:
            assert str(refusal).startswith("it ")


@pytest.mark.parametrize("side", [6000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    content = bytearray(saved(Image.new("RGB", (1, 1)), "PNG"))
    content[16:24] = struct.pack(">II", side, side)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    with pytest.raises(Malformed, match=r"pixels.*lower resolution"):
        decode(bytes(content), "it")


def test_too_many_bytes_are_refused():
    with pytest.raises(Malformed, match="limit of 30 MB"):
        decode(bytes(limits.MAX_BYTES + 1), "it")
