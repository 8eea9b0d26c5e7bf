"""What moved, which decides where the nets look. It runs on every frame, so it uses thumbnails."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from tallycam.vision.cards import Frame, Image, Point
from tallycam.vision.geometry import resized
from tallycam.vision.tracking import drift

Mask = NDArray[np.uint8]
"""The size of the thumbnail: 1 where something holds, 0 elsewhere."""

Outline = Sequence[Point] | NDArray[np.float32]
"""A convex shape in the full picture's pixels, such as a card's corners."""

THUMBNAIL = 320  # pixels along the longer side
CHANGE = 14  # grey levels, in any one colour
NEW_EDGE, NEW_HUE = 4, 20  # fiftieths of the logarithm of a ratio
FEWEST_MOVED = 4  # pixels
NEW_VIEW = 0.6  # the share of the picture that must change
LANDMARKS_LAST = 1.0  # seconds

_LOGARITHM = np.rint(100 * np.log(1 + np.arange(256) / 24)).astype(np.uint8)
_SQUARE = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, slots=True, eq=False)
class Motion:
    """What one frame changed."""

    time: float
    scale: float
    """Pixels of the picture to one of the thumbnail."""
    thumbnail: Image
    moved_at: NDArray[np.float64]
    """When each pixel of the thumbnail last moved, bumps and light aside."""
    still: bool = False
    """Nothing changed at all: whatever was seen in the last frame still holds."""
    cut: bool = False
    """A new view: the first frame, another photo, or a change too big to follow."""
    bump: drift.Affine | None = None
    """How the camera moved since the frame before, in the picture's pixels."""

    def moved_within(self, seconds: float) -> Mask:
        return (self.moved_at > self.time - seconds).view(np.uint8)

    def share(self, mask: Mask, outline: Outline) -> float:
        """The share of an outline in which a mask holds."""
        shape = np.rint(np.asarray(outline) / self.scale - 0.5).astype(np.int32)
        left, top = np.maximum(shape.min(axis=0), 0)
        right, bottom = np.maximum(shape.max(axis=0) + 1, 0)
        window = mask[top:bottom, left:right]
        inside = np.zeros(window.shape, np.uint8)
        if window.size:
            cv2.fillConvexPoly(inside, shape - np.array([left, top], np.int32), 1)
        return cv2.mean(window, inside)[0] if inside.any() else 0.0

    def carry(self, points: Outline) -> NDArray[np.float32]:
        """Where points of the frame before lie in this one."""
        before = np.asarray(points, np.float32)
        if self.bump is None:
            return before
        return np.asarray(before @ self.bump[:, :2].T + self.bump[:, 2], np.float32)

    def carry_thumbnail(self, earlier: Image) -> Image:
        if self.bump is None:
            return earlier
        return drift.warped(earlier, self.bump / (1, 1, self.scale), self.thumbnail)


class MotionDetector:
    def __init__(self) -> None:
        self._last: Motion | None = None
        self._image: Image | None = None
        self._landmarks: drift.Landmarks | None = None
        self._marked_at = 0.0

    def look(self, frame: Frame, people: Mask | None = None) -> Motion:
        """`people` is where they were in the frame before, as they are no guide to the table."""
        last, before, self._image = self._last, self._image, frame.image
        if last is None or before is None or before.shape != frame.image.shape:
            self._last = self._begin(frame, _thumbnail(frame.image))
            return self._last
        small = last.thumbnail if frame.image is before else _thumbnail(frame.image)
        if cv2.countNonZero(differing(small, last.thumbnail)) < FEWEST_MOVED:
            # The old thumbnail is kept, so that a slow creep adds up until it is noticed.
            self._last = replace(last, time=frame.time, still=True, cut=False, bump=None)
        else:
            self._last = self._follow(frame, small, last, people)
        return self._last

    def _begin(self, frame: Frame, small: Image) -> Motion:
        self._landmarks = None
        never = np.full(small.shape[:2], -np.inf)
        return Motion(frame.time, frame.image.shape[1] / small.shape[1], small, never, cut=True)

    def _follow(self, frame: Frame, small: Image, last: Motion, people: Mask | None) -> Motion:
        if self._landmarks is None or frame.time - self._marked_at > LANDMARKS_LAST:
            self._landmarks, self._marked_at = drift.Landmarks(last.thumbnail, people), frame.time
        bump = self._landmarks.follow(small)
        previous = last.thumbnail if bump is None else drift.warped(last.thumbnail, bump, small)
        previous = drift.relit(previous, small)
        moved = differing(small, previous)
        if (frame.first or moved.mean() > NEW_VIEW) and not drift.is_same_view(previous, small):
            return self._begin(frame, small)
        if bump is not None:
            moved, bump = without_specks(moved), bump * (1, 1, last.scale)
        moved_at = np.where(moved.view(bool), frame.time, last.moved_at)
        return Motion(frame.time, last.scale, small, moved_at, bump=bump)


def _thumbnail(image: Image) -> Image:
    height, width = image.shape[:2]
    shrink = min(1.0, THUMBNAIL / max(height, width))
    small = resized(image, width * shrink, height * shrink)
    return np.asarray(cv2.GaussianBlur(small, (3, 3), 0), np.uint8)


def differing(first: Image, second: Image) -> Mask:
    alike = cv2.inRange(cv2.absdiff(first, second), (0, 0, 0), (CHANGE, CHANGE, CHANGE))
    return np.asarray(alike == 0).view(np.uint8)


def redrawn(first: Image, second: Image) -> tuple[Mask, Mask]:
    """Where edges have come or gone, and where the hue has changed. A shadow does neither."""
    logs = cv2.LUT(first, _LOGARITHM), cv2.LUT(second, _LOGARITHM)
    ratio = cv2.addWeighted(logs[0], 0.5, logs[1], -0.5, 128)
    sharp = cv2.absdiff(ratio, cv2.blur(ratio, (5, 5)))
    blue, green, red = cv2.split(ratio)
    spread = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
    edges = cv2.inRange(sharp, (0, 0, 0), (NEW_EDGE,) * 3) == 0
    return np.asarray(edges).view(np.uint8), np.asarray(spread > NEW_HUE).view(np.uint8)


def without_specks(mask: Mask) -> Mask:
    return np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, _SQUARE), np.uint8)
