"""A table as the server holds it: the game, its camera, and the screens that show it."""

import itertools
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from tallycam.api.eye import Eye
from tallycam.table.announcer import SayMode
from tallycam.table.lessons import lessons_in
from tallycam.table.notices import Ask, Notice, Say
from tallycam.table.seats import Seats
from tallycam.table.settings import Settings
from tallycam.table.table import Table

DEMO_ID = 0
LINES_KEPT = 8

# Starting from the clock keeps them rising across a restart.
_stamps = itertools.count(time.time_ns() // 10**6)


class Room:
    """Everything here is guarded by the table's lock."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.id = table.id or DEMO_ID
        self.eye = Eye(table, self.changed)
        self.rematch: int | None = None
        """The table that the players moved on to."""
        self.stamp = next(_stamps)
        """Rises whenever anything that a screen shows has changed."""
        self.lines: deque[tuple[int, Say | Ask]] = deque(maxlen=LINES_KEPT)
        """The latest announcements, each with a stamp."""
        self.screens: set[Callable[[], None]] = set()
        """Each is called after every change, on whichever thread made it."""
        self.frame_in_hand = threading.Lock()
        self.closed = False
        self.visited = time.monotonic()
        self._attended = False
        self._reading_with = self._reading()
        table.listen(self._follow)

    def attend(self) -> None:
        """Somebody is looking at the game. Only then does the server's camera start."""
        with self.table.lock:
            self._attended = True
            if self.eye.failure:
                self.eye.use_camera(None)  # It deserves another try.
            self._switch_camera()

    def changed(self, notices: Sequence[Notice] = ()) -> None:
        with self.table.lock:
            for notice in notices:
                if isinstance(notice, Say | Ask) and self._is_to_be_said(notice):
                    self.lines.append((next(_stamps), notice))
            self._switch_camera()
            self.stamp = next(_stamps)
            self._wake_screens()

    def configure(self, settings: Settings) -> None:
        with self.table.lock:
            before = self.table.settings
            self.table.configure(settings)
            if replace(before, say=settings.say, seats=settings.seats) != settings:
                self.eye.look_afresh()
                self.attend()
            elif self.eye.watcher is not None and settings.seats != before.seats:
                self.eye.watcher.seats = Seats.placed(self.table.setup.names, settings.seats or {})

    def is_filmed_by(self, camera: str | None) -> bool:
        return self.table.settings.camera == camera and not self.table.state.over

    def close(self) -> None:
        self.closed = True
        self.eye.close()
        self._wake_screens()

    def _follow(self, notices: Sequence[Notice]) -> None:
        """Whichever screen or process has changed the table."""
        self.eye.footage.follow()
        if (reading := self._reading()) != self._reading_with:
            self._reading_with = reading
            self.eye.look_afresh()
        self.changed(notices)

    def _reading(self) -> object:
        return self.table.settings.deck, lessons_in(self.table.notes)

    def _is_to_be_said(self, notice: Say | Ask) -> bool:
        # What the referee returns includes what the table has already told its listeners.
        if any(notice is line for _, line in self.lines):
            return False
        return isinstance(notice, Say) or self.table.settings.say is not SayMode.QUIET

    def _switch_camera(self) -> None:
        wanted = self._attended and not self.closed and not self.table.finished
        self.eye.use_camera(self.table.settings.camera if wanted else None)

    def _wake_screens(self) -> None:
        for wake in tuple(self.screens):
            wake()
