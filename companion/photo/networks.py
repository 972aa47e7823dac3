"""Runs the two small networks that scripts/fitting made."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.photo.patches import HIDDEN, Patches
from companion.photo.plan import Floats, Picture, floats

SHIPPED = Path(__file__).with_name("models")
FINDER, CLASSIFIER = "finder.onnx", "classifier.onnx"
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
    """The finder, which sees tracks, and the classifier, which judges close-ups."""

    def __init__(self, folder: Path) -> None:
        # OpenCV cannot open every path that Python can.
        self._finder, self._classifier = (
            cv2.dnn.readNetFromONNX(np.frombuffer((folder / name).read_bytes(), np.uint8))
            for name in (FINDER, CLASSIFIER)
        )

    def tracks_in(self, picture: Picture) -> Floats:
        """Returns how likely each pixel is to lie on a track of some board."""
        rows, columns = picture.shape[:2]
        # The network halves its picture three times.
        padded = np.pad(levelled(picture), ((0, -rows % 8), (0, -columns % 8), (0, 0)), "edge")
        self._finder.setInput(as_input(padded[None]))
        odds = floats(self._finder.forward())[0, 0, :rows, :columns]
        return floats((1 + np.tanh(odds / 2)) / 2)

    def classify(self, patches: Patches) -> Floats:
        """Returns the chance of each answer for each patch of one picture.

        A first look finds this picture's trains. Patches that it leaves open are compared with
        them in a second look, and the least sure of those are looked at in both mirrors too.
        """
        first = self._chances(patches)
        charted = patches.charted(np.where(first.max(1) > 0.8, first.argmax(1), HIDDEN))
        chances, open_ = first.copy(), first.max(1) < _SETTLED
        chances[open_] = self._chances(charted[open_].mirrored(along=True, across=True))
        agreement = (first * chances).sum(1)
        unsure = np.argsort(agreement)[: min(_MOST_RELOOKS, int((agreement < 0.95).sum()))]
        for along in (True, False):
            chances[unsure] += self._chances(
                charted[unsure].mirrored(along=along, across=not along)
            )
        return floats(chances / chances.sum(1, keepdims=True))

    def _chances(self, patches: Patches) -> Floats:
        scores = [np.zeros((0, HIDDEN + 1), np.float32)]
        for start in range(0, len(patches.facts), _BATCH):
            batch = patches[start : start + _BATCH]
            self._classifier.setInput(as_input(batch.pictures), "picture")
            self._classifier.setInput(batch.facts, "facts")
            scores.append(floats(self._classifier.forward()).copy())
        stacked = np.vstack(scores)
        odds = np.exp(stacked - stacked.max(1, keepdims=True))
        return floats(odds / odds.sum(1, keepdims=True))


@cache
def shipped() -> Networks:
    return Networks(SHIPPED)
