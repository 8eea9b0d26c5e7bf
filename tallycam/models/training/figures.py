"""The figure net: an embedding of one symbol, by which a taught kind is known in another photo."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from tallycam.datasets.artwork.symbols import OtherSymbolDeck
from tallycam.datasets.canvas import rectangle
from tallycam.datasets.colours import pale
from tallycam.datasets.dealing import Dealer, Design
from tallycam.datasets.material import Material
from tallycam.datasets.scenes import Scene, Setting, render_scene
from tallycam.models import runtime
from tallycam.models.shapes import EMBEDDING_LENGTH, FIGURE_MARGIN, FIGURE_SIZE
from tallycam.models.training.embedding import embedding_loss
from tallycam.models.training.layers import Residual, convolution, standardised
from tallycam.models.training.pool import Example
from tallycam.models.training.recipe import Batch, stacked
from tallycam.models.training.views import Cropping, relit, shaken
from tallycam.vision.cards import SAME_DESIGN
from tallycam.vision.geometry import on_card, sides

_STORED = Cropping((56, 56), 0.4)
_TABLES_A_DECK = 4
_OTHER_GROUND = 0.1
"""How often a table shows the deck's figures on cards of another colour, as slap cards do."""


class FigureNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            convolution(3, 32, size=5, stride=2),
            convolution(32, 64, stride=2),
            Residual(64),
            convolution(64, 96, stride=2),
            Residual(96),
            convolution(96, 256, size=1),
        )
        self.summary = nn.Sequential(
            nn.Linear(256, 256, bias=False), nn.BatchNorm1d(256), nn.ReLU()
        )
        self.head = nn.Linear(256, EMBEDDING_LENGTH)

    def forward(self, images: Tensor) -> Tensor:
        summary = self.summary(self.body(standardised(images)).mean((2, 3)))
        return functional.normalize(self.head(summary).float(), dim=1)


class FiguresRecipe:
    steps = 6000
    batch_size = 160
    together = 16
    reuse = 16.0
    input_size = FIGURE_SIZE
    free_axes: Mapping[int, str] = {0: "symbols"}
    outputs: tuple[str, ...] = ("embedding",)

    def generate(self, material: Material, rng: Random) -> Iterable[Example[int]]:
        """One print of each of a deck's figures from each of several tables, in other lights."""
        deck = OtherSymbolDeck(rng, material, 256, look_alikes=True)

        def design() -> Design:
            shown = deck.figures + rng.choices(deck.figures, k=rng.choice([0, 4, 10, 16]))
            return partial(deck.symbols, rng.sample(shown, len(shown)))

        for _ in range(_TABLES_A_DECK):
            if rng.random() < _OTHER_GROUND:
                deck.print_on(pale(rng))
            height = rng.triangular(115, 250, 170)
            side = round(height * 1.25)
            setting = Setting((side, side), height, "other symbols", "single")
            yield from _examples(render_scene(rng, material, setting, Dealer(deck.blank, design)))

    def batch(self, examples: Sequence[Example[int]], rng: Random) -> Batch:
        return stacked([_view(rng, example) for example in examples])

    def difficulty(self, examples: Sequence[Example[int]], rng: Random) -> NDArray[np.floating]:
        """Alike for a whole deck, since the embedding learns from pairs."""
        batch = {key: part.numpy() for key, part in self.batch(examples, rng).items()}
        [embedding] = runtime.run("figures", list(batch["images"]))
        same = batch["figure"][:, None] == batch["figure"]
        return np.full(len(examples), np.mean((embedding @ embedding.T > SAME_DESIGN) != same))

    def new_net(self) -> nn.Module:
        return FigureNet()

    def losses(self, net: nn.Module, outputs: Any, batch: Batch) -> dict[str, Tensor]:
        same = torch.eq(batch["figure"][:, None], batch["figure"])
        return {"embedding": embedding_loss(outputs, same, ~same)}

    def for_export(self, net: nn.Module) -> nn.Module:
        return net


def _examples(scene: Scene) -> Iterable[Example[int]]:
    for card in scene.cards:
        spots = zip(card.artwork.spots, card.spots_showing, strict=True)
        for spot in {spot.figure: spot for spot, shows in spots if shows}.values():
            [[x, y]] = on_card([spot.at], card.corners).tolist()
            across = 2 * spot.radius * sides(card.corners)[0]
            crop = _STORED.cut(scene.image, rectangle((x, y), across, across))
            yield Example.of(crop, spot.figure)


def _view(rng: Random, example: Example[int]) -> dict[str, object]:
    """Off by about as much as the counter's marks are."""
    across = rng.lognormvariate(0, 0.08)
    square = rectangle((0.5, 0.5), across, across, rng.uniform(0, 360))
    quad = shaken(rng, square, 0.01, 0.04)
    image = _STORED.view(example.image, quad, FIGURE_SIZE, FIGURE_MARGIN)
    return {"images": relit(rng, image, keep_colours=True), "figure": example.truth}
