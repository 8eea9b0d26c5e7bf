"""Video files and streams, read and written with PyAV."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from types import TracebackType
from typing import Any, Self

import av
import cv2
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from tallycam.errors import TallycamError
from tallycam.vision.cards import Frame, Image

MAX_PIXELS = 8192 * 4352
STREAM_TIMEOUT = 5.0  # seconds
MISSING_END = 1.0  # seconds by which a video may fall short of the length that it states
USUAL_RATE = 25
TICK = Fraction(1, 90_000)

_NOT_VIDEO = ("tty", "bin", "xbin", "adf", "idf")  # FFmpeg would draw a text file as a film.
# Before version 19, PyAV must be told not to fail on a title that is not UTF-8.
_LENIENT_TAGS: dict[str, Any] = (
    {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}
)
_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}


class VideoError(TallycamError):
    """A video, stream or camera cannot be used, or not to its end."""


def open_video(address: Path | str, name: str) -> InputContainer:
    """Open a file or a stream's URL. `name` is what messages call it."""
    local = isinstance(address, Path)
    # A file is never a reason to use the network, whatever a playlist inside it says.
    options = {"protocol_whitelist": "file"} if local else {"rtsp_transport": "tcp"}
    try:
        container: InputContainer = av.open(
            f"file:{address}" if local else str(address),
            "r",
            container_options=options,
            timeout=None if local else STREAM_TIMEOUT,
            **_LENIENT_TAGS,
        )
    except (av.InvalidDataError, av.EOFError) as error:
        raise VideoError(f"{name}: this is no video or photo, or it is damaged") from error
    except av.ExitError as error:
        raise VideoError(f"{name}: no answer within {STREAM_TIMEOUT:g} s") from error
    except av.FFmpegError as error:
        raise VideoError(f"{name}: cannot be opened ({error.strerror})") from error
    if cause := _flaw(container):
        container.close()
        raise VideoError(f"{name}: {cause}")
    return container


def _flaw(container: InputContainer) -> str | None:
    if container.format.name in _NOT_VIDEO or not container.streams.video:
        return "this holds no video"
    codec = container.streams.video[0].codec_context
    if codec is None:
        return "this kind of video cannot be decoded"
    if codec.width * codec.height > MAX_PIXELS:
        return f"{codec.width} × {codec.height} is too large: the limit is 8K"
    return None


def length_of(container: InputContainer) -> float | None:
    """The seconds that a video says it lasts; None for a live stream."""
    stream = container.streams.video[0]
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return container.duration / av.time_base if container.duration else None


def decode(container: InputContainer, name: str) -> Iterator[Frame]:
    """Upright frames on a clock that starts at 0 and only goes forward, then a check of the end."""
    stream = container.streams.video[0]
    step = 1 / float(stream.average_rate or USUAL_RATE)
    converter = VideoReformatter()
    time: float | None = None
    origin = 0.0
    for picture in _pictures(container):
        stamp = None if picture.pts is None else picture.time
        if time is not None and stamp is not None and stamp - origin > time:
            time = stamp - origin
        else:
            time = 0.0 if time is None else time + step
            origin = origin if stamp is None else stamp - time
        image = converter.reformat(picture, format="bgr24").to_ndarray()
        if (turn := _TURNS.get(round(picture.rotation) % 360)) is not None:
            image = np.asarray(cv2.rotate(image, turn), np.uint8)
        yield Frame(np.ascontiguousarray(image, np.uint8), time)
    if time is None:
        raise VideoError(f"{name}: no frame of this video can be decoded")
    if stream.frames and (length := length_of(container)) and time + step < length - MISSING_END:
        raise VideoError(f"{name}: the video is cut short at {time:.1f} s of {length:.1f} s")


def _pictures(container: InputContainer) -> Iterator[av.VideoFrame]:
    """Every picture that can be had: a damaged packet is skipped, and a broken end is the end."""
    stream = container.streams.video[0]
    stream.thread_type = "AUTO"
    try:
        for packet in container.demux(stream):
            try:
                yield from stream.decode(packet)
            except av.InvalidDataError:
                continue
    except av.FFmpegError:
        return


class VideoWriter:
    """Saves frames as H.264, each at its own time and all at the size of the first."""

    def __init__(self, path: Path, *, rate: int = 30, quality: int = 23) -> None:
        self._path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(b"")  # PyAV would not find out until the first frame.
            self._container = av.open(f"file:{path}", "w", format="mp4")
        except OSError as error:
            raise self._failure(error) from error
        options = {"preset": "ultrafast", "tune": "zerolatency", "crf": str(quality)}
        self._stream = self._container.add_stream("libx264", rate=rate, options=options)
        self._stream.codec_context.time_base = TICK
        self._converter = VideoReformatter()
        self._tick = -1

    def write(self, frame: Frame) -> None:
        if self._tick < 0:
            height, width = frame.image.shape[:2]
            self._stream.width, self._stream.height = width + width % 2, height + height % 2
        image = _fitted(frame.image, self._stream.width, self._stream.height)
        picture = av.VideoFrame.from_numpy_buffer(image, format="bgr24")
        picture = self._converter.reformat(picture, format="yuv420p")
        self._tick = max(self._tick + 1, round(frame.time / TICK))
        picture.pts, picture.time_base = self._tick, TICK
        self._encode(picture)

    def close(self) -> None:
        try:
            if self._tick >= 0:
                self._encode(None)
            self._container.close()
        except OSError as error:
            raise self._failure(error) from error

    def _encode(self, picture: av.VideoFrame | None) -> None:
        try:
            self._container.mux(self._stream.encode(picture))
        except OSError as error:
            raise self._failure(error) from error

    def _failure(self, error: OSError) -> VideoError:
        return VideoError(f"cannot write {self._path}: {error.strerror}")

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.close()


def _fitted(image: Image, width: int, height: int) -> Image:
    """`image` at that size, with black bars rather than a change of shape."""
    if image.shape[:2] == (height, width):
        return np.ascontiguousarray(image)
    scale = min(width / image.shape[1], height / image.shape[0])
    across, down = (max(1, int(side * scale)) for side in image.shape[1::-1])
    canvas = np.zeros((height, width, 3), np.uint8)
    left, top = (width - across) // 2, (height - down) // 2
    canvas[top : top + down, left : left + across] = cv2.resize(image, (across, down))
    return canvas
