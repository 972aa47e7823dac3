"""The training loop, and each network's batches."""

import logging
from collections.abc import Callable, Sequence

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from companion.photo.networks import as_input
from companion.photo.patches import CHART, LEAN, Patches
from companion.photo.plan import Picture
from scripts.fitting.networks import Classifier, Finder

Labelled = tuple[Patches, NDArray[np.int64]]
_CROP = 96
log = logging.getLogger(__name__)


def train(
    network: nn.Module,
    loss_of_a_batch: Callable[[], Tensor],
    steps: int,
    rate: float,
    *,
    bfloat16: bool = True,
) -> None:
    network.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)
    recent = []
    for step in range(1, steps + 1):
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            loss = loss_of_a_batch()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        recent.append(loss.item())
        if step % 500 == 0:
            log.info("step %d of %d: loss %.4f", step, steps, np.mean(recent[-500:]))


def _tensor(pictures: NDArray[np.uint8]) -> Tensor:
    return torch.from_numpy(as_input(pictures)).contiguous(memory_format=torch.channels_last)


def finder_loss(network: Finder, views: Sequence[Picture], rng: Generator) -> Tensor:
    crops = []
    for index in rng.integers(len(views), size=16):
        top, left = rng.integers(np.subtract(views[index].shape[:2], _CROP))
        crop = views[index][top : top + _CROP, left : left + _CROP]
        crops.append(np.rot90(crop[:: rng.choice([-1, 1])], rng.integers(4)))
    batch = np.stack(crops)
    tracks = torch.from_numpy(batch[:, None, ..., 3] / np.float32(255))
    return functional.binary_cross_entropy_with_logits(network(_tensor(batch[..., :3])), tracks)


def classifier_loss(
    network: Classifier, sources: Sequence[Sequence[Labelled]], rng: Generator
) -> Tensor:
    """Returns the loss on one random batch, of which each source has an equal share."""
    parts, labels = [], []
    for turn in range(32):
        source = sources[turn % len(sources)]
        patches, answers = source[rng.integers(len(source))]
        chosen = rng.integers(len(answers), size=4)
        parts.append(patches[chosen].mirrored(along=rng.random() < 0.5, across=rng.random() < 0.5))
        labels.append(answers[chosen])
    pictures = _tensor(np.concatenate([part.pictures for part in parts]))
    count = len(pictures)
    # A last small change of exposure and tint, so that no example comes twice.
    gain = 1 + 0.07 * torch.randn(count, 1, 1, 1) + 0.035 * torch.randn(count, 3, 1, 1)
    facts = torch.from_numpy(np.concatenate([part.facts for part in parts]))
    # A cropped or straightened picture misleads about the lean, and a first look has no chart.
    misled = torch.rand(count) < 0.3
    facts[misled, LEAN] = 0.5 * torch.randn(int(misled.sum()), 2)
    facts[torch.rand(count) < 0.3, CHART] = 0
    scores = network((pictures + 2) * gain - 2, facts)
    # To a classifier of the usual colours, white and purple are its last answer: hidden.
    answers = torch.from_numpy(np.concatenate(labels)).clamp(max=scores.shape[1] - 1)
    return functional.cross_entropy(scores, answers, label_smoothing=0.005)
