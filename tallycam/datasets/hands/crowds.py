"""Small pictures of busy tables for the hand net: arms that rest, reach, cross and pile up."""

import cmath
import math
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from tallycam.datasets import camera
from tallycam.datasets.canvas import (
    Mask,
    Size,
    Sprite,
    as_bytes,
    blank,
    cover,
    cut_out,
    stamp,
)
from tallycam.datasets.hands.arms import Arm, Lamp, PaintedArm, true_hands
from tallycam.datasets.hands.people import TORSO_WIDTH, Forearm, Person
from tallycam.datasets.hands.rig import Gesture
from tallycam.datasets.hands.tables import Tables, scatter, xy
from tallycam.datasets.material import Material
from tallycam.vision.cards import Image
from tallycam.vision.tracking.hands import Hand

_DETAIL = 36
_PEOPLE = 14
_GESTURES: dict[Gesture, int] = {
    "flat": 28,
    "spread": 11,
    "relaxed": 18,
    "claw": 10,
    "pinch": 15,
    "point": 6,
    "fist": 13,
}


@dataclass(frozen=True, slots=True, eq=False)
class Crowd:
    image: Image
    hands: list[Hand]
    showing: list[Mask]
    """Where each hand's arm shows."""
    people: Mask
    """Arms, heads and bodies."""


@dataclass(frozen=True, slots=True, eq=False)
class _Extra:
    person: Person
    forearm: Forearm


class Troupe:
    """People who are drawn once, and arranged afresh for each picture."""

    def __init__(self, rng: Random, material: Material, size: Size, held_out: bool = False) -> None:
        self._rng, self._size, self._tables = rng, size, Tables(rng, material, size)
        self._extras = [self._extra(Person(rng, _DETAIL, held_out)) for _ in range(_PEOPLE)]

    def crowd(self) -> Crowd:
        rng = self._rng
        palm = math.exp(rng.triangular(math.log(11), math.log(58), math.log(27)))
        lamp = Lamp.any(rng)
        picture = self._tables.draw(palm)
        table_colour = np.median(picture[::8, ::8], axis=(0, 1))
        arms = [*self._resting(palm), *self._piled(palm), *self._reaching(palm)]
        if rng.random() < 0.25:
            self._painted(self._passing(palm), lamp).shade(picture)
        people = blank(self._size)
        painted = []
        for arm in arms:
            if rng.random() < 0.45:
                arm = _camouflaged(rng, arm, table_colour)
            if rng.random() < 0.45:
                arm = _flattened(rng, arm)
            painted.append(self._painted(arm, lamp))
            held = rng.random()
            if held < 0.3:
                self._tables.card_at(picture, arm.tip + scatter(rng, 0.3 * palm), palm)
            painted[-1].onto(picture)
            if held > 0.96:
                self._tables.card_at(picture, arm.tip + scatter(rng, 0.3 * palm), palm)
        bodies = self._bodies(arms)
        cover(picture, bodies)
        people, showing = bodies[..., 3].copy(), []
        for each in reversed(painted):
            alpha = each.patch.alpha(self._size) if each.patch else blank(self._size)
            showing.append(as_bytes(cv2.subtract(alpha, people)))
            people = as_bytes(cv2.max(people, alpha))
        if rng.random() < 0.6:
            picture = camera.light(rng, picture)
        image = (
            camera.photograph(rng, picture, min(3 * palm, 110)) if rng.random() < 0.7 else picture
        )
        return Crowd(image, true_hands(painted), showing[::-1], people)

    def _extra(self, person: Person) -> _Extra:
        rng = self._rng
        [gesture] = rng.choices([*_GESTURES], [*_GESTURES.values()])
        [roll] = rng.choices(
            [rng.gauss(0, 10), rng.uniform(-30, 100), rng.gauss(170, 20)], [70, 23, 7]
        )
        return _Extra(person, person.forearm(gesture, roll, smooth=rng.random() < 0.25))

    def _painted(self, arm: Arm, lamp: Lamp) -> PaintedArm:
        return PaintedArm(arm, lamp, np.eye(3), self._size)

    def _arm(
        self,
        tip: complex,
        heading: float,
        palm: float,
        raised: bool,
        extra: _Extra | None = None,
        side: int = 0,
    ) -> Arm:
        """`heading` is the direction of its shoulder, and `side` is 1 for a right arm."""
        rng = self._rng
        extra = extra or rng.choice(self._extras)
        size = palm * rng.uniform(0.75, 1.2)
        side = side or rng.choice([-1, 1])
        bend = (
            rng.gauss(0, 0.05) if rng.random() < 0.55 else -side * rng.triangular(-0.15, 0.65, 0.15)
        )
        drawn = extra.forearm if side > 0 else extra.forearm.mirrored()
        slim = np.array([rng.uniform(0.88, 1.18), 1], np.float32)
        drawn = replace(
            drawn, corners=drawn.corners * slim, tip=drawn.tip * slim, palm=drawn.palm * slim
        )
        moving = rng.random() < (0.45 if raised else 0.15)
        return Arm(
            drawn,
            extra.person.upper_arm,
            tip,
            tip + cmath.rect(size * (rng.uniform(7.5, 12) - 4 * abs(bend)), heading),
            size,
            bend,
            height=rng.uniform(0.7, 2.2) if raised else rng.uniform(0.08, 0.4),
            smear=cmath.rect(size * 1.3 * rng.random() ** 2, rng.gauss(heading, 0.6)) * moving,
        )

    def _resting(self, palm: float) -> list[Arm]:
        """Hands at the picture's edge, of which little more than the fingers may show."""
        rng, arms = self._rng, []
        width, height = self._size
        for _ in range(rng.choice([0, 0, 1, 1, 2, 3, 3])):
            depth, at = palm * rng.triangular(0.1, 2.6, 0.9), self._tables.anywhere()
            tip, heading = rng.choice(
                [
                    (complex(width - depth, at.imag), 0),
                    (complex(at.real, height - depth), math.pi / 2),
                    (complex(depth, at.imag), math.pi),
                    (complex(at.real, depth), -math.pi / 2),
                ]
            )
            arms.append(self._arm(tip, rng.gauss(heading, 0.45), palm, rng.random() < 0.25))
        return arms

    def _piled(self, palm: float) -> list[Arm]:
        rng = self._rng
        if rng.random() > 0.42:
            return []
        [count] = rng.choices([1, 2, 3, 4, 5, 6, 8], [8, 36, 28, 18, 5, 3, 2])
        seats, first = max(count, rng.randint(3, 8)), rng.uniform(0, math.tau)
        centre, spread = self._tables.anywhere(min(self._size) / 4), palm * rng.uniform(0.1, 0.6)
        past, both_hands = palm * rng.uniform(0, 1.1), rng.choice([0, 0.4, 0.8])
        alike = rng.choice(self._extras) if rng.random() < 0.2 else None
        reaches = []
        for seat in rng.sample(range(seats), count):
            heading, extra = first + math.tau * seat / seats, alike or rng.choice(self._extras)
            apart = rng.uniform(0.14, 0.32)
            sides = (-1, 1) if count == 1 or rng.random() < both_hands else (rng.choice([-1, 1]),)
            reaches += [(heading - side * apart, extra, side) for side in sides]
        arms: list[Arm] = []
        for heading, extra, side in rng.sample(reaches, min(len(reaches), 12)):
            tip = centre + scatter(rng, spread) - cmath.rect(past, heading)
            raised = len(arms) >= len(reaches) - 2 and rng.random() < 0.25
            arms.append(self._arm(tip, heading, palm, raised, extra, side))
        return arms

    def _reaching(self, palm: float) -> list[Arm]:
        rng = self._rng
        return [
            self._arm(
                self._tables.anywhere(-palm / 2), rng.uniform(0, math.tau), palm, rng.random() < 0.5
            )
            for _ in range(rng.choice([0, 0, 1, 1, 1, 2, 3] if palm < 35 else [0, 1, 1]))
        ]

    def _passing(self, palm: float) -> Arm:
        """An arm out of sight, of which only the shadow shows."""
        return self._arm(
            self._tables.anywhere(), self._rng.uniform(0, math.tau), palm, self._rng.random() < 0.6
        )

    def _bodies(self, arms: list[Arm]) -> Sprite:
        rng = self._rng
        bodies = np.zeros((*self._size[::-1], 4), np.uint8)
        places = [(arm.shoulder, arm.shoulder - arm.tip, arm.size) for arm in arms]
        if arms and rng.random() < 0.15:
            away, size = cmath.rect(1, rng.uniform(0, math.tau)), arms[0].size
            middle = complex(*self._size) / 2
            places.append(
                (middle + away * (0.85 * abs(middle) + rng.uniform(0, 2) * size), away, size)
            )
        for shoulder, away, size in places:
            centre = shoulder + away / abs(away) * size * complex(-0.4, rng.choice([-1.9, 1.9]))
            if all(
                -3 * size < at < side + 3 * size
                for at, side in zip(xy(centre), self._size, strict=True)
            ):
                angle = math.degrees(cmath.phase(away)) - 90
                stamp(
                    bodies,
                    rng.choice(self._extras).person.torso(),
                    xy(centre),
                    TORSO_WIDTH * size,
                    angle,
                )
        return bodies


def _flattened(rng: Random, arm: Arm) -> Arm:
    """In light from all sides, a hand has hardly any shading, and no dark rim."""
    sprite = arm.forearm.sprite
    alpha, spread = cv2.extractChannel(sprite, 3), cv2.blur(sprite, (21, 21))
    even = cv2.divide(spread, cv2.merge([cv2.extractChannel(spread, 3)] * 4), scale=255)
    flat, share = cut_out(as_bytes(alpha), as_bytes(even[..., :3])), rng.uniform(0.3, 0.75)
    sprite = as_bytes(cv2.addWeighted(sprite, 1 - share, flat, share, 0))
    if rng.random() < 0.6:  # Fingers that touch show no table between them.
        whole = as_bytes(cv2.morphologyEx(alpha, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8)))
        creases = cut_out(whole, as_bytes(even[..., :3] * rng.uniform(0.55, 0.9)))
        cover(creases, sprite)
        sprite = creases
    return replace(arm, forearm=replace(arm.forearm, sprite=sprite))


def _camouflaged(rng: Random, arm: Arm, table: np.ndarray) -> Arm:
    """With its skin close to the table's colour, if that is a colour that skin can have."""
    blue, green, red = table
    if not blue <= green <= red or red < 40:
        return arm
    sprite = arm.forearm.sprite
    hand = sprite[: len(sprite) // 3]
    skin = np.array(cv2.mean(hand, as_bytes(hand[..., 3] > 250))[:3]) + 4
    wanted = table * rng.uniform(0.55, 1.15) * [rng.gauss(1, 0.05) for _ in range(3)]
    wanted += (wanted.mean() - wanted) * rng.uniform(-0.1, 0.45)
    gains = (*(wanted / skin).clip(0.2, 2.2).tolist(), 1)
    forearm = replace(arm.forearm, sprite=as_bytes(cv2.multiply(sprite, gains)))
    return replace(arm, forearm=forearm, upper_arm=as_bytes(cv2.multiply(arm.upper_arm, gains)))
