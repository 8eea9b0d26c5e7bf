"""A cheap camera over a table: its slant, and its habits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from tallycam.datasets.canvas import Size, as_bytes, noise, rectangle
from tallycam.vision.cards import Image, Point
from tallycam.vision.geometry import Homography, project

DISTANCE = 3.2  # times half the width of what it shows
GRAIN_SLACK = 32  # rows by which the sheet of sensor noise can slide
SHAKE_FADES = 0.12  # seconds


@dataclass(frozen=True)
class Shot:
    size: Size = (1280, 720)
    rate: int = 30
    mishaps: bool = True
    """Whether the camera gets bumped and the light changes."""
    tilt: float = 0
    """Degrees off the vertical, towards the player at the bottom."""


def viewpoint(shot: Shot, reach: Point) -> Homography:
    """From the table to the picture, as close as shows all within `reach` of the middle."""
    tilt = math.radians(shot.tilt)
    nearness = math.sin(tilt) / (DISTANCE * max(reach))
    slant = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -nearness, 1]])
    corners = project(rectangle((0, 0), 2 * reach[0], 2 * reach[1]), slant)
    scale = (shot.size / np.ptp(corners, axis=0)).min()
    x, y = np.array(shot.size) / 2 - scale * (corners.min(axis=0) + corners.max(axis=0)) / 2
    return np.asarray(np.array([[scale, 0, x], [0, scale, y], [0, 0, 1]]) @ slant)


class Webcam:
    """Its exposure chases the scene, the lamps flicker in it, and it shakes with the table."""

    def __init__(self, rng: Random, shot: Shot, thumps: Sequence[float]) -> None:
        self._rng, self._shot, self._thumps = rng, shot, np.array(thumps)
        self.shutter = min(rng.choice([1 / 120, 1 / 60, 1 / 60, 1 / 30]), 1 / shot.rate)
        width, height = shot.size
        self._grain = cv2.merge([noise(rng, (width, height + GRAIN_SLACK)) for _ in range(3)])
        self._graininess = rng.uniform(0.5, 3) / 32
        self._wanted, self._lag = rng.uniform(100, 135), rng.uniform(0.3, 1.2)
        self._gain: float | None = None
        self._flicker, self._beat = 0.03 * rng.random() ** 2, rng.uniform(0.5, 9)
        self._wobble = np.array([rng.gauss(0, 0.003), rng.gauss(0, 0.003)]) * height

    def shake(self, time: float) -> np.ndarray:
        """How many pixels the picture is off."""
        since = (
            time - self._thumps[(self._thumps <= time) & (self._thumps > time - 3 * SHAKE_FADES)]
        )
        return np.asarray(self._wobble * (np.exp(-since / SHAKE_FADES) * np.sin(55 * since)).sum())

    def take(self, scene: Image, time: float) -> Image:
        if (shake := self.shake(time)).any():
            shift = np.column_stack([np.eye(2), shake])
            scene = as_bytes(
                cv2.warpAffine(scene, shift, self._shot.size, borderMode=cv2.BORDER_REPLICATE)
            )
        needed = float(np.clip((self._wanted / (scene[::16, ::16].mean() + 1)) ** 0.6, 0.7, 1.3))
        gain = self._gain or needed
        self._gain = gain = needed + (gain - needed) * math.exp(-1 / self._shot.rate / self._lag)
        gain *= 1 + self._flicker * math.sin(math.tau * self._beat * time)
        top = self._rng.randrange(GRAIN_SLACK)
        grain = self._grain[top : top + len(scene)]
        return as_bytes(
            cv2.addWeighted(scene, gain, grain, self._graininess, -128 * self._graininess)
        )
