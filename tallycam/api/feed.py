"""Frames that start on the server: from one of its cameras, or from the demo's film."""

import threading
import time
from collections.abc import Callable, Iterable

from tallycam.vision.cards import Frame

PAUSE_SECONDS = 0.05
BREATHER_SECONDS = 0.002  # Between frames, so that a tap never starves for the table's lock.


class Feed:
    """Hands frames on, from a thread of its own and no faster than their own clock runs."""

    def __init__(
        self,
        frames: Iterable[Frame],
        on_frame: Callable[[Frame], object],
        on_end: Callable[[Exception | None], None],
        release: Callable[[], None] = lambda: None,
    ) -> None:
        """`release` must wake the frames if they are waiting for a camera."""
        self._on_frame, self._on_end, self._release = on_frame, on_end, release
        self.paused = False
        """For a film: it waits, and goes on from the same frame."""
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, args=[frames], name="feed", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Any thread may call it, the feed's own too."""
        self._stopped.set()
        self._release()

    def join(self, seconds: float) -> None:
        self._thread.join(seconds)

    def _run(self, frames: Iterable[Frame]) -> None:
        failure = None
        try:
            self._play(frames)
        except Exception as error:  # Nobody else would ever hear of it.
            failure = error
        finally:
            self._release()
        if not self._stopped.is_set():
            self._on_end(failure)

    def _play(self, frames: Iterable[Frame]) -> None:
        start = None
        for frame in frames:
            while self.paused and not self._stopped.wait(PAUSE_SECONDS):
                start = None
            start = time.monotonic() - frame.time if start is None else start
            early = start + frame.time - time.monotonic()
            if self._stopped.wait(max(early, BREATHER_SECONDS)):
                return
            self._on_frame(frame)
