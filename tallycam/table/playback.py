"""The last seconds of the picture as it came, for slow motion and for reporting a ruling."""

import math
from collections import deque
from dataclasses import dataclass

from tallycam.vision.cards import Frame
from tallycam.vision.sources.photos import encode_jpeg
from tallycam.vision.tracking.observation import Observation

MOST_BYTES = 24_000_000
MOST_FRAMES = 600
MOVING_RATE, STILL_RATE = 30, 5
STILL_SECONDS = 1.5
"""Stillness is kept for no longer than this, so the race outlasts the argument after it."""
QUALITY = 85


@dataclass(frozen=True, slots=True)
class KeptFrame:
    time: float
    jpeg: bytes
    moving: bool
    observation: Observation
    played: int
    """How many events the game had before it."""


class Playback:
    def __init__(self) -> None:
        self._frames: deque[KeptFrame] = deque()
        self._bytes = 0
        self._moved_at = math.inf

    def keep(self, frame: Frame, observation: Observation, played: int, *, moving: bool) -> None:
        self._moved_at = frame.time if moving else min(self._moved_at, frame.time)
        since = frame.time - self._frames[-1].time if self._frames else math.inf
        too_soon = since < 0.9 / (MOVING_RATE if moving else STILL_RATE)
        if too_soon or frame.time - self._moved_at > STILL_SECONDS:
            return
        jpeg = encode_jpeg(frame.image, QUALITY)
        self._frames.append(KeptFrame(frame.time, jpeg, moving, observation, played))
        self._bytes += len(self._frames[-1].jpeg)
        while self._bytes > MOST_BYTES or len(self._frames) > MOST_FRAMES:
            self._bytes -= len(self._frames.popleft().jpeg)

    def between(self, start: float = -math.inf, end: float = math.inf) -> list[KeptFrame]:
        return [frame for frame in self._frames if start <= frame.time <= end]
