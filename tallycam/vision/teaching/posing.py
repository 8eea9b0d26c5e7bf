"""Turns, shifts and stretches cut-out symbols until each lies exactly on a taught figure."""

from collections.abc import Sequence

import cv2
import numpy as np

from tallycam.models.runtime import Floats
from tallycam.vision.teaching.ink import CUTOUT_SIDE
from tallycam.vision.teaching.maps import as_floats, blurred, slopes

SIDE = 32
MIDDLE = (slice((CUTOUT_SIDE - SIDE) // 2, (CUTOUT_SIDE + SIDE) // 2),) * 2
"""The part of a cutout that is compared. The rest is room to move."""

_TURNS = as_floats(
    [[*cv2.getRotationMatrix2D((0, 0), angle, 1), (0, 0, 1)] for angle in range(0, 360, 10)]
)
_STARTS = 4
_STEPS_FOR_ALL, _STEPS_FOR_BEST = 1, 3
_DAMPING = 0.05
_STRIDE, _LEVER = 1.5, 8
"""In pixels: the longest step, and how far from the middle a turn or a stretch is measured."""
_FINE, _COARSE = np.diag([1, 0.6, 0.6, 0]), np.diag([0.8, 0.2, 0.2, 0])
_AXIS = as_floats(np.arange(SIDE) - (SIDE - 1) / 2)


class Poser:
    """For one figure. Pictures are of a cutout's size: lightness, two hues and `Cutout.own`."""

    def __init__(self, figure: Floats) -> None:
        pattern = guide(figure)
        pattern /= np.linalg.norm(pattern[MIDDLE]) + 1e-6
        self._pattern = pattern[MIDDLE].ravel()
        self._turned = _rows([pattern] * len(_TURNS), _TURNS.swapaxes(1, 2))
        levers = (_AXIS[None, :, None] / _LEVER, _AXIS[:, None, None] / _LEVER, 1)
        moves = [slope[MIDDLE] * lever / 2 for slope in slopes(pattern) for lever in levers]
        # Contrast, vividness and blur are solved for too, so that they don't pass for a move.
        tones = [pattern, pattern * as_floats([0, 1, 1, 0]), blurred(pattern, 1.5) - pattern]
        basis = as_floats([*moves, *(tone[MIDDLE] for tone in tones)]).reshape(9, -1)
        normal = basis @ basis.T + 1e-4 * np.eye(9)
        normal[:6, :6] += _DAMPING * normal.diagonal()[:6].mean() * np.eye(6)
        self._solver = as_floats(np.linalg.inv(normal)[:6]) @ basis

    def poses(self, guides: Floats) -> Floats:
        """For each symbol, the 3 × 3 mapping to it from the figure, about their middles."""
        scores = guides[:, *MIDDLE].reshape(len(guides), -1) @ self._turned.T
        peaks = (scores >= np.roll(scores, 1, 1)) & (scores >= np.roll(scores, -1, 1))
        starts = np.argsort(-scores - peaks * np.ptp(scores), axis=1)[:, :_STARTS]
        tried = [each for each in guides for _ in range(_STARTS)]
        poses = self._refined(tried, _TURNS[starts.ravel()], _STEPS_FOR_ALL)
        laid = _rows(tried, poses)
        fits = laid @ self._pattern / np.sqrt(np.einsum("ij,ij->i", laid, laid) + 1e-9)
        best = poses[np.arange(len(guides)) * _STARTS + fits.reshape(-1, _STARTS).argmax(axis=1)]
        return self._refined(list(guides), best, _STEPS_FOR_BEST)

    def _refined(self, guides: Sequence[Floats], poses: Floats, steps: int) -> Floats:
        """Lucas and Kanade's method."""
        for _ in range(steps):
            laid = _rows(guides, poses)
            strength = np.maximum(laid @ self._pattern, 1e-3)
            moves = np.clip(laid @ self._solver.T / strength[:, None], -_STRIDE, _STRIDE).reshape(
                -1, 2, 3
            )
            poses = poses - poses[:, :, :2] @ (moves * as_floats([1 / _LEVER, 1 / _LEVER, 1]))
        return poses


def guide(picture: Floats) -> Floats:
    """What posing goes by: detail in lightness, and coarser colour, as in a JPEG."""
    heeded = picture * (0.3 + 0.7 * picture[..., 3:])
    fine, coarse = blurred(heeded, 1), blurred(heeded, 3)
    return as_floats(cv2.transform(fine, _FINE) - cv2.transform(coarse, _COARSE))


def posed(pictures: Sequence[Floats], poses: Floats) -> Floats:
    """The middle of each picture, as it lies on the figure."""
    mappings = poses[:, :2].astype(float)
    mappings[..., 2] += (CUTOUT_SIDE - 1) / 2 + mappings[..., :2].sum(axis=2) * _AXIS[0]
    laid = np.empty((len(poses), SIDE, SIDE, 4), np.float32)
    for picture, mapping, into in zip(pictures, mappings, laid, strict=True):
        cv2.warpAffine(
            picture, mapping, (SIDE, SIDE), into, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        )
    return laid


def _rows(pictures: Sequence[Floats], poses: Floats) -> Floats:
    return posed(pictures, poses).reshape(len(poses), -1)
