"""Photos of empty boards to trace, and tracings that have got some way."""

import io
from functools import cache

import numpy as np
from PIL import Image

from companion.photo.picture import encode_jpeg
from companion.photo.plan import plan_of
from companion.sim.photograph.printed import paint_board
from tests.photo.traced import invented
from tests.served import accepted

# The table shows round the board, which has these corners in its photo.
CORNERS = [(0.05, 0.05), (0.95, 0.05), (0.95, 0.95), (0.05, 0.95)]


@cache
def small():
    return invented(1, (400, 300), 12).board


@cache
def photo_of(board, turns=0):
    """A JPEG of the empty board from straight above, turned so many quarters anticlockwise."""
    picture = paint_board(plan_of(board), np.random.default_rng(1), 2).picture
    painted = Image.open(io.BytesIO(encode_jpeg(picture)))
    table = Image.new("RGB", [round(side / 0.9) for side in painted.size], "tan")
    table.paste(painted, [round(side * 0.05) for side in table.size])
    return encode_jpeg(np.asarray(table.rotate(90 * turns, expand=True)))


def places(board):
    """Each city's place in millimetres, by name."""
    return {city.name: at for city, at in zip(board.cities, board.measurements.cities, strict=True)}


def spaces_of(board, track):
    return [[spot.x, spot.y, spot.angle % 180] for spot in board.measurements.spaces[track.id]]


def line_of(board, track):
    """The points that a finger passes on its way along a track."""
    return [places(board)[track.a], *spaces_of(board, track), places(board)[track.b]]


def begun(served, board, *, cities=False, tracks=(), **new):
    """Starts a tracing that has its photo, and perhaps its cities and some tracks. Returns its id.

    A city's or track's id is its number on the board.
    """
    tracing = served.post("/api/tracings", new)
    id_, size = tracing["id"], board.measurements
    query = {"revision": tracing["revision"], "width": size.width, "height": size.height}
    query["corners"] = [number for corner in CORNERS for number in corner]
    path = f"/api/pictures/tracings/{id_}"
    tracing = accepted(served.http.post(path, params=query, content=photo_of(board)))
    if cities:
        ids = {city.name: n for n, city in enumerate(board.cities)}
        draft = tracing["draft"] | {
            "cities": [
                {"id": ids[name], "name": name, "x": x, "y": y, "country": False, "sure": True}
                for name, (x, y) in places(board).items()
            ],
            "tracks": [
                {"id": t.id, "a": ids[t.a], "b": ids[t.b], "spaces": spaces_of(board, t)}
                | {"colour": t.colour, "tunnel": False, "ferry": 0, "sure": True}
                for t in tracks
            ],
        }
        served.post(f"/api/tracings/{id_}/draft", {"revision": tracing["revision"], "draft": draft})
    return id_


def alter(served, id_, change):
    """Changes a tracing's draft behind the page's back."""
    tracing = served.get(f"/api/tracings/{id_}")
    change(tracing["draft"])
    served.post(f"/api/tracings/{id_}/draft", {key: tracing[key] for key in ("revision", "draft")})
