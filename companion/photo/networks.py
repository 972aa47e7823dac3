"""Runs the small networks that scripts/fitting made."""

from collections.abc import Collection
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.photo.patches import HIDDEN, USUAL_COLOURS, Patches
from companion.photo.plan import Floats, Picture, floats

SHIPPED = Path(__file__).with_name("models")
FINDER, CLASSIFIER = "finder.onnx", "classifier.onnx"
# The classifier, taught white and purple too, from rendered and recoloured trains.
WIDE_CLASSIFIER = "wide-classifier.onnx"
# Small batches keep the memory low.
_BATCH = 16
_SETTLED, _MOST_RELOOKS = 0.99, 48


def as_input(pictures: NDArray[np.uint8]) -> Floats:
    """Converts a stack of pictures for the networks: channels first, and centred on 0."""
    return floats(np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32) / 64 - 2)


def levelled(picture: Picture) -> Picture:
    """Scales each channel so that the picture's bright parts are near white, whatever the lamp."""
    bright = np.percentile(picture[::4, ::4], 90, axis=(0, 1)) + 5
    return np.asarray(cv2.transform(picture, np.diag(205 / bright)), np.uint8)


class Networks:
    """The finder, which sees tracks, and the classifiers, which judge close-ups."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def tracks_in(self, picture: Picture) -> Floats:
        """Returns how likely each pixel is to lie on a track of some board."""
        rows, columns = picture.shape[:2]
        # The network halves its picture three times.
        padded = np.pad(levelled(picture), ((0, -rows % 8), (0, -columns % 8), (0, 0)), "edge")
        finder = _network(self._folder / FINDER)
        finder.setInput(as_input(padded[None]))
        odds = floats(finder.forward())[0, 0, :rows, :columns]
        return floats((1 + np.tanh(odds / 2)) / 2)

    def classify(self, patches: Patches, colours: Collection[str] = USUAL_COLOURS) -> Floats:
        """Returns the chance of each answer for each patch of one picture of a box's `colours`."""
        if not set(colours) <= set(USUAL_COLOURS):
            return _classify(_network(self._folder / WIDE_CLASSIFIER), patches)
        chances = _classify(_network(self._folder / CLASSIFIER), patches)
        # It has no answers for white and purple.
        return floats(np.insert(chances, [-1] * (HIDDEN + 1 - chances.shape[1]), 0, axis=1))


@cache
def _network(path: Path) -> cv2.dnn.Net:
    # OpenCV cannot open every path that Python can.
    return cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))


def _classify(classifier: cv2.dnn.Net, patches: Patches) -> Floats:
    """Looks at the patches up to four times.

    A first look finds this picture's trains. Patches that it leaves open are compared with them in
    a second look, and the least sure of those are looked at in both mirrors too.
    """

    def look(some: Patches) -> Floats:
        scores = []
        for start in range(0, len(some.facts), _BATCH):
            batch = some[start : start + _BATCH]
            classifier.setInput(as_input(batch.pictures), "picture")
            classifier.setInput(batch.facts, "facts")
            scores.append(floats(classifier.forward()).copy())
        stacked = np.vstack(scores)
        odds = np.exp(stacked - stacked.max(1, keepdims=True))
        return floats(odds / odds.sum(1, keepdims=True))

    first = look(patches)
    charted = patches.charted(np.where(first.max(1) > 0.8, first.argmax(1), HIDDEN))
    chances, open_ = first.copy(), first.max(1) < _SETTLED
    if open_.any():
        chances[open_] = look(charted[open_].mirrored(along=True, across=True))
    agreement = (first * chances).sum(1)
    unsure = np.argsort(agreement)[: min(_MOST_RELOOKS, int((agreement < 0.95).sum()))]
    for along in (True, False) if len(unsure) else ():
        chances[unsure] += look(charted[unsure].mirrored(along=along, across=not along))
    return floats(chances / chances.sum(1, keepdims=True))


def shipped() -> Networks:
    return Networks(SHIPPED)
