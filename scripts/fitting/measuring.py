"""Reads labelled photos, as taken and as retaken in simulation, and counts the mistakes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np

from companion import editions
from companion.photo.finder import Finder
from companion.photo.networks import Networks
from companion.photo.patches import USUAL_COLOURS
from companion.photo.plan import Picture, plan_of
from companion.photo.reader import look, read_picture
from companion.photo.reading import NoBoard, Reading, Sighting
from companion.photo.verdict import OWNERS
from companion.rules.ticket_to_ride.edition import Edition
from companion.sim.photograph import Shot, camera, photograph
from scripts.fitting.photos import Photo
from scripts.fitting.recolouring import recoloured
from scripts.fitting.scenes import UNLABELLED


@dataclass(frozen=True)
class Place:
    """A route or city. `truth` has the set of labels on each of its tracks."""

    name: str
    truth: list[set[int]]
    seen: list[Sighting]

    @property
    def mixed(self) -> bool:
        return any(len(labels) > 1 for labels in self.truth)

    @property
    def doubted(self) -> bool:
        return any(sighting.doubt for sighting in self.seen)

    @property
    def wrong(self) -> bool:
        read = sorted(OWNERS.index(sighting.owner) for sighting in self.seen)
        return read != sorted(min(labels) for labels in self.truth)


def places(photo: Photo, reading: Reading) -> Iterator[Place]:
    """Yields every route and station whose labels give it one right answer."""
    board = photo.edition.board
    spaces, cities = np.split(photo.labels, [len(plan_of(board).tracks)])
    every = [
        Place(
            route[0].route_name,
            [set(spaces[plan_of(board).tracks == track.id]) for track in route],
            [reading.tracks[track.id] for track in route],
        )
        for route in board.routes.values()
    ]
    for (city, seen), label in zip(reading.stations.items(), cities, strict=False):
        every.append(Place(city, [{label}], [seen]))
    return (place for place in every if not place.mixed and {UNLABELLED} not in place.truth)


def retaken(photo: Photo, networks: Networks, count: int) -> list[Picture]:
    """Simulates retakes: from up to 45°, any way up, on other cloths, in poorer light and focus."""
    rng, scene = np.random.default_rng(list(photo.name.encode())), photo.scene(networks)
    pictures, size = [], (2000, 1500)
    for _ in range(count):
        eye = camera.stand(scene.plan, rng, rng.uniform(0, 45))
        to_frame = camera.view(scene.plan, eye, rng.uniform(0, 360), size, rng.uniform(0.75, 1))
        frame = camera.on_table(scene.canvas.picture, scene.plan, to_frame, size, rng)
        pictures.append(camera.expose(camera.light(frame, rng, 0.8), rng, 0.8))
    return pictures


def in_marklin_colours(photo: Photo, networks: Networks) -> Iterator[Photo]:
    """Recolours a photo in two ways, each with white trains and purple ones."""
    rng, taken = np.random.default_rng(list(photo.name.encode())), photo.scene(networks)
    for white, purple in ("yellow", "blue"), ("blue", "red"):
        scene = recoloured(recoloured(taken, white, "white", rng), purple, "purple", rng)
        inks = zip(photo.edition.tracks, scene.plan.board.tracks, strict=True)
        edition = _changed(
            photo.edition,
            colours=[{white: "white", purple: "purple"}.get(c, c) for c in USUAL_COLOURS],
            tracks=[dict(row) | {"colour": track.colour} for row, track in inks],
        )
        yield Photo(photo.name, edition, scene.canvas.picture, scene.labels)


def rendered(photos: Sequence[Photo], count: int) -> Iterator[Photo]:
    """Renders these photos' positions with Märklin's pieces, as a retake would be taken."""
    rng, marklin = np.random.default_rng(8), editions.load("marklin").edition
    # Blue turns purple, and green white.
    names = dict(enumerate(("red", "purple", "white", "yellow", "black"), 1))
    for photo in islice(cycle(photo for photo in photos if photo.labels.max() > 0), count):
        edition = _changed(
            photo.edition, colours=marklin.colours, passengers=marklin.passengers, stations=None
        )
        tracks = plan_of(edition.board).tracks
        owners = {int(t): names[n] for t, n in zip(tracks, photo.labels, strict=False) if n > 0}
        labels = np.array([OWNERS.index(owners.get(track)) for track in tracks])
        shot = Shot((2000, 1500), *rng.uniform([0, 0, 0.75], [45, 360, 1]), harshness=0.8)
        picture = photograph(edition, owners, {}, int(rng.integers(2**31)), shot=shot)
        yield Photo(photo.name, edition, picture, labels)


def _changed(edition: Edition, **changes: object) -> Edition:
    return Edition(**(dict(edition.plain()) | changes))


def count_mistakes(photo: Photo, picture: Picture, networks: Networks) -> Counter[str]:
    try:
        reading = read_picture(picture, photo.edition, networks=networks)
    except NoBoard:
        return Counter(refused=1)
    counts = Counter(read=1)
    for place in places(photo, reading):
        silent = place.wrong and not place.doubted
        counts.update(wrong=int(place.wrong), silent=int(silent), doubts=int(place.doubted))
    return counts


def count_spaces(photo: Photo, networks: Networks) -> Counter[str]:
    """Counts single spaces, for a board whose tracks are too mixed to count as routes."""
    plan = plan_of(photo.edition.board)
    found = Finder(photo.picture, networks).find(plan)
    answers = look(photo.picture, networks, found, photo.edition.colours).argmax(1)
    wrong = (answers != photo.labels)[: len(plan.tracks)]
    return Counter(spaces=len(wrong), wrong=int(wrong.sum()))


HEADING = (
    "| Fitted on | Read | Pictures | Refused | Wrong | Wrong with no doubt | Doubts |\n"
    "|---|---|--:|--:|--:|--:|--:|"
)


def row(fitted_on: str, read: str, counts: Counter[str]) -> str:
    means = (f"{counts[key] / max(1, counts['read']):.2f}" for key in ("wrong", "silent", "doubts"))
    cells = fitted_on, read, counts["read"] + counts["refused"], counts["refused"], *means
    return "| " + " | ".join(map(str, cells)) + " |"
