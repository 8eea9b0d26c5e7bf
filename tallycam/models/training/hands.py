"""The hand net: which pixels are people, and each part of an arm's vote for its own hand."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from tallycam.datasets.canvas import Mask, as_bytes
from tallycam.datasets.hands.arms import depth_in_picture
from tallycam.datasets.hands.crowds import Crowd, Troupe
from tallycam.datasets.material import Material
from tallycam.models import runtime
from tallycam.models.shapes import VOTE, VOTE_STRIDE, VOTE_UNIT
from tallycam.models.training.layers import Residual, convolution, standardised
from tallycam.models.training.pool import Example
from tallycam.models.training.recipe import Batch, stacked
from tallycam.vision.cards import Image
from tallycam.vision.tracking.hands import Hand

CROWD_SIZE = 192, 192
_CELLS = CROWD_SIZE[0] // VOTE_STRIDE
_CHANNELS = max(part.stop for part in VOTE.values())
_VECTORS = ("palm", "tip", "thumb", "forearm")
_CROWDS_A_TROUPE = 50
_LEAST_SHARE = 90
"""Of 255: a cell votes if this much of it shows one arm."""
_NEAR_ENOUGH = 0.8, 0.28
"""A vote is half trusted if this many palm widths off, or its forearm this many radians."""


@dataclass(frozen=True, slots=True, eq=False)
class Truth:
    people: Mask
    owners: NDArray[np.uint8]
    """For each cell, the row of `hands` that it should vote for. Row 0 is no hand."""
    hands: NDArray[np.float32]
    """As votes from the picture's corner. Their trust is how far the hand is in the picture."""


class HandNet(nn.Module):
    """A small U-Net, deep enough to see from an elbow to its fingertips."""

    def __init__(self) -> None:
        super().__init__()
        self.to_8 = nn.Sequential(
            convolution(3, 32, size=7, stride=4), convolution(32, 48, stride=2), Residual(48)
        )
        self.to_16 = nn.Sequential(convolution(48, 80, stride=2), Residual(80))
        self.to_32 = nn.Sequential(convolution(80, 112, stride=2), Residual(112), Residual(112))
        self.from_32, self.at_16 = convolution(112, 80, size=1), Residual(80)
        self.from_16 = convolution(80, 48, size=1)
        self.at_8 = nn.Sequential(convolution(48, 48), convolution(48, 64))
        self.mask_head, self.vote_head = nn.Conv2d(64, 4, 1), nn.Conv2d(64, _CHANNELS, 1)

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.to_8(standardised(images))
        middle = self.to_16(fine)
        middle = self.at_16(middle + _doubled(self.from_32(self.to_32(middle))))
        fine = self.at_8(fine + _doubled(self.from_16(middle)))
        return functional.pixel_shuffle(self.mask_head(fine), 2), self.vote_head(fine)


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


class HandsRecipe:
    steps = 14500
    batch_size = 20
    together = 1
    reuse = 6.0
    input_size = CROWD_SIZE
    free_axes: Mapping[int, str] = {0: "pictures", 1: "height", 2: "width"}
    outputs: tuple[str, ...] = ("people", "votes")

    def generate(self, material: Material, rng: Random) -> Iterable[Example[Truth]]:
        return (Example.of(crowd.image, _truth(crowd)) for crowd in crowds(material, rng))

    def batch(self, examples: Sequence[Example[Truth]], rng: Random) -> Batch:
        return stacked([_view(rng, example) for example in examples])

    def difficulty(self, examples: Sequence[Example[Truth]], rng: Random) -> NDArray[np.floating]:
        batch = self.batch(examples, rng)
        people, _ = runtime.run("hands", list(batch["images"].numpy()))
        wanted = batch["people"].numpy()
        missed = abs(runtime.sigmoid(people) - wanted).sum(axis=(1, 2, 3))
        return np.asarray(missed / (missed + wanted.sum(axis=(1, 2, 3)) + 1))

    def new_net(self) -> nn.Module:
        return HandNet()

    def losses(self, net: nn.Module, outputs: Any, batch: Batch) -> dict[str, Tensor]:
        people, votes = (each.float() for each in outputs)
        weights, wanted = batch["weights"], batch["votes"]
        voting = weights > 0
        cast, true, share = votes.permute(0, 2, 3, 1)[voting], wanted[voting], weights[voting]
        share = share / (share.sum() + 1)
        entropy = functional.binary_cross_entropy_with_logits
        size = true[:, VOTE["size"]].exp()[:, 0]
        misses = _miss(cast, true, "palm") / size, _miss(cast, true, "forearm")
        off = (misses[0] / _NEAR_ENOUGH[0]) ** 2 + (misses[1] / _NEAR_ENOUGH[1]) ** 2
        trust = torch.zeros_like(weights)
        trust[voting] = true[:, VOTE["trust"]][:, 0] / (1 + off.detach() ** 2)
        return {
            "people": 4 * entropy(people, batch["people"]),
            "trust": 5 * entropy(votes[:, VOTE["trust"]][:, 0], trust),
            **{name: cost @ share for name, cost in vote_costs(cast, true).items()},
        }

    def for_export(self, net: nn.Module) -> nn.Module:
        return net


def crowds(material: Material, rng: Random) -> Iterator[Crowd]:
    troupe = Troupe(rng, material, CROWD_SIZE)
    return (troupe.crowd() for _ in range(_CROWDS_A_TROUPE))


def vote_costs(cast: Tensor, true: Tensor) -> dict[str, Tensor]:
    """For each row of votes."""
    size = true[:, VOTE["size"]].exp()[:, 0]
    covered = functional.binary_cross_entropy_with_logits(
        cast[:, VOTE["covered"]], true[:, VOTE["covered"]], reduction="none"
    )
    return {
        "palm": 1.5 * (_miss(cast, true, "palm") / size).log1p(),
        "tip": 1.5 * (_miss(cast, true, "palm", "tip") / size).log1p(),
        "forearm": 2 * _miss(cast, true, "forearm"),
        # Squared, so that its length comes to say how sure the net is.
        "thumb": 0.7 * _miss(cast, true, "thumb").square(),
        "size": _miss(cast, true, "size"),
        "covered": 0.5 * covered[:, 0],
    }


def _miss(cast: Tensor, true: Tensor, *names: str) -> Tensor:
    """By how much these parts of each vote, added up, are off."""
    error = torch.stack([(cast - true)[:, VOTE[name]] for name in names]).sum(0)
    return torch.sqrt(error.square().sum(1) + 1e-4)


def _truth(crowd: Crowd) -> Truth:
    def coarse(mask: Mask, cells: int) -> Mask:
        return as_bytes(cv2.resize(mask, (cells, cells), interpolation=cv2.INTER_AREA))

    nobody = np.full((_CELLS, _CELLS), _LEAST_SHARE)
    owners = np.argmax([nobody, *(coarse(each, _CELLS) for each in crowd.showing)], axis=0)
    depths = np.array([depth_in_picture(hand, CROWD_SIZE) for hand in crowd.hands])
    votes = map(as_vote, crowd.hands, (0.4 + 1.5 * depths).clip(0, 1))
    hands = np.array([np.zeros(_CHANNELS), *votes], np.float32)
    return Truth(coarse(crowd.people, 2 * _CELLS), as_bytes(owners), hands)


def as_vote(hand: Hand, trust: float) -> NDArray[np.float64]:
    """As if cast from the picture's corner."""
    points = np.array([hand.tip, hand.palm])
    parts: dict[str, Any] = {
        "trust": trust,
        "palm": points[1] / VOTE_UNIT,
        "tip": (points[0] - points[1]) / VOTE_UNIT,
        "thumb": hand.side * np.array([-hand.forearm[1], hand.forearm[0]]),
        "size": np.log(hand.size / VOTE_UNIT),
    }
    return np.hstack([parts[name] if name in parts else getattr(hand, name) for name in VOTE])


def _view(rng: Random, example: Example[Truth]) -> dict[str, object]:
    """One of the eight ways to turn and mirror it, in another light."""
    truth = example.truth
    centres = (np.indices((_CELLS, _CELLS))[::-1].transpose(1, 2, 0) + 0.5) * VOTE_STRIDE
    votes = truth.hands[truth.owners]
    votes[..., VOTE["palm"]] -= centres / VOTE_UNIT
    # Each hand counts alike, however much of its arm shows, and its nearer parts count more.
    far = np.linalg.norm(votes[..., VOTE["palm"]], axis=-1) / np.exp(
        votes[..., VOTE["size"]][..., 0]
    )
    weights = (truth.owners > 0) * votes[..., VOTE["trust"]][..., 0] / (1 + (far / 2) ** 2)
    totals = np.bincount(truth.owners.ravel(), weights.ravel())
    weights /= totals[truth.owners] + 3
    maps: list[NDArray[Any]] = [example.image, truth.people / 255, votes, weights]
    if rng.random() < 0.5:
        for name in _VECTORS:
            votes[..., VOTE[name]] = votes[..., VOTE[name]][..., ::-1].copy()
        maps = [each.swapaxes(0, 1) for each in maps]
    for axis in (0, 1):
        if rng.random() < 0.5:
            for name in _VECTORS:
                votes[..., VOTE[name].stop - 1 - axis] *= -1
            maps = [np.flip(each, axis) for each in maps]
    image, people, votes, weights = maps
    return {
        "images": recoloured(rng, np.ascontiguousarray(image)),
        "people": people[None],
        "votes": votes,
        "weights": weights,
    }


def recoloured(rng: Random, image: Image) -> Image:
    """Cameras and lamps give skin almost any colour, so the net must go by more than that."""
    saturation = rng.choices([rng.uniform(0.6, 1.4), rng.uniform(0, 0.5)], [9, 1])[0]
    mix = saturation * np.eye(3) + (1 - saturation) / 3
    curve = as_bytes((np.arange(256) / 255) ** rng.uniform(0.65, 1.25) * 255)
    toned = cv2.LUT(image, curve)
    exposure = np.clip(rng.uniform(60, 150) / (np.mean(cv2.mean(toned)[:3]) + 1), 0.75, 2)
    mix *= np.exp([[rng.gauss(0, 0.07)] for _ in range(3)]) * exposure ** rng.uniform(0.3, 1)
    return as_bytes(cv2.transform(toned, mix))
