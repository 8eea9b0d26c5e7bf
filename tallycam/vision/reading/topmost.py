"""The top card of an untidy pile, which the nets would box together with those beneath.

It alone shows all four of its edges, however faintly, and its size is known from earlier cards.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from tallycam.vision.cards import Image
from tallycam.vision.geometry import (
    UNIT_SQUARE,
    Points,
    as_points,
    grown,
    rectify,
    sides,
    turned,
    upright,
)
from tallycam.vision.tracking.drift import BLACK_LEVEL

# Pixels of the square that is searched.
SIDE = 160
WIDTH, LENGTH = 64, 96  # of a card
SLACK = 2  # by which an edge may miss

TURNS = range(-45, 45, 3)  # degrees; each is tried with the card upright and lying
STRAIGHT = 20  # how much more a step along an edge counts against it than one across it for it
FAINT = 0.001  # a squared step in the logarithm of the brightness, such as noise makes
UNROUNDED = 0.9  # share of a side
FORESHORTENED = 0.8  # A card that looks squarer than this may be lying either way.
# Of a card.
RIM, SURROUND = 0.01, 0.4
BARE_TABLE = (60, 60, 60)

Floats = NDArray[np.float32]


class Fit(NamedTuple):
    shown: float
    """The share of the outline that shows as an edge."""
    outline: list[list[float]]


def topmost(image: Image, like: Points, turns: Iterable[int] = TURNS) -> Fit:
    """The plainest card that is as large as `like`, and within a third of a card of it."""
    like = upright(like)
    width, length = sides(like)
    ways = [like, turned(like, 1)] if width > FORESHORTENED * length else [like]
    return max(fit for way in ways for fit in _fits(image, way, turns))


def _fits(image: Image, like: Points, turns: Iterable[int]) -> Iterator[Fit]:
    """`like` shows how the camera slants the table, on which a card turns and keeps its shape."""
    a, b, c, d = like
    slant = np.array([(b - a + c - d) / WIDTH, (d - a + c - b) / LENGTH]) / 2

    def placed(points: ArrayLike, degrees: float = 0) -> Points:
        at = as_points(points) @ (1, 1j) * np.exp(1j * math.radians(degrees))
        return as_points(like.mean(axis=0) + np.stack([at.real, at.imag], axis=1) @ slant)

    square = rectify(image, placed((UNIT_SQUARE - 0.5) * SIDE), (SIDE, SIDE))
    shades = np.log(cv2.cvtColor(square, cv2.COLOR_BGR2GRAY).astype(np.float32) + BLACK_LEVEL)
    for degrees in turns:
        shown, corners = _best_fit(shades, degrees)
        yield Fit(shown, placed(corners, degrees).tolist())


def alone(image: Image, corners: Points) -> Image:
    """The picture, with bare table all round this card."""
    ring = [np.round(grown(corners, margin)).astype(np.int32) for margin in (SURROUND, RIM)]
    return np.asarray(cv2.fillPoly(image.copy(), ring, BARE_TABLE), np.uint8)


def _best_fit(shades: Floats, degrees: float) -> Fit:
    turn = cv2.getRotationMatrix2D(((SIDE - 1) / 2,) * 2, degrees, 1)
    rotated = cv2.warpAffine(shades, turn, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)
    across, down = (np.square(cv2.Sobel(rotated, -1, *way)) for way in ((1, 0), (0, 1)))
    plumb = across / (across + STRAIGHT * down + FAINT)
    level = np.ascontiguousarray((down / (down + STRAIGHT * across + FAINT)).T)

    def fit(width: int, height: int) -> Fit:
        shown = _both_sides(plumb, width, height) * _both_sides(level, height, width).T
        _, best, _, top_left = cv2.minMaxLoc(cv2.blur(shown, (3, 3)))
        corners = UNIT_SQUARE * (width, height) + top_left - (SIDE - 1) / 2
        return Fit(max(best, 0) ** 0.25, corners.tolist())

    return max(fit(WIDTH, LENGTH), fit(LENGTH, WIDTH))


def _both_sides(edges: Floats, width: int, height: int) -> Floats:
    """For each top left corner: the share of the left side that shows, times that of the right."""
    lines = cv2.blur(edges, (1, int(height * UNROUNDED) | 1))[height // 2 : -height // 2]
    side = np.asarray(cv2.dilate(lines, np.ones((1, 2 * SLACK + 1), np.uint8)), np.float32)
    return side[:, :-width] * side[:, width:]
