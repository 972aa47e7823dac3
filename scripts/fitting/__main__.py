"""`python -m scripts.fitting JOB PHOTOS WORK`, from the project's root."""

import argparse
import logging
import shutil
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import cv2
import torch

from companion.photo.networks import SHIPPED, WIDE_CLASSIFIER, Networks
from scripts.fitting import measuring, photos, stages
from scripts.fitting.networks import export
from scripts.fitting.photos import Photo

RETAKES = 3
# A name for a classifier, the photos that it is fitted on, and those that it then reads.
Fold = tuple[str, Sequence[Photo], Sequence[Photo]]


def of_boards(every: list[Photo], which: slice) -> list[Photo]:
    """Returns all the photos of some of the boards, where a board is one layout of trains."""
    boards: list[Photo] = []
    for photo in every:
        if not any(map(photo.same_board, boards)):
            boards.append(photo)
    return [photo for photo in every if any(map(photo.same_board, boards[which]))]


def trials(every: list[Photo]) -> dict[str, list[Fold]]:
    """Lists ways of fitting in which no photo is read by a classifier that has seen its board."""

    def leaving_out(name: str, left_out: list[Photo]) -> Fold:
        names = {photo.name for photo in left_out}
        return name, [photo for photo in every if photo.name not in names], left_out

    return {
        "The other half of the boards": [
            leaving_out(f"half-{n}", of_boards(every, slice(n, None, 2))) for n in range(2)
        ],
        "The other edition": [
            leaving_out(f"without-{id_}", [p for p in every if p.edition.id == id_])
            for id_ in sorted({photo.edition.id for photo in every})
        ],
        "Rendered boards only": [leaving_out("invented", every)],
    }


def measure(work: Path, every: list[Photo]) -> None:
    print(measuring.HEADING)
    for title, folds in trials(every).items():
        taken, retaken, mixed = Counter[str](), Counter[str](), Counter[str]()
        for name, fitted_on, left_out in folds:
            networks = Networks(stages.fitted(work, name, fitted_on))
            for photo in left_out:
                taken += measuring.count_mistakes(photo, photo.picture, networks)
                if photo.has_mixed_tracks:
                    mixed += measuring.count_spaces(photo, networks)
                for picture in measuring.retaken(photo, networks, RETAKES):
                    retaken += measuring.count_mistakes(photo, picture, networks)
        print(measuring.row(title, "As taken", taken))
        print(measuring.row("", "Retaken", retaken), flush=True)
        logging.info("on mixed boards, %(wrong)d of %(spaces)d spaces are wrong", mixed)


def measure_wide(spared: list[Photo]) -> None:
    """Reads photos with Märklin's colours, and rendered boards with its tokens and passengers."""
    networks, counts = Networks(SHIPPED), defaultdict[str, Counter[str]](Counter)
    for photo in spared:
        for changed in measuring.in_marklin_colours(photo, networks):
            counts["Recoloured"] += measuring.count_mistakes(changed, changed.picture, networks)
            for picture in measuring.retaken(changed, networks, 1):
                counts["Retaken"] += measuring.count_mistakes(changed, picture, networks)
    for photo in measuring.rendered(spared, 20):
        counts["Rendered"] += measuring.count_mistakes(photo, photo.picture, networks)
    print(measuring.HEADING, *(measuring.row("", *row) for row in counts.items()), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.fitting")
    parser.add_argument(
        "job",
        choices=["fit", "widen", "measure", "measure-wide"],
        help="`fit` and `widen` replace shipped models",
    )
    parser.add_argument("photos", type=Path, help="a folder of photos, with photos.json")
    parser.add_argument("work", type=Path, help="where stages are kept: about 4 GB")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    # One thread keeps a run repeatable.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    every = photos.load(arguments.photos)
    # The wide classifier is measured on every third board, and taught on the others.
    spared = {photo.name: photo for photo in of_boards(every, slice(0, None, 3))}
    if arguments.job == "widen":
        taught_on = [photo for photo in every if photo.name not in spared]
        export(stages.widened(arguments.work, SHIPPED, taught_on), SHIPPED / WIDE_CLASSIFIER)
    elif arguments.job == "measure-wide":
        measure_wide(list(spared.values()))
    elif arguments.job == "fit":
        # Twice the photos of a trial, and so a longer run.
        folder = stages.fitted(arguments.work, "all", every, steps=10_000)
        shutil.copytree(folder, SHIPPED, dirs_exist_ok=True)
    else:
        measure(arguments.work, every)


if __name__ == "__main__":
    main()
