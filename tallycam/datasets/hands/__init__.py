"""Rendered people: their hands, arms and heads, in any pose, skin tone and light."""

import math
from random import Random

import numpy as np

from tallycam.datasets.canvas import Sprite, lay, placed
from tallycam.datasets.hands.people import Person
from tallycam.datasets.hands.rig import Gesture
from tallycam.vision.cards import Point
from tallycam.vision.geometry import UNIT_SQUARE, Points

_PALM = 48
_SHEET = (3 * _PALM, 8 * _PALM)
_OPEN_GESTURES: tuple[Gesture, ...] = ("flat", "spread", "relaxed", "pinch", "point")


def draw_arm(rng: Random) -> Sprite:
    """An arm for still pictures. It points up, its fingertips at the middle of the top edge."""
    person = Person(rng, _PALM, held_out=False)
    forearm = person.forearm(rng.choice(_OPEN_GESTURES), rng.gauss(0, 15))
    if rng.random() < 0.5:
        forearm = forearm.mirrored()
    sheet = np.zeros((*_SHEET[::-1], 4), np.uint8)
    wrist = (1.5, 0.15) - forearm.tip
    lay(sheet, forearm.sprite, (wrist + forearm.corners) * _PALM)
    upper_arm = (UNIT_SQUARE - (0.5, 0.12)) * person.upper_arm.shape[1::-1]
    lay(sheet, person.upper_arm, upper_arm + (wrist + forearm.elbow) * _PALM)
    return sheet


def arm_corners(fingertips: Point, heading: float, palm_width: float) -> Points:
    """Where to lay an arm that reaches `fingertips`, `heading` degrees clockwise from up."""
    scale = palm_width / _PALM
    return placed((UNIT_SQUARE - (0.5, 0)) * _SHEET * scale, fingertips, heading)


def heading_towards(origin: Point, target: Point) -> float:
    return math.degrees(math.atan2(target[0] - origin[0], origin[1] - target[1]))
