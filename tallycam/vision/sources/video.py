"""Video files and streams, read with the FFmpeg inside OpenCV."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import cast

import cv2
import numpy as np

from tallycam.errors import TallycamError
from tallycam.vision.cards import Frame, Image
from tallycam.vision.sources.truncation import is_truncated

MAX_PIXELS = 8192 * 4352
STREAM_TIMEOUT = 5.0  # seconds
MISSING_END = 1.0  # seconds by which a video on a server may fall short of its stated length
USUAL_RATE = 25
MOST_THREADS = 4  # Each holds frames of its own, and a few already decode faster than we read.
DAMAGED_RUN = 1000  # packets skipped in a row; OpenCV reports a damaged one and the end alike

_PALETTE = int.from_bytes(b"PAL\x08", "little")  # FFmpeg draws a text file as a film, in this.

# Both libraries print each damaged packet. What matters of that is said here, once.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
if "OPENCV_LOG_LEVEL" not in os.environ:
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


class VideoError(TallycamError):
    """A video, stream or camera cannot be used, or not to its end."""


def ffmpeg_name(address: Path | str) -> str:
    """A path goes as `file:`, so that no colon in it, and no playlist, leads to the network."""
    # OpenCV takes bytes too, and crashes on a str that holds a name which is not UTF-8.
    return cast(str, os.fsencode(f"file:{address}" if isinstance(address, Path) else address))


class Video:
    """A file or a stream's URL, as upright frames on a clock that starts at 0 and goes forward."""

    live = False

    def __init__(self, address: Path | str, name: str) -> None:
        """`name` is what messages call it."""
        self.name = name
        self._file = address if isinstance(address, Path) else None
        self._closed = False
        self._capture = self._open(address)
        rate, count = map(self._capture.get, (cv2.CAP_PROP_FPS, cv2.CAP_PROP_FRAME_COUNT))
        self._step = 1 / (rate if 0 < rate <= 1000 else USUAL_RATE)
        self.duration = count / rate if count > 0 and rate > 0 else None

    def __iter__(self) -> Iterator[Frame]:
        now: float | None = None
        origin = 0.0
        try:
            while not self._closed and (image := self._picture()) is not None:
                stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                if now is None or stamp - origin <= now:  # Stamps can be missing, or go back.
                    origin = stamp - (0.0 if now is None else now + self._step)
                now = stamp - origin
                yield Frame(image, now)
        finally:
            self._capture.release()
        if not self._closed:
            self._check_end(now)

    def close(self) -> None:
        self._closed = True

    def _open(self, address: Path | str) -> cv2.VideoCapture:
        wait = 0 if self._file else round(STREAM_TIMEOUT * 1000)  # 0 is no limit.
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, wait, cv2.CAP_PROP_READ_TIMEOUT_MSEC, wait]
        limits += [cv2.CAP_PROP_N_THREADS, min(os.cpu_count() or 1, MOST_THREADS)]
        began = time.monotonic()
        capture = cv2.VideoCapture(ffmpeg_name(address), cv2.CAP_FFMPEG, limits)
        width, height = map(capture.get, (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
        if self._has_timed_out(began) and (not capture.isOpened() or width <= 0):
            cause = f"no answer within {STREAM_TIMEOUT:g} s"
        elif not capture.isOpened() and not self._file:
            cause = "cannot be opened: check the address and the login, and that it sends video"
        elif not capture.isOpened():
            cause = "this is no video or photo, or it is damaged"
        elif capture.get(cv2.CAP_PROP_CODEC_PIXEL_FORMAT) == _PALETTE:
            cause = "this holds no video"
        elif width * height > MAX_PIXELS:
            cause = f"{width:.0f} × {height:.0f} is too large: the limit is 8K"
        else:
            return capture
        capture.release()
        raise VideoError("{source}: {cause}", source=self.name, cause=cause)

    def _picture(self) -> Image | None:
        """The next that can be had: a damaged packet is skipped, and a broken end is the end."""
        began = time.monotonic()
        for _ in range(DAMAGED_RUN):
            decoded, image = self._capture.read()
            if decoded:
                return np.asarray(image, np.uint8)
            if self._has_timed_out(began):
                break
        return None

    def _has_timed_out(self, began: float) -> bool:
        return not self._file and time.monotonic() - began >= STREAM_TIMEOUT

    def _check_end(self, last: float | None) -> None:
        if last is None:
            raise VideoError("{source}: no frame of this video can be decoded", source=self.name)
        missing = (self.duration or 0) - last - self._step
        # A whole file can state too much: the length of its sound, or that before it was trimmed.
        if is_truncated(self._file) if self._file else missing > MISSING_END:
            whole = f" of {self.duration:.1f} s" if missing > 0 else ""
            raise VideoError(
                "{source}: the video is cut short at {seconds} s{whole}",
                source=self.name,
                seconds=f"{last:.1f}",
                whole=whole,
            )
