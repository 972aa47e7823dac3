import cmath
import math

import pytest

from companion import editions
from companion.geometry import drawing, layout
from companion.geometry.overlaps import overlaps
from tests.editions.folders import MEASURED, edition, write
from tests.geometry.paper import faults

retail = pytest.mark.parametrize("id_", ["north-america", "europe"])


@retail
def test_the_drawing_lies_over_the_real_board(id_):
    board = editions.load(id_).board
    drawn, measured = drawing(board), board.measurements
    left, top, width, height = drawn["board"]

    def on_board(x, y):
        return complex((x - left) / width * measured.width, (y - top) / height * measured.height)

    for city, at in zip(drawn["cities"], measured.cities, strict=True):
        assert abs(on_board(city["x"], city["y"]) - complex(*at)) < 0.2
    for track, spots in zip(drawn["tracks"], measured.spaces, strict=True):
        for (x, y, degrees, length, across), spot in zip(track["spaces"], spots, strict=True):
            # Where two spaces touch, an end is trimmed, which moves the middle a little.
            assert abs(on_board(x, y) - complex(spot.x, spot.y)) < 1.5
            assert math.remainder(degrees - spot.angle, 180) == pytest.approx(0, abs=0.1)
            assert 22 < length / width * measured.width < 26
            assert 7.5 < across / width * measured.width < 9


@retail
def test_edition_check_has_nothing_to_say_of_a_retail_board(id_):
    assert overlaps(editions.load(id_).board) == []


def test_an_automatic_layout_claims_no_real_board():
    assert "board" not in drawing(editions.load("marklin").board)


def test_spaces_head_for_b_and_a_route_abroad_ends_past_its_last_space(tmp_path):
    board = edition(write(tmp_path / "lake", **MEASURED)).board
    laid = layout(board)
    headings = [
        [round(math.degrees(cmath.phase(space.heading)) % 360, 1) for space in track.spaces]
        for track in laid.tracks
    ]
    assert headings == [[0, 358.5], [180, 180], [270, 270]]
    abroad = laid.tracks[2]
    assert laid.places[2].dots == (abroad.end,)
    assert abroad.end - abroad.spaces[-1].centre == pytest.approx(-28j, abs=1)
    assert faults(board, laid) == []
