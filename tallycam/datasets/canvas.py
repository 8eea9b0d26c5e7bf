"""Painting with masks and sprites. A sprite is BGRA with its colours multiplied by its alpha."""

import math
from functools import cache
from random import Random
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from tallycam.datasets.colours import Colour
from tallycam.vision.cards import Image, Point
from tallycam.vision.geometry import UNIT_SQUARE, Points, as_points, homography, resized, sides

Mask = NDArray[np.uint8]
Sprite = NDArray[np.uint8]
Size = tuple[int, int]
"""Width, then height."""

_SUBPIXEL_BITS = 4
_NOISE_SIDE = 1024


def as_bytes(picture: Any) -> NDArray[np.uint8]:
    """Names the element type of an OpenCV result, which its stubs leave open."""
    return np.asarray(picture, np.uint8)


def size_of(picture: NDArray[Any]) -> Size:
    return picture.shape[1], picture.shape[0]


def blank(size: Size) -> Mask:
    return np.zeros(size[::-1], np.uint8)


def plain(size: Size, colour: Colour) -> Image:
    picture = np.empty((size[1], size[0], 3), np.uint8)
    cv2.rectangle(picture, (0, 0), size, colour, cv2.FILLED)
    return picture


def fill_polygon(picture: NDArray[np.uint8], points: ArrayLike, colour: Colour | int = 255) -> None:
    fixed = (as_points(points) * 2**_SUBPIXEL_BITS).astype(np.int32)
    cv2.fillPoly(picture, [fixed], colour, cv2.LINE_AA, _SUBPIXEL_BITS)


def draw_line(
    picture: NDArray[np.uint8],
    points: ArrayLike,
    width: float,
    colour: Colour | int = 255,
    closed: bool = False,
) -> None:
    fixed = (as_points(points) * 2**_SUBPIXEL_BITS).astype(np.int32)
    thickness = max(round(width), 1)
    cv2.polylines(picture, [fixed], closed, colour, thickness, cv2.LINE_AA, _SUBPIXEL_BITS)


def placed(points: ArrayLike, centre: Point, angle: float = 0) -> Points:
    """Points round the origin, turned clockwise by `angle` degrees and moved to `centre`."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return as_points(as_points(points) @ np.array([[cos, sin], [-sin, cos]]) + centre)


def rectangle(centre: Point, width: float, height: float, angle: float = 0) -> Points:
    return placed((UNIT_SQUARE - 0.5) * (width, height), centre, angle)


def ellipse(
    centre: Point, width: float, height: float, angle: float = 0, steps: int = 32
) -> Points:
    return placed(_circle(steps) * (width / 2, height / 2), centre, angle)


def circle(centre: Point, width: float) -> Points:
    return ellipse(centre, width, width)


@cache
def _circle(steps: int) -> Points:
    turn = np.linspace(0, math.tau, steps, endpoint=False)
    return as_points(np.stack([np.cos(turn), np.sin(turn)], axis=1))


def rounded_rectangle(size: Size, radius: float, inset: float = 0) -> Points:
    """The outline of a picture of this size, `inset` pixels in from its edge."""
    arcs = placed(_circle(16), (0, 0), 11.25)
    reach = np.array(size) / 2 - inset - radius
    return as_points(arcs * radius + np.sign(arcs) * reach + np.array(size) / 2 - 0.5)


def mask_of(size: Size, outline: ArrayLike) -> Mask:
    mask = blank(size)
    fill_polygon(mask, outline)
    return mask


def thickened(mask: Mask, pixels: float) -> Mask:
    side = 2 * max(round(pixels), 1) + 1
    return as_bytes(cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))))


def padded(picture: NDArray[np.uint8], pixels: int) -> NDArray[np.uint8]:
    return as_bytes(
        cv2.copyMakeBorder(picture, pixels, pixels, pixels, pixels, cv2.BORDER_CONSTANT)
    )


def trimmed(sprite: Sprite) -> Sprite:
    left, top, width, height = cv2.boundingRect(as_bytes(sprite[..., 3] > 16))
    return sprite[top : top + height, left : left + width] if width else sprite


def cut_out(mask: Mask, paint: Colour | Image, opacity: float = 1) -> Sprite:
    """A sprite in the shape of `mask`, filled with a colour or a picture."""
    filling = plain(size_of(mask), paint) if isinstance(paint, tuple) else paint
    opaque = cv2.cvtColor(filling, cv2.COLOR_BGR2BGRA)
    return as_bytes(cv2.multiply(opaque, cv2.merge([mask] * 4), scale=opacity / 255))


def cover(picture: NDArray[np.uint8], sprite: Sprite) -> None:
    """Lay a sprite over a picture, or over another sprite, of the same size."""
    channels = picture.shape[2]
    showing = cv2.merge([cv2.bitwise_not(cv2.extractChannel(sprite, 3))] * channels)
    colours = sprite if channels == 4 else cv2.cvtColor(sprite, cv2.COLOR_BGRA2BGR)
    picture[:] = cv2.add(cv2.multiply(picture, showing, scale=1 / 255), colours)


def paint(picture: Image, mask: Mask, colour: Colour | Image, opacity: float = 1) -> None:
    cover(picture, cut_out(mask, colour, opacity))


def lay(picture: NDArray[np.uint8], sprite: Sprite, corners: ArrayLike) -> None:
    """Lay a sprite with its corners, clockwise from its top left, on these points."""
    quad = as_points(corners)
    left, top, width, height = cv2.boundingRect(quad)
    right, bottom = min(left + width + 1, picture.shape[1]), min(top + height + 1, picture.shape[0])
    left, top = max(left - 1, 0), max(top - 1, 0)
    if right <= left or bottom <= top:
        return
    wanted = sides(quad)
    if sprite.shape[0] > 1.6 * wanted[1] or sprite.shape[1] > 1.6 * wanted[0]:
        sprite = resized(sprite, 1.2 * wanted[0], 1.2 * wanted[1])
    mapping = homography(UNIT_SQUARE * size_of(sprite) - 0.5, quad - (left + 0.5, top + 0.5))
    warped = cv2.warpPerspective(sprite, mapping, (right - left, bottom - top))
    cover(picture[top:bottom, left:right], as_bytes(warped))


def stamp(
    picture: NDArray[np.uint8], sprite: Sprite, centre: Point, extent: float, angle: float = 0
) -> None:
    """Lay a sprite so that its longer side measures `extent` pixels."""
    scale = extent / max(sprite.shape[:2])
    lay(picture, sprite, rectangle(centre, sprite.shape[1] * scale, sprite.shape[0] * scale, angle))


def noise(rng: Random, size: Size) -> Mask:
    """Gaussian noise round 128 with a deviation of 32, cut from one sheet for speed."""
    if max(size) > _NOISE_SIDE // 2:
        patch = noise(rng, (_NOISE_SIDE // 2,) * 2)
        return np.tile(patch, [1 + max(size) // len(patch)] * 2)[: size[1], : size[0]].copy()
    left, top = (rng.randrange(_NOISE_SIDE - side) for side in size)
    return _noise_sheet()[top : top + size[1], left : left + size[0]]


@cache
def _noise_sheet() -> Mask:
    return as_bytes(np.random.default_rng(0).normal(128, 32, (_NOISE_SIDE,) * 2).clip(0, 255))


def clouds(rng: Random, size: Size, across: float, down: float | None = None) -> Mask:
    """Smooth noise with about that many blobs across and down."""
    coarse = noise(rng, (max(round(across), 2), max(round(down or across), 2)))
    return as_bytes(cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC))


def duotone(shades: Mask, low: Colour, high: Colour) -> Image:
    """A grey picture mapped from `low` at 0 to `high` at 255."""
    ramp = as_bytes(np.linspace(low, high, 256)).reshape(256, 1, 3)
    return as_bytes(cv2.applyColorMap(np.ascontiguousarray(shades), ramp))
