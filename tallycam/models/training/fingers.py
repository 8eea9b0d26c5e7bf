"""The close look at a hand that was roughly found: its fingertips, its side, and if it is one."""

import cmath
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from tallycam.datasets.hands.arms import depth_in_picture
from tallycam.datasets.material import Material
from tallycam.models import runtime
from tallycam.models.shapes import FINGERS_PALM, FINGERS_PALM_AT, FINGERS_SIZE, VOTE
from tallycam.models.training.hands import CROWD_SIZE, as_vote, crowds, recoloured, vote_costs
from tallycam.models.training.layers import Residual, convolution, standardised
from tallycam.models.training.pool import Example
from tallycam.models.training.recipe import Batch, stacked
from tallycam.vision.geometry import point_of
from tallycam.vision.tracking.hands import Hand, cut_hand, rough_hands, uprighting

Finds = tuple[tuple[Hand, Hand | None], ...]
"""Each hand as it was roughly found, and the true one if there is any."""

_ALONG, _ASIDE, _ASKEW = 1.6, 0.7, 0.45
"""Palm widths and radians by which a find may miss a hand, and still be of it."""
_MIRROR = np.array([[-1, 0, FINGERS_SIZE[0] - 1], [0, 1, 0]])
_AS_CUT = Hand((FINGERS_PALM_AT[0], FINGERS_PALM), FINGERS_PALM_AT, FINGERS_PALM, (0, 1), 0, 0, 0)


class FingerNet(nn.Module):
    as_cut: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            convolution(3, 16, stride=2),
            convolution(16, 32, stride=2),
            convolution(32, 32),
            convolution(32, 64, stride=2),
            Residual(64),
            convolution(64, 96, stride=2),
        )
        cells = math.prod(side // 16 for side in FINGERS_SIZE)
        self.summary = nn.Sequential(
            nn.Linear(96 * cells, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU()
        )
        self.register_buffer("as_cut", torch.tensor(as_vote(_AS_CUT, 0)).float())
        self.head = nn.Linear(128, len(self.as_cut))
        nn.init.zeros_(self.head.weight)

    def forward(self, images: Tensor) -> Tensor:
        change: Tensor = self.head(self.summary(self.body(standardised(images)).flatten(1)))
        return self.as_cut + change


class FingersRecipe:
    steps = 8000
    batch_size = 24
    """Pictures, of about four hands each."""
    together = 1
    reuse = 12.0
    input_size = FINGERS_SIZE
    free_axes: Mapping[int, str] = {0: "hands"}
    outputs: tuple[str, ...] = ("votes",)

    def generate(self, material: Material, rng: Random) -> Iterable[Example[Finds]]:
        for crowd in crowds(material, rng):
            if found := rough_hands(crowd.image)[0]:
                finds = tuple((hand, _truth_about(hand, crowd.hands)) for hand in found)
                yield Example.of(crowd.image, finds)

    def batch(self, examples: Sequence[Example[Finds]], rng: Random) -> Batch:
        return stacked([view for example in examples for view in _views(rng, example)])

    def difficulty(self, examples: Sequence[Example[Finds]], rng: Random) -> NDArray[np.floating]:
        def wrongness(batch: Batch) -> float:
            [votes] = runtime.run("fingers", list(batch["images"].numpy()))
            costs = vote_costs(torch.from_numpy(votes), batch["votes"])
            return min(float((costs["tip"] * batch["is_hand"]).mean()) / 2, 1)

        return np.array([wrongness(self.batch([example], rng)) for example in examples])

    def new_net(self) -> nn.Module:
        return FingerNet()

    def losses(self, net: nn.Module, outputs: Any, batch: Batch) -> dict[str, Tensor]:
        cast, true, is_hand = outputs.float(), batch["votes"], batch["is_hand"]
        share = is_hand / (is_hand.sum() + 1)
        trust = cast[:, VOTE["trust"]], true[:, VOTE["trust"]]
        return {
            "trust": functional.binary_cross_entropy_with_logits(*trust),
            **{name: cost @ share for name, cost in vote_costs(cast, true).items()},
        }

    def for_export(self, net: nn.Module) -> nn.Module:
        return net


def _truth_about(found: Hand, hands: Sequence[Hand]) -> Hand | None:
    def miss(true: Hand) -> float:
        heading = complex(*true.forearm)
        off = (complex(*found.palm) - complex(*true.palm)) / heading / true.size
        turn = cmath.phase(complex(*found.forearm) / heading)
        return math.hypot(off.real / _ALONG, off.imag / _ASIDE, turn / _ASKEW)

    showing = (true for true in hands if depth_in_picture(true, CROWD_SIZE) > 0)
    return min((true for true in showing if miss(true) < 1), key=miss, default=None)


def _views(rng: Random, example: Example[Finds]) -> Iterator[dict[str, object]]:
    picture = example.image
    for found, true in example.truth:
        forearm = complex(*found.forearm) * cmath.rect(1, rng.gauss(0, 0.06))
        palm = complex(*found.palm) + forearm * found.size * complex(
            rng.gauss(0, 0.15), rng.gauss(0, 0.06)
        )
        shaken = replace(
            found,
            palm=point_of(palm),
            forearm=point_of(forearm),
            size=found.size * math.exp(rng.gauss(0, 0.08)),
        )
        mapping = uprighting(shaken)
        if rng.random() < 0.5:
            mapping = _MIRROR @ np.vstack([mapping, (0, 0, 1)])
        yield {
            "images": recoloured(rng, cut_hand(picture, mapping)),
            "votes": as_vote(true.through(mapping), 1) if true else as_vote(_AS_CUT, 0),
            "is_hand": float(true is not None),
        }
