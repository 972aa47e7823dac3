"""An edition that only measures its base's map is of the same box."""

import cmath
import math
import random
from dataclasses import replace

import pytest

from companion import editions
from companion.editions.land import land_under
from companion.geometry import layout
from companion.geometry.shapes import MM_PER_UNIT
from companion.web.camera import camera_view
from tests.editions.folders import edition, write
from tests.filmed import Filmed
from tests.served import Served

MARKLIN = editions.load("marklin")
BOARD = MARKLIN.board


def traced(folder, tracks=BOARD.tracks, moved=None, left=10, base="marklin"):
    """Märklin as a tracing would give it: rows in another order, and routes from their far ends."""
    laid, moved = layout(BOARD), moved or {}

    def mm(point):
        return f"{left + point.real * MM_PER_UNIT:.1f},{10 + point.imag * MM_PER_UNIT:.1f}"

    cities = [
        f"{place.name},{'country' * (place.name in BOARD.countries)},"
        + mm(place.dots[0] + moved.get(place.name, 0))
        for place in laid.places
    ]
    random.Random(1).shuffle(cities)
    routes = [f"{t.b},{t.a},{t.length},{t.colour}" for t in sorted(tracks, key=lambda t: t.b)]
    spaces = [
        f"{t.a},{t.b},{t.number},{n},{mm(s.centre)},{math.degrees(cmath.phase(s.heading)):.0f}"
        for t in tracks
        for n, s in enumerate(laid.tracks[t.id].spaces, 1)
    ]
    return write(
        folder,
        toml=f'based_on = "{base}"\nboard_mm = [525, 795]',
        cities="\n".join(["name,kind,x_mm,y_mm", *cities]),
        routes="\n".join(["a,b,length,colour", *routes]),
        spaces="\n".join(["a,b,track,space,x_mm,y_mm,angle", *spaces]),
    )


def game(folder):
    return editions.build(edition(folder).plain())


@pytest.mark.parametrize("base", ["marklin", "marklin-printed"])
def test_it_keeps_the_id_the_tracks_the_stickers_and_what_was_taught(tmp_path, base):
    ours = game(traced(tmp_path / "ours", base=base))
    assert (ours.board.id, ours.board.tracks) == ("marklin", BOARD.tracks)
    assert ours.teachable.topic == MARKLIN.teachable.topic
    assert ours.stickers.every() == MARKLIN.stickers.every()


def test_each_city_and_space_lies_where_its_own_row_says(tmp_path):
    ours, theirs = layout(game(traced(tmp_path / "ours")).board), layout(BOARD)
    shift = ours.places[0].dots[0] - theirs.places[0].dots[0]
    for one, other in zip(ours.tracks, theirs.tracks, strict=True):
        assert abs(one.spaces[0].centre - other.spaces[0].centre - shift) < 2
    for one, other in zip(ours.places, theirs.places, strict=True):
        assert one.name in BOARD.countries or abs(one.dots[0] - other.dots[0] - shift) < 2


@pytest.mark.parametrize(
    "tracks",
    [BOARD.tracks[:-1], (*BOARD.tracks[:-1], replace(BOARD.tracks[-1], colour="pink"))],
    ids=["one fewer", "another colour"],
)
def test_any_other_track_makes_it_a_map_of_its_own(tmp_path, tracks):
    assert game(traced(tmp_path / "ours", tracks)).board.id == "own-ours"


@pytest.mark.parametrize(("mm", "has_land"), [(0, True), (12, True), (25, False)])
def test_it_has_the_land_unless_a_city_is_far_from_its_place(tmp_path, mm, has_land):
    board = game(traced(tmp_path / "ours", moved={"Rostock": -1j * mm / MM_PER_UNIT})).board
    assert bool(land_under(board)) == has_land


def test_the_camera_tells_two_measurements_of_one_map_apart(tmp_path):
    table, seen = Filmed(tmp_path / "data"), set()
    for left in 10, 12:
        table.host.hardware.camera.choose(game(traced(tmp_path / f"at-{left}", left=left)))
        table.advance(0)
        seen.add(camera_view(table.host)["board"])
    assert len(seen - {None}) == 2


def test_the_pages_offer_one_map_to_wire_and_each_measurement_to_watch(tmp_path):
    with Served(tmp_path) as served:
        for left in 10, 12:
            traced(served.data / "editions" / f"at-{left}", left=left)
        maps = served.get("/api/workshop/maps")
        assert [one["title"] for one in maps if one["id"] == "marklin"] == ["Märklin"]
        assert len(maps) == 3
        assert "board" in served.get("/api/workshop/maps/marklin")
        watched = [board["edition"] for board in served.get("/api/camera/boards")]
        assert watched == ["north-america", "europe", "at-10", "at-12"]
        assert "board" not in served.get("/api/editions/marklin")["board"]
