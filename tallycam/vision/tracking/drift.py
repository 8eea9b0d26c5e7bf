"""Changes to the whole picture that are nobody's move: a bumped camera and a change of light."""

import cv2
import numpy as np
from numpy.typing import NDArray

from tallycam.vision.cards import Image

Affine = NDArray[np.float64]
"""A 2 × 3 matrix that maps points of one picture to another."""

LANDMARKS = 80
FEWEST_LANDMARKS = 8
AGREEING_SHARE = 0.55
SMALLEST_BUMP = 0.4  # pixels of the thumbnail

SAME_VIEW = 0.5  # correlation of two pictures' edges

LIGHT_SAMPLES = (24, 14)
SMALLEST_RELIGHT = 0.035  # as a log ratio
LEAST_TABLE = 0.2  # share of the picture that must show to judge the light by
BLACK_LEVEL = 8.0  # keeps ratios of dark pixels from being mere noise


def landmarks(picture: Image) -> NDArray[np.float32]:
    """Corners that can be followed, N × 1 × 2."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    found = cv2.goodFeaturesToTrack(grey, LANDMARKS, qualityLevel=0.01, minDistance=9)
    return np.asarray([] if found is None else found, np.float32).reshape(-1, 1, 2)


def find_bump(before: Image, after: Image, points: NDArray[np.float32]) -> Affine | None:
    """How the camera moved, if most of the landmarks of `before` agree that it did."""
    if len(points) < FEWEST_LANDMARKS:
        return None
    old, new = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (before, after))
    old = cv2.convertScaleAbs(
        old, alpha=float(np.median((new[::8, ::8] + 1.0) / (old[::8, ::8] + 1.0)))
    )
    ends, followed, _ = cv2.calcOpticalFlowPyrLK(old, new, points, points.copy(), winSize=(11, 11))
    travel = np.linalg.norm(ends - points, axis=2)
    moved = ((followed > 0) & (travel > SMALLEST_BUMP)).ravel()
    needed = max(AGREEING_SHARE * len(points), FEWEST_LANDMARKS)
    if moved.sum() < needed:
        return None
    bump, agree = cv2.estimateAffinePartial2D(points[moved], ends[moved], ransacReprojThreshold=0.8)
    return None if bump is None or agree.sum() < needed else np.asarray(bump, np.float64)


def is_same_view(before: Image, after: Image) -> bool:
    """Whether the same edges lie in the same places, whatever the light."""
    old, new = (_edges(picture) for picture in (before, after))
    return float((old * new).sum()) > SAME_VIEW * float(np.linalg.norm(old) * np.linalg.norm(new))


def _edges(picture: Image) -> NDArray[np.float32]:
    shades = np.log(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32) + BLACK_LEVEL)
    return np.asarray(shades - cv2.blur(shades, (5, 5)), np.float32)


def _quadratic_terms() -> NDArray[np.float32]:
    columns, rows = LIGHT_SAMPLES
    x, y = (a.ravel() for a in np.meshgrid(np.linspace(-1, 1, columns), np.linspace(-1, 1, rows)))
    return np.stack([np.ones_like(x), x, y, x * y, x * x, y * y], axis=1).astype(np.float32)


_TERMS = _quadratic_terms()


def relight(before: Image, after: Image, arms: NDArray[np.uint8]) -> Image | None:
    """`before` as it would look in the light of `after`, or None if the light is the same.

    A lamp brightens the table smoothly, so a quadratic is fitted to the ratio of the two pictures.
    Known arms are left out, and so are the samples that fit worst: new arms, and cards.
    """
    old, new, hidden = (
        cv2.resize(picture, LIGHT_SAMPLES, interpolation=cv2.INTER_NEAREST).reshape(len(_TERMS), -1)
        for picture in (before, after, arms)
    )
    free = hidden.ravel() == 0
    ratio = np.log((new + BLACK_LEVEL) / (old + BLACK_LEVEL))
    if free.mean() < LEAST_TABLE or np.median(np.abs(ratio[free]).max(axis=1)) < SMALLEST_RELIGHT:
        return None
    fitted = np.median(ratio[free], axis=0, keepdims=True)
    for _ in range(3):
        misfit = np.abs(ratio - fitted).max(axis=1)
        kept = free & (misfit <= np.quantile(misfit[free], 0.7))
        fitted = _TERMS @ np.linalg.lstsq(_TERMS[kept], ratio[kept])[0]
    coarse = np.exp(fitted).astype(np.float32).reshape(*LIGHT_SAMPLES[::-1], 3)
    gain = cv2.resize(coarse, (before.shape[1], before.shape[0]))
    lit = (before.astype(np.float32) + BLACK_LEVEL) * gain - BLACK_LEVEL
    return np.asarray(np.clip(lit + 0.5, 0, 255), np.uint8)
