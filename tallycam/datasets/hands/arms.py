"""Whole arms over a table: where their joints lie, and how they and their shadows look."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

import cv2
import numpy as np

from tallycam.datasets.canvas import Mask, Size, Sprite, as_bytes, lay, size_of
from tallycam.datasets.hands.people import UPPER_ARM_LENGTH, Forearm
from tallycam.vision.cards import Image
from tallycam.vision.geometry import Homography, Points, as_points, point_of, project
from tallycam.vision.tracking.hands import Hand

RESTING_HEIGHT = 0.2
"""Of the back of a hand that lies on the table, in palm widths."""
_SHOULDER_HEIGHT = 2.0
_SHADOW_DETAIL, _BLURRED_DETAIL = 12, 26
"""Pixels to the palm's width: what is soft anyway is drawn small, for speed."""
_HAND_PROBES = np.array([(x, y) for x in (-0.3, 0, 0.3) for y in (-0.35, 0, 0.4, 0.8)])
"""Across the palm in its widths, and from it towards the fingertips."""

Part = tuple[Sprite, Points]


@dataclass(frozen=True, slots=True)
class Arm:
    """Points are on the table's plane, as x + yj, in any unit."""

    forearm: Forearm
    upper_arm: Sprite = field(compare=False)
    tip: complex
    shoulder: complex
    size: float
    """The palm's width."""
    bend: float = 0
    """Radians clockwise that the forearm is turned from the straight line to the shoulder."""
    height: float = RESTING_HEIGHT
    """Above whatever lies beneath the hand, in palm widths."""
    smear: complex = 0
    """How far the hand moves while the shutter is open."""


@dataclass(frozen=True, slots=True)
class Lamp:
    fall: complex
    """How far a shadow lies from what casts it, for each unit of height."""
    depth: float
    softness: float

    @classmethod
    def any(cls, rng: Random) -> "Lamp":
        fall = rng.uniform(0.15, 1) * np.exp(1j * rng.uniform(0, 2 * np.pi))
        return cls(complex(fall), rng.triangular(0, 0.7, 0.4), rng.uniform(0.05, 0.4))


@dataclass(frozen=True, eq=False)
class Patch:
    """A sprite, and the rows and columns of the picture that it lies on."""

    sprite: Sprite
    region: tuple[slice, slice]

    def filled(self, small: Sprite) -> "Patch":
        """The same region, with this stretched over it."""
        size = [side.stop - side.start for side in self.region[::-1]]
        return Patch(as_bytes(cv2.resize(small, size)), self.region)

    def alpha(self, size: Size) -> Mask:
        whole = np.zeros(size[::-1], np.uint8)
        whole[self.region] = self.sprite[..., 3]
        return whole

    def onto(self, picture: Image) -> None:
        beneath, (showing, colours) = picture[self.region], self._split
        cv2.add(cv2.multiply(beneath, showing, beneath, scale=1 / 255), colours, beneath)

    @cached_property
    def _split(self) -> tuple[Image, Image]:
        showing = cv2.cvtColor(~self.sprite[..., 3], cv2.COLOR_GRAY2BGR)
        return as_bytes(showing), as_bytes(cv2.cvtColor(self.sprite, cv2.COLOR_BGRA2BGR))

    def covers(self, points: Points) -> np.ndarray:
        x, y = (points - (self.region[1].start, self.region[0].start)).astype(int).T
        height, width = self.sprite.shape[:2]
        within = (x >= 0) & (y >= 0) & (x < width) & (y < height)
        within[within] = self.sprite[y[within], x[within], 3] > 127
        return np.asarray(within)


class PaintedArm:
    """An arm as one camera sees it, ready to be laid on any number of its pictures."""

    def __init__(self, arm: Arm, lamp: Lamp, view: Homography, size: Size) -> None:
        self._arm = arm
        drawn = arm.forearm
        tip, palm, elbow = (complex(*each) for each in (drawn.tip, drawn.palm, drawn.elbow))
        turn = _unit(arm.shoulder - arm.tip) * np.exp(1j * arm.bend) / _unit(elbow - tip) * arm.size
        palm, elbow = (arm.tip + (each - tip) * turn for each in (palm, elbow))
        along = _unit(arm.shoulder - elbow) * arm.size
        across = along * 0.5j * arm.upper_arm.shape[1] / arm.upper_arm.shape[0] * UPPER_ARM_LENGTH
        start = elbow - 0.55 * along
        end = arm.shoulder + 0.5 * along
        outlines = [
            arm.tip + (drawn.corners @ (1, 1j) - tip) * turn,
            np.array([start + across, start - across, end - across, end + across]),
        ]

        def seen(points: Sequence[complex] | np.ndarray) -> Points:
            return project(np.stack([np.real(points), np.imag(points)], axis=1), view)

        def parts(outlines: list[np.ndarray]) -> list[Part]:
            return [*zip((drawn.sprite, arm.upper_arm), map(seen, outlines), strict=True)]

        def shadow_of(points: np.ndarray) -> np.ndarray:
            way = ((points - palm) / (arm.shoulder - palm)).real.clip(0, 1)
            return np.asarray(points + lamp.fall * arm.size * (arm.height + way * _SHOULDER_HEIGHT))

        side = _unit(elbow - palm) * 1j * arm.size
        self._probes = seen(palm + _HAND_PROBES @ (side, arm.tip - palm))
        self._joints = seen([arm.tip, palm, elbow, palm + side]) @ (1, 1j)
        self._size = abs(self._joints[3] - self._joints[1])
        smear = complex(np.diff(seen([palm, palm + arm.smear]) @ (1, 1j))[0])
        coarse = max(int(min(self._size / _BLURRED_DETAIL, 1 + abs(smear))), 1)
        self.patch = patch_of(parts(outlines), size, abs(smear) / 2, coarse, smear)
        if self.patch and coarse > 1:
            self.patch = self.patch.filled(self.patch.sprite)
        blur = self._size * lamp.softness * (0.6 + arm.height) + abs(smear) / 2
        shrink = max(round(self._size / _SHADOW_DETAIL), 1)
        cast = patch_of(parts([shadow_of(each) for each in outlines]), size, blur, shrink)
        self._shadow = _shading(cast, blur / shrink, lamp.depth) if cast else None

    def shade(self, picture: Image) -> None:
        if self._shadow:
            beneath = picture[self._shadow.region]
            cv2.multiply(beneath, self._shadow.sprite, beneath, scale=1 / 255)

    def onto(self, picture: Image) -> None:
        self.shade(picture)
        if self.patch:
            self.patch.onto(picture)

    def hand(self, above: Sequence["PaintedArm"]) -> Hand:
        """The truth about this arm's hand, with those arms over it."""
        tip, palm, elbow, _ = self._joints.tolist()
        hidden = np.zeros(len(self._probes), bool)
        for other in above:
            hidden |= other.patch.covers(self._probes) if other.patch else False
        return Hand(
            tip=point_of(tip),
            palm=point_of(palm),
            size=float(self._size),
            forearm=point_of(_unit(elbow - palm)),
            side=self._arm.forearm.side,
            confidence=1,
            covered=min(2 * float(hidden.mean()), 1),
        )


def true_hands(arms: Sequence[PaintedArm]) -> list[Hand]:
    """`arms` go from the lowest to the highest."""
    return [arm.hand(arms[number:]) for number, arm in enumerate(arms, 1)]


def depth_in_picture(hand: Hand, size: Size) -> float:
    """How many palm widths its fingertips or its palm are inside the picture."""
    points = np.array([hand.tip, hand.palm])
    return float(np.minimum(points, size - points).min(axis=1).max() / hand.size)


def _unit(vector: complex) -> complex:
    return vector / (abs(vector) or 1)


def patch_of(
    parts: list[Part], size: Size, margin: float = 0, shrink: int = 1, smear: complex = 0
) -> Patch | None:
    """The parts laid together, `shrink` times smaller, over as much of the picture as they need."""
    showing = [quad for _, quad in parts if (quad.max(0) > 0).all() and (quad.min(0) < size).all()]
    if not showing:
        return None
    points = np.vstack(showing)
    left, top = (points.min(axis=0) - margin).clip(0).astype(int).tolist()
    right, bottom = np.minimum(points.max(axis=0) + margin + 1, size).astype(int).tolist()
    sprite = np.zeros((-((top - bottom) // shrink), -((left - right) // shrink), 4), np.uint8)
    for part, quad in parts:
        lay(sprite, part, as_points((quad - (left, top)) / shrink))
    return Patch(_smeared(sprite, smear / shrink), (slice(top, bottom), slice(left, right)))


def _smeared(sprite: Sprite, smear: complex) -> Sprite:
    """Motion blur. Each pass doubles the number of copies along the way."""
    while abs(smear) > 1.5:
        smear /= 2
        shifts = (np.array([[1, 0, way.real], [0, 1, way.imag]]) for way in (smear / 2, -smear / 2))
        ahead, behind = (
            cv2.warpAffine(
                sprite, shift, size_of(sprite), None, cv2.INTER_NEAREST, cv2.BORDER_REPLICATE
            )
            for shift in shifts
        )
        sprite = as_bytes(cv2.addWeighted(ahead, 0.5, behind, 0.5, 0))
    return sprite


def _shading(cast: Patch, blur: float, depth: float) -> Patch:
    """What to multiply the picture by."""
    soft = cv2.GaussianBlur(cv2.extractChannel(cast.sprite, 3), (0, 0), max(blur / 2, 0.4))
    light = cv2.convertScaleAbs(soft, alpha=-depth, beta=255)
    whole = cast.filled(as_bytes(light)).sprite
    return Patch(as_bytes(cv2.cvtColor(whole, cv2.COLOR_GRAY2BGR)), cast.region)
