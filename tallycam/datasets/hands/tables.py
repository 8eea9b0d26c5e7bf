"""Tables with nobody at them, and all on them that might be taken for a hand or an arm."""

import cmath
import math
import re
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from tallycam.datasets import clutter, colours
from tallycam.datasets.artwork.numbers import NumberDeck
from tallycam.datasets.artwork.symbols import SymbolDeck
from tallycam.datasets.canvas import (
    Size,
    Sprite,
    as_bytes,
    blank,
    clouds,
    cut_out,
    draw_line,
    duotone,
    ellipse,
    fill_polygon,
    mask_of,
    paint,
    rectangle,
    stamp,
)
from tallycam.datasets.colours import BLACK, WHITE
from tallycam.datasets.hands.people import rounded, skin_tone
from tallycam.datasets.material import Material
from tallycam.datasets.surfaces import any_surface
from tallycam.vision.cards import KINDS, VALUES, Image

_HAND_ICON = re.compile(r"hand|finger|fist|thumb|palm|point|biceps|arm|glove|salute|horns|nail")
_WOOD_TEXTURE = re.compile(r"wood|oak|walnut|maple|bamboo")


class Tables:
    """Its cards and things are drawn once, and strewn afresh on each table."""

    def __init__(self, rng: Random, material: Material, size: Size) -> None:
        icons = tuple(icon for icon in material.icons if not _HAND_ICON.search(icon.stem))
        self._rng, self._size = rng, size
        self._material = material = replace(material, icons=icons)
        woods = tuple(each for each in material.textures if _WOOD_TEXTURE.search(each.stem))
        self._woods = [
            as_bytes(cv2.imread(str(each))) for each in rng.sample(woods, min(len(woods), 4))
        ]
        lucky, numbers = SymbolDeck(rng, material, 64), NumberDeck(rng, material, 64)
        faces = [lucky.random_symbols(), lucky.back(), *map(lucky.slap, KINDS), numbers.back()]
        faces += map(numbers.face, rng.sample(VALUES, 3))
        self._cards = [face.sprite for face in faces]
        self._things = [clutter.any_clutter(rng, material) for _ in range(10)]
        self._things += [(_lump(rng), rng.uniform(0.4, 2)) for _ in range(4)]

    def anywhere(self, margin: float = 0) -> complex:
        return complex(*(self._rng.uniform(margin, side - margin) for side in self._size))

    def draw(self, palm: float) -> Image:
        """With cards and clutter, at the scale of a palm of that many pixels, and nobody at it."""
        rng, size = self._rng, self._size
        strip = rng.random() < 0.35
        picture = self._surface(wooden=0.85 if strip else 0.3)
        if rng.random() < 0.12:
            self._lay_board(picture, palm)
        if strip:
            self._leave_a_strip(picture, palm)
        for _ in range(rng.choice([0, 0, 0, 1, 2])):
            floor = self._surface() if rng.random() < 0.6 else self._surface() // rng.randint(3, 12)
            middle, far = complex(*size) / 2, rng.choice([1, 20]) * size[0] * rng.uniform(0.5, 1.5)
            away = cmath.rect(
                far - size[0] * rng.uniform(0.25, 0.5),
                rng.choice([rng.uniform(0, 4), rng.randrange(4)]) * math.pi / 2,
            )
            top = ellipse(xy(middle + away), 2 * far, 2 * far, steps=200)
            paint(picture, ~mask_of(size, top), floor)
        self._strew(picture, palm)
        return picture

    def _surface(self, wooden: float = 0.3) -> Image:
        """`wooden` is the chance that it is given a colour that both wood and skin have."""
        rng = self._rng
        if self._woods and rng.random() < 0.42:
            wood = rng.choice(self._woods)
            angle = rng.choice([0, 90, rng.uniform(0, 360)])
            turn = cv2.getRotationMatrix2D(xy(self.anywhere()), angle, rng.uniform(0.3, 1.2))
            picture = as_bytes(
                cv2.warpAffine(wood, turn, self._size, borderMode=cv2.BORDER_REFLECT)
            )
        else:
            picture = any_surface(rng, self._material, self._size)
        if rng.random() < wooden:
            grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
            mean, deviation = (float(each[0, 0]) for each in cv2.meanStdDev(grey))
            gain = rng.uniform(3, 26) / (deviation + 3)
            grain = as_bytes(cv2.addWeighted(grey, gain, grey, 0, 150 - gain * mean))
            tone = as_bytes(np.array(skin_tone(rng), float).__mul__(1.5).clip(0, 255)).tolist()
            picture = duotone(grain, BLACK, (tone[0], tone[1], tone[2]))
        return picture

    def _leave_a_strip(self, picture: Image, palm: float) -> None:
        """Between a mat and the table's edge, bare wood is as long and as narrow as an arm."""
        rng, far = self._rng, 2 * max(self._size)
        middle, angle = self.anywhere(), rng.choice([0, 90, rng.uniform(0, 180)])
        width = palm * rng.uniform(0.6, 1.7)
        beside = [rng.choice([colours.paper, colours.pale, colours.any_colour]) for _ in range(2)]
        if rng.random() < 0.6:
            beside[0] = colours.dark
        for side, pick in zip(rng.sample([-1, 1], 2), beside, strict=True):
            turn, depth = rng.gauss(angle, 5), palm * rng.uniform(0.4, 6)
            centre = middle + cmath.rect(side * (width + depth) / 2, math.radians(turn))
            colour = pick(rng)
            shades = clouds(rng, self._size, rng.uniform(2, 20))
            filling = duotone(shades, colours.mix(colour, BLACK, 0.4), colour)
            outline = rectangle(xy(centre), depth, far * rng.uniform(0.3, 1), turn)
            paint(picture, mask_of(self._size, outline), filling)

    def _lay_board(self, picture: Image, palm: float) -> None:
        """Another game: squares in the colours of skin, and round pieces on them."""
        rng = self._rng
        squares = as_bytes(np.kron(np.indices((8, 8)).sum(0) % 2, np.full((16, 16), 255)))
        dark = rng.choice([skin_tone, colours.dark, colours.any_colour])(rng)
        board = duotone(squares, dark, rng.choice([colours.paper, skin_tone])(rng))
        extent = palm * rng.uniform(4, 9)
        stamp(
            picture,
            cut_out(~blank((128, 128)), board),
            xy(self.anywhere()),
            extent,
            rng.choice([rng.gauss(0, 3), rng.uniform(0, 90)]),
        )
        for piece in _lump(rng), _lump(rng):
            start, step = self.anywhere(), rng.choice([1, 1j]) * extent / 8
            for number in range(rng.randint(3, 16)):
                at = start + step * complex(number % 8 - 4, number // 8) + scatter(rng, extent / 80)
                stamp(picture, piece, xy(at), extent / 9, rng.uniform(0, 40))

    def _strew(self, picture: Image, palm: float) -> None:
        rng = self._rng
        for sprite, height in rng.sample(self._things, rng.choice([0, 0, 1, 2, 4])):
            at, angle = self.anywhere(), rng.uniform(0, 360)
            stamp(picture, sprite, xy(at), height * palm * rng.uniform(0.8, 1.5), angle)
        for _ in range(rng.randint(0, round(200 / palm))):
            at = self.anywhere()
            for _ in range(rng.choice([1, 1, 1, 3])):
                self.card_at(picture, at + scatter(rng, palm / 8), palm)

    def card_at(self, picture: Image, centre: complex, palm: float) -> None:
        rng = self._rng
        stamp(
            picture,
            rng.choice(self._cards),
            xy(centre),
            palm * rng.uniform(0.9, 1.5),
            rng.uniform(0, 360),
        )


def xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def scatter(rng: Random, deviation: float) -> complex:
    return complex(rng.gauss(0, deviation), rng.gauss(0, deviation))


def _lump(rng: Random) -> Sprite:
    """Bread, fruit, a toy or a chess piece: solid, often the colour of skin, and no hand."""
    size = 48, 48
    shape = blank(size)
    for _ in range(rng.randint(1, 3)):
        centre = rng.uniform(17, 31), rng.uniform(17, 31)
        fill_polygon(shape, ellipse(centre, 32, rng.uniform(10, 32), rng.uniform(0, 180)))
    colour = rng.choice([skin_tone, skin_tone, colours.dark, colours.any_colour])(rng)
    crust = duotone(
        clouds(rng, size, rng.uniform(3, 25)),
        colours.mix(colour, BLACK, 0.4),
        colours.mix(colour, WHITE, 0.25),
    )
    for _ in range(rng.choice([0, 0, 2, 4])):
        cut = rectangle((rng.uniform(12, 36), 24), 0, rng.uniform(3, 20), rng.gauss(20, 10))
        draw_line(crust, cut, 2, colours.mix(colour, rng.choice([WHITE, BLACK]), 0.4))
    return rounded(shape, crust, rng.uniform(3, 12))
