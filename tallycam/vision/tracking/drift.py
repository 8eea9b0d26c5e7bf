"""Changes to the whole picture that are nobody's move: a bumped camera and a change of light."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from tallycam.vision.cards import Image
from tallycam.vision.geometry import resized

Affine = NDArray[np.float64]
"""A 2 × 3 matrix that maps points of one picture to another."""

LANDMARKS = 48
FEWEST_LANDMARKS = 8
AGREEING_SHARE = 0.55
SMALLEST_BUMP = 0.4  # pixels of the thumbnail

MATCHED_SIDE, MATCHED_FEATURES = 640, 600
FEWEST_MATCHES, MATCHING_SHARE = 20, 0.3

SAME_VIEW = 0.5  # correlation of two pictures' edges

SMALLEST_RELIGHT = 0.025
BLACK_LEVEL = 8.0  # keeps ratios of dark pixels from being mere noise


class Landmarks:
    """Corners on the table, followed from the picture in which they were chosen."""

    def __init__(self, picture: Image, people: NDArray[np.uint8] | None) -> None:
        self._grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        table = None if people is None else (people == 0).view(np.uint8)
        found = cv2.goodFeaturesToTrack(self._grey, LANDMARKS, 0.01, minDistance=12, mask=table)
        self._first = np.asarray([] if found is None else found, np.float32).reshape(-1, 1, 2)
        self._points = self._first

    def follow(self, picture: Image) -> Affine | None:
        """How the camera has moved since it last did, if most landmarks agree that it has."""
        if len(self._points) < FEWEST_LANDMARKS:
            return None
        new = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        gain = (cv2.mean(new)[0] + 1) / (cv2.mean(self._grey)[0] + 1)
        ends, followed, _ = cv2.calcOpticalFlowPyrLK(
            cv2.convertScaleAbs(self._grey, alpha=gain),
            new,
            self._first,
            self._points.copy(),
            winSize=(11, 11),
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        travel = np.linalg.norm(ends - self._points, axis=2)
        moved = ((followed > 0) & (travel > SMALLEST_BUMP)).ravel()
        needed = max(AGREEING_SHARE * len(moved), FEWEST_LANDMARKS)
        if moved.sum() < needed:
            return None
        bump, agree = cv2.estimateAffinePartial2D(
            self._points[moved], ends[moved], ransacReprojThreshold=0.8
        )
        if bump is None or agree.sum() < needed:
            return None
        self._points = np.asarray(cv2.transform(self._points, bump), np.float32)
        return np.asarray(bump, np.float64)


def warped(picture: Image, bump: Affine, backdrop: Image) -> Image:
    """`picture` after a bump, with what came into view taken from `backdrop`."""
    size = picture.shape[1], picture.shape[0]
    moved = cv2.warpAffine(picture, bump, size, backdrop.copy(), borderMode=cv2.BORDER_TRANSPARENT)
    return np.asarray(moved, np.uint8)


def turn_between(before: Image, after: Image) -> float | None:
    """Degrees clockwise by which the table has turned in a new view, if it can be recognised."""
    sift = cv2.SIFT.create(MATCHED_FEATURES, contrastThreshold=0.01)
    (old, old_looks), (new, new_looks) = (
        sift.detectAndCompute(resized(p, *np.multiply(p.shape[1::-1], shrink)), None)
        for p in (before, after)
        for shrink in [min(1, MATCHED_SIDE / max(p.shape))]
    )
    if min(len(old), len(new)) < FEWEST_MATCHES:
        return None
    matches = cv2.BFMatcher(crossCheck=True).match(old_looks, new_looks)
    pairs = np.array([(old[m.queryIdx].pt, new[m.trainIdx].pt) for m in matches], np.float32)
    if len(pairs) < FEWEST_MATCHES:
        return None
    mapping, agree = cv2.estimateAffinePartial2D(pairs[:, 0].copy(), pairs[:, 1].copy())
    if mapping is None or agree.sum() < max(FEWEST_MATCHES, MATCHING_SHARE * len(pairs)):
        return None
    return math.degrees(math.atan2(mapping[1, 0], mapping[0, 0]))


def is_same_view(before: Image, after: Image) -> bool:
    """Whether the same edges lie in the same places, whatever the light."""
    old, new = (_edges(picture) for picture in (before, after))
    return float((old * new).sum()) > SAME_VIEW * float(np.linalg.norm(old) * np.linalg.norm(new))


def _edges(picture: Image) -> NDArray[np.float32]:
    shades = np.log(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32) + BLACK_LEVEL)
    return np.asarray(shades - cv2.blur(shades, (5, 5)), np.float32)


def relit(before: Image, after: Image) -> Image:
    """`before` with the exposure and the white balance of `after`, going by most of the picture."""
    old, new = (
        each[4::9, 4::9].reshape(-1, 3) + np.float32(BLACK_LEVEL) for each in (before, after)
    )
    gains = (
        np.partition(new / old, len(old) // 2, axis=0)[len(old) // 2] if len(old) else np.ones(3)
    )
    if np.abs(gains - 1).max() < SMALLEST_RELIGHT:
        return before
    levels = (np.arange(256)[:, None] + BLACK_LEVEL) * gains - BLACK_LEVEL
    return np.asarray(
        cv2.LUT(before, np.rint(levels).clip(0, 255).astype(np.uint8)[:, None]), np.uint8
    )
