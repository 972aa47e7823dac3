"""Loads a folder of real photos with their labels. docs/reader.md describes the folder."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion import editions
from companion.photo import perspective
from companion.photo.finder import Finder
from companion.photo.networks import Networks
from companion.photo.patches import COLOURS, EMPTY
from companion.photo.picture import decode
from companion.photo.plan import Picture, plan_of
from companion.rules.ticket_to_ride.edition import Edition
from companion.sim.photograph.canvas import Canvas
from scripts.fitting.scenes import UNLABELLED, Scene

MODEL_LABELS = Path(__file__).with_name("model_labels.json")
LETTERS = {"?": UNLABELLED, ".": EMPTY} | {letter: 1 + n for n, letter in enumerate("rbgyk")}
_PX_PER_MM = 2.0


@dataclass(frozen=True)
class Photo:
    """A real photo, with `labels` as in a `Scene`."""

    name: str
    edition: Edition
    picture: Picture
    labels: NDArray[np.int64]

    @property
    def has_mixed_tracks(self) -> bool:
        tracks = plan_of(self.edition.board).tracks
        return bool((np.diff(self.labels[: len(tracks)]) != 0)[np.diff(tracks) == 0].any())

    def same_board(self, other: "Photo") -> bool:
        """Returns whether both photos show the same trains, or nearly."""
        return self.edition is other.edition and (self.labels == other.labels).mean() > 0.75

    def scene(self, networks: Networks) -> Scene:
        """Straightens the photo, with each space where the reader finds it."""
        plan = plan_of(self.edition.board)
        found = Finder(self.picture, networks).find(plan)
        if found is None:
            raise SystemExit(f"The board in {self.name} was not found.")
        mapping = found.to_picture @ perspective.scaling(1 / _PX_PER_MM)
        straight = perspective.sample(self.picture, mapping, plan.pixels(_PX_PER_MM))
        centres, cities = np.split(found.places, [len(plan.centres)])
        return Scene(
            replace(plan, centres=centres, cities=cities),
            Canvas(straight, _PX_PER_MM),
            perspective.eye(found.to_picture, self.picture.shape[1::-1]),
            self.labels,
        )


def load(folder: Path) -> list[Photo]:
    """Loads every photo that has labels: the folder's own, or else those in model_labels.json."""
    ours, photos = json.loads(MODEL_LABELS.read_text("utf-8")), []
    by_model = ours["labels"]
    for entry in json.loads((folder / "photos.json").read_text("utf-8")):
        name, edition = entry["file"], editions.load(entry["edition"]).edition
        if "claims" in entry:
            entry["claims"] += ours["missed_claims"].get(entry.get("from"), [])
            labels = _from_claims(entry, edition)
        elif entry.get("from") in by_model:
            labels = np.array([LETTERS[c] for c in by_model[entry["from"]] if c != " "])
        else:
            continue
        picture = decode((folder / name).read_bytes(), name)
        photos.append(Photo(name, edition, picture, labels))
    return photos


def _from_claims(entry: dict, edition: Edition) -> NDArray[np.int64]:
    board = edition.board
    tracks, cities = np.full(len(board.tracks), EMPTY), np.full(len(board.cities), EMPTY)
    for colour, a, b, number in entry["claims"]:
        tracks[board.find((a, b), number=number)[0].id] = 1 + COLOURS.index(colour)
    for route in entry.get("unlabelled", ()):
        tracks[[track.id for track in board.find(tuple(route))]] = UNLABELLED
    names = [city.name for city in board.cities]
    for colour, city in entry.get("stations", ()):
        cities[names.index(board.city_names.find(city))] = 1 + COLOURS.index(colour)
    return np.concatenate([tracks[plan_of(board).tracks], cities])
