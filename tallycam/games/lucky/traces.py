"""Following the targets by their colours, in every frame.

A pulled target is blurred and half under a hand, and the reader seldom makes it out. But what
does show of it has colours that the table, the arms and the other targets lack.
"""

from collections.abc import Collection
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from tallycam.engine.lucky import TARGETS
from tallycam.games.lucky.sights import Sight
from tallycam.vision.cards import Image, Point
from tallycam.vision.geometry import rectify, sides
from tallycam.vision.tracking.drift import BLACK_LEVEL
from tallycam.vision.tracking.motion import Motion

# Colours are binned by the logarithms of blue over green, red over green, and brightness.
BINS = (32, 32, 8)
HUE_STEP, BRIGHTNESS_STEP = 0.11, 0.45
STEP = 2  # every second pixel of the thumbnail is enough
RIM = 0.06  # of a card: it blends with the table
WINDOW = 0.8  # card lengths
MEMORY = 200  # frames of arms
RIVALRY = 3.0  # how much more it counts that something else has a colour
FAINTEST = 0.1  # share of a target
LEAST_DISTINCT = 0.02  # share of a target whose colours must be its own

Palette = NDArray[np.float32]
"""Pixels in each bin."""

_NOTHING: Palette = np.zeros(np.prod(BINS), np.float32)
_LOGS = np.log(np.arange(256, dtype=np.float32) + BLACK_LEVEL)
_AXES = np.array([[1, -1, 0], [0, -1, 1], [1 / 3] * 3], np.float32).T / np.array(
    [HUE_STEP, HUE_STEP, BRIGHTNESS_STEP], np.float32
)
_ORIGIN = np.array([BINS[0] / 2, BINS[1] / 2, -_LOGS[0] / BRIGHTNESS_STEP], np.float32)


@dataclass(frozen=True, slots=True)
class Trace:
    at: Point
    share: float
    """How much of the target shows there."""


class Tracer:
    def __init__(self) -> None:
        self._targets: dict[str, Palette] = {}
        self._table = _NOTHING
        self._arms = dict.fromkeys(TARGETS, _NOTHING)  # as seen while each target lay at home
        self._frames = dict.fromkeys(TARGETS, 0)
        self._length = 1.0

    def learn(self, kind: str, home: Sight, motion: Motion) -> None:
        """Takes the colours of a target that lies free, and of the table, in the present light."""
        picture, corners = motion.thumbnail[::STEP, ::STEP], home.corners / motion.scale
        width, height = sides(corners)
        face = rectify(motion.thumbnail, corners, (round(width) + 1, round(height) + 1), -RIM)
        self._length = max(width, height) / STEP
        self._targets[kind] = _spread(_palette(_bins(face))) / np.float32(STEP**2)
        table = _spread(_palette(_bins(picture[::STEP, ::STEP])))
        self._table = table * (self._targets[kind].sum() / table.sum())

    def follow(self, motion: Motion, sought: Collection[str]) -> dict[str, Trace]:
        """Where each target that is `sought` shows, among what moves and what arms hold."""
        arms = (motion.arms | motion.moved)[::STEP, ::STEP] > 0
        if motion.still or motion.relit or not arms.any():
            return {}
        bins = _bins(motion.thumbnail[::STEP, ::STEP][arms])
        present, traces = _spread(_palette(bins)), {}
        for kind in self._targets:
            if kind not in sought:
                self._frames[kind] = frames = min(MEMORY, self._frames[kind] + 1)
                self._arms[kind] = self._arms[kind] + (present - self._arms[kind]) / frames
                continue
            heat = np.zeros(arms.shape, np.float32)
            heat[arms] = self._shares(kind, present)[bins]
            window = (max(1, round(WINDOW * self._length)),) * 2
            _, share, _, (x, y) = cv2.minMaxLoc(cv2.boxFilter(heat, -1, window, normalize=False))
            if share > FAINTEST:
                at = x * STEP * motion.scale, y * STEP * motion.scale
                traces[kind] = Trace(at, min(1, share))
        return traces

    def _shares(self, kind: str, present: Palette) -> Palette:
        """How much of the target one pixel of each colour stands for."""
        own = self._targets[kind]
        others = sum(each for name, each in self._targets.items() if name != kind)
        distinct = np.maximum(0, own - RIVALRY * (others + self._table + self._arms[kind]))
        portion = 1 / (own + 1 / STEP**2)
        whole = float(own @ (distinct * portion))
        if whole < LEAST_DISTINCT * own.sum():
            return _NOTHING
        # More of a colour than the target has is a sleeve that has not been seen before.
        excess = np.maximum(0, present - 2 * own)
        return np.asarray(np.maximum(0, distinct - excess) * portion / whole, np.float32)


def _bins(pixels: Image) -> NDArray[np.intp]:
    places = (_LOGS[pixels.reshape(-1, 3)] @ _AXES + _ORIGIN).astype(np.intp)
    return np.asarray(np.ravel_multi_index(tuple(places.T), BINS, mode="clip"))


def _palette(bins: NDArray[np.intp]) -> Palette:
    return np.bincount(bins, minlength=len(_NOTHING)).astype(np.float32)


def _spread(palette: Palette) -> Palette:
    """Into the neighbouring bins, for noise and shade."""
    hues = cv2.GaussianBlur(palette.reshape(BINS), (3, 3), 0.7)
    return np.asarray(cv2.blur(hues.reshape(-1, BINS[2]), (3, 1)), np.float32).ravel()
