"""The last seconds of the picture, kept for a slow-motion replay."""

from collections import deque

import cv2
import numpy as np

from tallycam.vision.cards import Frame

SECONDS = 6.0
RATE = 30
LONGER_SIDE = 480  # With the two above, at most 70 MB for a wide picture.


class Playback:
    """Only frames in which something moved are kept, so the race outlasts the argument after it."""

    def __init__(self) -> None:
        self._frames: deque[Frame] = deque(maxlen=round(SECONDS * RATE))

    def keep(self, frame: Frame) -> None:
        if self._frames and 0 <= frame.time - self._frames[-1].time < 0.9 / RATE:
            return
        height, width = frame.image.shape[:2]
        shrink = min(1.0, LONGER_SIDE / max(height, width))
        size = max(1, round(width * shrink)), max(1, round(height * shrink))
        self._frames.append(Frame(np.asarray(cv2.resize(frame.image, size), np.uint8), frame.time))

    @property
    def frames(self) -> tuple[Frame, ...]:
        return tuple(self._frames)
