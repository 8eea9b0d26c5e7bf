"""A picture under construction that remembers which card shows at each pixel."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from numpy.typing import ArrayLike

from tallycam.datasets import colours
from tallycam.datasets.artwork.card import Artwork
from tallycam.datasets.camera import add_glare
from tallycam.datasets.canvas import (
    Sprite,
    as_bytes,
    blank,
    cut_out,
    lay,
    padded,
    size_of,
)
from tallycam.datasets.colours import BLACK, WHITE
from tallycam.vision.cards import Face, Image, Point
from tallycam.vision.geometry import UNIT_SQUARE, Points, grown, homography, on_card, resized, sides

_PROBES = np.stack(np.meshgrid(*[np.linspace(-0.42, 0.42, 7)] * 2), axis=-1).reshape(-1, 2)
_LEAST_SHOWING = 0.45
_WHITED_OUT = 215
_SHADOW_SIDE, _SHADOW_PADDING = 40, 4


@dataclass(frozen=True, slots=True, eq=False)
class PlacedCard:
    artwork: Artwork
    corners: Points
    showing: float
    """The share of the card that is neither covered nor outside the picture."""
    obscured: bool
    """What is hidden leaves the reading open."""
    spots_showing: tuple[bool, ...]
    numerals_showing: tuple[bool, ...]

    @property
    def findable(self) -> bool:
        """Enough of it shows that the finder must find it."""
        return self.showing >= _LEAST_SHOWING

    @property
    def undecidable(self) -> bool:
        return self.obscured or self.artwork.six_or_nine


class Stage:
    def __init__(self, rng: Random, surface: Image) -> None:
        self.picture = surface
        self._rng = rng
        self._owner = blank(size_of(surface))
        self._laid: list[tuple[Artwork, Points]] = []
        self._shadow_depth = rng.uniform(0.1, 0.6)
        self._shadow_fall = np.array([rng.gauss(0, 0.012), rng.gauss(0.005, 0.012)])
        self._shadows: dict[int, Sprite] = {}

    def lay_cards(
        self, cards: list[tuple[Artwork, Points]], thickness: float, sleeved: bool
    ) -> None:
        """`thickness` is in card heights: a tile's, or a pile's."""
        fall = np.array([self._rng.uniform(-0.6, 0.6), self._rng.uniform(0.2, 1)])
        shade = self._rng.uniform(0.1, 0.4)
        for artwork, corners in cards if thickness else ():
            side = cut_out(artwork.sprite[..., 3].copy(), self._edge_colour(artwork, shade))
            depth = fall * thickness * sides(corners)[1]
            self._cast_shadow(artwork.sprite, corners + depth * 1.3)
            for share in (1, 0.5):
                lay(self.picture, side, corners + depth * share)
        for artwork, corners in cards:
            if not thickness:
                self._cast_shadow(artwork.sprite, corners)
            lay(self.picture, artwork.sprite, corners)
            if sleeved:
                film = cut_out(~blank((16, 16)), WHITE, self._rng.uniform(0.08, 0.25))
                lay(self.picture, film, grown(corners, 0.035))
            self._laid.append((artwork, corners))
            cv2.fillConvexPoly(self._owner, corners.round().astype(np.int32), len(self._laid))

    def lay_thing(self, sprite: Sprite, corners: Points) -> None:
        """Anything else, which hides the cards beneath it."""
        lay(self.picture, self._shadow_of(sprite), self._shadow_corners(corners))
        lay(self.picture, sprite, corners)
        if self._laid:
            mapping = homography(UNIT_SQUARE * size_of(sprite), corners)
            alpha = cv2.warpPerspective(sprite[..., 3].copy(), mapping, size_of(self.picture))
            self._owner[alpha > 128] = 0

    def add_glare(self, centre: Point, extent: float) -> None:
        self._owner[add_glare(self._rng, self.picture, centre, extent) > _WHITED_OUT] = 0

    def cards(self) -> list[PlacedCard]:
        return [self._placed(number, *card) for number, card in enumerate(self._laid, 1)]

    def _placed(self, number: int, artwork: Artwork, corners: Points) -> PlacedCard:
        def shows(unit_points: ArrayLike) -> Points:
            x, y = on_card(unit_points, corners).astype(int).T
            width, height = size_of(self._owner)
            inside = (x >= 0) & (y >= 0) & (x < width) & (y < height)
            owner = self._owner[y.clip(0, height - 1), x.clip(0, width - 1)]
            return np.asarray(inside & (owner == number), np.float32)

        showing = float(shows(_PROBES + 0.5).mean())
        spots = np.array([spot.at for spot in artwork.spots], np.float32).reshape(-1, 2)
        spots_showing = tuple(bool(flag) for flag in shows(spots))
        numerals_showing = tuple(
            bool(shows(_PROBES * each.size + each.at).mean() >= 0.85) for each in artwork.numerals
        )
        if artwork.numerals:
            obscured = not any(numerals_showing)
        elif artwork.reading.face is Face.SYMBOLS:
            obscured = showing < 0.95 or not all(spots_showing)
        else:
            obscured = showing < 0.55
        return PlacedCard(artwork, corners, showing, obscured, spots_showing, numerals_showing)

    def _cast_shadow(self, sprite: Sprite, corners: Points) -> None:
        if len(sprite) not in self._shadows:
            self._shadows[len(sprite)] = self._shadow_of(sprite)
        lay(self.picture, self._shadows[len(sprite)], self._shadow_corners(corners))

    def _shadow_of(self, sprite: Sprite) -> Sprite:
        shape = padded(resized(sprite[..., 3].copy(), _SHADOW_SIDE, _SHADOW_SIDE), _SHADOW_PADDING)
        return cut_out(as_bytes(cv2.blur(shape, (3, 3))), BLACK, self._shadow_depth)

    def _shadow_corners(self, corners: Points) -> Points:
        fall = self._shadow_fall * min(sides(corners)) * 1.5
        return grown(corners + fall, _SHADOW_PADDING / _SHADOW_SIDE)

    @staticmethod
    def _edge_colour(artwork: Artwork, shade: float) -> colours.Colour:
        blue, green, red, _ = artwork.sprite[len(artwork.sprite) // 2, 2].tolist()
        return colours.mix((blue, green, red), BLACK, shade)
