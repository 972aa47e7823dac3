"""Straightened pictures of empty boards, real and rendered, with where everything truly lies."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator

from companion import editions
from companion.geometry.full_size import full_size
from companion.geometry.shapes import MM_PER_UNIT
from companion.photo import perspective
from companion.photo.picture import decode, encode_jpeg
from companion.photo.plan import Picture, floats, plan_of
from companion.photo.tracing.spaces import Points, points
from companion.photo.tracing.straightening import straightened
from companion.rules.board import Board, Measurements, Spot
from companion.sim.photograph import camera
from companion.sim.photograph.printed import paint_board

# How far a finger misses a corner, each way.
_FINGER_MM = 3


@dataclass(frozen=True)
class Photo:
    """A photo of an empty board. `corners` are fractions of it."""

    name: str
    edition: str
    board: Board
    picture: Picture
    corners: np.ndarray


@dataclass(frozen=True)
class Trial:
    """A straightened JPEG, and the true places of its cities and of each track's spaces."""

    photo: Photo
    content: bytes
    size: tuple[float, float]
    cities: dict[str, complex]
    spaces: list[Points]


def real(folder: Path) -> Iterator[Photo]:
    for entry in json.loads((folder / "photos.json").read_text("utf-8")):
        if entry.get("claims") == []:
            name, edition = entry["file"], entry["edition"]
            picture = decode((folder / name).read_bytes(), name)
            yield Photo(name, edition, measured(edition), picture, floats(entry["corners"]))


@cache
def measured(edition: str) -> Board:
    """Returns an edition's board. One with no measurements takes those of its printed layout."""
    board = editions.load(edition).edition.board
    if board.measurements:
        return board
    layout = full_size(board, MM_PER_UNIT).layout

    def mm(point: complex) -> tuple[float, float]:
        return point.real * MM_PER_UNIT + 25, point.imag * MM_PER_UNIT + 25

    spaces = tuple(
        tuple(Spot(*mm(s.centre), float(np.angle(s.heading, deg=True))) for s in track.spaces)
        for track in layout.tracks
    )
    cities = tuple(mm(place.dots[0]) for place in layout.places)
    width, height = mm(complex(layout.width, layout.height))
    size = round(width + 25), round(height + 25)
    return replace(board, measurements=Measurements(*size, cities, spaces))


def rendered(edition: str, seed: int, harshness: float = 0.3) -> Photo:
    board, rng = measured(edition), np.random.default_rng(seed)
    plan, size = plan_of(board), (1600, 1200) if board.aspect > 1 else (1200, 1600)
    # A country has no dot, so its place goes off the board.
    country = np.array([[city.country] for city in board.cities])
    canvas = paint_board(replace(plan, cities=np.where(country, -99, plan.cities)), rng, 2)
    to_frame = camera.view(plan, camera.stand(plan, rng, 12), 3, size, 0.92)
    frame = camera.on_table(canvas.picture, plan, to_frame, size, rng)
    picture = camera.expose(camera.light(frame, rng, harshness), rng, harshness)
    corners = perspective.project(to_frame, plan.corners) / size
    return Photo(f"{edition} {seed}", edition, board, picture, corners)


def retaken(photo: Photo, rng: Generator) -> Photo:
    """Returns the photo at 1,200 pixels, in other light and in poorer focus."""
    small = perspective.resized(photo.picture, 1200 / max(photo.picture.shape))
    return replace(photo, picture=camera.expose(camera.light(small, rng, 0.6), rng, 0.6))


def marked(photo: Photo, rng: Generator, finger_mm: float = _FINGER_MM) -> Trial:
    """Straightens the photo by corners that are a little off."""
    plan = plan_of(photo.board)
    touched = plan.corners + rng.normal(0, finger_mm, (4, 2))
    corners = perspective.project(perspective.between(plan.corners, photo.corners), touched)
    moved, size = perspective.between(touched, plan.corners), tuple(plan.size.tolist())
    cities, centres = (points(perspective.project(moved, at)) for at in (plan.cities, plan.centres))
    return Trial(
        photo,
        encode_jpeg(straightened(photo.picture, corners, size)),
        size,
        {city.name: at for city, at in zip(photo.board.cities, cities, strict=True)},
        [centres[plan.tracks == track.id] for track in photo.board.tracks],
    )
