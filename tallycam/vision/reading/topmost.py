"""The top card of an untidy pile, which the nets would box together with those beneath.

It alone shows all four of its edges, however faintly, and its size is known from earlier cards.
"""

import math

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from tallycam.vision.cards import Image
from tallycam.vision.geometry import UNIT_SQUARE, Points, as_points, grown, rectify, sides, upright
from tallycam.vision.tracking.drift import BLACK_LEVEL

# Pixels of the square that is searched.
SIDE = 160
LENGTH = 96  # of a card
SLACK = 2  # by which an edge may miss

TURNS = range(-45, 45, 3)  # degrees; each is tried with the card upright and lying
STRAIGHT = 20  # how much more a step along an edge counts against it than one across it for it
FAINT = 0.001  # a squared step in the logarithm of the brightness, such as noise makes
UNROUNDED = 0.9  # share of a side
ALL_EDGES = 0.55  # share of the outline
# Of a card.
RIM, SURROUND = 0.01, 0.4
BARE_TABLE = (60, 60, 60)

Floats = NDArray[np.float32]
Fit = tuple[float, list[list[float]]]
"""The share of an outline that shows, and its corners from the middle of the square."""


def topmost(image: Image, like: Points) -> Points | None:
    """A card as large as `like` and within a third of a card of it, if all its edges show."""
    like = upright(like)
    width, length = sides(like)
    along, centre = complex(*(like[1] - like[0])), complex(*like.mean(axis=0))

    def placed(points: ArrayLike, degrees: float = 0) -> Points:
        turn = along / abs(along) * np.exp(1j * math.radians(degrees))
        at = centre + as_points(points) @ (1, 1j) * turn * length / LENGTH
        return as_points(np.stack([at.real, at.imag], axis=1))

    square = rectify(image, placed((UNIT_SQUARE - 0.5) * SIDE), (SIDE, SIDE))
    shades = np.log(cv2.cvtColor(square, cv2.COLOR_BGR2GRAY).astype(np.float32) + BLACK_LEVEL)
    narrow = 2 * round(width / length * LENGTH / 2)
    (shown, corners), degrees = max((_best_fit(shades, each, narrow), each) for each in TURNS)
    return placed(corners, degrees) if shown > ALL_EDGES else None


def alone(image: Image, corners: Points) -> Image:
    """The picture, with bare table all round this card."""
    ring = [np.round(grown(corners, margin)).astype(np.int32) for margin in (SURROUND, RIM)]
    return np.asarray(cv2.fillPoly(image.copy(), ring, BARE_TABLE), np.uint8)


def _best_fit(shades: Floats, degrees: float, narrow: int) -> Fit:
    turn = cv2.getRotationMatrix2D(((SIDE - 1) / 2,) * 2, degrees, 1)
    turned = cv2.warpAffine(shades, turn, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)
    across, down = (np.square(cv2.Sobel(turned, -1, *way)) for way in ((1, 0), (0, 1)))
    plumb = across / (across + STRAIGHT * down + FAINT)
    level = np.ascontiguousarray((down / (down + STRAIGHT * across + FAINT)).T)

    def fit(width: int, height: int) -> Fit:
        shown = _both_sides(plumb, width, height) * _both_sides(level, height, width).T
        _, best, _, top_left = cv2.minMaxLoc(cv2.blur(shown, (3, 3)))
        corners = UNIT_SQUARE * (width, height) + top_left - (SIDE - 1) / 2
        return max(best, 0) ** 0.25, corners.tolist()

    return max(fit(narrow, LENGTH), fit(LENGTH, narrow))


def _both_sides(edges: Floats, width: int, height: int) -> Floats:
    """For each top left corner: the share of the left side that shows, times that of the right."""
    lines = cv2.blur(edges, (1, int(height * UNROUNDED) | 1))[height // 2 : -height // 2]
    side = np.asarray(cv2.dilate(lines, np.ones((1, 2 * SLACK + 1), np.uint8)), np.float32)
    return side[:, :-width] * side[:, width:]
