"""The two networks, as PyTorch trains them, and their export for OpenCV."""

import io
import warnings
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from companion.photo.patches import COLOURS, FACTS, LENGTH, USUAL_COLOURS, WIDTH


def _layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    # An even kernel keeps a halved picture centred on the whole one.
    kernel = 3 if stride == 1 else 4
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, dilation, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Finder(nn.Module):
    """Says how likely each pixel is to lie on a track, whether or not a train is on it."""

    def __init__(self) -> None:
        super().__init__()
        self.halved = nn.Sequential(_layer(3, 16, 2), _layer(16, 16))
        self.quartered = nn.Sequential(_layer(16, 32, 2), _layer(32, 32))
        self.wide = nn.Sequential(
            _layer(32, 48, 2),
            _layer(48, 48),
            _layer(48, 48, dilation=2),
            _layer(48, 32, dilation=3),
        )
        self.finer = nn.Sequential(_layer(32, 32), _layer(32, 16))
        self.finest = nn.Sequential(_layer(16, 16), nn.ConvTranspose2d(16, 1, 4, 2, 1))
        self.doubled = nn.Upsample(scale_factor=2)

    def forward(self, picture: Tensor) -> Tensor:
        halved = self.halved(picture)
        quartered = self.quartered(halved)
        finer = self.finer(quartered + self.doubled(self.wide(quartered)))
        return self.finest(halved + self.doubled(finer))

    def example(self) -> dict[str, Tensor]:
        return {"picture": torch.zeros(1, 3, 64, 64)}


class Classifier(nn.Module):
    """Says what stands on a space or a city, given what is printed there."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(_layer(3, 32, 2), _layer(32, 48, 2))
        self.told_early = nn.Linear(FACTS, 48)
        self.far = nn.Sequential(
            _layer(48, 48), _layer(48, 64, 2), _layer(64, 64), nn.Conv2d(64, 32, 1), nn.ReLU()
        )
        self.seen = nn.Linear(32 * (WIDTH // 8) * (LENGTH // 8), 128)
        self.told_late = nn.Linear(FACTS, 128)
        self.answer = nn.Sequential(
            nn.ReLU(), nn.Dropout(0.1), nn.Linear(128, len(USUAL_COLOURS) + 2)
        )

    def forward(self, picture: Tensor, facts: Tensor) -> Tensor:
        # Scaled up, the few facts are not drowned by the many pixels.
        facts = 3 * facts
        near = self.near(picture) + self.told_early(facts).reshape(-1, 48, 1, 1)
        return self.answer(self.seen(self.far(near).flatten(1)) + self.told_late(facts))

    def example(self) -> dict[str, Tensor]:
        return {"picture": torch.zeros(2, 3, WIDTH, LENGTH), "facts": torch.zeros(2, FACTS)}


def with_every_colour(path: Path) -> Classifier:
    """Loads an exported classifier, and gives it answers for white and purple, to be trained."""
    graph, network = onnx.load(path).graph, Classifier()
    weights = {w.name: torch.tensor(onnx.numpy_helper.to_array(w)) for w in graph.initializer}
    convolutions = [node.input[1:] for node in graph.node if node.op_type == "Conv"]
    # Exporting has folded each normalisation into the convolution before it.
    for layer, names in zip([*network.near, *network.far[:3]], convolutions, strict=False):
        layer[0].weight, layer[0].bias = (nn.Parameter(weights.pop(name)) for name in names)
        layer[1] = nn.Identity()
    # The new answers start as "hidden", which is what it has called such trains.
    rows = torch.arange(len(COLOURS) + 2).clamp(max=len(USUAL_COLOURS) + 1)
    network.answer[2] = nn.Linear(128, len(rows))
    weights |= {name: weights[name][rows] for name in ("answer.2.weight", "answer.2.bias")}
    network.load_state_dict(network.state_dict() | weights)
    return network


def export(network: Finder | Classifier, path: Path) -> None:
    example, content = network.example(), io.BytesIO()
    free = {2: "rows", 3: "columns"} if isinstance(network, Finder) else {0: "patches"}
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network.eval(),
            tuple(example.values()),
            content,
            input_names=list(example),
            dynamic_axes=dict.fromkeys(example, free),
            opset_version=13,
            dynamo=False,
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    onnx.save(onnx.load_from_string(content.getvalue()), path)
