"""Films a script. What lies still is drawn once, and each frame redraws only what moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from tallycam.datasets import camera
from tallycam.datasets.canvas import (
    Size,
    Sprite,
    as_bytes,
    cover,
    cut_out,
    lay,
    noise,
    padded,
    plain,
    size_of,
)
from tallycam.datasets.colours import BLACK
from tallycam.datasets.films.script import Placement, Script
from tallycam.datasets.material import Material
from tallycam.datasets.surfaces import any_surface
from tallycam.vision.cards import Image
from tallycam.vision.geometry import UNIT_SQUARE, Homography, Points, as_points, on_card, project

SHUTTER = 1 / 60  # seconds
SECONDS_PER_BUMP = 60
SECONDS_PER_LAMP = 60
GRAIN_SLACK = 32  # rows by which the sheet of sensor noise can slide
WHITE_LEVEL = 128  # in a lamp's picture

Box = tuple[slice, slice]


@dataclass(frozen=True)
class Shot:
    size: Size = (1280, 720)
    rate: int = 30
    mishaps: bool = True
    """Whether the camera gets bumped and the light changes."""


@dataclass(frozen=True, slots=True, eq=False)
class Shown:
    """A placement in the picture's pixels."""

    placement: Placement
    corners: Points
    travel: Points
    """How far it goes while the shutter is open."""


class Studio:
    def __init__(self, rng: Random, material: Material, script: Script, shot: Shot) -> None:
        self._rng, self._script, self._shot = rng, script, shot
        self.size = width, height = shot.size
        scale, lean = height / 2 / script.reach[1], rng.uniform(0, 0.08) / script.reach[1]
        centred = np.array([[scale, 0, width / 2], [0, scale, height / 2], [0, 0, 1]])
        self._view: Homography = centred @ np.array([[1, 0, 0], [0, 1, 0], [0, -lean, 1]])
        self._surface = any_surface(rng, material, shot.size)
        self._lamp = self._new_lamp()
        grain = cv2.merge([noise(rng, (width, height + GRAIN_SLACK)) for _ in range(3)])
        deviation = rng.uniform(0.5, 3)
        self._grain = cv2.convertScaleAbs(grain, alpha=deviation / 32, beta=-deviation)
        self._shadow_depth = rng.uniform(0.1, 0.4)
        self._shaded: dict[int, tuple[Sprite, Points]] = {}
        self._lying: dict[tuple[int, bytes], Shown] = {}
        self._table = self._surface.copy()
        self._lit = self._in_light(self._table, np.s_[:, :])
        self.shown: list[Shown] = []
        """What the last picture holds, from the table upwards."""

    def picture(self, time: float) -> Image:
        if self._shot.mishaps:
            self._risk_mishaps()
        self.shown = [self._show(*each) for each in self._script.at(time, time - SHUTTER)]
        self._update_table([each for each in self.shown if not each.placement.moving])
        image = self._lit.copy()
        if moving := [each for each in self.shown if each.placement.moving]:
            box = self._box(moving)
            image[box] = self._in_light(self._drawn(self._table, box, moving), box)
        top = self._rng.randrange(GRAIN_SLACK)
        return as_bytes(cv2.add(image, self._grain[top : top + len(image)], dst=image))

    def _risk_mishaps(self) -> None:
        rng, (width, height) = self._rng, self._shot.size
        bumped = rng.random() * SECONDS_PER_BUMP * self._shot.rate < 1
        relit = rng.random() * SECONDS_PER_LAMP * self._shot.rate < 1
        if bumped:
            bump = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-1.5, 1.5), 1)
            # Each bump goes roughly back towards the middle, or the table would wander off.
            astray = project([(0, 0)], self._view)[0] - (width / 2, height / 2)
            bump[:, 2] += [rng.uniform(-0.03, 0.03) * height - off for off in astray]
            self._view = np.vstack([bump, (0, 0, 1)]) @ self._view
            moved = cv2.warpAffine(
                self._surface, bump, (width, height), None, 1, cv2.BORDER_REFLECT
            )
            self._surface = as_bytes(moved)
            self._table, self._lying = self._surface.copy(), {}
        if relit:
            self._lamp = self._new_lamp()
        if bumped or relit:
            self._lit = self._in_light(self._table, np.s_[:, :])

    def _new_lamp(self) -> Image:
        return camera.light(self._rng, plain(self._shot.size, (WHITE_LEVEL,) * 3))

    def _in_light(self, picture: Image, box: Box) -> Image:
        return as_bytes(cv2.multiply(picture, self._lamp[box], scale=1 / WHITE_LEVEL))

    def _show(self, placement: Placement, earlier: Points) -> Shown:
        if not placement.moving and (known := self._lying.get(_key(placement))):
            return known
        corners = project(placement.corners, self._view)
        return Shown(placement, corners, corners[0] - project(earlier, self._view)[0])

    def _update_table(self, lying: Sequence[Shown]) -> None:
        now = {_key(each.placement): each for each in lying}
        changed = [
            each
            for key, each in (now | self._lying).items()
            if (key in now) != (key in self._lying)
        ]
        self._lying = now
        if changed:
            box = self._box(changed)
            self._table[box] = self._drawn(self._surface, box, lying)
            self._lit[box] = self._in_light(self._table[box], box)

    def _box(self, things: Sequence[Shown]) -> Box:
        """Never empty, even when all of it is out of the picture."""
        points = np.concatenate([self._with_shadow(each)[1] for each in things])
        size = np.array(self._shot.size)
        left, top = start = np.clip(points.min(axis=0) - 2, 0, size - 1).astype(int)
        right, bottom = np.clip(points.max(axis=0) + 3, start + 1, size).astype(int)
        return np.s_[top:bottom, left:right]

    def _drawn(self, ground: Image, box: Box, things: Sequence[Shown]) -> Image:
        region = ground[box].copy()
        for each in things:
            sprite, corners = self._with_shadow(each)
            lay(
                region,
                _blurred(sprite, corners, each.travel),
                corners - (box[1].start, box[0].start),
            )
        return region

    def _with_shadow(self, shown: Shown) -> tuple[Sprite, Points]:
        plain_sprite = shown.placement.sprite
        if id(plain_sprite) not in self._shaded:
            # An arm is higher above the table than a card, so its shadow is softer.
            spread = max(2, plain_sprite.shape[1] // (40 if shown.placement.artwork else 7))
            sprite = padded(plain_sprite, spread)
            shape = cv2.blur(
                cv2.extractChannel(sprite, 3), (2 * spread,) * 2, anchor=(spread * 3 // 2,) * 2
            )
            shaded = cut_out(as_bytes(shape), BLACK, self._shadow_depth)
            cover(shaded, sprite)
            margin = spread / np.array(size_of(plain_sprite), np.float32)
            self._shaded[id(plain_sprite)] = (
                shaded,
                as_points(UNIT_SQUARE * (1 + 2 * margin) - margin),
            )
        shaded, outline = self._shaded[id(plain_sprite)]
        return shaded, on_card(outline, shown.corners)


def _key(placement: Placement) -> tuple[int, bytes]:
    return id(placement.sprite), placement.corners.tobytes()


def _blurred(sprite: Sprite, corners: Points, travel: Points) -> Sprite:
    """Smeared along the sprite's own axes, which is far cheaper than along any line."""
    axes = corners[[1, 3]] - corners[0]
    shares = np.abs(axes @ travel) / (axes**2).sum(axis=1)
    across, down = (np.minimum(shares, 0.5) * size_of(sprite)).astype(int) | 1
    if across == down == 1:
        return sprite
    return as_bytes(cv2.blur(sprite, (across, down), borderType=cv2.BORDER_CONSTANT))
