"""`python -m scripts.fitting fit|measure PHOTOS WORK`, from the project's root."""

import argparse
import logging
import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import cv2
import torch

from companion.photo.networks import SHIPPED, Networks
from scripts.fitting import measuring, photos, stages
from scripts.fitting.photos import Photo

RETAKES = 3
# A name for a classifier, the photos that it is fitted on, and those that it then reads.
Fold = tuple[str, Sequence[Photo], Sequence[Photo]]


def trials(every: list[Photo]) -> dict[str, list[Fold]]:
    """Lists ways of fitting in which no photo is read by a classifier that has seen its board."""
    boards: list[Photo] = []
    for photo in every:
        if not any(map(photo.same_board, boards)):
            boards.append(photo)

    def leaving_out(name: str, left_out: list[Photo]) -> Fold:
        names = {photo.name for photo in left_out}
        return name, [photo for photo in every if photo.name not in names], left_out

    return {
        "The other half of the boards": [
            leaving_out(f"half-{n}", [p for p in every if any(map(p.same_board, boards[n::2]))])
            for n in range(2)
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


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.fitting")
    parser.add_argument("job", choices=["fit", "measure"], help="`fit` replaces the shipped models")
    parser.add_argument("photos", type=Path, help="a folder of photos, with photos.json")
    parser.add_argument("work", type=Path, help="where stages are kept: about 4 GB")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    # One thread keeps a run repeatable.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    every = photos.load(arguments.photos)
    if arguments.job == "fit":
        # Twice the photos of a trial, and so a longer run.
        folder = stages.fitted(arguments.work, "all", every, steps=10_000)
        shutil.copytree(folder, SHIPPED, dirs_exist_ok=True)
    else:
        measure(arguments.work, every)


if __name__ == "__main__":
    main()
