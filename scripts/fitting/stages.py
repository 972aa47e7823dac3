"""The stages of fitting. Each keeps its result in the work folder, and is not run twice."""

import logging
import pickle
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch

from companion import editions
from companion.photo.networks import CLASSIFIER, FINDER, Networks
from companion.photo.plan import Plan, plan_of
from scripts.fitting import examples, scenes, training
from scripts.fitting.networks import Classifier, Finder, export, with_every_colour
from scripts.fitting.photos import Photo
from scripts.fitting.recolouring import recoloured
from scripts.fitting.training import Labelled

T = TypeVar("T")
log = logging.getLogger(__name__)


def kept(path: Path, make: Callable[[], T]) -> T:
    """Returns the result pickled at `path`, making it first if it is not there."""
    if not path.exists():
        log.info("making %s", path.stem)
        torch.manual_seed(0)
        content = pickle.dumps(make())
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return pickle.loads(path.read_bytes())


def _plans(count: int) -> list[Plan]:
    plans = [plan_of(editions.load(id_).board) for id_ in ("north-america", "europe")]
    return list(islice(cycle(plans), count))


def finder(work: Path) -> Finder:
    """Trains the finder on invented boards only, so every real photo is a fair test of it."""

    def make() -> Finder:
        rng, network = np.random.default_rng(1), Finder()
        boards = (scenes.invented(plan, rng, 1.3) for plan in _plans(500))
        views = [examples.wide_view(board, rng) for board in boards for _ in range(3)]
        training.train(network, lambda: training.finder_loss(network, views, rng), 8000, 5e-3)
        return network

    return kept(work / "finder.pickle", make)


def invented_examples(work: Path) -> list[Labelled]:
    def make() -> list[Labelled]:
        rng = np.random.default_rng(2)
        boards = (scenes.invented(plan, rng, 2) for plan in _plans(900))
        return [examples.close_ups(board, rng, rng.uniform(0.2, 1.1)) for board in boards]

    return kept(work / "invented-examples.pickle", make)


def first_classifier(work: Path) -> Classifier:
    """Trains a classifier on invented boards only. All the others start from it."""

    def make() -> Classifier:
        rng, network, sources = np.random.default_rng(3), Classifier(), [invented_examples(work)]
        training.train(
            network, lambda: training.classifier_loss(network, sources, rng), 13000, 4e-3
        )
        return network

    return kept(work / "first-classifier.pickle", make)


def real_examples(work: Path, photo: Photo, networks: Networks) -> list[Labelled]:
    """Makes many examples of one photo, in other light and focus, some with trains added."""

    def make() -> list[Labelled]:
        rng, scene = np.random.default_rng(list(photo.name.encode())), photo.scene(networks)
        made = []
        for _ in range(36):
            varied = scenes.with_trains(scene, rng, 0.4) if rng.random() < 0.3 else scene
            made.append(examples.close_ups(varied, rng, rng.uniform(0, 1)))
        return made

    return kept(work / f"{photo.name}.pickle", make)


def fitted(work: Path, name: str, photos: Sequence[Photo], steps: int = 4000) -> Path:
    """Fits the classifier on these photos too, and exports both networks. Returns their folder."""

    def make() -> Classifier:
        rng, network = np.random.default_rng(4), first_classifier(work)
        networks, real = Networks(fitted(work, "invented", ())), []
        for photo in photos:
            # A board that was photographed ten times must not count ten times.
            copies = round(10 / sum(map(photo.same_board, photos)) ** 0.75)
            real += real_examples(work, photo, networks) * copies
        sources = [invented_examples(work), real]
        training.train(
            network, lambda: training.classifier_loss(network, sources, rng), steps, 2e-3
        )
        return network

    classifier = kept(work / f"{name}.pickle", make) if photos else first_classifier(work)
    export(finder(work), work / name / FINDER)
    export(classifier, work / name / CLASSIFIER)
    return work / name


def _wide_invented_examples() -> list[Labelled]:
    rng, made = np.random.default_rng(5), []
    for plan in _plans(260):
        scene = scenes.invented(plan, rng, 2, scenes.ANY_COLOUR)
        scene = scenes.with_merchandise(scene, rng) if rng.random() < 0.5 else scene
        made.append(examples.close_ups(scene, rng, rng.uniform(0.2, 1.1)))
    return made


def _wide_real_examples(photos: Sequence[Photo], networks: Networks) -> list[Labelled]:
    """Recolours each board 16 times, however often it was photographed, and varies the result."""
    rng, made = np.random.default_rng(6), []
    for photo in photos:
        taken = photo.scene(networks)
        for _ in range(round(16 / sum(map(photo.same_board, photos)))):
            white = str(rng.choice(["yellow", "yellow", "yellow", "red", "blue"]))
            scene = recoloured(taken, white, "white", rng) if rng.random() < 0.85 else taken
            if rng.random() < 0.7:
                scene = recoloured(scene, str(rng.choice(["blue", "red"])), "purple", rng)
            for _ in range(3):
                varied = scene
                if rng.random() < 0.25:
                    varied = scenes.with_trains(varied, rng, 0.4, scenes.ANY_COLOUR)
                if rng.random() < 0.3:
                    varied = scenes.with_merchandise(varied, rng)
                made.append(examples.close_ups(varied, rng, rng.uniform(0, 1)))
    return made


def widened(work: Path, models: Path, photos: Sequence[Photo], steps: int = 3000) -> Classifier:
    """Teaches the classifier in `models` white and purple, and to pass over Märklin's tokens."""

    def make() -> Classifier:
        sources = [
            kept(work / "wide-invented-examples.pickle", _wide_invented_examples),
            kept(
                work / "wide-real-examples.pickle",
                lambda: _wide_real_examples(photos, Networks(models)),
            ),
        ]
        rng, network = np.random.default_rng(7), with_every_colour(models / CLASSIFIER)
        training.train(
            network,
            lambda: training.classifier_loss(network, sources, rng),
            steps,
            1e-3,
            bfloat16=False,
        )
        return network

    return kept(work / "wide-classifier.pickle", make)
