"""Look at each rough box more than once: is it a card, where are its corners, what is its face."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tallycam.models import runtime
from tallycam.models.runtime import Floats, sigmoid, softmax
from tallycam.models.shapes import NOT_A_CARD, READER_CLASSES, READER_MARGIN, READER_SIZE
from tallycam.vision.cards import Image
from tallycam.vision.geometry import UNIT_SQUARE, Points, on_card, rectify, sides, turned

_NOT_A_CARD = READER_CLASSES.index(NOT_A_CARD)
_FIRST_LOOK_WEIGHT = 0.5
"""The first look is at a crooked crop."""
_PLAIN = 0.98
_MOST_SHIFT = 0.4
_TOP_IS_CLEAR = 0.75


@dataclass(frozen=True, slots=True, eq=False)
class Look:
    corners: Points
    """Clockwise from the card's own top left."""
    classes: Floats
    """The probability of each of `READER_CLASSES`."""
    obscured: float

    @property
    def cardness(self) -> float:
        return 1 - float(self.classes[_NOT_A_CARD])


def look_at(image: Image, quads: Sequence[Points]) -> list[Look]:
    """Each look is cut by the corners that the last one gave, and turned the other way up.

    Looks that agree are real evidence, where one alone is overconfident on photos. Cards that
    two looks leave in doubt get a third.
    """
    first = _look_once(image, [_upright(quad) for quad in quads])
    second = _look_once(image, [_opposite(*pair) for pair in zip(first, quads, strict=True)])
    looks = [[one, two] for one, two in zip(first, second, strict=True)]
    doubtful = [each for each in looks if _merged(each).classes.max() < _PLAIN]
    for each, third in zip(
        doubtful, _look_once(image, [each[1].corners for each in doubtful]), strict=True
    ):
        each.append(third)
    return [_merged(each) for each in looks]


def _upright(quad: Points) -> Points:
    width, height = sides(quad)
    return turned(quad, 1) if width > height else quad


def _opposite(look: Look, rough: Points) -> Points:
    """The look's corners, starting at the far end from where its own crop started."""
    start = _upright(rough)[0]
    distances = np.linalg.norm(look.corners - start, axis=1)
    return turned(look.corners, 2) if distances[0] < distances[2] else look.corners


def _look_once(image: Image, quads: Sequence[Points]) -> list[Look]:
    if not quads:
        return []
    crops = [rectify(image, quad, READER_SIZE, READER_MARGIN) for quad in quads]
    classes, tops, shifts, obscured = runtime.run("reader", crops)
    outputs = zip(quads, softmax(classes), softmax(tops), shifts, sigmoid(obscured), strict=True)
    return [
        Look(_from_top(_refined(quad, shift), top), odds, float(hidden))
        for quad, odds, top, shift, hidden in outputs
    ]


def _refined(quad: Points, shifts: Floats) -> Points:
    corners = on_card(UNIT_SQUARE + shifts.clip(-_MOST_SHIFT, _MOST_SHIFT), quad)
    return corners if cv2.isContourConvex(corners) else quad


def _from_top(corners: Points, top: Floats) -> Points:
    """Where the card looks the same both ways up, its top is the end higher in the picture."""
    sideways = int(top[1] + top[3] > 0.5)
    corners, (as_cut, reversed_) = turned(corners, sideways), top[sideways::2]
    if max(as_cut, reversed_) > _TOP_IS_CLEAR:
        return corners if as_cut > reversed_ else turned(corners, 2)
    return corners if corners[:2, 1].sum() <= corners[2:, 1].sum() else turned(corners, 2)


def _merged(looks: Sequence[Look]) -> Look:
    weights = np.array([_FIRST_LOOK_WEIGHT] + [1] * (len(looks) - 1), np.float32)
    weights /= weights.sum()
    classes = weights @ np.stack([look.classes for look in looks])
    return Look(looks[-1].corners, classes, float(weights @ [look.obscured for look in looks]))
