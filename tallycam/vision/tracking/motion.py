"""What moved, and what reaches into the picture. It runs on every frame, so it uses thumbnails."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from tallycam.vision.cards import Frame, Image, Point
from tallycam.vision.tracking import drift

Mask = NDArray[np.uint8]
"""The size of the thumbnail: 1 where something holds, 0 elsewhere."""

Outline = Sequence[Point] | NDArray[np.float32]
"""A convex shape in the full picture's pixels, such as a card's corners."""

THUMBNAIL = 320  # pixels along the longer side
CHANGE = 14  # grey levels, in any one colour
FEWEST_MOVED = 4  # pixels
NEW_VIEW_SHARE = 0.6
NEW_SHADOWS_SHARE = 0.12  # More than arms can move in a frame: another lamp casts other shadows.
SMALLEST_ARM = 0.002  # of the picture
THING_SETTLES = 0.25  # seconds until something left on the table is part of it
ARM_SETTLES = 4.0  # the same for something that reaches in from the edge, like a resting elbow
NOTHING_STAYS = 8.0  # the same for any one pixel, however much goes on round it
NOTICEABLE_SHARE = 0.02  # of an outline

_SQUARE = np.ones((3, 3), np.uint8)
_ENOUGH = np.clip(np.arange(256) / 8, CHANGE / 2, CHANGE).astype(np.uint8)


@dataclass(frozen=True, slots=True, eq=False)
class Motion:
    """What one frame changed."""

    time: float
    scale: float
    """Pixels of the picture to one of the thumbnail."""
    thumbnail: Image
    moved: Mask
    """What differs from the frame before, bumps and light aside."""
    moved_at: NDArray[np.float64]
    """When each pixel of the thumbnail last moved."""
    arms: Mask
    """What is not table and reaches in from the picture's edge, with whatever it holds."""
    still: bool = False
    """Nothing changed at all: whatever was read from the last frame still holds."""
    cut: bool = False
    """A new view: the first frame, another photo, or a change too big to follow."""
    relit: bool = False
    bump: drift.Affine | None = None
    """How the camera moved since the frame before, in the picture's pixels. See `carry`."""

    def covered(self, outline: Outline) -> float:
        """The share of an outline that lies under an arm."""
        return self.share(self.arms, outline)

    def moving(self, outline: Outline) -> float:
        """The share of an outline that moved in this frame."""
        return 0.0 if self.still else self.share(self.moved, outline)

    def share(self, mask: Mask, outline: Outline) -> float:
        """The share of an outline in which a mask holds."""
        values = self._within(mask, outline)
        return float(values.mean()) if values.size else 0.0

    def still_for(self, outline: Outline) -> float:
        """Seconds since more than a speck inside an outline moved."""
        times = self._within(self.moved_at, outline)
        if not times.size:
            return 0.0
        rank = int(times.size * (1 - NOTICEABLE_SHARE))
        return max(0.0, self.time - float(np.partition(times, rank)[rank]))

    def carry(self, points: Outline) -> NDArray[np.float32]:
        """Where points of the frame before lie in this one."""
        before = np.asarray(points, np.float32)
        if self.bump is None:
            return before
        return np.asarray(before @ self.bump[:, :2].T + self.bump[:, 2], np.float32)

    def _within(self, layer: NDArray[np.generic], outline: Outline) -> NDArray[np.float64]:
        shape = np.rint(np.asarray(outline) / self.scale - 0.5).astype(np.int32)
        left, top = np.maximum(shape.min(axis=0), 0)
        right, bottom = np.maximum(shape.max(axis=0) + 1, 0)
        window = layer[top:bottom, left:right]
        inside = np.zeros(window.shape, np.uint8)
        if window.size:
            cv2.fillConvexPoly(inside, shape - np.array([left, top], np.int32), 1)
        return window[inside > 0].astype(np.float64)


class MotionDetector:
    """Compares each frame with the one before, and with the table as it last lay at rest."""

    def __init__(self) -> None:
        self._last: Motion | None = None
        self._image: Image | None = None
        self._table: Image = np.zeros((1, 1, 3), np.uint8)
        self._landmarks: NDArray[np.float32] | None = None
        self._table_seen_at: NDArray[np.float32] = np.zeros((1, 1), np.float32)
        self._settled = True

    def look(self, frame: Frame) -> Motion:
        last, before, self._image = self._last, self._image, frame.image
        if last is None or before is None or before.shape != frame.image.shape:
            self._last = self._begin(frame, _thumbnail(frame.image))
            return self._last
        small = last.thumbnail if frame.image is before else _thumbnail(frame.image)
        if cv2.countNonZero(differing(small, last.thumbnail)) < FEWEST_MOVED:
            self._last = self._rest(frame, last)
        else:
            self._last = self._follow(frame, small, last)
        return self._last

    def _begin(self, frame: Frame, small: Image) -> Motion:
        self._table, self._landmarks, self._settled = small.copy(), None, True
        everywhere = np.ones(small.shape[:2], np.uint8)
        moved_at = np.full(everywhere.shape, frame.time, np.float64)
        scale = frame.image.shape[1] / small.shape[1]
        return Motion(frame.time, scale, small, everywhere, moved_at, 0 * everywhere, cut=True)

    def _rest(self, frame: Frame, last: Motion) -> Motion:
        """The old thumbnail is kept, so that a slow creep adds up until it is noticed."""
        arms = last.arms if self._settled else self._settle(frame, last.thumbnail, last.moved_at)
        nothing = last.moved if last.still else np.zeros_like(last.moved)
        unchanged = Motion(frame.time, last.scale, last.thumbnail, nothing, last.moved_at, arms)
        return replace(unchanged, still=True)

    def _follow(self, frame: Frame, small: Image, last: Motion) -> Motion:
        previous, bump = self._undo_bump(last, small)
        previous, relit = self._undo_light(previous, small, last.arms)
        moved = differing(small, previous)
        if bump is not None:
            moved = without_specks(moved)
            bump[:, 2] *= last.scale
        is_unlike = bool(moved.mean() > NEW_VIEW_SHARE)
        if (is_unlike or frame.first) and not drift.is_same_view(previous, small):
            return self._begin(frame, small)
        if is_unlike or frame.first:
            self._table, self._landmarks = small.copy(), None
        elif relit and moved.mean() > NEW_SHADOWS_SHARE:
            no_arm = cv2.dilate(last.arms, _SQUARE, iterations=3) == 0
            cv2.copyTo(small, no_arm.view(np.uint8), self._table)
            self._landmarks = None
        moved_at = np.where(moved > 0, frame.time, last.moved_at)
        arms = self._settle(frame, small, moved_at)
        changes = Motion(frame.time, last.scale, small, moved, moved_at, arms, bump=bump)
        return replace(changes, relit=relit or is_unlike)

    def _undo_bump(self, last: Motion, small: Image) -> tuple[Image, drift.Affine | None]:
        """Moves the table, and the frame before, to where the camera now looks."""
        if self._landmarks is None:
            self._landmarks = drift.landmarks(self._table)
        x, y = self._landmarks.reshape(-1, 2).astype(int).T
        bump = drift.find_bump(self._table, small, self._landmarks[last.arms[y, x] == 0])
        if bump is None:
            return last.thumbnail, None
        self._table, self._landmarks = _warped(self._table, bump, small), None
        return _warped(last.thumbnail, bump, small), bump

    def _undo_light(self, previous: Image, small: Image, arms: Mask) -> tuple[Image, bool]:
        """Puts the table, and the frame before, in the present light."""
        table = drift.relight(self._table, small, arms)
        if table is None:
            return previous, False
        self._table, lit = table, drift.relight(previous, small, arms)
        return previous if lit is None else lit, True

    def _settle(self, frame: Frame, small: Image, moved_at: NDArray[np.float64]) -> Mask:
        """Take what has come to rest into the table, and return the arms among the remainder."""
        foreign = standing_out(small, self._table)
        joined = cv2.morphologyEx(foreign, cv2.MORPH_CLOSE, _SQUARE, iterations=2)
        count, labels, boxes, _ = cv2.connectedComponentsWithStats(joined)
        arms = np.zeros_like(foreign)
        if self._settled:
            self._table_seen_at = np.full(arms.shape, frame.time, np.float32)
        self._settled = True
        for label in range(1, count):
            left, top, width, height, area = boxes[label]
            box = np.s_[top : top + height, left : left + width]
            blob = labels[box] == label
            rested = frame.time - float(moved_at[box][blob].max())
            at_edge = min(left, top, arms.shape[1] - left - width, arms.shape[0] - top - height) < 2
            is_arm = at_edge and area >= SMALLEST_ARM * arms.size
            if rested >= THING_SETTLES and (
                not is_arm or rested >= ARM_SETTLES or self._is_ghost(small, labels == label)
            ):
                self._table[box][blob] = small[box][blob]
                self._landmarks = None
            else:
                self._settled = False
                if is_arm:
                    arms[box][blob] = 1
        # Elsewhere the table follows slow changes, but not at an arm's faint fringe.
        quiet = (cv2.dilate(joined, _SQUARE) == 0) & (moved_at <= frame.time - THING_SETTLES)
        # A new shadow would never settle as a whole while arms keep crossing it.
        np.copyto(self._table_seen_at, frame.time, where=joined == 0)
        quiet |= self._table_seen_at <= frame.time - NOTHING_STAYS
        cv2.copyTo(small, quiet.view(np.uint8), self._table)
        return arms

    def _is_ghost(self, small: Image, blob: NDArray[np.bool_]) -> bool:
        """Whether a blob is only where an arm used to be: its outline is in the old picture."""
        rim = cv2.morphologyEx(blob.view(np.uint8), cv2.MORPH_GRADIENT, _SQUARE) > 0
        then, now = (
            cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _SQUARE)[rim].sum(axis=1)
            for picture in (self._table, small)
        )
        return bool((then > now).sum() > (now > then).sum())


def _thumbnail(image: Image) -> Image:
    height, width = image.shape[:2]
    shrink = min(1.0, THUMBNAIL / max(height, width))
    size = max(1, round(width * shrink)), max(1, round(height * shrink))
    # Averaging every pixel of a large frame would take longer than all the rest together.
    sampled = cv2.resize(image, (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_LINEAR)
    small = cv2.resize(sampled, size, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(small, (3, 3), 0), np.uint8)


def differing(first: Image, second: Image) -> Mask:
    alike = cv2.inRange(cv2.absdiff(first, second), (0, 0, 0), (CHANGE, CHANGE, CHANGE))
    return np.asarray(alike == 0).view(np.uint8)


def standing_out(picture: Image, ground: Image) -> Mask:
    """Patches that differ. Noise makes none, so in the dark a smaller change can count."""
    enough = cv2.LUT(cv2.max(picture, ground), _ENOUGH)
    alike = cv2.inRange(cv2.subtract(cv2.absdiff(picture, ground), enough), (0, 0, 0), (0, 0, 0))
    return without_specks((alike == 0).view(np.uint8))


def without_specks(mask: Mask) -> Mask:
    return np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, _SQUARE), np.uint8)


def _warped(picture: Image, bump: drift.Affine, backdrop: Image) -> Image:
    """`picture` after a bump, with what came into view taken from `backdrop`."""
    size = picture.shape[1], picture.shape[0]
    moved = cv2.warpAffine(picture, bump, size, backdrop.copy(), borderMode=cv2.BORDER_TRANSPARENT)
    return np.asarray(moved, np.uint8)
