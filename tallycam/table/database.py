"""The SQLite file of saved games: its schema, its transactions, and its faults in plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tallycam.errors import TallycamError

VERSION = 1
BUSY_SECONDS = 10.0

_SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        setup TEXT NOT NULL,      -- a record with no events
        settings TEXT NOT NULL,
        result TEXT NOT NULL,     -- so that listing games replays none
        started TEXT NOT NULL,
        updated TEXT NOT NULL
    )""",
    """CREATE TABLE changes (     -- only ever added to
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        revision INTEGER NOT NULL,
        action TEXT NOT NULL,
        at INTEGER NOT NULL,
        dropped INTEGER NOT NULL,
        events TEXT NOT NULL,
        PRIMARY KEY (game, revision)
    ) WITHOUT ROWID""",
    f"PRAGMA user_version = {VERSION}",
)

_DAMAGED = "the file is damaged; move it away to start afresh"
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file cannot be opened, or its folder is read-only",
    sqlite3.SQLITE_BUSY: "another program is holding the file",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}
_PRIMARY_CODE = 0xFF


class StoreError(TallycamError):
    """Saved games cannot be read or written. What was saved before is untouched."""


@contextmanager
def transaction(path: Path, *, write: bool) -> Iterator[sqlite3.Connection]:
    """All or nothing, and on the disk when it ends.

    Each has a connection of its own, so threads and processes need share nothing but the file.
    SQLite's default journal is kept because, unlike WAL, it can be read in a read-only folder.
    """
    try:
        with closing(_begin(path, write)) as connection:
            yield connection
            connection.execute("COMMIT")
    except (sqlite3.Error, OSError) as error:
        doing = "save the game in" if write else "read saved games from"
        raise StoreError(f"cannot {doing} {path}: {_cause(error)}") from None


def _begin(path: Path, write: bool) -> sqlite3.Connection:
    if write:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif not _exists(path):
        return _no_games()
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise StoreError(f"{path} was written by a newer tallycam: update this one")
        if version == VERSION:
            return connection
        if write:
            return _with_schema(connection)
    except BaseException:
        connection.close()
        raise
    connection.close()
    return _no_games()


def _exists(path: Path) -> bool:
    """Unlike `Path.exists`, this does not hide a data folder that is no folder."""
    try:
        path.stat()
    except FileNotFoundError:
        return False
    return True


def _no_games() -> sqlite3.Connection:
    """Looking at saved games never makes a file."""
    connection = sqlite3.connect(":memory:", isolation_level=None)
    connection.execute("BEGIN")
    return _with_schema(connection)


def _with_schema(connection: sqlite3.Connection) -> sqlite3.Connection:
    for statement in _SCHEMA:
        connection.execute(statement)
    return connection


def _cause(error: sqlite3.Error | OSError) -> str:
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "a file stands where its folder should be"
    if isinstance(error, OSError):
        return error.strerror or str(error)
    return _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE, str(error))
