"""What a deck of numbers prints on its other cards: actions, jokers, courts, letters and words."""

import string
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from tallycam.datasets import colours
from tallycam.datasets.artwork.figures import icon
from tallycam.datasets.artwork.lettering import any_word
from tallycam.datasets.artwork.signs import SIGNS
from tallycam.datasets.canvas import (
    Mask,
    Sprite,
    as_bytes,
    cut_out,
    fill_polygon,
    plain,
    rectangle,
)
from tallycam.datasets.material import Material

Glyph = str | Mask
"""Text, or a shape. Either is printed as the deck prints its numerals."""

_LOOK_ALIKES = (
    ("skip",) * 8 + ("reverse",) * 6 + ("circling arrows", "smiling face", "smiling face")
)
_ROMAN = ("III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV")
_LETTERS = sorted(set(string.ascii_letters + "?!&#%") - set("IOloijbgq"))
"""Without those that some typefaces draw just as a digit."""


@dataclass(frozen=True, slots=True, eq=False)
class Picture:
    name: str
    """The same for every card that shows this."""
    middle: Glyph | None
    corner: Glyph | None
    figure: Sprite | None = None
    """Printed in its own colours, in the middle."""

    @classmethod
    def of_text(cls, text: str) -> "Picture":
        return cls(text, text, text)


Family = Callable[[Random, Material], Picture]


def any_family(rng: Random) -> Family:
    shares: dict[Family, int] = {
        _sign: 48,
        _penalty: 19,
        _wild: 6,
        _silhouette: 8,
        _joker: 9,
        _court: 5,
        _word: 3,
        _letter: 9,
        _roman: 6,
        _high_value: 7,
    }
    return rng.choices([*shares], [*shares.values()])[0]


def whole_deck_family(rng: Random) -> Family:
    """Of a deck that writes its values in another way than in digits."""
    return rng.choices([any_family(rng), _roman, _letter], [5, 3, 2])[0]


def _sign(rng: Random, _material: Material) -> Picture:
    name = rng.choice([*SIGNS, *_LOOK_ALIKES])
    sign = SIGNS[name](rng)
    sign = sign[:, ::-1].copy() if rng.random() < 0.3 else sign
    return Picture(name, sign, sign)


def _penalty(rng: Random, _material: Material) -> Picture:
    text = rng.choice(["+2", "+2", "+2", "+2", "+4", "+4", "+1", "+3", "+5", "x2"])
    if rng.random() < 0.5:
        return Picture.of_text(text)
    return Picture(text, SIGNS["four cards" if text == "+4" else "two cards"](rng), text)


def _wild(rng: Random, _material: Material) -> Picture:
    """A shape in four colours."""
    shape, paint = SIGNS["quartered"](rng), plain((112, 112), colours.BLACK)
    for hue, centre in zip(
        (0, 215, 50, 125), ((28, 28), (84, 28), (28, 84), (84, 84)), strict=True
    ):
        fill_polygon(paint, rectangle(centre, 57, 57), colours.hsv(hue, 0.85, 0.9))
    corners: list[Glyph] = [shape, shape, "+4", "W"]
    corner = rng.choice(corners)
    return Picture(
        "+4" if corner is not shape else "quartered", None, corner, cut_out(shape, paint)
    )


def _ink_of(figure: Sprite) -> Mask:
    """The figure in one ink, with its details left open."""
    details = cv2.Canny(cv2.cvtColor(figure, cv2.COLOR_BGRA2GRAY), 60, 140)
    return as_bytes(cv2.subtract(figure[..., 3], cv2.dilate(details, np.ones((3, 3), np.uint8))))


def _silhouette(rng: Random, material: Material) -> Picture:
    path = rng.choice(material.icons)
    ink = _ink_of(icon(path))
    return Picture(path.stem, ink, ink)


def _joker(rng: Random, material: Material) -> Picture:
    path = rng.choice(material.icons)
    corner = rng.choice([None, None, "J", "JOKER", SIGNS["star"](rng), icon(path)[..., 3].copy()])
    return Picture(path.stem, None, corner, icon(path))


def _court(rng: Random, material: Material) -> Picture:
    path, letter = rng.choice(material.icons), rng.choice("JQQKABD")
    bust = icon(path)[: len(icon(path)) * 3 // 4]
    return Picture(letter, None, letter, np.vstack([bust, bust[::-1, ::-1]]))


def _word(rng: Random, _material: Material) -> Picture:
    word = rng.choice(["SKIP", "WILD", "STOP", "SWAP", any_word(rng, 3, 5)])
    return Picture(word, word, word[0] if word[0] in _LETTERS else "?")


def _letter(rng: Random, _material: Material) -> Picture:
    return Picture.of_text(rng.choice(_LETTERS))


def _roman(rng: Random, _material: Material) -> Picture:
    return Picture.of_text(rng.choice(_ROMAN))


def _high_value(rng: Random, _material: Material) -> Picture:
    common = rng.choice([14, 15, 15, 16, 17, 18, 19, 20, 20, 21, 25, 30, 50, -3, -5])
    return Picture.of_text(str(rng.choice([common, common, rng.randint(22, 104)])))
