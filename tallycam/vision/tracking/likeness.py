"""How unlike two cards are that one camera has seen, whatever the light and either way up."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from tallycam.vision.cards import Image
from tallycam.vision.geometry import as_points, rectify, resized, upright

Floats = NDArray[np.float32]

SIZE = (48, 68)
INSET = 0.04
"""This much of the rim is left out, as the table may show there."""
SLACK = 4
"""Pixels by which one card may be slid over the other."""
BLANK = 0.02
"""With less contrast than this, a face shows nothing to be known by."""
MOST_GAIN = 1.4
"""By how much glare or shade may change the contrast from one spot to another."""
CLOSE_SECOND = 0.15
"""A card is tried the other way up too if that correlates within this much of the first."""
FLOOR = 1.5
"""Keeps the noise on a plain ground from counting as much as a stroke of ink."""

_INNER = np.s_[SLACK:-SLACK, SLACK:-SLACK]
_SHIFTS = tuple(product((0, -1, 1), repeat=2))
_STEPS = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 1e-3)


def _blurred(picture: Floats, sigma: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), sigma), np.float32)


_FACE = _blurred(np.pad(np.ones(SIZE[::-1], np.float32)[_INNER], SLACK), 1.5) ** 2


@dataclass(frozen=True, slots=True, eq=False)
class Impression:
    """A card's fine detail in each colour. It is taken on logarithms, where light is an offset."""

    detail: Floats
    grey: Floats
    sketches: Floats
    """Coarse unit vectors: the card as it is, then shifted a little each way, then upside down."""

    @classmethod
    def of(cls, image: Image, corners: ArrayLike) -> "Impression | None":
        """`None` for a blank face."""
        crop = rectify(image, upright(as_points(corners)), (2 * SIZE[0], 2 * SIZE[1]), -INSET)
        smooth = _blurred(resized(crop, *SIZE).astype(np.float32), 0.9)
        logs = np.log(smooth + 0.3 * smooth.mean() + 4)
        if logs[_INNER].std(axis=(0, 1)).max() < BLANK:
            return None
        detail = logs - _blurred(logs, 3)
        detail /= detail[_INNER].std()
        coarse = _blurred(detail * _FACE[..., None], 1.5)[1::3, 1::3]
        shifted = np.stack([np.roll(coarse, shift, axis=(0, 1)) for shift in _SHIFTS])
        sketches = np.concatenate([shifted, shifted[:, ::-1, ::-1]]).reshape(-1, coarse.size)
        return cls(detail, detail.mean(axis=2), sketches / (np.linalg.norm(coarse) + 1e-6))

    def resemblance(self, other: "Impression") -> float:
        """A quick guess, up to 1, at whether `unlikeness` is worth its cost."""
        return float((other.sketches @ self.sketches[0]).max())

    def unlikeness(self, other: "Impression") -> float:
        """From 0 for a copy to about 1, at the spot where they differ most: a minus is small."""
        fits = []
        for turns in (0, 2):
            grey = np.ascontiguousarray(np.rot90(other.grey, turns))
            scores = cv2.matchTemplate(grey, self.grey[_INNER], cv2.TM_CCOEFF_NORMED)
            _, score, _, (x, y) = cv2.minMaxLoc(scores)
            fits.append((score, turns, grey, (x - SLACK, y - SLACK)))
        enough = max(score for score, *_ in fits) - CLOSE_SECOND
        return min(
            _worst_spot(self.detail, self._laid_over(np.rot90(other.detail, turns), grey, shift))
            for score, turns, grey, shift in fits
            if score >= enough
        )

    def _laid_over(self, detail: Floats, grey: Floats, shift: tuple[int, int]) -> Floats:
        mapping = np.eye(3, dtype=np.float32)
        mapping[:2, 2] = np.add(shift, SLACK)
        with suppress(cv2.error):  # Cards that are quite unlike have no best fit.
            everywhere = np.ones(grey.shape, np.uint8)
            _, fitted = cv2.findTransformECC(
                self.grey[_INNER],
                grey,
                mapping.copy(),
                cv2.MOTION_HOMOGRAPHY,
                _STEPS,
                everywhere,
                1,
            )
            mapping = np.asarray(fitted, np.float32)
        mapping = mapping @ as_points([[1, 0, -SLACK], [0, 1, -SLACK], [0, 0, 1]])
        flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
        laid = cv2.warpPerspective(detail, mapping, SIZE, flags=flags, borderMode=border)
        return np.asarray(laid, np.float32)


def _worst_spot(first: Floats, second: Floats) -> float:
    def near(one: Floats, other: Floats) -> Floats:
        return _blurred(np.einsum("ijk,ijk->ij", one, other) * _FACE, 2.5)

    own, theirs, shared = near(first, first), near(second, second), near(first, second)
    gain = np.clip(np.sqrt((own + 1e-4) / (theirs + 1e-4)), 1 / MOST_GAIN, MOST_GAIN)
    energy = own + theirs
    return float(
        ((own / gain + theirs * gain - 2 * shared) / (energy + FLOOR * energy.mean())).max()
    )
