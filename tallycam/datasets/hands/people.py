"""People as a camera above the table sees them: skin, sleeves, heads, in any tone and light."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from tallycam.datasets import colours
from tallycam.datasets.artwork import ornament
from tallycam.datasets.canvas import (
    Size,
    Sprite,
    as_bytes,
    clouds,
    cover,
    cut_out,
    duotone,
    ellipse,
    mask_of,
    paint,
    plain,
    stamp,
)
from tallycam.datasets.colours import BLACK, WHITE, Colour
from tallycam.datasets.hands.rig import Floats, Gesture, Mesh, any_build, posed
from tallycam.vision.cards import Image
from tallycam.vision.geometry import UNIT_SQUARE, Points, as_points

TORSO_WIDTH, UPPER_ARM_LENGTH = 6, 4.6
_SHEET, _WRIST_AT = np.array([3.4, 7.8]), np.array([1.7, 2.8])
"""In palm widths."""
_SUBPIXEL_BITS = 4


@dataclass(frozen=True, slots=True, eq=False)
class Forearm:
    """A forearm and hand that point up. Points are in palm widths from the wrist, y down."""

    sprite: Sprite
    side: int
    """1 for a right arm and -1 for a left."""
    corners: Points
    tip: Points
    palm: Points
    elbow: Points

    def mirrored(self) -> "Forearm":
        points = (self.corners, self.tip, self.palm, self.elbow)
        return Forearm(self.sprite, -self.side, *(as_points(each * (-1, 1)) for each in points))


def skin_tone(rng: Random) -> Colour:
    depth = rng.random()
    saturation = rng.triangular(0.1, 0.5) + 0.25 * math.sin(depth * 2.4)
    return colours.hsv(rng.triangular(2, 36, 21), saturation, 0.98 - 0.72 * depth)


class Person:
    """Draws one person's parts, at `detail` pixels to the palm's width."""

    def __init__(self, rng: Random, detail: int, held_out: bool = True) -> None:
        self._rng, self._detail = rng, detail
        self._build = any_build(rng, held_out)
        self.skin = skin_tone(rng)
        self._cloth = rng.choice([colours.any_colour, colours.any_colour, colours.dark])(rng)
        self._print = colours.any_colour(rng) if rng.random() < 0.3 else None
        self._cuff = rng.choice([None, None, rng.uniform(-0.25, 0.5), rng.uniform(0.4, 2.6)])
        self._upper_sleeve = self._cuff is not None or rng.random() < 0.6
        self._girth = rng.uniform(0.95, 1.4)
        self._band = colours.any_colour(rng) if rng.random() < 0.2 else None
        self._shading_seed = rng.random()
        self.upper_arm = self._limb(self._upper_sleeve, UPPER_ARM_LENGTH, 1.1, 1.3)

    def forearm(self, gesture: Gesture, roll: float = 0, smooth: bool = False) -> Forearm:
        """A right arm. A `smooth` one has a featureless tube from the wrist on."""
        mesh = posed(self._rng, self._build, gesture, roll)
        sprite = _flesh(Random(self._shading_seed), mesh, self.skin, self._detail)
        length = -float(mesh.elbow[1]) + 0.4
        bare = min(length - 0.55, 0.4 if smooth else length, (self._cuff or length) + 0.35)
        sprite[round((_WRIST_AT[1] + bare) * self._detail) :] = 0
        if smooth:
            self._put_on(sprite, self._limb(False, length + 0.2, 0.75, 1.1), -0.2)
        if self._band:
            width = self._rng.uniform(0.08, 0.3)
            self._put_on(sprite, self._tube(self._paint(self._band, 0.8, width), 1, 0), 0.15)
        if self._cuff is not None and self._cuff < length - 0.5:
            narrow = min(0.78 + 0.14 * self._cuff, 1)
            self._put_on(sprite, self._limb(True, length - self._cuff, narrow, 1.1), self._cuff)
        left, top, width, height = cv2.boundingRect(sprite[..., 3].copy())
        corners = (UNIT_SQUARE * (width, height) + (left, top)) / self._detail - _WRIST_AT
        points = (as_points(each[:2] * (1, -1)) for each in (mesh.tip, mesh.palm, mesh.elbow))
        trimmed = sprite[top : top + height, left : left + width].copy()
        return Forearm(trimmed, 1, as_points(corners), *points)

    def torso(self) -> Sprite:
        """Shoulders and the top of a head, facing up, on a square of `TORSO_WIDTH`."""
        rng, side = self._rng, 3 * self._detail
        sprite = np.zeros((side, side, 4), np.uint8)
        hair = colours.hsv(rng.uniform(12, 42), rng.uniform(0, 0.7), rng.uniform(0.2, 0.95) ** 2)
        strands = clouds(rng, (side, side), rng.uniform(20, 70), rng.uniform(3, 40))
        locks = duotone(strands, colours.mix(hair, BLACK, 0.8), colours.mix(hair, WHITE, 0.15))
        face, lean = plain((side, side), self.skin), rng.uniform(0.26, 0.42)
        for picture, y, width, height in (
            (self._fabric(3, 3), 0.66, 0.95, 0.55),
            (face, lean - rng.uniform(0, 0.07), 0.27, 0.36),
            (face if rng.random() < 0.1 else locks, lean, rng.uniform(0.31, 0.4), 0.4),
        ):
            outline = ellipse((side / 2, side * y), side * width, side * height)
            cover(sprite, rounded(mask_of((side, side), outline), picture, side * 0.15))
        return sprite

    def _size(self, width: float, length: float) -> Size:
        return max(round(width * self._detail), 2), max(round(length * self._detail), 2)

    def _paint(self, colour: Colour, width: float, length: float) -> Image:
        return plain(self._size(width, length), colour)

    def _fabric(self, width: float, length: float) -> Image:
        rng, size = self._rng, self._size(width, length)
        cloth = plain(size, self._cloth)
        if self._print:
            pitch = self._detail * Random(self._shading_seed).uniform(0.2, 0.7)
            paint(cloth, ornament.repeating(Random(self._shading_seed), size, pitch), self._print)
        folds = clouds(rng, size, rng.uniform(2, 6) * width, rng.uniform(1, 5) * length)
        depth = rng.uniform(0.2, 1.2)
        shade = cv2.convertScaleAbs(folds, alpha=depth, beta=128 * (1 - depth))
        return as_bytes(cv2.multiply(cloth, cv2.merge([shade] * 3), scale=1 / 128))

    def _limb(self, clothed: bool, length: float, narrow: float, wide: float) -> Sprite:
        if clothed:
            return self._tube(self._fabric(wide * self._girth, length), narrow / wide, 0.06)
        skin = colours.mix(self.skin, BLACK, self._rng.uniform(0, 0.2))
        return self._tube(self._paint(skin, wide, length), narrow / wide, 0.01)

    def _tube(self, surface: Image, taper: float, rumple: float) -> Sprite:
        """A shaded cylinder with blunt ends, `taper` times as wide at the top as at the bottom."""
        height, width = surface.shape[:2]
        along = np.arange(height, dtype=np.float32)[:, None] + 0.5
        ends = (np.minimum(along, height - along) / min(width / 3, height / 8)).clip(0, 1) ** 0.25
        bumps = clouds(self._rng, (1, height), 2, 3 * height / width) / np.float32(128)
        radius = (taper + (1 - taper) * along / height) * ends * (1 - 2 * rumple * bumps)
        across = np.linspace(-1, 1, width, dtype=np.float32) / radius
        lit = (1.05 - across**2).clip(0.05) ** self._rng.uniform(0.08, 0.4)
        lit *= 1 + self._rng.uniform(-0.25, 0.25) * across.clip(-1, 1)
        alpha = ((1 - abs(across)) * width / 2).clip(0, 1) * 255
        return cut_out(as_bytes(alpha), as_bytes((surface * lit[..., None]).clip(0, 255)))

    def _put_on(self, sprite: Sprite, part: Sprite, from_wrist: float) -> None:
        x, top = (_WRIST_AT + np.array([0, from_wrist])) * self._detail
        stamp(sprite, part, (x, top + len(part) / 2), max(part.shape[:2]))


def rounded(mask: Image, surface: Image, radius: float) -> Sprite:
    """A cut-out that darkens towards its edge, as a solid thing does."""
    swell = cv2.convertScaleAbs(cv2.blur(mask, (max(round(radius), 1),) * 2), alpha=0.9, beta=25)
    return cut_out(mask, as_bytes(cv2.multiply(surface, cv2.merge([swell] * 3), scale=1 / 255)))


def _flesh(rng: Random, mesh: Mesh, skin: Colour, detail: int) -> Sprite:
    width, height = size = tuple((_SHEET * detail).astype(int).tolist())
    seen, values = _rasterise(mesh, detail, (width, height))
    depth, normals, (nail, knuckle, palm) = values[:, 0], values[:, 1:4], values[:, 4:].T

    def mottle(across: float, down: float) -> Floats:
        return np.asarray(clouds(rng, (width, height), across, down)[seen] / 32 - 4, np.float32)

    def around(field: Floats) -> Floats:
        sheet = np.zeros(size[::-1], np.float32)
        sheet[seen] = field
        return np.asarray(cv2.blur(sheet, (detail // 4 | 1,) * 2)[seen], np.float32)

    tone = np.array(skin, np.float32)
    flushed = tone * np.array([0.7, 0.68, 0.9], np.float32)
    nail_colour = colours.vivid(rng) if rng.random() < 0.1 else (185, 190, 235)
    albedo = tone + np.outer(rng.uniform(0, 0.25) * mottle(9, 14), flushed - tone)
    for share, colour in (
        (knuckle * rng.uniform(-0.3, 0.8), flushed),
        (palm * rng.uniform(0.1, 0.6), (150, 165, 225)),
        (nail * rng.uniform(0.1, 0.8), nail_colour),
    ):
        albedo += share[:, None] * (np.array(colour, np.float32) - albedo)

    # Tendons and veins run along the hand, and wrinkles across its knuckles.
    normals[:, 0] += rng.uniform(0, 0.16) * mottle(rng.uniform(18, 40), rng.uniform(8, 20))
    normals[:, 1] += rng.uniform(0, 0.3) * mottle(25, 110) * (knuckle + 0.25)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    lamp = np.array([rng.gauss(0, 0.6), rng.gauss(0, 0.6), 1], np.float32)
    facing = (normals @ lamp / np.linalg.norm(lamp)).clip(0)
    ambient = rng.uniform(0.25, 0.85)
    hollow = (around(depth) / around(np.ones_like(depth)) - depth).clip(0)
    lit = (ambient + (1.1 - ambient) * facing) * np.exp(-hollow * rng.uniform(1, 7))
    lit *= normals[:, 2].clip(0.1) ** rng.uniform(0, 0.55)
    lit *= 1 + rng.uniform(0, 0.05) * mottle(70, 130) + rng.uniform(0, 0.09) * mottle(3, 6)
    # Light scatters under the skin, so its shadows are redder.
    scatter = 1 + rng.uniform(0, 0.35) * np.array([1, 0.6, -0.4], np.float32)
    gloss = facing ** rng.uniform(6, 30) * 55 * rng.random() ** 2
    sprite = np.zeros((height, width, 4), np.uint8)
    colour = albedo * lit.clip(0)[:, None] ** scatter + gloss[:, None]
    sprite[seen] = np.column_stack([colour.clip(0, 255), np.full(len(colour), 255)])
    return as_bytes(cv2.GaussianBlur(sprite, (3, 3), 0.55))


def _rasterise(mesh: Mesh, detail: int, size: Size) -> tuple[np.ndarray, Floats]:
    """Which pixels the mesh covers from above, and their height, normal and marks."""
    points = ((mesh.vertices[:, :2] * (1, -1) + _WRIST_AT) * detail).astype(np.float32)
    quads = mesh.quads[mesh.normals[mesh.quads, 2].max(axis=1) > 0]
    quads = quads[mesh.vertices[quads, 2].sum(axis=1).argsort()]
    nearest = np.full(size[::-1], -1, np.int32)
    for number, outline in enumerate((points[quads] * 2**_SUBPIXEL_BITS).astype(np.int32)):
        cv2.fillConvexPoly(nearest, outline, number, cv2.LINE_4, _SUBPIXEL_BITS)
    seen = nearest >= 0
    corners = quads[nearest[seen]]
    gaps = points[corners] - np.argwhere(seen)[:, None, ::-1].astype(np.float32)
    closeness = 1 / (gaps[..., 0] ** 2 + gaps[..., 1] ** 2 + 1)
    closeness /= closeness.sum(axis=1, keepdims=True)
    values = np.column_stack([mesh.vertices[:, 2], mesh.normals, mesh.marks])
    return seen, (closeness[:, None] @ values[corners])[:, 0]
