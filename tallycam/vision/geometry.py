"""Quadrilaterals: measuring them, comparing them and cutting them out of a picture."""

from typing import cast

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from tallycam.vision.cards import Corners, Image, Point

Points = NDArray[np.float32]
Homography = NDArray[np.floating]

UNIT_SQUARE: Points = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
OUTSIDE_GREY = (114, 114, 114)
_TURNS = (np.arange(4) + np.arange(4)[:, None]) % 4


def point_of(vector: complex) -> Point:
    return vector.real, vector.imag


def as_points(points: ArrayLike) -> Points:
    return np.ascontiguousarray(points, np.float32)


def as_corners(quad: Points) -> Corners:
    return cast(Corners, tuple(map(tuple, quad.tolist())))


def homography(source: ArrayLike, target: ArrayLike) -> Homography:
    return cast(Homography, cv2.getPerspectiveTransform(as_points(source), as_points(target)))


def project(points: ArrayLike, through: Homography) -> Points:
    given = as_points(points)
    if not given.size:
        return given
    return as_points(cv2.perspectiveTransform(given.reshape(1, -1, 2), through)).reshape(
        given.shape
    )


def on_card(unit_points: ArrayLike, corners: ArrayLike) -> Points:
    """Where points given as fractions of a card's width and height lie in the picture."""
    return project(unit_points, homography(UNIT_SQUARE, corners))


def area(corners: ArrayLike) -> float:
    return cv2.contourArea(as_points(corners))


def sides(corners: ArrayLike) -> tuple[float, float]:
    """The mean width (from the first corner to the second) and the mean height."""
    a, b, c, d = (complex(x, y) for x, y in as_points(corners).tolist())
    return (abs(b - a) + abs(c - d)) / 2, (abs(c - b) + abs(d - a)) / 2


def shared_area(first: ArrayLike, second: ArrayLike) -> float:
    return max(cv2.intersectConvexConvex(as_points(first), as_points(second))[0], 0.0)


def overlap(first: ArrayLike, second: ArrayLike) -> float:
    """Intersection over union."""
    shared = shared_area(first, second)
    return shared / max(area(first) + area(second) - shared, 1e-9)


def share_inside(corners: ArrayLike, size: tuple[int, int]) -> float:
    """How much of a quadrilateral lies within a picture of this width and height."""
    points = as_points(corners)
    if points.min() >= 0 and (points <= size).all():
        return 1.0
    return shared_area(points, UNIT_SQUARE * size) / max(area(points), 1e-9)


def turned(quad: Points, quarter_turns: int) -> Points:
    """The same quadrilateral, starting that many corners further clockwise."""
    return as_points(quad[_TURNS[quarter_turns % 4]])


def upright(quad: Points) -> Points:
    """The same quadrilateral, starting along a short side."""
    width, height = sides(quad)
    return turned(quad, int(width > height))


def grown(corners: ArrayLike, margin: float) -> Points:
    """With `margin` of its width and height added on every side."""
    return on_card(UNIT_SQUARE * (1 + 2 * margin) - margin, corners)


def rectify(image: Image, corners: ArrayLike, size: tuple[int, int], margin: float = 0) -> Image:
    """The card seen square on, as a picture of `size` (width, height) with `margin` round it."""
    quad = grown(corners, margin) if margin else as_points(corners)
    width, height = sides(quad)
    shrink = min(width / size[0], height / size[1])
    if shrink >= 2:
        # Warping samples four pixels only, which would lose thin strokes on a large card.
        image, quad = _shrunk_around(image, quad, int(shrink))
    # Corners are given on pixel edges, while OpenCV counts from pixel centres.
    mapping = homography(quad - 0.5, UNIT_SQUARE * size - 0.5)
    return cast(Image, cv2.warpPerspective(image, mapping, size, borderValue=OUTSIDE_GREY))


def _shrunk_around(image: Image, quad: Points, factor: int) -> tuple[Image, Points]:
    limit = np.array(image.shape[1::-1])
    left, top = start = np.clip(quad.min(axis=0) - factor, 0, limit).astype(int)
    width, height = (np.clip(quad.max(axis=0) + 2 * factor, 0, limit).astype(int) - start) // factor
    if min(width, height) < 1:
        return image, quad
    region = image[top : top + height * factor, left : left + width * factor]
    small = cv2.resize(region, (width, height), interpolation=cv2.INTER_AREA)
    return cast(Image, small), as_points((quad - start) / factor)


def resized(picture: NDArray[np.uint8], width: float, height: float) -> NDArray[np.uint8]:
    """Halving first is as smooth as area averaging, and several times faster."""
    size = max(round(width), 1), max(round(height), 1)
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] > 2 * size[1]:
        picture = cast(Image, cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2)))
    return cast(Image, cv2.resize(picture, size))
