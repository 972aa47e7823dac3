"""Drafts for tests, and a tracer's page as far as the server can tell."""

from copy import deepcopy

import numpy as np

from companion.photo import perspective
from companion.photo.picture import encode_jpeg
from companion.photo.plan import plan_of
from companion.sim.photograph import camera
from companion.sim.photograph.printed import paint_board
from companion.tracing.starts import new_draft
from tests.served import accepted


def city(id_, name, x, y):
    return {"id": id_, "name": name, "x": x, "y": y, "country": False, "sure": True}


def track(id_, a, b, spaces, colour="red"):
    plain = {"tunnel": False, "ferry": 0, "sure": True}
    return {"id": id_, "a": a, "b": b, "colour": colour, "spaces": spaces, **plain}


def lake():
    """Three towns, with a double route of three spaces and a single one of two."""
    return new_draft("Lake", None) | {
        "cities": [
            city(1, "Ash", 100, 100),
            city(2, "Birch", 204, 100),
            city(3, "Cedar", 204, 176),
        ],
        "tracks": [
            track(11, 1, 2, [(124, 95, 0), (152, 95, 0), (180, 95, 0)]),
            track(12, 1, 2, [(124, 105, 0), (152, 105, 0), (180, 105, 0)], "blue"),
            track(13, 2, 3, [(204, 124, 90), (204, 152, 90)], "grey"),
        ],
        "tickets": [{"a": 1, "b": 3, "points": 5, "deck": ""}],
    }


def draft_of(game, based_on=None):
    """What a perfect tracer would make of this measured board."""
    board, measured = game.board, game.board.measurements
    ids = {place.name: id_ for id_, place in enumerate(board.cities, 1)}
    return new_draft(game.box.title, based_on) | {
        "board_mm": (measured.width, measured.height),
        "cities": [
            city(ids[place.name], place.name, *point) | {"country": place.country}
            for place, point in zip(board.cities, measured.cities, strict=True)
        ],
        "tracks": [
            track(t.id, ids[t.a], ids[t.b], [(s.x, s.y, s.angle) for s in spots], t.colour)
            | {"tunnel": t.tunnel, "ferry": t.ferry}
            for t, spots in zip(board.tracks, measured.spaces, strict=True)
        ],
    }


def empty_photo(board, seed=1):
    """Returns a JPEG of the board with nothing on it, and its corners as fractions of that."""
    plan, rng = plan_of(board), np.random.default_rng(seed)
    size = (1600, 1200) if plan.size[0] > plan.size[1] else (1200, 1600)
    to_frame = camera.view(plan, camera.stand(plan, rng, 12), 3, size, 0.92)
    frame = camera.on_table(paint_board(plan, rng, 2).picture, plan, to_frame, size, rng)
    corners = perspective.project(to_frame, plan.corners) / size
    return encode_jpeg(camera.expose(camera.light(frame, rng, 0.3), rng, 0.3)), corners.ravel()


class Tracer:
    """Begins a tracing on a server, and keeps its latest view."""

    def __init__(self, server, **wish):
        self.server = server
        self.view = server.post("/api/tracings", wish)
        self.path = f"/api/tracings/{self.view['id']}"

    @property
    def draft(self):
        return deepcopy(self.view["draft"])

    def send(self, what, headers=None, **body):
        body = {"revision": self.view["revision"], **body}
        return self.server.http.post(f"{self.path}/{what}", json=body, headers=headers)

    def do(self, what, **body):
        answer = accepted(self.send(what, **body))
        self.view = answer.get("tracing", answer)
        return answer

    def upload(self, photo, corners=(0, 0, 1, 0, 1, 1, 0, 1), size=(795, 525), headers=None):
        query = {"corners": list(corners), "width": size[0], "height": size[1]}
        return self.server.http.post(
            f"/api/pictures/tracings/{self.view['id']}",
            content=photo,
            params=query | {"revision": self.view["revision"]},
            headers=headers,
        )

    def photograph(self, board):
        size = board.measurements.width, board.measurements.height
        self.view = accepted(self.upload(*empty_photo(board), size))
