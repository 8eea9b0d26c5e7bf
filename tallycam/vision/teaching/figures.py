"""Compares cut-out symbols with the taught figures, in shape and colour, at any angle."""

import itertools
import math
from collections.abc import Sequence

import cv2
import numpy as np

from tallycam.models.runtime import Floats
from tallycam.vision.teaching.ink import CUTOUT_SIDE
from tallycam.vision.teaching.maps import as_floats, blurred, summed

_ANGLES = np.linspace(0, 360, 32, endpoint=False).tolist()
_SCALES = (0.88, 1.0, 1.12)
_BLURS = (0.0, 1.0, 1.9)
_HUE_WEIGHT = 0.5
_DARKNESS_AND_HUE = np.array([[1, 1, 1], [1, 0, -1], [-1, 2, -1]]) / np.sqrt([[3], [2], [6]])


class FigureMatcher:
    def __init__(self, taught: Sequence[Floats]) -> None:
        self._poses = np.stack([_poses(cutout) for cutout in taught])
        self._hues = np.stack([_hue(cutout) for cutout in taught])

    def misfits(self, cutouts: Sequence[Floats]) -> Floats:
        """A row for each cutout, a column for each taught figure: 0 for a copy, up to 1 or so."""
        patterns = np.stack([_pattern(cutout).ravel() for cutout in cutouts], axis=1)
        hues = np.stack([_hue(cutout) for cutout in cutouts], axis=1)
        in_best_pose = (self._poses @ patterns).max(axis=1)
        return as_floats(1 - in_best_pose + _HUE_WEIGHT * (1 - self._hues @ hues)).T


def _poses(cutout: Floats) -> Floats:
    middle, size = ((CUTOUT_SIDE - 1) / 2,) * 2, (CUTOUT_SIDE,) * 2
    poses = np.stack(
        [
            cv2.warpAffine(pattern, cv2.getRotationMatrix2D(middle, angle, scale), size).ravel()
            for pattern in (_pattern(cutout, blur) for blur in _BLURS)
            for angle, scale in itertools.product(_ANGLES, _SCALES)
        ]
    )
    return as_floats(poses / (np.linalg.norm(poses, axis=1, keepdims=True) + 1e-6))


def _pattern(cutout: Floats, blur: float = 0) -> Floats:
    """Of unit length. Darkness is sharpened to bring out detail; colour is coarse, as in a JPEG."""
    pattern = blurred(as_floats(cv2.transform(cutout, _DARKNESS_AND_HUE)), math.hypot(0.7, blur))
    pattern[..., 0] -= 0.8 * blurred(pattern[..., 0].copy(), 3)
    pattern[..., 1:] = 0.6 * blurred(pattern[..., 1:].copy(), 1.2)
    return as_floats(pattern / (np.linalg.norm(pattern) + 1e-6))


def _hue(cutout: Floats) -> Floats:
    """The ink's overall colour as a unit vector, whatever its strength."""
    colour = _DARKNESS_AND_HUE @ np.tensordot(np.sqrt(summed(cutout**2)), cutout)
    return as_floats(colour / (np.linalg.norm(colour) + 1e-9))
