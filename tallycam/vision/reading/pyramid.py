"""A picture at full size, half, a quarter and so on, each made once and only when needed."""

import math

from tallycam.vision.cards import Image
from tallycam.vision.geometry import Points, rectify, resized, sides


class Pyramid:
    def __init__(self, image: Image) -> None:
        self.image = image
        self._levels = [image]

    def scaled(self, scale: float) -> Image:
        height, width = self.image.shape[:2]
        return resized(self._level(1 / scale)[0], width * scale, height * scale)

    def cut(self, quad: Points, size: tuple[int, int], margin: float = 0) -> Image:
        """As `rectify`, from the smallest level that has the detail."""
        width, height = sides(quad)
        level, factor = self._level(min(width / size[0], height / size[1]) * (1 + 2 * margin))
        return rectify(level, quad / factor, size, margin)

    def _level(self, shrink: float) -> tuple[Image, int]:
        """The smallest level that is shrunk no more than this, and how much it is."""
        halvings = int(math.log2(max(min(shrink, *self.image.shape[:2]), 1)))
        while len(self._levels) <= halvings:
            height, width = (side // 2 for side in self._levels[-1].shape[:2])
            self._levels.append(resized(self._levels[-1][: 2 * height, : 2 * width], width, height))
        return self._levels[halvings], 2**halvings
