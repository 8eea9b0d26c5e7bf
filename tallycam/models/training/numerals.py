"""The numeral reader: a close look at one numeral, cut to the same size wherever it is printed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from tallycam.datasets.dealing import DeckKind
from tallycam.datasets.material import Material
from tallycam.datasets.scenes import Setting, render_scene
from tallycam.datasets.stage import PlacedCard
from tallycam.models import runtime
from tallycam.models.shapes import NO_NUMERAL, NUMERAL_CLASSES, NUMERAL_SIZE, TURNED
from tallycam.models.training.layers import Residual, convolution, standardised
from tallycam.models.training.pool import Example
from tallycam.models.training.recipe import Batch, stacked
from tallycam.models.training.views import Cropping, relit, shaken
from tallycam.vision.cards import Face
from tallycam.vision.geometry import UNIT_SQUARE, Points, on_card, turned
from tallycam.vision.reading.numerals import window_on

_STORED = Cropping((72, 72), 0.3)
_DECKS: dict[DeckKind, int] = {"numbers": 85, "tiles": 10, "lucky": 2, "other symbols": 3}
_MOST_A_CARD = 2
_EMPTY_SHARE = 0.2
"""Of the cards with numerals, those that also give a window with none."""


class NumeralReader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            convolution(3, 24, stride=2),
            convolution(24, 24),
            convolution(24, 48, stride=2),
            Residual(48),
            convolution(48, 96, stride=2),
            Residual(96),
            convolution(96, 256, size=1),
        )
        self.head = nn.Linear(256, len(NUMERAL_CLASSES))

    def forward(self, images: Tensor) -> Tensor:
        logits: Tensor = self.head(self.body(standardised(images)).mean((2, 3)))
        return logits


class NumeralsRecipe:
    steps = 11000
    batch_size = 128
    together = 1
    reuse = 6.0
    input_size = NUMERAL_SIZE
    free_axes: Mapping[int, str] = {0: "numerals"}
    outputs: tuple[str, ...] = ("values",)

    def generate(self, material: Material, rng: Random) -> Iterable[Example[str]]:
        height = rng.triangular(56, 170, 100)
        size = round(height * 2.4), round(height * 2.3)
        [deck] = rng.choices([*_DECKS], [*_DECKS.values()])
        setting = Setting(size, height, deck, "grid", rare_type=rng.random() < 0.55, pictures=0.24)
        scene = render_scene(rng, material, setting)
        for card in scene.cards:
            if card.showing > 0.5:
                for window, shown in (*_numerals(rng, card), *_no_numeral(rng, card)):
                    yield Example.of(_STORED.cut(scene.image, on_card(window, card.corners)), shown)

    def batch(self, examples: Sequence[Example[str]], rng: Random) -> Batch:
        return stacked([_view(rng, example) for example in examples])

    def difficulty(self, examples: Sequence[Example[str]], rng: Random) -> NDArray[np.floating]:
        batch = self.batch(examples, rng)
        [values] = runtime.run("numerals", list(batch["images"].numpy()))
        return 1 - runtime.softmax(values)[range(len(examples)), batch["value"].numpy()]

    def new_net(self) -> nn.Module:
        return NumeralReader()

    def losses(self, net: nn.Module, outputs: Any, batch: Batch) -> dict[str, Tensor]:
        values = outputs.float()
        return {"value": functional.cross_entropy(values, batch["value"], label_smoothing=0.003)}

    def for_export(self, net: nn.Module) -> nn.Module:
        return net


def _numerals(rng: Random, card: PlacedCard) -> list[tuple[Points, str]]:
    """Each the right way up. A few are partly hidden, so that half an 8 is no sure 3."""
    reading = card.artwork.reading
    shown = str(reading.value) if reading.face is Face.NUMBER else "unknown"
    windows = [
        (window_on(numeral.at, numeral.size, numeral.upside_down), shown)
        for numeral, shows in zip(card.artwork.numerals, card.numerals_showing, strict=True)
        if shows or (card.showing > 0.8 and rng.random() < 0.3)
    ]
    return rng.sample(windows, min(len(windows), _MOST_A_CARD))


def _no_numeral(rng: Random, card: PlacedCard) -> Iterator[tuple[Points, str]]:
    """Ornament or lettering, in a place where other decks have a numeral."""
    numerals = card.artwork.numerals
    if numerals and rng.random() > _EMPTY_SHARE:
        return
    corner = rng.choice([0.17, 0.83]), rng.choice([0.13, 0.87])
    at = rng.choice([(0.5, 0.5), (0.5, 0.5), corner, (0.5, rng.uniform(0.1, 0.9))])
    height = rng.uniform(0.08, 0.2) if at is corner else rng.uniform(0.14, 0.45)
    size = min(height * rng.uniform(0.6, 2), 0.8), height
    apart = (np.abs(np.subtract(at, each.at)) * 2 > np.add(size, each.size) for each in numerals)
    if all(axes.any() for axes in apart):
        yield window_on(at, size), NO_NUMERAL


def _view(rng: Random, example: Example[str]) -> dict[str, object]:
    upside_down = rng.random() < 0.5
    quad = turned(shaken(rng, UNIT_SQUARE, 0.012, rng.uniform(0.02, 0.095)), 2 * upside_down)
    shown = TURNED.get(example.truth, example.truth) if upside_down else example.truth
    image = _STORED.view(example.image, quad, NUMERAL_SIZE, 0)
    return {"images": relit(rng, image, keep_colours=False), "value": NUMERAL_CLASSES.index(shown)}
