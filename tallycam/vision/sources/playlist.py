"""Where frames come from: cameras, streams, videos and photos, alone or one after another."""

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from tallycam.errors import TallycamError
from tallycam.vision.cards import Frame, Image
from tallycam.vision.sources.cameras import await_permission, find_camera, pictures_from
from tallycam.vision.sources.kept import Kept
from tallycam.vision.sources.live import LiveSource
from tallycam.vision.sources.photos import begins_as_photo, is_photo, load_photo, photos_in
from tallycam.vision.sources.video import Video, VideoError

PHOTO_RATE = 10  # A photo is a second of film in which nothing moves.
STREAM_PATIENCE = 30.0  # seconds; a camera is waited for without end

_URL = re.compile(r"(https?|rtsps?|rtmps?|srt|udp|tcp)://", re.IGNORECASE)
_LOGIN = re.compile(r"(?<=://)[^/]*@")
_JPEG_FILMS = (".mjpeg", ".mjpg")

OnOutage = Callable[[bool], None]
"""Told True when a live source stops giving pictures, and False when it is back."""


class Source(Protocol):
    """Frames in order, once, on a clock that starts at 0."""

    @property
    def name(self) -> str: ...

    @property
    def live(self) -> bool:
        """Whether frames are skipped to keep up. If not, they are the same every time."""

    @property
    def duration(self) -> float | None:
        """Seconds, if known."""

    def __iter__(self) -> Iterator[Frame]: ...

    def close(self) -> None:
        """Ends the frames early. Any thread may call it."""


class Photo:
    live = False
    duration = 1.0

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._closed = False

    def __iter__(self) -> Iterator[Frame]:
        image = load_photo(self.name)
        for tick in range(PHOTO_RATE):
            if not self._closed:
                yield Frame(image, tick / PHOTO_RATE)

    def close(self) -> None:
        self._closed = True


def open_camera(wanted: str, on_outage: OnOutage = lambda lost: None) -> Source:
    """A camera by its number or name, and never a file or a stream."""
    camera = find_camera(wanted)
    if camera is None:
        raise VideoError("there is no camera {name}; `tallycam cameras` lists them", name=wanted)
    await_permission()
    return LiveSource(camera.name, partial(pictures_from, camera), on_outage=on_outage)


def open_source(text: str, on_outage: OnOutage = lambda lost: None) -> Source:
    """What a person means by `text`: a stream's URL, a photo, a video or a camera."""
    if not text:
        raise VideoError("a source's name is empty")
    if _URL.match(text):
        return _open_stream(text, on_outage)
    path = Path(text)
    if Kept.is_at(path):
        return Kept(path)
    if is_photo(path):
        return Photo(path)
    if _holds(path.exists) and not _holds(path.is_char_device):
        return _open_file(path)
    wanted = text.removeprefix("/dev/video")
    if not wanted.isdecimal() and find_camera(wanted) is None:
        raise VideoError(f"{text}: there is no such file or camera")
    return open_camera(wanted, on_outage)


def _holds(test: Callable[[], bool]) -> bool:
    """A name that is too long, or in a forbidden folder, is no file of ours."""
    try:
        return test()
    except OSError:
        return False


def _open_file(path: Path) -> Source:
    if path.is_file():  # A look into a pipe would use up what it sees.
        try:
            with path.open("rb") as file:
                head = file.read(16)
        except OSError as error:
            raise VideoError(f"{path}: the file cannot be read ({error.strerror})") from error
        if not head:
            raise VideoError(f"{path}: the file is empty")
        if begins_as_photo(head) and path.suffix.lower() not in _JPEG_FILMS:
            return Photo(path)
    return Video(path, str(path))


def _open_stream(url: str, on_outage: OnOutage) -> Source:
    name = _LOGIN.sub("", url)
    opened = [Video(url, name)]
    if opened[0].duration:  # a file that happens to lie on a server
        return opened[0]

    def connect() -> Generator[Image, None, None]:
        yield from (frame.image for frame in (opened.pop() if opened else Video(url, name)))

    return LiveSource(name, connect, patience=STREAM_PATIENCE, on_outage=on_outage)


class Playlist:
    """Several sources, or folders of photos, on one clock. One that fails is reported and left."""

    def __init__(
        self,
        texts: Sequence[str],
        on_error: Callable[[TallycamError], None],
        on_outage: OnOutage = lambda lost: None,
    ) -> None:
        self._texts, self._on_error, self._on_outage = texts, on_error, on_outage
        self._closed = False
        self._start = 0.0
        self.playing: Source | None = None

    @property
    def end(self) -> float | None:
        """When the source that is playing will end, on the playlist's clock."""
        duration = self.playing.duration if self.playing else None
        return None if duration is None else self._start + duration

    def __iter__(self) -> Iterator[Frame]:
        for text in self._expanded():
            if self._closed:
                return
            try:
                self.playing = open_source(text, self._on_outage)
                yield from self._play(self.playing)
            except TallycamError as error:
                self._on_error(error)

    def close(self) -> None:
        """Ends the frames early. Any thread may call it."""
        self._closed = True
        if self.playing:
            self.playing.close()

    def _play(self, source: Source) -> Iterator[Frame]:
        times: list[float] = []
        try:
            for frame in source:
                times = [*times[-1:], frame.time]
                first = frame.first or len(times) == 1
                yield Frame(frame.image, round(self._start + frame.time, 6), first)
        finally:
            if times:  # The last frame lasts as long as the one before it did.
                self._start += times[-1] + (times[-1] - times[0] or 1 / PHOTO_RATE)

    def _expanded(self) -> Iterator[str]:
        for text in self._texts:
            try:
                is_folder = bool(text) and _holds(Path(text).is_dir) and not Kept.is_at(Path(text))
                yield from map(str, photos_in(Path(text))) if is_folder else [text]
            except TallycamError as error:
                self._on_error(error)
