"""Films a script. What lies still is drawn once, and each frame redraws only what moves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from tallycam.datasets import camera
from tallycam.datasets.canvas import (
    Mask,
    Sprite,
    as_bytes,
    blank,
    cover,
    cut_out,
    lay,
    mask_of,
    padded,
    paint,
    plain,
    rectangle,
    size_of,
)
from tallycam.datasets.colours import BLACK
from tallycam.datasets.films.props import Placement
from tallycam.datasets.films.script import Script
from tallycam.datasets.films.webcam import Shot, Webcam, viewpoint
from tallycam.datasets.hands.arms import (
    Arm,
    Lamp,
    PaintedArm,
    Patch,
    depth_in_picture,
    patch_of,
    true_hands,
)
from tallycam.datasets.material import Material
from tallycam.datasets.surfaces import any_surface, wood
from tallycam.vision.cards import Image
from tallycam.vision.geometry import UNIT_SQUARE, Points, as_points, on_card, project
from tallycam.vision.tracking.hands import Hand

SECONDS_PER_BUMP = 60
SECONDS_PER_LAMP = 60
WHITE_LEVEL = 128  # in a lamp's picture
WOODEN_TABLES = 0.5
TABLE_MARGIN = 1.5  # card heights beyond what the camera must show

Box = tuple[slice, slice]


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
        self.size = shot.size
        self._view = viewpoint(shot, script.reach)
        self._middle = project([(0, 0)], self._view)[0]
        self._webcam = Webcam(rng, shot, script.thumps)
        self._surface = self._room(material)
        self._light, self._lamp = self._new_light(), Lamp.any(rng)
        self._shaded: dict[int, tuple[Sprite, Points]] = {}
        self._lying: dict[tuple[int, bytes], Shown] = {}
        self._table = self._surface.copy()
        self._arms: dict[Arm, PaintedArm] = {}
        self._bodies: dict[bytes, Patch | None] = {}
        self._shake = np.zeros(2)
        self.shown: list[Shown] = []
        """The cards in the last picture, from the table upwards."""

    def picture(self, time: float) -> Image:
        if self._shot.mishaps:
            self._risk_mishaps()
        cards = [self._show(*each) for each in self._script.cards_at(time, self._webcam.shutter)]
        self._update_table([each for each in cards if not each.placement.moving])
        scene = self._table.copy()
        if moving := [each for each in cards if each.placement.moving]:
            box = self._box(moving)
            scene[box] = self._drawn(scene, box, moving)
        self._add_people(scene, time)
        self._shake = self._webcam.shake(time)
        self.shown = [
            replace(each, corners=as_points(each.corners + self._shake)) for each in cards
        ]
        cv2.multiply(scene, self._light, scene, scale=1 / WHITE_LEVEL)
        return self._webcam.take(scene, time)

    def hands(self) -> list[Hand]:
        """Those whose fingertips or palm are in the last picture, from the table upwards."""
        x, y = self._shake.tolist()
        shaken = (
            replace(
                hand,
                tip=(hand.tip[0] + x, hand.tip[1] + y),
                palm=(hand.palm[0] + x, hand.palm[1] + y),
            )
            for hand in true_hands([*self._arms.values()])
        )
        return [hand for hand in shaken if depth_in_picture(hand, self.size) > 0]

    def people(self) -> Mask:
        """Where arms and bodies are in the last picture."""
        mask = blank(self.size)
        for patch in filter(
            None, [*(arm.patch for arm in self._arms.values()), *self._bodies.values()]
        ):
            np.maximum(mask[patch.region], patch.sprite[..., 3], out=mask[patch.region])
        return mask

    def _room(self, material: Material) -> Image:
        rng = self._rng
        surface = (wood if rng.random() < WOODEN_TABLES else any_surface)(rng, material, self.size)
        top = rectangle((0, 0), *(2 * (side + TABLE_MARGIN) for side in self._script.reach))
        floor = ~mask_of(self.size, project(top, self._view))
        paint(surface, floor, any_surface(rng, material, self.size) // 3)
        return surface

    def _add_people(self, scene: Image, time: float) -> None:
        self._arms = {
            arm: self._arms.get(arm) or PaintedArm(arm, self._lamp, self._view, self.size)
            for arm in self._script.arms_at(time, self._webcam.shutter)
        }
        for painted in self._arms.values():
            painted.onto(scene)
        bodies = [player.body_at(time) for player in self._script.players]
        self._bodies = {
            corners.tobytes(): self._bodies.get(corners.tobytes())
            or patch_of([(sprite, project(corners, self._view))], self.size)
            for sprite, corners in bodies
        }
        for body in filter(None, self._bodies.values()):
            body.onto(scene)

    def _risk_mishaps(self) -> None:
        rng, (width, height) = self._rng, self._shot.size
        bumped = rng.random() * SECONDS_PER_BUMP * self._shot.rate < 1
        relit = rng.random() * SECONDS_PER_LAMP * self._shot.rate < 1
        if bumped:
            bump = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-1.5, 1.5), 1)
            # Each bump goes roughly back towards the middle, or the table would wander off.
            astray = project([(0, 0)], self._view)[0] - self._middle
            bump[:, 2] += [rng.uniform(-0.03, 0.03) * height - off for off in astray]
            self._view = np.vstack([bump, (0, 0, 1)]) @ self._view
            moved = cv2.warpAffine(
                self._surface, bump, (width, height), None, 1, cv2.BORDER_REFLECT
            )
            self._surface = as_bytes(moved)
            self._table, self._lying = self._surface.copy(), {}
            self._arms, self._bodies = {}, {}
        if relit:
            self._light = self._new_light()

    def _new_light(self) -> Image:
        return camera.light(self._rng, plain(self.size, (WHITE_LEVEL,) * 3))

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
        plain_sprite = shown.placement.artwork.sprite
        if id(plain_sprite) not in self._shaded:
            spread = max(2, plain_sprite.shape[1] // 40)
            sprite = padded(plain_sprite, spread)
            shape = cv2.blur(
                cv2.extractChannel(sprite, 3), (2 * spread,) * 2, anchor=(spread * 3 // 2,) * 2
            )
            shaded = cut_out(as_bytes(shape), BLACK, 0.6 * self._lamp.depth)
            cover(shaded, sprite)
            margin = spread / np.array(size_of(plain_sprite), np.float32)
            self._shaded[id(plain_sprite)] = (
                shaded,
                as_points(UNIT_SQUARE * (1 + 2 * margin) - margin),
            )
        shaded, outline = self._shaded[id(plain_sprite)]
        return shaded, on_card(outline, shown.corners)


def _key(placement: Placement) -> tuple[int, bytes]:
    return id(placement.artwork.sprite), placement.corners.tobytes()


def _blurred(sprite: Sprite, corners: Points, travel: Points) -> Sprite:
    """Smeared along the sprite's own axes, which is far cheaper than along any line."""
    axes = corners[[1, 3]] - corners[0]
    shares = np.abs(axes @ travel) / (axes**2).sum(axis=1)
    across, down = (np.minimum(shares, 0.5) * size_of(sprite)).astype(int) | 1
    if across == down == 1:
        return sprite
    return as_bytes(cv2.blur(sprite, (across, down), borderType=cv2.BORDER_CONSTANT))
