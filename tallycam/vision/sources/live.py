"""A source that will not wait: it gives its newest frame, and reconnects when it stalls."""

import atexit
import contextlib
import threading
import time
from collections.abc import Callable, Generator, Iterator

from tallycam.errors import TallycamError
from tallycam.vision.cards import Frame, Image
from tallycam.vision.sources.video import VideoError

Connect = Callable[[], Generator[Image, None, None]]
"""Opens the camera or stream afresh, and yields its pictures until the connection breaks."""

STALL = 8.0  # seconds without a picture before a connection is given up; cameras start slowly
RETRY = 0.5  # seconds between attempts to connect
OUTAGE = 2.0  # seconds without a picture before people are told
LAST_WAIT = 2.0  # seconds for a reader to come back from its driver, as Python exits

_READER = "live source"


@atexit.register
def _wait_for_readers() -> None:
    """A thread that comes back from OpenCV while Python shuts down aborts the process."""
    for thread in threading.enumerate():
        if thread.name == _READER:
            thread.join(LAST_WAIT)


class LiveSource:
    """A thread drains the connection, so that a slow reader skips frames and never lags."""

    live = True
    duration = None

    def __init__(
        self,
        name: str,
        connect: Connect,
        *,
        patience: float | None = None,
        on_outage: Callable[[bool], None] = lambda lost: None,
        stall: float = STALL,
    ) -> None:
        """Gives up after `patience` seconds with no picture. `on_outage` is told of each."""
        self.name = name
        self._connect, self._patience, self._stall = connect, patience, stall
        self._on_outage = on_outage
        self._changed = threading.Condition()
        self._reader: threading.Thread | None = None
        self._newest: tuple[Image, float] | None = None
        self._failure: TallycamError | None = None
        self._closed = False

    def __iter__(self) -> Iterator[Frame]:
        try:
            self._start_reader()
            arrival = self._first()
            start = arrival[1] if arrival else 0.0
            while arrival:
                yield Frame(arrival[0], arrival[1] - start)
                arrival = self._take(min(OUTAGE, self._stall)) or self._recover()
        finally:
            self.close()

    def close(self) -> None:
        """Ends the frames. Any thread may call it."""
        with self._changed:
            self._closed, self._reader = True, None
            self._changed.notify_all()

    def _first(self) -> tuple[Image, float] | None:
        """A source that never worked is a mistake to report, not an outage to sit out."""
        with self._changed:
            self._changed.wait_for(
                lambda: self._newest or self._failure or self._closed, 2 * self._stall
            )
            arrival = self._take(0)
            if arrival is None and not self._closed:
                raise self._failure or VideoError("{name}: no picture came", name=self.name)
            return arrival

    def _take(self, timeout: float) -> tuple[Image, float] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._newest or self._closed, timeout)
            arrival, self._newest = self._newest, None
            return None if self._closed else arrival

    def _recover(self) -> tuple[Image, float] | None:
        if self._closed:
            return None
        self._on_outage(True)
        since = time.monotonic()
        while not (arrival := self._take(self._stall)):
            if self._closed:
                return None
            if self._patience is not None and time.monotonic() - since >= self._patience:
                raise VideoError(
                    "{source}: no picture for {seconds} s",
                    source=self.name,
                    seconds=f"{self._patience:g}",
                )
            self._start_reader()
        self._on_outage(False)
        return arrival

    def _start_reader(self) -> None:
        """A reader stuck in a driver cannot be stopped. It is replaced, and ends if it wakes."""
        with self._changed:
            if not self._closed:
                self._reader = threading.Thread(target=self._read, name=_READER, daemon=True)
                self._reader.start()

    def _read(self) -> None:
        me = threading.current_thread()
        while self._reader is me:
            failure: TallycamError = VideoError("{name}: no picture came", name=self.name)
            try:
                with contextlib.closing(self._connect()) as pictures:
                    for image in pictures:
                        with self._changed:
                            if self._reader is not me:
                                return
                            self._newest = image, time.monotonic()
                            self._changed.notify_all()
            except TallycamError as error:
                failure = error
            with self._changed:
                self._failure = failure
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._reader is not me, RETRY)
