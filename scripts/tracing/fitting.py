"""Fits the surveyor network: first on invented boards, and then with real ones mixed in."""

import io
import warnings
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from companion.photo.networks import as_input
from companion.photo.plan import Floats, Picture, floats
from companion.photo.tracing import network as net
from companion.rules.board import SPACE_LENGTH_MM
from scripts.fitting.training import train
from scripts.tracing import borrowed, invented, trials
from scripts.tracing.invented import PX_PER_MM, Piece

_CROP, _BATCH = 96, 12
_CELLS = (np.stack(np.indices([_CROP // net.CELL_MM] * 2)[::-1], -1) + 0.5) * net.CELL_MM
# A cell answers for a thing whose middle is within this many mm.
_NEAR = 4.2


def _layer(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    # An even kernel keeps a halved picture centred on the whole one.
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 2 + stride, stride, 1, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Surveyor(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            _layer(3, 16, 2), _layer(16, 16), _layer(16, 32, 2), _layer(32, 32)
        )
        self.wide = nn.Sequential(
            _layer(32, 64, 2),
            _layer(64, 64),
            _layer(64, 64),
            nn.ConvTranspose2d(64, 32, 2, 2),
        )
        self.answer = nn.Sequential(_layer(32, 48), _layer(48, 48), nn.Conv2d(48, net.ANSWERS, 1))
        self.answer[-1].bias.data[: net.OFFSET.start] = -3

    def forward(self, picture: Tensor) -> Tensor:
        near = self.near(picture)
        return self.answer(near + self.wide(near))


def export(network: Surveyor, path: Path) -> None:
    content = io.BytesIO()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network.eval(),
            (torch.zeros(1, 3, 64, 64),),
            content,
            input_names=["picture"],
            dynamic_axes={"picture": {2: "rows", 3: "columns"}},
            opset_version=13,
            dynamo=False,
        )
    onnx.save(onnx.load_from_string(content.getvalue()), path)


def _crop(piece: Piece, rng: Generator) -> tuple[Picture, Floats]:
    """Cuts out a square, turned and stretched, with the right answers for each of its cells."""
    angle = rng.uniform(0, 7) if rng.random() < 0.5 else rng.integers(4) * np.pi / 2
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    wrong_size = 0.13 if rng.random() < 0.25 else 0.025
    stretch = np.exp(rng.normal(0, wrong_size) + rng.normal(0, wrong_size / 2, 2))
    linear = turn * stretch * [1, rng.choice([-1, 1])]
    middle = rng.uniform(44, np.array(piece.picture.shape[1::-1]) / PX_PER_MM - 44)
    shift = _CROP / 2 - linear @ middle
    # OpenCV counts from the middle of the first pixel.
    warp = np.column_stack([linear / PX_PER_MM, shift + linear.sum(1) / PX_PER_MM / 2 - 0.5])
    picture = cv2.warpAffine(piece.picture, warp, (_CROP, _CROP), borderValue=(110, 90, 80))
    spaces = np.vstack([piece.spaces, [-999, -999, 0, 1, 0, 0, 0]])
    things = np.vstack([piece.dots, spaces[:, :2]]) @ linear.T + shift
    close = np.flatnonzero(abs(things - _CROP / 2).max(1) < _CROP / 2 + 6)
    close = np.append(close, len(things) - 1)
    gaps = np.linalg.norm(_CELLS[:, :, None] - things[close], axis=3)
    nearest, gap = close[gaps.argmin(2)], gaps.min(2)
    is_dot, space = nearest < len(piece.dots), spaces[np.maximum(nearest - len(piece.dots), 0)]
    heading = np.stack([np.cos(space[..., 2]), np.sin(space[..., 2])], -1) @ linear.T
    doubled = 2 * np.arctan2(heading[..., 1], heading[..., 0])
    truth = np.zeros((*gap.shape, net.COLOUR.start + 1))
    nearness = np.clip((_NEAR - gap) / 1.2, 0, 1)
    truth[..., net.SPACE], truth[..., net.DOT] = nearness * ~is_dot, nearness * is_dot
    truth[..., net.TUNNEL], truth[..., net.LOCOMOTIVE] = space[..., 5], space[..., 6]
    truth[..., net.OFFSET] = (things[nearest] - _CELLS) / net.CELL_MM
    truth[..., net.AXIS] = np.stack([np.cos(doubled), np.sin(doubled)], -1)
    length = space[..., 3] * np.linalg.norm(heading, axis=2)
    truth[..., net.STRETCH], truth[..., -1] = np.log(length / SPACE_LENGTH_MM), space[..., 4]
    return picture, floats(truth)


# Fractions of a millimetre are lost in 16 bits.
@torch.autocast("cpu", enabled=False)
def loss(network: Surveyor, sources: Sequence[Sequence[Piece]], rng: Generator) -> Tensor:
    """Returns the loss on one random batch, of which each source has an equal share."""
    drawn = (sources[turn % len(sources)] for turn in range(_BATCH))
    crops = [_crop(source[rng.integers(len(source))], rng) for source in drawn]
    pictures, truths = (np.stack(part) for part in zip(*crops, strict=True))
    batch = torch.from_numpy(as_input(pictures)).contiguous(memory_format=torch.channels_last)
    gain = 1 + 0.08 * torch.randn(_BATCH, 1, 1, 1) + 0.025 * torch.randn(_BATCH, 3, 1, 1)
    # Cells at the edge see too little of what they would answer for.
    said = network((batch + 2) * gain - 2).permute(0, 2, 3, 1)[:, 2:-2, 2:-2].flatten(0, 2)
    truth = torch.from_numpy(truths)[:, 2:-2, 2:-2].flatten(0, 2)
    odds, off = functional.binary_cross_entropy_with_logits, functional.smooth_l1_loss
    near, on = truth[:, :2].sum(1) > 0, truth[:, net.SPACE] > 0
    total = 30 * odds(said[:, :2], truth[:, :2])
    total += 2 * off(said[near, net.OFFSET], truth[near, net.OFFSET], beta=0.15)
    said, truth = said[on], truth[on]
    total += 2 * off(said[:, net.AXIS], truth[:, net.AXIS], beta=0.1)
    total += 3 * off(said[:, net.STRETCH], truth[:, net.STRETCH], beta=0.03)
    total += 1.5 * odds(said[:, 2:4], truth[:, 2:4])
    return total + 0.7 * functional.cross_entropy(said[:, net.COLOUR], truth[:, -1].long())


def fit(folder: Path) -> None:
    """Replaces the shipped network. Europe's photos are left out, to measure it by."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    network, rng = Surveyor(), np.random.default_rng(0)
    made_up = [piece for seed in range(140) for piece in invented.pieces(seed)]
    train(network, partial(loss, network, [made_up[:480]], rng), 4000, 6e-3)
    # This first network puts the labels on the real photos' spaces.
    export(network, net.SURVEYOR)
    photos = [photo for photo in trials.real(folder) if photo.edition != "europe"]
    real = [piece for photo in photos for piece in borrowed.pieces(photo, rng, 10)]
    sources = [made_up, made_up, made_up, real]
    train(network, partial(loss, network, sources, rng), 2000, 3e-3)
    export(network, net.SURVEYOR)
