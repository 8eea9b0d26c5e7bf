"""Look at each rough box more than once: is it a card, where are its corners, what is its face."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tallycam.models import runtime
from tallycam.models.runtime import Floats, sigmoid, softmax
from tallycam.models.shapes import NOT_A_CARD, READER_CLASSES, READER_MARGIN, READER_SIZE
from tallycam.vision.cards import Image
from tallycam.vision.corners import corner_evidence
from tallycam.vision.geometry import UNIT_SQUARE, Points, on_card, rectify, turned, upright

_NOT_A_CARD = READER_CLASSES.index(NOT_A_CARD)
_FIRST_LOOK_WEIGHT = 0.5
"""The first look is at a crooked crop."""
_PLAIN, _PLAINLY_NO_CARD = 0.98, 0.9
_WORTH_A_CLOSE_LOOK = 0.1
_SETTLED = 0.06
_MOST_SHIFT = 0.4
_TOP_IS_CLEAR = 0.75


@dataclass(frozen=True, slots=True, eq=False)
class Look:
    corners: Points
    """Clockwise from the card's own top left."""
    classes: Floats
    """The probability of each of `READER_CLASSES`."""
    obscured: float
    slip: float
    """How far the last look still moved a corner, as a share of the card."""

    @property
    def cardness(self) -> float:
        return 1 - float(self.classes[_NOT_A_CARD])


def look_at(image: Image, quads: Sequence[Points]) -> list[Look]:
    """Each look is cut by the corners that the last one gave, and turned the other way up.

    Looks that agree are real evidence, where one alone is overconfident on photos. Cards that
    two looks leave in doubt get a third, and then a close look at their corners.
    """
    first = _look_once(image, [upright(quad) for quad in quads])
    second = _look_once(image, [_opposite(*pair) for pair in zip(first, quads, strict=True)])
    looks = [_merged(pair) for pair in zip(first, second, strict=True)]
    again = [index for index, look in enumerate(looks) if _leaves_doubt(look)]
    third = _look_once(image, [turned(second[index].corners, 2) for index in again])
    for index, look in zip(again, third, strict=True):
        # A first look that was far off the card is no witness.
        earlier = [first[index]] if second[index].slip < _SETTLED else []
        looks[index] = _merged([*earlier, second[index], look])
    closer = [index for index in again if looks[index].cardness > _WORTH_A_CLOSE_LOOK]
    evidence = corner_evidence(image, [looks[index].corners for index in closer])
    for index, fits in zip(closer, evidence, strict=True):
        weighed = looks[index].classes * fits
        looks[index] = replace(looks[index], classes=weighed / weighed.sum())
    return looks


def _leaves_doubt(look: Look) -> bool:
    plain = _PLAIN if look.cardness > 0.5 else _PLAINLY_NO_CARD
    return bool(look.classes.max() < plain or (look.slip > _SETTLED and look.cardness > 0.5))


def _opposite(look: Look, rough: Points) -> Points:
    """The look's corners, starting at the far end from where its own crop started."""
    start = upright(rough)[0]
    distances = np.linalg.norm(look.corners - start, axis=1)
    return turned(look.corners, 2) if distances[0] < distances[2] else look.corners


def _look_once(image: Image, quads: Sequence[Points]) -> list[Look]:
    if not quads:
        return []
    crops = [rectify(image, quad, READER_SIZE, READER_MARGIN) for quad in quads]
    classes, tops, shifts, obscured = runtime.run("reader", crops)
    outputs = zip(quads, softmax(classes), softmax(tops), shifts, sigmoid(obscured), strict=True)
    return [
        Look(_from_top(_refined(quad, shift), top), odds, float(hidden), float(abs(shift).max()))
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
    obscured = float(weights @ [look.obscured for look in looks])
    return replace(looks[-1], classes=classes, obscured=obscured)
