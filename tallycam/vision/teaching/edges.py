"""A card's face as a map of edges, which neither the light nor the ink's colour changes much."""

import math
from typing import TypeVar, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from tallycam.models.runtime import Floats
from tallycam.vision.cards import Image
from tallycam.vision.geometry import (
    UNIT_SQUARE,
    Points,
    grown,
    homography,
    on_card,
    rectify,
    resized,
)
from tallycam.vision.teaching.maps import as_floats, blurred, fading_frame, slopes, summed

Picture = TypeVar("Picture", Image, Floats)

SIZE = (64, 96)
HALF_SIZE = (32, 48)
PADDING = 8
"""Pixels round a taught card's crop, so that it can be slid over another."""

_INSET = 0.03
"""This much of the rim is left out, as the table may show there."""
_NEIGHBOURHOOD = (13, 13)
_NOISE_POWER = 1e-3
_STEPS = 6
_STRIDE = 1.5
"""Each step falls short where two pictures differ by more than their alignment."""
# The shifts that move the card's four sides, which is the usual error: a border taken for table.
_SIDES = np.eye(8)[[0, 2, 1, 5]] + np.eye(8)[[6, 4, 3, 7]]
_SPRINGS = 12 * np.eye(8) - 10.5 * _SIDES.T @ _SIDES / 2
_GRIP = fading_frame(HALF_SIZE, 4, 0.1)
"""A border that shows in only one of the crops would otherwise pin its corners."""


def face_crop(image: Image, corners: Points, padding: int = 0) -> Image:
    reach = padding / np.array(SIZE)
    quad = on_card(UNIT_SQUARE * (1 + 2 * reach) - reach, grown(corners, -_INSET))
    width, height = (side + 2 * padding for side in SIZE)
    return resized(rectify(image, quad, (2 * width, 2 * height)), width, height)


def edge_map(crop: Image, blur: float = 0) -> Floats:
    """Four channels: edge strength in any colour, slope across, slope down, and local lightness.

    All are relative to the contrast nearby, and taken on logarithms, where a shadow is an offset.
    """
    smooth = blurred(as_floats(crop), math.hypot(0.7, blur))
    logs = as_floats(np.log(smooth + 0.3 * cv2.mean(smooth)[1] + 5))
    across, down = slopes(logs)
    power = summed(across * across + down * down)
    contrast = np.sqrt(cv2.blur(power, _NEIGHBOURHOOD) + 0.5 * power.mean() + _NOISE_POWER)
    grey = summed(logs)
    grey_slopes = [0.6 * summed(slope) for slope in (across, down)]
    channels = [0.7 * np.sqrt(power), *grey_slopes, grey - blurred(grey, 3)]
    return blurred(as_floats(cv2.merge([channel / contrast for channel in channels])), 0.5)


def halved(edges: Floats) -> Floats:
    small = cv2.resize(edges, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return blurred(as_floats(small), 0.5)


class Aligner:
    """Lays taught cards over one card: Lucas and Kanade's method, on corners held by springs.

    The springs keep it from bending one numeral into another.
    """

    def __init__(self, half_edges: Floats) -> None:
        self._target = half_edges
        u, v = np.meshgrid(*((np.arange(side) + 0.5) / side for side in HALF_SIZE))
        shares = as_floats(np.dstack([(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v]))
        gradients = np.stack(slopes(half_edges), axis=-1) / 2
        pulls = gradients[:, :, :, None, :] * shares[:, :, None, :, None]
        self._pulls = (pulls * _GRIP[..., None, None, None]).reshape(-1, 8)
        self._give = np.linalg.inv(self._pulls.T @ pulls.reshape(-1, 8) + _SPRINGS)

    def lay(self, crop: Image, half_edges: Floats, start: Floats) -> Image:
        """The padded crop, cut to match. `start` is a first guess at its offset, at half size."""
        shifts = np.tile(start, 4).astype(float)
        for _ in range(_STEPS):
            error = self._target - _cut(half_edges, shifts, HALF_SIZE)
            shifts += _STRIDE * self._give @ (error.ravel() @ self._pulls - _SPRINGS @ shifts)
        return _cut(crop, 2 * shifts, SIZE)


def _cut(padded: Picture, shifts: NDArray[np.float64], size: tuple[int, int]) -> Picture:
    frame = UNIT_SQUARE * size - 0.5
    mapping = homography(frame, frame + (len(padded) - size[1]) / 2 + shifts.reshape(4, 2))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cut = cv2.warpPerspective(padded, mapping, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cast(Picture, cut)
