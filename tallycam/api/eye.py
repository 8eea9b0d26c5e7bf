"""A table's camera, wherever its frames come from."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from tallycam.api.feed import Feed
from tallycam.engine.layout import Cell, Place
from tallycam.errors import TallycamError
from tallycam.games.grid.sheet import RoundSheet
from tallycam.games.grid.slots import expectation
from tallycam.games.watcher import Watcher
from tallycam.table.notices import Ask, Notice
from tallycam.table.steps import index_in_play
from tallycam.table.table import Table
from tallycam.vision.cards import Card, Face, Frame, Image, Reading
from tallycam.vision.geometry import as_points
from tallycam.vision.readers import open_reader
from tallycam.vision.sources.playlist import open_camera
from tallycam.vision.teaching import Lesson, lesson_from_correction

BLIND_AFTER_SECONDS = 4.0
LAST_FRAME_SECONDS = 2.0


@dataclass(frozen=True, eq=False)
class Exhibit:
    """A `lucky` card as it was read, to settle an argument."""

    image: Image
    card: Card
    index: int
    """Of the event that reveals it."""


class Eye:
    """`on_news` hears the referee, and is also called when anything else here has changed."""

    def __init__(self, table: Table, on_news: Callable[[Sequence[Notice]], None]) -> None:
        self.watcher: Watcher | None = None
        """Made at the first frame, as a game played by hand needs no models."""
        self.failure: str | None = None
        """Why the server's camera or the film stopped."""
        self.playing = False
        """Whether a film is on."""
        self.exhibit: Exhibit | None = None
        self._table, self._on_news = table, on_news
        self._feed: Feed | None = None
        self._camera: str | None = None
        self._last_seen = -BLIND_AFTER_SECONDS

    @property
    def seeing(self) -> bool:
        return self.paused or time.monotonic() - self._last_seen < BLIND_AFTER_SECONDS

    @property
    def questions(self) -> Sequence[Ask]:
        return self.watcher.questions if self.watcher else ()

    @property
    def sheet(self) -> RoundSheet | None:
        """How the cards of a grid game were last seen."""
        return self.watcher.sheet if self.watcher else None

    def see(self, frame: Frame) -> None:
        with self._table.lock:
            last = self.watcher.frame if self.watcher else None
            if self.watcher is None or (last is not None and frame.time < last.time):
                self.watcher = Watcher(self._table)
            questions, shown = self.questions, self.watcher.shown
            notices = self.watcher.see(frame)
            self._last_seen = time.monotonic()
            if (now_shown := self.watcher.shown) is not None and now_shown is not shown:
                self.freeze(now_shown.image, now_shown.card)
            if notices or self.questions != questions:
                self._on_news(notices)

    def freeze(self, image: Image, card: Card) -> None:
        """Keeps the picture of the card in play, or of the one about to be revealed."""
        with self._table.lock:
            self.exhibit = Exhibit(image, card, index_in_play(self._table.snapshot()))
            self._on_news(())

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
        """After the deck or the camera has changed."""
        with self._table.lock:
            self.watcher = None

    def play(self, frames: Iterable[Frame]) -> None:
        self.playing = True
        self._feed = Feed(frames, self.see, self._ended)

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

    def _open(self, name: str) -> None:
        try:
            source = open_camera(name)
        except TallycamError as error:
            self.failure = str(error)
        else:
            self._feed = Feed(source, self.see, self._ended, source.close)

    def _ended(self, failure: TallycamError | None) -> None:
        with self._table.lock:
            self.playing, self.failure = False, None if failure is None else str(failure)
            self._on_news(self.watcher.finish() if self.watcher and not failure else ())
