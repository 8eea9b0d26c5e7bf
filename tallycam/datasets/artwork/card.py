"""A drawn card with its truth, and the blank that all cards of a deck share."""

from dataclasses import dataclass
from random import Random

from tallycam.datasets import colours
from tallycam.datasets.canvas import Size, Sprite, cut_out, mask_of, paint, rounded_rectangle
from tallycam.vision.cards import Image, Point, Reading


@dataclass(frozen=True, slots=True)
class Spot:
    """One symbol. Positions and sizes are fractions of the card's width and height."""

    at: Point
    radius: float
    """As a fraction of the card's width."""
    kind: str | None
    """`None` where neither its colour nor its shape gives it a name."""
    figure: int
    """The same for every print of one figure."""


@dataclass(frozen=True, slots=True)
class Numeral:
    at: Point
    size: Point
    upside_down: bool


@dataclass(frozen=True, slots=True, eq=False)
class Artwork:
    sprite: Sprite
    reading: Reading
    spots: tuple[Spot, ...] = ()
    numerals: tuple[Numeral, ...] = ()
    six_or_nine: bool = False
    """Nothing on the card tells which of the two it is."""
    name: str = ""
    """Of a value or a picture: the same in every colour of it, and in every deck."""


class Blank:
    """The shape, paper and border of a deck."""

    def __init__(self, rng: Random, height: int, tile: bool = False) -> None:
        nearly_square = rng.random() < 0.04
        usual = rng.uniform(0.66, 0.8) if tile else rng.triangular(0.56, 0.78, 0.66)
        self.aspect = rng.uniform(0.8, 1) if nearly_square else usual
        self.size: Size = round(height * self.aspect), height
        self.tile = tile
        self.paper = colours.paper(rng)
        if tile:
            self.paper = colours.hsv(rng.uniform(32, 55), rng.uniform(0, 0.4), rng.uniform(0.8, 1))
        self.radius = self.size[0] * rng.uniform(0.025, 0.1)
        self._shape = mask_of(self.size, rounded_rectangle(self.size, self.radius))
        self._border_colour = self.paper if rng.random() < 0.9 else colours.dark(rng)
        self._border = None
        if rng.random() < 0.7 and not tile:
            inset = self.size[0] * rng.uniform(0.03, 0.09)
            inside = rounded_rectangle(self.size, self.radius * rng.random(), inset)
            self._border = ~mask_of(self.size, inside)

    def add_border(self, picture: Image) -> None:
        if self._border is not None:
            paint(picture, self._border, self._border_colour)

    def cut(self, picture: Image) -> Sprite:
        return cut_out(self._shape, picture)
