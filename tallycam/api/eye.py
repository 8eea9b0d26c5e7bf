"""A table's camera, wherever its frames come from."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Sequence

from tallycam.api.feed import Feed
from tallycam.api.footage import Exhibit, Footage
from tallycam.engine.layout import Cell, Place
from tallycam.errors import TallycamError
from tallycam.games.grid.sheet import RoundSheet
from tallycam.games.grid.slots import expectation
from tallycam.games.watcher import Watcher
from tallycam.language import Phrase
from tallycam.table.notices import Ask, Notice
from tallycam.table.table import Table
from tallycam.vision.cards import Face, Frame, Reading
from tallycam.vision.geometry import as_points
from tallycam.vision.readers import open_reader
from tallycam.vision.sources.playlist import open_camera
from tallycam.vision.teaching import Lesson, lesson_from_correction

BLIND_AFTER_SECONDS = 4.0
LAST_FRAME_SECONDS = 2.0
FAULT_SHOWN_SECONDS = 10.0

_log = logging.getLogger(__name__)


class Eye:
    """`on_news` hears the referee, and is also called when anything else here has changed."""

    def __init__(self, table: Table, on_news: Callable[[Sequence[Notice]], None]) -> None:
        self.watcher: Watcher | None = None
        """Made at the first frame, as a game played by hand needs no models."""
        self.failure: Phrase | None = None
        """Why the server's camera or the film stopped, or what has just gone wrong with it."""
        self.playing = False
        """Whether a film is on."""
        self.footage = Footage(table)
        self.last_seen = -BLIND_AFTER_SECONDS
        self._table, self._on_news = table, on_news
        self._feed: Feed | None = None
        self._camera: str | None = None
        self._faulted_at = 0.0

    @property
    def seeing(self) -> bool:
        return self.paused or time.monotonic() - self.last_seen < BLIND_AFTER_SECONDS

    @property
    def questions(self) -> Sequence[Ask]:
        return self._table.questions

    @property
    def sheet(self) -> RoundSheet | None:
        """How the cards of a grid game were last seen."""
        return self.watcher.sheet if self.watcher else None

    def see(self, frame: Frame) -> None:
        with self._table.lock:
            if frame.time < self.footage.now:  # Another camera, with a clock of its own.
                self.shut()
            if self.watcher is None:
                self.watcher = Watcher(self._table, moment=self.footage.picture_at)
            watcher, self.footage.now, self.footage.is_empty = self.watcher, frame.time, False
            questions, shown, played = self.questions, watcher.shown, self._table.length
            notices = watcher.see(frame)
            self.last_seen = time.monotonic()
            self.footage.playback.keep(frame, watcher.observation, played, moving=watcher.moving)
            if is_new := (now_shown := watcher.shown) is not None and now_shown is not shown:
                assert now_shown is not None
                self.footage.freeze(Exhibit(now_shown.image, now_shown.card), played=True)
            if notices or is_new or self.questions != questions:
                self._on_news(notices)

    def lessons_at(self, place: Place, value: Cell) -> Iterator[Lesson]:
        """The grid card at this place, if the camera has taken it for another value."""
        with self._table.lock:
            sheet, frame = self.sheet, self.watcher.frame if self.watcher else None
        card = sheet[place].card if sheet else None
        if not (frame and card and card.reading.face is Face.NUMBER and isinstance(value, int)):
            return
        # A hand may be over it by now, and that must not be learnt as a card.
        reader = open_reader(expectation(self._table.setup), self._table.settings.deck)
        (now,) = reader.read_at(frame.image, as_points([card.corners]))
        if now and now.reading == card.reading and not (now.sure and now.reading.value == value):
            yield lesson_from_correction(Reading.number(value), frame.image, now.corners)

    def look_afresh(self) -> None:
        """After the deck has changed. The footage stays."""
        with self._table.lock:
            self.watcher = None

    def shut(self) -> None:
        """Lets go of all that was seen. The next frame starts again from the game's log."""
        with self._table.lock:
            self.watcher, self.footage = None, Footage(self._table)

    def play(self, frames: Iterable[Frame]) -> None:
        self.playing = True
        self._feed = Feed(frames, self._see_whatever, self._ended)

    @property
    def paused(self) -> bool:
        return self.playing and self._feed is not None and self._feed.paused

    def pause(self, paused: bool) -> None:
        """Holds the film, or lets it go on."""
        if self.playing and self._feed is not None:
            self._feed.paused = paused
            self._on_news(())

    def use_camera(self, name: str | None) -> None:
        """Starts or stops a camera on this computer. One that fails leaves its `failure`."""
        with self._table.lock:
            if name == self._camera:
                return
            if self._feed is not None:
                self._feed.stop()
            self._camera, self._feed, self.failure = name, None, None
            if name is not None:
                self._open(name)

    def close(self) -> None:
        """Waits for the frame in hand, as a model must not be running when Python exits."""
        if (feed := self._feed) is not None:
            feed.stop()
            feed.join(LAST_FRAME_SECONDS)
        self.shut()

    def _open(self, name: str) -> None:
        try:
            source = open_camera(name)
        except TallycamError as error:
            self.failure = error.phrase
        else:
            self._feed = Feed(source, self._see_whatever, self._ended, source.close)

    def _see_whatever(self, frame: Frame) -> None:
        """A fault over one frame, be it a full disk or a bug, is told, and the camera goes on."""
        with self._table.lock:
            try:
                self.see(frame)
            except Exception as error:
                self.watcher = None
                self._fail(error)
            if self.failure and time.monotonic() - self._faulted_at > FAULT_SHOWN_SECONDS:
                self.failure = None
                self._on_news(())

    def _ended(self, failure: Exception | None) -> None:
        with self._table.lock:
            self.playing = False
            try:
                if failure is not None:
                    raise failure
                self._on_news(self.watcher.finish() if self.watcher else ())
            except Exception as error:
                self._fail(error)

    def _fail(self, error: Exception) -> None:
        is_ours = isinstance(error, TallycamError)
        failure = (
            error.phrase
            if isinstance(error, TallycamError)
            else Phrase("tallycam has a fault: {error}")(error=repr(error))
        )
        self._faulted_at = time.monotonic()
        if failure != self.failure:
            if not is_ours:
                _log.error("The camera of table %s met a fault", self._table.id, exc_info=error)
            self.failure = failure
            self._on_news(())
