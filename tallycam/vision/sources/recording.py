"""Frames saved as a video file."""

from pathlib import Path
from typing import Self

import cv2
import numpy as np

from tallycam.vision.cards import Frame, Image
from tallycam.vision.sources.video import VideoError, ffmpeg_name

SUFFIXES = (".mp4", ".mov", ".mkv", ".avi")
LONGEST_HOLD = 10.0  # seconds; filling all of a camera's outage would hold up the game

# MPEG-4 Part 2: OpenCV's wheels have no H.264 encoder, and their VP9 is far slower than life.
_CODEC = cv2.VideoWriter.fourcc(*"mp4v")


class VideoWriter:
    """Saves at a steady rate, all at the size of the first frame. Each is held until the next."""

    def __init__(self, path: Path, *, rate: int = 30) -> None:
        if path.suffix.lower() not in SUFFIXES:
            raise VideoError(
                "cannot write {path}: end its name in one of {suffixes}",
                path=path,
                suffixes=", ".join(SUFFIXES),
            )
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(b"")  # OpenCV would fail only at the first frame, and not say why.
        except OSError as error:
            raise VideoError(
                "cannot write {path}: {cause}", path=path, cause=error.strerror
            ) from error
        self._path, self._rate = path, rate
        self._encoder = cv2.VideoWriter()
        self._shown: Image | None = None
        self._tick = 0

    def write(self, frame: Frame) -> None:
        tick = round(frame.time * self._rate)
        if self._shown is None:
            height, width = (side + side % 2 for side in frame.image.shape[:2])
            name = ffmpeg_name(self._path)
            self._encoder.open(name, cv2.CAP_FFMPEG, _CODEC, self._rate, (width, height))
        elif tick <= self._tick:
            return
        else:
            height, width = self._shown.shape[:2]
            for _ in range(min(tick - self._tick, round(LONGEST_HOLD * self._rate)) - 1):
                self._encode(self._shown)
        self._shown, self._tick = _fitted(frame.image, width, height), tick
        self._encode(self._shown)

    def _encode(self, image: Image) -> None:
        if not self._encoder.write(image):
            raise self._failure()

    def _failure(self) -> VideoError:
        return VideoError("cannot write {path}: is the disk full?", path=self._path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._encoder.release()
        # The index is written last, and only reading it back tells whether there was room.
        if failure is None and self._shown is not None and not self._opens():
            raise self._failure()

    def _opens(self) -> bool:
        return cv2.VideoCapture(ffmpeg_name(self._path), cv2.CAP_FFMPEG).isOpened()


def _fitted(image: Image, width: int, height: int) -> Image:
    """`image` at that size, with black bars rather than a change of shape."""
    if image.shape[:2] == (height, width):
        return image
    scale = min(width / image.shape[1], height / image.shape[0])
    across, down = (max(1, int(side * scale)) for side in image.shape[1::-1])
    canvas = np.zeros((height, width, 3), np.uint8)
    left, top = (width - across) // 2, (height - down) // 2
    canvas[top : top + down, left : left + across] = cv2.resize(image, (across, down))
    return canvas
