"""The corner reader: a close look at a corner or the middle, for a numeral that is small."""

from collections.abc import Iterable, Mapping, Sequence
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
from tallycam.models.shapes import CORNER_CLASSES, CORNER_SIZE, CORNER_WINDOWS, NO_NUMERAL
from tallycam.models.training.layers import Residual, convolution, standardised
from tallycam.models.training.pool import Example
from tallycam.models.training.recipe import Batch, stacked
from tallycam.models.training.views import Cropping, relit, shaken, within
from tallycam.vision.cards import Face
from tallycam.vision.geometry import UNIT_SQUARE, Points, as_points, on_card, turned

_STORED = Cropping((64, 64), 0.15)
_EMPTY_SHARE = 0.12
"""Of the corners without a numeral, which would otherwise be most of the examples."""
_MOST_A_SCENE = 12
_SMALL = 0.28
"""Of the card's height. A larger numeral does not fit, and is left to the face reader."""


class CornerReader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            convolution(3, 32, stride=2),
            convolution(32, 32),
            convolution(32, 64, stride=2),
            convolution(64, 64),
            convolution(64, 96, stride=2),
            Residual(96),
            convolution(96, 192, size=1),
        )
        self.head = nn.Linear(192, len(CORNER_CLASSES))

    def forward(self, images: Tensor) -> Tensor:
        logits: Tensor = self.head(self.body(standardised(images)).amax((2, 3)))
        return logits


class CornersRecipe:
    steps = 6700
    batch_size = 128
    together = 1
    reuse = 8.0
    input_size = CORNER_SIZE
    free_axes: Mapping[int, str] = {0: "corners"}
    outputs: tuple[str, ...] = ("values",)

    def generate(self, material: Material, rng: Random) -> Iterable[Example[str]]:
        height = rng.triangular(75, 170, 110)
        size = round(height * 2.3), round(height * 2.2)
        deck: DeckKind = "numbers" if rng.random() < 0.94 else "lucky"
        setting = Setting(size, height, deck, "grid", rare_type=rng.random() < 0.55, pictures=0.15)
        scene = render_scene(rng, material, setting)
        views = [
            (on_card(window, card.corners), _shown_in(window, card))
            for card in scene.cards
            if card.showing > 0.6
            for window in _windows(rng)
        ]
        wanted = [view for view in views if view[1] != NO_NUMERAL or rng.random() < _EMPTY_SHARE]
        for quad, shown in rng.sample(wanted, min(len(wanted), _MOST_A_SCENE)):
            yield Example.of(_STORED.cut(scene.image, quad), shown)

    def batch(self, examples: Sequence[Example[str]], rng: Random) -> Batch:
        return stacked([_view(rng, example) for example in examples])

    def difficulty(self, examples: Sequence[Example[str]], rng: Random) -> NDArray[np.floating]:
        batch = self.batch(examples, rng)
        [values] = runtime.run("corners", list(batch["images"].numpy()))
        return 1 - runtime.softmax(values)[range(len(examples)), batch["value"].numpy()]

    def new_net(self) -> nn.Module:
        return CornerReader()

    def losses(self, net: nn.Module, outputs: Any, batch: Batch) -> dict[str, Tensor]:
        return {
            "value": functional.cross_entropy(
                outputs.float(), batch["value"], label_smoothing=0.005
            )
        }

    def for_export(self, net: nn.Module) -> nn.Module:
        return net


def _windows(rng: Random) -> list[Points]:
    """Nothing says which way up the middle is seen."""
    *corners, middle = map(as_points, CORNER_WINDOWS)
    return [*corners, turned(middle, rng.choice([0, 2]))]


def _shown_in(window: Points, card: PlacedCard) -> str:
    reading = card.artwork.reading
    for numeral, shows in zip(card.artwork.numerals, card.numerals_showing, strict=True):
        place = within(as_points([numeral.at]), window)
        if shows and np.abs(place - 0.5).max() < 0.4 and numeral.size[1] < _SMALL:
            return str(reading.value) if reading.face is Face.NUMBER else "unknown"
    return NO_NUMERAL


def _view(rng: Random, example: Example[str]) -> dict[str, object]:
    quad = shaken(rng, UNIT_SQUARE, 0.02, rng.uniform(0.02, 0.055))
    image = _STORED.view(example.image, quad, CORNER_SIZE, 0)
    return {
        "images": relit(rng, image, keep_colours=False),
        "value": CORNER_CLASSES.index(example.truth),
    }
