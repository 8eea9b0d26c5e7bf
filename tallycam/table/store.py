"""Saved games."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from tallycam.engine import Game, Record, Setup, State
from tallycam.engine.records import event_from_json, event_to_json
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

    def to_json(self) -> dict[str, Any]:
        times = {"started": self.started, "updated": self.updated}
        stamps = {name: time.isoformat(timespec="seconds") for name, time in times.items()}
        return {**plain(self), **stamps}


@dataclass(frozen=True)
class Saved:
    setup: Setup
    settings: Settings
    log: Log


class Store:
    """Holds nothing open, and may be used from any thread or process."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or data_folder()) / FILE_NAME

    def games(self) -> list[Summary]:
        """The most recently played first."""
        query = "SELECT id, result, started, updated FROM games ORDER BY updated DESC, id DESC"
        with transaction(self.path, write=False) as database:
            return [_summary(*row) for row in database.execute(query)]

    def load(self, game_id: int) -> Saved:
        with transaction(self.path, write=False) as database:
            _check_exists(database, game_id)
            setup_json, settings_json = database.execute(
                "SELECT setup, settings FROM games WHERE id = ?", (game_id,)
            ).fetchone()
            changes = database.execute(
                "SELECT action, at, dropped, events FROM changes WHERE game = ? ORDER BY revision",
                (game_id,),
            ).fetchall()
        with _decoding(game_id):
            setup, log = Record.parse(setup_json).setup, Log()
            for action, at, dropped, events_json in changes:
                events = tuple(event_from_json(each, setup) for each in json.loads(events_json))
                log.enter(Change(at, dropped, events, Action(action)))
            return Saved(setup, Settings.from_json(json.loads(settings_json)), log)

    def create(self, settings: Settings, changes: Sequence[Change], state: State) -> int:
        """Saves a new game, which these changes have brought to this state, and gives its id."""
        setup, now = json.dumps(Record(state.setup).to_json()), _now()
        with transaction(self.path, write=True) as database:
            game_id: int = database.execute(
                "INSERT INTO games (setup, settings, result, started, updated)"
                " VALUES (?, ?, ?, ?, ?)",
                (setup, json.dumps(plain(settings)), _result(state), now, now),
            ).lastrowid  # type: ignore[assignment]
            _insert(database, game_id, enumerate(changes, 1))
        return game_id

    def add(self, game_id: int, revision: int, change: Change, state: State) -> None:
        """Saves the change that makes this revision, unless another process got there first."""
        with transaction(self.path, write=True) as database:
            _check_exists(database, game_id)
            try:
                _insert(database, game_id, [(revision, change)])
            except sqlite3.IntegrityError:
                raise StaleError("another tallycam has changed this game meanwhile") from None
            database.execute(
                "UPDATE games SET result = ?, updated = ? WHERE id = ?",
                (_result(state), _now(), game_id),
            )

    def configure(self, game_id: int, settings: Settings) -> None:
        with transaction(self.path, write=True) as database:
            _check_exists(database, game_id)
            database.execute(
                "UPDATE games SET settings = ? WHERE id = ?", (json.dumps(plain(settings)), game_id)
            )

    def delete(self, game_id: int) -> None:
        with transaction(self.path, write=True) as database:
            _check_exists(database, game_id)
            database.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def delete_if_unplayed(self, game_id: int) -> None:
        """Only the file can tell, as another process may have played the game meanwhile."""
        with transaction(self.path, write=True) as database:
            database.execute(
                "DELETE FROM games WHERE id = ?"
                " AND NOT EXISTS (SELECT 1 FROM changes WHERE game = games.id)",
                (game_id,),
            )


def _check_exists(database: sqlite3.Connection, game_id: int) -> None:
    query = "SELECT 1 FROM games WHERE id = ?"
    if game_id not in _IDS or database.execute(query, (game_id,)).fetchone() is None:
        raise NoSuchGameError(f"there is no saved game {game_id}")


def _insert(
    database: sqlite3.Connection, game_id: int, changes: Iterable[tuple[int, Change]]
) -> None:
    for revision, change in changes:
        events = json.dumps([event_to_json(event) for event in change.events])
        database.execute(
            "INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?)",
            (game_id, revision, change.action, change.at, change.drop, events),
        )


def _result(state: State) -> str:
    result = {"scores": state.scores, "over": state.over, "winners": state.winners}
    return json.dumps({"game": state.setup.game, **result})


def _summary(game_id: int, result_json: str, started: str, updated: str) -> Summary:
    with _decoding(game_id):
        result = json.loads(result_json)
        game, scores, winners = Game(result["game"]), result["scores"], tuple(result["winners"])
        times = datetime.fromisoformat(started), datetime.fromisoformat(updated)
        return Summary(game_id, game, scores, result["over"], winners, *times)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


@contextmanager
def _decoding(game_id: int) -> Iterator[None]:
    """SQLite keeps no checksums, so a damaged page can come back as nonsense."""
    try:
        yield
    except (TallycamError, ValueError, TypeError, LookupError) as error:
        raise StoreError(
            f"saved game {game_id} is damaged or from a newer tallycam ({error});"
            f" `tallycam games delete {game_id}` removes it"
        ) from None
