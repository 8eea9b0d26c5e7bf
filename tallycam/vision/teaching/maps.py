"""Small helpers for pictures of floats."""

from typing import Any

import cv2
import numpy as np

from tallycam.models.runtime import Floats


def as_floats(values: Any) -> Floats:
    return np.asarray(values, np.float32)


def blurred(picture: Floats, sigma: float) -> Floats:
    side = 2 * round(2.5 * sigma) + 1
    return as_floats(cv2.GaussianBlur(picture, (side, side), sigma))


def summed(picture: Floats) -> Floats:
    """Over the channels; many times faster than NumPy on so short an axis."""
    return as_floats(cv2.transform(picture, np.ones((1, picture.shape[2]))))


def slopes(picture: Floats) -> list[Floats]:
    """Across and down, each over two pixels."""
    return [as_floats(cv2.Sobel(picture, -1, dx, 1 - dx, ksize=1)) for dx in (1, 0)]


def fading_frame(size: tuple[int, int], rim: int, weight: float) -> Floats:
    """Ones, falling to `weight` over the outermost `rim` pixels."""
    inside = np.pad(np.ones((size[1] - 2 * rim, size[0] - 2 * rim), np.float32), rim)
    return as_floats(weight + (1 - weight) * blurred(inside, 0.3 * rim))


def lengths(picture: Floats) -> Floats:
    """Of each pixel's channels, as a vector."""
    return as_floats(np.sqrt(summed(picture * picture)))
