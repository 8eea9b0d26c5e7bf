"""Compares cut-out symbols with the taught figures, in shape and colour, at any angle."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from tallycam.models.runtime import Floats
from tallycam.vision.teaching.ink import CUTOUT_SIDE
from tallycam.vision.teaching.maps import as_floats, blurred, slopes, summed

_ANGLES = np.linspace(0, 360, 32, endpoint=False).tolist()
_BLURS = (0.0, 1.0, 1.9)
_SHARPENING, _COLOUR_WEIGHT, _HUE_WEIGHT = 0.9, 0.45, 0.3
_HUE_OF_LIGHT, _OTHER_INK = 0.05, 1.5
"""Light and exposure explain only so much of a change of hue; the rest weighs far more."""
_BEND, _TONE, _DAMPING = 0.15, 0.4, 0.03
_DARKNESS_AND_HUE = np.array([[1, 1, 1], [1, 0, -1], [-1, 2, -1]]) / np.sqrt([[3], [2], [6]])


class FigureMatcher:
    def __init__(self, taught: Sequence[Floats]) -> None:
        self._poses = np.stack([_poses(cutout) for cutout in taught])
        self._hues = np.stack([_hue(cutout) for cutout in taught])

    def misfits(self, cutouts: Sequence[Floats]) -> Floats:
        """A row for each cutout, a column for each taught figure: 0 for a copy, up to 1 or so."""
        leeways = np.concatenate([_leeway(cutout) for cutout in cutouts])
        parts = (self._poses @ leeways.T).reshape(*self._poses.shape[:2], len(cutouts), -1)
        in_best_pose = np.sqrt((parts**2).sum(axis=3) * (parts[..., 0] > 0)).max(axis=1)
        hues = np.stack([_hue(cutout) for cutout in cutouts])
        return as_floats(1 - in_best_pose + _colour_misfits(self._hues, hues)).T


def _colour_misfits(taught: Floats, seen: Floats) -> Floats:
    """Exposure changes how vivid an ink looks, but hardly its place on the colour wheel."""
    apart = 1 - taught @ seen.T
    vividness = np.outer(*(np.linalg.norm(each[:, 1:], axis=1) for each in (taught, seen)))
    round_the_wheel = vividness - taught[:, 1:] @ seen[:, 1:].T
    other_ink = np.maximum(apart - _HUE_OF_LIGHT, 0)
    return as_floats(_HUE_WEIGHT * apart + round_the_wheel + _OTHER_INK * other_ink)


def _leeway(cutout: Floats) -> Floats:
    """Rows that measure how much of a pattern this cutout explains, if it may change a little.

    The first is its own pattern. The others are the directions in which a slight shift, stretch
    or change of tone would take it (a tangent distance), damped so that large changes don't pay.
    """
    pattern = _pattern(cutout)
    axis = np.linspace(-2, 2, CUTOUT_SIDE, dtype=np.float32)
    x, y = axis[None, :, None], axis[:, None, None]
    bends = [slope * lever * CUTOUT_SIDE / 8 for slope in slopes(pattern) for lever in (1, x, y)]
    harder = _pattern(as_floats(cutout * np.abs(cutout)))
    tones = [pattern * (0, 1, 1), pattern * x / 2, pattern * y / 2, harder]
    changes = np.concatenate([_BEND * as_floats(bends), _TONE * as_floats(tones)])
    changes, own = changes.reshape(-1, pattern.size), pattern.ravel()
    changes -= np.outer(changes @ own, own)
    lengths = np.linalg.cholesky(changes @ changes.T + _DAMPING * np.eye(len(changes)))
    return as_floats(np.vstack([own, as_floats(np.linalg.inv(lengths)) @ changes]))


def _poses(cutout: Floats) -> Floats:
    middle, size = ((CUTOUT_SIDE - 1) / 2,) * 2, (CUTOUT_SIDE,) * 2
    poses = np.stack(
        [
            cv2.warpAffine(pattern, cv2.getRotationMatrix2D(middle, angle, 1), size).ravel()
            for pattern in (_pattern(cutout, blur) for blur in _BLURS)
            for angle in _ANGLES
        ]
    )
    return as_floats(poses / (np.linalg.norm(poses, axis=1, keepdims=True) + 1e-6))


def _pattern(cutout: Floats, blur: float = 0) -> Floats:
    """Of unit length. Darkness is sharpened to bring out detail; colour is coarse, as in a JPEG."""
    pattern = blurred(as_floats(cv2.transform(cutout, _DARKNESS_AND_HUE)), math.hypot(0.6, blur))
    pattern[..., 0] -= _SHARPENING * blurred(pattern[..., 0].copy(), 3)
    pattern[..., 1:] = _COLOUR_WEIGHT * blurred(pattern[..., 1:].copy(), 1.2)
    return as_floats(pattern / (np.linalg.norm(pattern) + 1e-6))


def _hue(cutout: Floats) -> Floats:
    """The ink's overall colour as a unit vector, whatever its strength."""
    colour = _DARKNESS_AND_HUE @ np.tensordot(np.sqrt(summed(cutout**2)), cutout)
    return as_floats(colour / (np.linalg.norm(colour) + 1e-9))
