"""The tables that are open on the server. Any saved game opens when it is asked for."""

import threading
import time
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate

from tallycam.api import heap
from tallycam.api.room import DEMO_ID, Room
from tallycam.datasets.films.film import Film
from tallycam.engine import Record, Setup
from tallycam.table.importing import imported
from tallycam.table.settings import Settings
from tallycam.table.store import NoSuchGameError, Store
from tallycam.table.table import Table

IDLE_SECONDS = 10 * 60
MOST_OPEN = 16
"""Tables that no screen is showing. The others are in the saved games, and open again at once."""
LONG_GAME = 500
"""For each so many events, a table counts as one more."""
MOST_WATCHED = 8
"""Tables that keep what their camera has seen."""


class Rooms:
    def __init__(self) -> None:
        self.store = Store()
        self._open: dict[int, Room] = {}
        self._lock = threading.Lock()
        self._one_rematch_at_a_time = threading.Lock()

    def get(self, table_id: int) -> Room:
        with self._lock:
            if table_id not in self._open:
                if table_id == DEMO_ID:
                    raise NoSuchGameError("no demo is playing")
                self._open[table_id] = Room(Table.resume(self.store, table_id))
            room = self._open[table_id]
            room.visited = time.monotonic()
        self._make_space()
        return room

    def refresh(self, room: Room) -> None:
        """Takes in what another process has done to its game, which may be to delete it."""
        try:
            room.table.catch_up()
        except NoSuchGameError:
            self._close([room.id])
            raise

    def start(self, record: Record, settings: Settings) -> Room:
        self.free_camera(settings.camera)
        return self._admit(Room(Table.from_record(record, self.store, settings)))

    def import_record(self, record: Record) -> Room:
        table_id = imported(record, self.store).id
        assert table_id is not None
        room = self.get(table_id)
        self.refresh(room)
        return room

    def start_rematch(self, room: Room, setup: Setup) -> Room:
        """However many screens ask, there is one, until that one has been played out too."""
        with self._one_rematch_at_a_time:
            if (again := self._unfinished(room.rematch)) is None:
                settings = room.table.settings
                if setup.names != room.table.setup.names:
                    settings = replace(settings, seats=None)
                if any(
                    other.is_filmed_by(settings.camera)
                    for other in self._rooms()
                    if other is not room and other.screens
                ):
                    settings = replace(settings, camera=None)  # Another game is using it by now.
                again = self.start(Record(setup), settings)
                room.rematch = again.id
                room.changed()
            return again

    def start_demo(self, film: Film) -> Room:
        """There is one demo table, which is not saved. Starting it again replaces it."""
        room = self._admit(Room(Table.start(film.setup)))
        room.eye.play(film.frames())
        return room

    def delete(self, table_id: int) -> None:
        self.store.delete(table_id)
        self._close([table_id])
        for room in self._rooms():
            if room.rematch == table_id:
                room.rematch = None

    def free_camera(self, name: str | None) -> None:
        """A camera watches one table, so the table that had it goes without."""
        for room in self._rooms() if name else ():
            if room.table.settings.camera == name:
                room.configure(replace(room.table.settings, camera=None))

    def reload_deck(self, name: str) -> None:
        for room in self._rooms():
            if (room.table.settings.deck or "").casefold() == name.casefold():
                room.eye.look_afresh()

    def close_idle(self) -> None:
        """Lets go of the camera, photos and replay of each table that nobody is looking at."""
        now = time.monotonic()
        for room in self._rooms():
            if room.screens:
                room.visited = now
        self._close([room.id for room in self._rooms() if now - room.visited > IDLE_SECONDS])
        heap.give_back()

    def close(self) -> None:
        self._close([room.id for room in self._rooms()])

    def _unfinished(self, table_id: int | None) -> Room | None:
        with suppress(NoSuchGameError):
            if table_id is not None:
                self.refresh(room := self.get(table_id))
                return None if room.table.state.over else room
        return None

    def _make_space(self) -> None:
        rooms = sorted(self._rooms(), key=lambda room: -max(room.visited, room.eye.last_seen))
        unwatched = [room for room in rooms if not room.screens and room.id != DEMO_ID]
        sizes = accumulate((1 + room.table.length // LONG_GAME for room in unwatched), initial=0)
        self._close(
            [r.id for r, before in zip(unwatched, sizes, strict=False) if before >= MOST_OPEN]
        )
        for room in [room for room in rooms if not room.eye.footage.is_empty][MOST_WATCHED:]:
            room.eye.shut()

    def _rooms(self) -> list[Room]:
        with self._lock:
            return list(self._open.values())

    def _admit(self, room: Room) -> Room:
        with self._lock:
            replaced, self._open[room.id] = self._open.get(room.id), room
        if replaced is not None:
            replaced.close()
        self._make_space()
        return room

    def _close(self, table_ids: list[int]) -> None:
        with self._lock:
            closing = [self._open.pop(each) for each in table_ids if each in self._open]
        for room in closing:
            room.close()
