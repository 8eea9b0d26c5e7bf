"""The tables that are open on the server. Any saved game opens when it is asked for."""

import threading
import time
from dataclasses import replace

from tallycam.api.room import DEMO_ID, Room
from tallycam.datasets.films.film import Film
from tallycam.engine import Record, Setup
from tallycam.table.settings import Settings
from tallycam.table.store import NoSuchGameError, Store
from tallycam.table.table import Table

IDLE_SECONDS = 10 * 60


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
            return room

    def start(self, record: Record, settings: Settings) -> Room:
        self.free_camera(settings.camera)
        return self._admit(Room(Table.from_record(record, self.store, settings)))

    def start_rematch(self, room: Room, setup: Setup) -> Room:
        """However many screens ask, there is one."""
        with self._one_rematch_at_a_time:
            if room.rematch is None:
                settings = room.table.settings
                if setup.names != room.table.setup.names:
                    settings = replace(settings, seats=None)
                room.rematch = self.start(Record(setup), settings).id
                room.changed()
            return self.get(room.rematch)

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

    def close(self) -> None:
        self._close([room.id for room in self._rooms()])

    def _rooms(self) -> list[Room]:
        with self._lock:
            return list(self._open.values())

    def _admit(self, room: Room) -> Room:
        with self._lock:
            replaced, self._open[room.id] = self._open.get(room.id), room
        if replaced is not None:
            replaced.close()
        return room

    def _close(self, table_ids: list[int]) -> None:
        with self._lock:
            closing = [self._open.pop(each) for each in table_ids if each in self._open]
        for room in closing:
            room.close()
