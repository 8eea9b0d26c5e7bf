"""Saved games."""

import json
import sqlite3
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from tallycam.engine import Game, Record, State
from tallycam.engine.shapes import plain
from tallycam.errors import TallycamError
from tallycam.home import data_folder
from tallycam.table.database import StoreError, transaction
from tallycam.table.log import Action, Change, Log
from tallycam.table.settings import Settings

FILE_NAME = "games.sqlite3"
_IDS = range(1, 2**63)


class NoSuchGameError(TallycamError):
    pass


class DamagedGameError(StoreError):
    def __init__(self, game_id: int, cause: Exception) -> None:
        super().__init__(
            "saved game {id} is damaged or from a newer tallycam ({cause});"
            " `tallycam games delete {id}` removes it",
            id=game_id,
            cause=cause,
        )
        self.game_id = game_id


class StaleError(TallycamError):
    """The game has changed since the caller looked at it, so this change was not made."""


@dataclass(frozen=True)
class Summary:
    id: int
    game: Game
    scores: dict[str, int]
    over: bool
    winners: tuple[str, ...]
    started: datetime
    updated: datetime
    title: str = ""
    """The name that the players gave the game, if any."""
    left: tuple[str, ...] = ()
    """Those who did not stay to the end."""

    def to_json(self) -> dict[str, Any]:
        times = {"started": self.started, "updated": self.updated}
        stamps = {name: time.isoformat(timespec="seconds") for name, time in times.items()}
        return {**plain(self), **stamps}


@dataclass(frozen=True)
class Saved:
    log: Log
    settings: Settings
    record: str = field(default_factory=lambda: uuid.uuid4().hex)
    """The id of its record."""
    started: datetime = field(default_factory=lambda: datetime.now(UTC))


class Store:
    """Holds nothing open, and may be used from any thread or process."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or data_folder()) / FILE_NAME

    def games(
        self, on_damage: Callable[[DamagedGameError], object] = lambda _: None
    ) -> list[Summary]:
        """The most recently played first. One that is damaged is reported and left out."""
        query = "SELECT id, result, started, updated FROM games ORDER BY updated DESC, id DESC"
        with transaction(self.path, write=False) as database:
            rows = database.execute(query).fetchall()
        games = []
        for row in rows:
            try:
                games.append(_summary(*row))
            except DamagedGameError as error:
                on_damage(error)
        return games

    def decks_in_play(self) -> dict[int, str]:
        """The taught deck of each unfinished game that has one."""
        query = """SELECT id, json_extract(settings, '$.deck') AS deck FROM games
            WHERE CASE WHEN json_valid(settings) AND json_valid(result)
                THEN deck IS NOT NULL AND NOT json_extract(result, '$.over') END"""
        with transaction(self.path, write=False) as database:
            return dict(database.execute(query).fetchall())

    def find(self, record: str) -> int | None:
        """The game whose record has this id."""
        with transaction(self.path, write=False) as database:
            found = database.execute("SELECT id FROM games WHERE record = ?", (record,))
            return next((game_id for (game_id,) in found), None)

    def load(self, game_id: int) -> Saved:
        with transaction(self.path, write=False) as database:
            setup, settings, record, started = _game(database, game_id)
            rows = _changes_after(database, game_id, 0)
        with decoding(game_id):
            log = Log(Record.parse(setup).setup)
            for action, change in rows:
                log.enter(log.read(Action(action), json.loads(change)))
            return Saved(log, _settings(settings), record, datetime.fromisoformat(started))

    def news(self, game_id: int, log: Log) -> tuple[Settings, Iterator[Change]]:
        """The settings, and the changes that the log lacks. Enter each before taking the next."""
        with transaction(self.path, write=False) as database:
            _, settings, *_ = _game(database, game_id)
            rows = _changes_after(database, game_id, log.serial)
        changes = (log.read(Action(action), json.loads(change)) for action, change in rows)
        with decoding(game_id):
            return _settings(settings), changes

    def create(self, saved: Saved, changes: Sequence[Change], state: State) -> int:
        """Saves a new game, which these changes have brought to this state, and gives its id."""
        setup, settings = Record(saved.log.setup).to_json(), plain(saved.settings)
        started = _stamp(saved.started)
        with transaction(self.path, write=True) as database:
            game_id: int = database.execute(
                "INSERT INTO games (setup, settings, result, started, updated, record)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                (
                    *(json.dumps(setup), json.dumps(settings), _result(state)),
                    *(started, started, saved.record),
                ),
            ).lastrowid  # type: ignore[assignment]
            _insert(database, game_id, enumerate(changes, 1))
        return game_id

    def add(self, game_id: int, serial: int, change: Change, state: State) -> None:
        """Saves the change with this number, unless another process got there first."""
        with transaction(self.path, write=True) as database:
            _game(database, game_id)
            try:
                _insert(database, game_id, [(serial, change)])
            except sqlite3.IntegrityError:
                raise StaleError("another tallycam has changed this game meanwhile") from None
            database.execute(
                "UPDATE games SET result = ?, updated = ? WHERE id = ?",
                (_result(state), _stamp(datetime.now(UTC)), game_id),
            )

    def add_picture(self, game_id: int, name: str, jpeg: bytes) -> None:
        with transaction(self.path, write=True) as database:
            _game(database, game_id)
            insert = "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)"
            database.execute(insert, (game_id, name, jpeg))

    def picture(self, game_id: int, name: str) -> bytes | None:
        query = "SELECT jpeg FROM pictures WHERE game = ? AND name = ?"
        with transaction(self.path, write=False) as database:
            return next((jpeg for (jpeg,) in database.execute(query, (game_id, name))), None)

    def configure(self, game_id: int, settings: Settings) -> None:
        with transaction(self.path, write=True) as database:
            _game(database, game_id)
            database.execute(
                "UPDATE games SET settings = ? WHERE id = ?", (json.dumps(plain(settings)), game_id)
            )

    def delete(self, game_id: int) -> None:
        with transaction(self.path, write=True) as database:
            _game(database, game_id)
            database.execute("PRAGMA secure_delete = ON")  # It may hold people's photos.
            database.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def delete_if_unplayed(self, game_id: int) -> None:
        """Only the file can tell, as another process may have played the game meanwhile."""
        with transaction(self.path, write=True) as database:
            database.execute(
                "DELETE FROM games WHERE id = ?"
                " AND NOT EXISTS (SELECT 1 FROM timeline WHERE game = games.id)",
                (game_id,),
            )


def _game(database: sqlite3.Connection, game_id: int) -> tuple[str, str, str, str]:
    query = "SELECT setup, settings, record, started FROM games WHERE id = ?"
    row = database.execute(query, (game_id,)).fetchone() if game_id in _IDS else None
    if row is None:
        raise NoSuchGameError("there is no saved game {id}", id=game_id)
    return tuple(row)


def _changes_after(database: sqlite3.Connection, game_id: int, serial: int) -> list[Any]:
    query = "SELECT action, change FROM timeline WHERE game = ? AND serial > ? ORDER BY serial"
    return database.execute(query, (game_id, serial)).fetchall()


def _insert(
    database: sqlite3.Connection, game_id: int, changes: Iterable[tuple[int, Change]]
) -> None:
    rows = ((game_id, n, change.action, json.dumps(change.to_json())) for n, change in changes)
    database.executemany("INSERT INTO timeline VALUES (?, ?, ?, ?)", rows)


def _settings(text: str) -> Settings:
    return Settings.from_json(json.loads(text))


def _result(state: State) -> str:
    result = {"scores": state.scores, "over": state.over, "winners": state.winners}
    left = [name for name in state.scores if name not in state.setup.names]
    game = {"game": state.setup.game, "title": state.setup.options.name}
    return json.dumps({**game, **result, "left": left})


def _summary(game_id: int, result_json: str, started: str, updated: str) -> Summary:
    with decoding(game_id):
        result = json.loads(result_json)
        game, scores, winners = Game(result["game"]), result["scores"], tuple(result["winners"])
        times = datetime.fromisoformat(started), datetime.fromisoformat(updated)
        title, left = result.get("title", ""), tuple(result.get("left", ()))
        return Summary(game_id, game, scores, result["over"], winners, *times, title, left)


def _stamp(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="microseconds")


@contextmanager
def decoding(game_id: int) -> Iterator[None]:
    """SQLite keeps no checksums, so a damaged page can come back as nonsense."""
    try:
        yield
    except (TallycamError, ValueError, TypeError, LookupError, AttributeError) as error:
        raise DamagedGameError(game_id, error) from None
