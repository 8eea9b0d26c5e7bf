"""The card finder: an Ultralytics YOLO that puts an oriented box on a card of any design."""

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from ultralytics.cfg import get_cfg
from ultralytics.nn.tasks import OBBModel
from ultralytics.utils.ops import xyxyxyxy2xywhr

from tallycam.datasets.dealing import DeckKind
from tallycam.datasets.material import Material
from tallycam.datasets.scenes import Layout, Setting, render_scene
from tallycam.models.training.pool import Example
from tallycam.models.training.recipe import Batch
from tallycam.models.training.views import relit
from tallycam.vision.cards import Image
from tallycam.vision.geometry import Points, as_points, overlap
from tallycam.vision.reading.finder import find_at_scale

SIDE = 256
_DISTANCES = 8
"""`reg_max` in finder.yaml."""
_GOOD_FIT, _GOOD_SCORE = 0.65, 0.7
_JOINED_SHARE = 0.5
_DECKS: dict[DeckKind, int] = {"numbers": 44, "tiles": 16, "lucky": 32, "other symbols": 8}
_LAYOUTS: dict[Layout, int] = {
    "grid": 30,
    "runs": 14,
    "strewn": 26,
    "piles": 14,
    "single": 12,
    "empty": 7,
}


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.yolo: Any = OBBModel(str(Path(__file__).with_suffix(".yaml")), verbose=False)
        vars(self.yolo)["args"] = get_cfg(overrides={"cls": 1.0})  # the weights of its losses
        for layer in self.modules():
            if isinstance(layer, nn.BatchNorm2d):
                layer.momentum = 0.1

    def forward(self, images: Tensor) -> Any:
        return self.yolo.predict((images.permute(0, 3, 1, 2).float() - 114) / 64)


class _MeanDistances(nn.Module):
    """The head's own last step, without the softmax across channels that runs slowly."""

    def forward(self, logits: Tensor) -> Tensor:
        odds = logits.view(logits.shape[0], 4, _DISTANCES, -1).exp()
        return (torch.arange(_DISTANCES).float()[None] @ odds)[:, :, 0] / odds.sum(2)


class FinderRecipe:
    steps = 11000
    batch_size = 24
    together = 1
    reuse = 6.0
    input_size = (SIDE, SIDE)
    free_axes: Mapping[int, str] = {0: "pictures", 1: "height", 2: "width"}
    outputs: tuple[str, ...] = ("boxes",)

    def generate(self, material: Material, rng: Random) -> Iterable[Example[Points]]:
        deck = rng.choices([*_DECKS], [*_DECKS.values()])[0]
        layout = rng.choices([*_LAYOUTS], [*_LAYOUTS.values()])[0]
        layout = "runs" if deck == "tiles" and rng.random() < 0.4 else layout
        height = math.exp(rng.triangular(math.log(19), math.log(190), math.log(68)))
        if layout == "single":
            # The largest teach that a corner numeral or a symbol is no card of its own.
            height = rng.choice([height, rng.uniform(130, 260), rng.uniform(130, 520)])
        board = rng.random() < (0.5 if layout == "empty" else 0.05)
        setting = Setting(self.input_size, height, deck, layout, pictures=0.1, board=board)
        scene = render_scene(rng, material, setting)
        quads = [card.corners for card in scene.cards if card.findable]
        yield Example.of(scene.image, as_points(quads).reshape(-1, 4, 2))

    def batch(self, examples: Sequence[Example[Points]], rng: Random) -> Batch:
        images, quads = zip(*(_flipped(rng, example) for example in examples), strict=True)
        if rng.random() < _JOINED_SHARE:
            images, quads = zip(_joined(images, quads), strict=True)
        boxes = torch.from_numpy(xyxyxyxy2xywhr(np.concatenate(quads).reshape(-1, 8))).view(-1, 5)
        boxes[:, :4] /= torch.tensor(images[0].shape[1::-1] * 2)
        return {
            "images": torch.from_numpy(np.stack(images)),
            "bboxes": boxes.float(),
            "cls": torch.zeros(len(boxes)),
            "batch_idx": torch.tensor([float(i) for i, cards in enumerate(quads) for _ in cards]),
        }

    def difficulty(self, examples: Sequence[Example[Points]], rng: Random) -> NDArray[np.floating]:
        return np.array([_wrongness(example) for example in examples])

    def new_net(self) -> nn.Module:
        return Finder()

    def losses(self, net: nn.Module, outputs: Any, batch: Batch) -> dict[str, Tensor]:
        assert isinstance(net, Finder)
        precise = {key: part if key == "feats" else part.float() for key, part in outputs.items()}
        precise["feats"] = [torch.empty(0, 0, *level.shape[2:]) for level in outputs["feats"]]
        totals, named = net.yolo.loss(batch, precise)
        return dict(zip(named, totals / len(batch["images"]), strict=True))

    def for_export(self, net: nn.Module) -> nn.Module:
        """Gives 1 × 6 × anchors: the centre's x and y, width, height, score and angle."""
        assert isinstance(net, Finder)
        head = net.yolo.model[-1]
        head.export, head.dynamic, head.format = True, True, "onnx"
        head.dfl = _MeanDistances()
        return net


def _wrongness(example: Example[Points]) -> float:
    """The mean shortfall on a scene's cards, with each false find counted as a miss."""
    finds = find_at_scale(example.image, 1, 0.2)
    scores = np.array([find.score for find in finds])
    fits = np.array([[overlap(find.corners, card) for find in finds] for card in example.truth])
    fits = fits.reshape(len(example.truth), len(finds))
    found = (scores * (fits > _GOOD_FIT)).max(axis=1, initial=0)
    false = scores[fits.max(axis=0, initial=0) < _GOOD_FIT]
    shortfall = (1 - found / _GOOD_SCORE).clip(0).sum() + false.sum()
    return float(min(shortfall / (len(found) + 2), 1))


def _joined(images: Sequence[Image], quads: Sequence[Points]) -> tuple[Image, Points]:
    """As one picture. A net that always has an edge in sight misses small cards far from one."""
    across = len(images) // math.gcd(len(images), 4)
    rows = [np.hstack(images[start : start + across]) for start in range(0, len(images), across)]
    moved = [each + np.multiply(divmod(n, across)[::-1], SIDE) for n, each in enumerate(quads)]
    return np.vstack(rows), as_points(np.concatenate(moved))


def _flipped(rng: Random, example: Example[Points]) -> tuple[Image, Points]:
    """Mirroring would ruin a reader of digits, but a mirrored card is still a card."""
    image, quads = relit(rng, example.image, keep_colours=False), example.truth
    if rng.random() < 0.5:
        image, quads = image[:, ::-1], quads * (-1, 1) + (SIDE, 0)
    if rng.random() < 0.5:
        image, quads = image[::-1], quads * (1, -1) + (0, SIDE)
    if rng.random() < 0.5:
        image, quads = image.transpose(1, 0, 2), quads[..., ::-1]
    return image, as_points(quads)
