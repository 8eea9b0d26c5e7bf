"""How a card looks. The same few designs come up all game, and the reader can misname one."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from tallycam.vision.cards import Image
from tallycam.vision.geometry import Points, rectify
from tallycam.vision.tracking.drift import BLACK_LEVEL

SIZE = (28, 28)
INNER = np.s_[4:-4, 4:-4]  # All cards have the same outline.
UNCHANGED = 0.95  # likeness
SLIGHT_CHANGE = 0.4  # of the strongest detail
TINT_WEIGHT = 0.5
LAMPLIGHT = 0.15  # a change of tint that the light may explain


@dataclass(frozen=True, slots=True, eq=False)
class Portrait:
    detail: NDArray[np.float32]
    """Of unit length. It changes little with the light."""
    tint: NDArray[np.float32]
    """The mean logarithm of its blue, green and red, less the mean of the three."""

    @classmethod
    def of(cls, image: Image, corners: Points) -> "Portrait":
        small = rectify(image, corners, SIZE, margin=0.02).astype(np.float32)
        detail = cv2.GaussianBlur(small, (0, 0), 1) - cv2.GaussianBlur(small, (0, 0), 3)
        shades = np.log(small[INNER] + BLACK_LEVEL).mean(axis=(0, 1))
        return cls(_unit(np.asarray(detail, np.float32)), shades - shades.mean())

    def likeness(self, later: "Portrait") -> float:
        """Up to 1, for two portraits of one place.

        The edge of a shadow across it can outweigh all other detail, so colour counts too.
        """
        recoloured = max(0.0, float(np.linalg.norm(self.tint - later.tint)) - LAMPLIGHT)
        return float(np.vdot(self.detail, later.detail)) - recoloured

    def is_unchanged(self, later: "Portrait") -> bool:
        """Not even by one symbol, which the likeness of the whole would hardly show."""
        change = np.abs(self.detail - later.detail)[INNER].max()
        slight = change < SLIGHT_CHANGE * np.abs(self.detail[INNER]).max()
        return bool(slight) and self.likeness(later) > UNCHANGED

    def resemblance(self, other: "Portrait") -> float:
        """Near 1 for two cards of one design and colour, whichever way round they lie."""
        mine, theirs = _unit(self.detail[INNER]), _unit(other.detail[INNER])
        likeness = max(float(np.vdot(mine, np.rot90(theirs, turn))) for turn in range(4))
        return likeness - TINT_WEIGHT * float(np.linalg.norm(self.tint - other.tint))


def _unit(detail: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(detail / max(float(np.linalg.norm(detail)), 1e-6), np.float32)
