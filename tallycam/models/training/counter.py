"""The symbol finder: a heatmap of centres, with each symbol's kind, radius and likeness."""

import math
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from tallycam.datasets.artwork.card import Spot
from tallycam.datasets.dealing import DeckKind
from tallycam.datasets.material import Material
from tallycam.datasets.scenes import Layout, Setting, render_scene
from tallycam.models import runtime
from tallycam.models.shapes import (
    COUNTER_MARGIN,
    COUNTER_SIZE,
    HEAT_STRIDE,
    LIKENESS_LENGTH,
    SYMBOL_KINDS,
    TRAIT_STRIDE,
)
from tallycam.models.training.layers import Residual, convolution, standardised
from tallycam.models.training.pool import Example
from tallycam.models.training.recipe import Batch
from tallycam.models.training.views import Cropping, relit, shaken, within
from tallycam.vision.geometry import UNIT_SQUARE, Points, as_points, turned

Spots = tuple[Spot, ...]

_STORED = Cropping((176, 240), 0.15)
_HEAT = (COUNTER_SIZE[0] // HEAT_STRIDE, COUNTER_SIZE[1] // HEAT_STRIDE)
_DECKS: dict[DeckKind, int] = {"lucky": 50, "other symbols": 50}
_MOST_A_SCENE = 4
_UNNAMED = -100
_USUAL_RADIUS = 0.1
_USUAL_HEAT_ERROR = 0.45
_LIKENESS_SHARPNESS = 10


class Counter(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            convolution(3, 16, stride=2),
            convolution(16, 32, stride=2),
            convolution(32, 64, stride=2),
            Residual(64),
        )
        self.coarse = nn.Sequential(convolution(64, 96, stride=2), Residual(96))
        self.wide = nn.Sequential(convolution(96, 96, stride=2), Residual(96))
        self.whole_card = nn.Conv2d(96, 64, 1)
        self.down_from_coarse = convolution(96, 64, size=1)
        self.merge = nn.Sequential(convolution(64, 64), convolution(64, 96, size=1))
        self.head = nn.Conv2d(96, 4 + len(SYMBOL_KINDS) + 1 + LIKENESS_LENGTH, 1)

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        fine = self.fine(standardised(images))
        coarse = self.coarse(fine)
        wide = self.wide(coarse)
        coarse = coarse + _doubled(wide)[:, :, : coarse.shape[2]]
        # Colours are judged against the whole card, whose white shows the light it is in.
        light = self.whole_card(wide.mean((2, 3), keepdim=True))
        merged = self.merge(fine + _doubled(self.down_from_coarse(coarse)) + light)
        heat, kinds, size, likeness = self.head(merged).split([4, 4, 1, LIKENESS_LENGTH], 1)
        radii = size[:, 0].float().exp() * _USUAL_RADIUS
        return functional.pixel_shuffle(heat, 2)[:, 0] - 3, kinds, radii, likeness


def _doubled(features: Tensor) -> Tensor:
    doubled: Tensor = functional.interpolate(features, scale_factor=2)
    return doubled


class CounterRecipe:
    steps = 16000
    batch_size = 32
    together = 2
    reuse = 8.0
    input_size = COUNTER_SIZE
    free_axes: Mapping[int, str] = {0: "cards"}
    outputs: tuple[str, ...] = ("heat", "kinds", "radii", "likeness")

    def generate(self, material: Material, rng: Random) -> Iterable[Example[Spots]]:
        deck = rng.choices([*_DECKS], [*_DECKS.values()])[0]
        layout: Layout = "piles" if rng.random() < 0.3 else "grid"
        height = rng.triangular(80, 230, 130)
        size = round(height * 2.3), round(height * 2.4)
        setting = Setting(
            size, height, deck, layout, lone_symbols=0.08, coloured=rng.random() < 0.25
        )
        scene = render_scene(rng, material, setting)
        cards = [card for card in scene.cards if card.artwork.spots and card.showing > 0.8]
        for card in cards[:_MOST_A_SCENE]:
            spots = zip(card.artwork.spots, card.spots_showing, strict=True)
            showing = tuple(spot for spot, shows in spots if shows)
            yield Example.of(_STORED.cut(scene.image, card.corners), showing)

    def batch(self, examples: Sequence[Example[Spots]], rng: Random) -> Batch:
        images, heats, cells = [], [], []
        spots = [spot for example in examples for spot in example.truth]
        for index, example in enumerate(examples):
            quad = shaken(rng, UNIT_SQUARE, rng.uniform(0.005, 0.025), 0.015)
            quad = turned(quad, rng.choice([0, 2]) + (rng.random() < 0.12))
            quad = quad[[1, 0, 3, 2]] if rng.random() < 0.5 else quad
            image = _STORED.view(example.image, quad, COUNTER_SIZE, COUNTER_MARGIN)
            places = within(as_points([spot.at for spot in example.truth]).reshape(-1, 2), quad)
            places = ((places + COUNTER_MARGIN) / (1 + 2 * COUNTER_MARGIN)).clip(0.02, 0.98)
            images.append(relit(rng, image, keep_colours=True))
            heats.append(_heatmap(places, example.truth))
            for x, y in (places * COUNTER_SIZE).tolist():
                # Reading looks up the cell of a peak, which may be a little off the centre.
                x, y = x + rng.uniform(-2, 2), y + rng.uniform(-2, 2)
                cells.append((index, int(y / TRAIT_STRIDE), int(x / TRAIT_STRIDE)))
        return {
            "images": torch.from_numpy(np.stack(images)),
            "heat": torch.from_numpy(np.stack(heats)),
            "cells": torch.tensor(cells, dtype=torch.long).reshape(-1, 3),
            "kinds": torch.tensor(
                [SYMBOL_KINDS.index(s.kind) if s.kind else _UNNAMED for s in spots],
                dtype=torch.long,
            ),
            "radii": torch.tensor([spot.radius for spot in spots]),
            "figures": torch.tensor([spot.figure for spot in spots]),
        }

    def difficulty(self, examples: Sequence[Example[Spots]], rng: Random) -> NDArray[np.floating]:
        batch = {key: part.numpy() for key, part in self.batch(examples, rng).items()}
        heat, kinds, *_ = runtime.run("counter", list(batch["images"]))
        wrongness = np.abs(runtime.sigmoid(heat) - batch["heat"]).max((1, 2)) - _USUAL_HEAT_ERROR
        named = batch["kinds"] != _UNNAMED
        card, y, x = batch["cells"][named].T
        right = runtime.softmax(kinds[card, :, y, x])[range(len(card)), batch["kinds"][named]]
        np.maximum.at(wrongness, card, 1 - right)
        return np.asarray(wrongness.clip(0, 1))

    def new_net(self) -> nn.Module:
        return Counter()

    def losses(self, net: nn.Module, outputs: Any, batch: Batch) -> dict[str, Tensor]:
        heat, kinds, radii, likeness = (output.float() for output in outputs)
        card, y, x = batch["cells"].T
        wrongness = (heat.sigmoid() - batch["heat"]).abs()
        heat_loss = functional.binary_cross_entropy_with_logits(
            heat, batch["heat"], reduction="none"
        )
        # A card with one symbol matters nearly as much as one with twenty.
        weight = (batch["heat"].sum((1, 2)) + 30).rsqrt()
        return {
            "heat": 1.5 * ((heat_loss * wrongness).sum((1, 2)) * weight).mean(),
            "kind": functional.cross_entropy(
                kinds[card, :, y, x], batch["kinds"], label_smoothing=0.002
            ),
            "radius": 0.5 * functional.l1_loss(radii[card, y, x].log(), batch["radii"].log()),
            "likeness": 0.25 * _likeness_loss(likeness[card, :, y, x], batch["figures"]),
        }

    def for_export(self, net: nn.Module) -> nn.Module:
        return net


def _heatmap(places: Points, spots: Spots) -> NDArray[np.float32]:
    heat = np.zeros(_HEAT[::-1], np.float32)
    columns, rows = (np.arange(cells, dtype=np.float32) + 0.5 for cells in _HEAT)
    for (x, y), spot in zip((places * _HEAT).tolist(), spots, strict=True):
        spread = min(max(spot.radius * _HEAT[0] * 0.36, 1), 2.4) * math.sqrt(2)
        down, across = (
            np.exp(-(((rows - y) / spread) ** 2)),
            np.exp(-(((columns - x) / spread) ** 2)),
        )
        np.maximum(heat, np.outer(down / down.max(), across / across.max()), out=heat)
    return heat


def _likeness_loss(vectors: Tensor, figures: Tensor) -> Tensor:
    """Each print of a figure should be nearer to its other prints than to any other figure."""
    unit = functional.normalize(vectors, dim=1)
    closeness = unit @ unit.T * _LIKENESS_SHARPNESS
    same = figures[:, None] == figures
    rivals = closeness.masked_fill(same, -math.inf).logsumexp(1, keepdim=True)
    pairs = same & ~torch.eye(len(same), dtype=torch.bool)
    each = (functional.softplus(rivals - closeness) * pairs).sum(1) / pairs.sum(1).clamp(min=1)
    return each.mean()
