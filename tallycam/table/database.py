"""The SQLite file of saved games: its schema, its transactions, and its faults in plain words."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tallycam.errors import TallycamError
from tallycam.language import Phrase

BUSY_SECONDS = 10.0

_MIGRATIONS = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            setup TEXT NOT NULL,      -- a record with no events
            settings TEXT NOT NULL,
            result TEXT NOT NULL,     -- so that listing games replays none
            started TEXT NOT NULL,
            updated TEXT NOT NULL
        )""",
        "CREATE TABLE changes (game, revision, action, at, dropped, events)",
    ),
    (
        """CREATE TABLE timeline (    -- only ever added to
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            serial INTEGER NOT NULL,
            action TEXT NOT NULL,
            change TEXT NOT NULL,
            PRIMARY KEY (game, serial)
        ) WITHOUT ROWID""",
        # As text, since SQLite's JSON functions would let one damaged game stop them all.
        """INSERT INTO timeline
            SELECT game, revision, action,
                printf('{"splices": [[%s, %s, %s]]}', at, dropped, events)
            FROM changes WHERE game IN (SELECT id FROM games)""",
        # Ending a game in which nothing was played used to make everybody its winner.
        """UPDATE games SET result = json_set(result, '$.winners', json('[]'))
            WHERE json_valid(result) AND id NOT IN
                (SELECT game FROM changes WHERE events NOT IN ('[]', '[{"type": "stop"}]'))""",
        "DROP TABLE changes",
        """CREATE TABLE pictures (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            name TEXT NOT NULL,
            jpeg BLOB NOT NULL,
            PRIMARY KEY (game, name)
        )""",
        # The record's id, which stays the same on any computer.
        "ALTER TABLE games ADD COLUMN record TEXT",
        "UPDATE games SET record = digest(CAST(started || setup AS BLOB))",
        "CREATE INDEX games_by_record ON games (record)",
    ),
)
"""From each version to the next. A new file is version 0, and goes through them all."""
VERSION = len(_MIGRATIONS)

_DAMAGED = Phrase("the file is damaged; move it away to start afresh")
_CAUSES = {
    sqlite3.SQLITE_FULL: Phrase("the disk is full"),
    sqlite3.SQLITE_IOERR: Phrase("the disk is full or failing"),
    sqlite3.SQLITE_READONLY: Phrase("the file or its folder is read-only"),
    sqlite3.SQLITE_CANTOPEN: Phrase("the file cannot be opened, or its folder is read-only"),
    sqlite3.SQLITE_BUSY: Phrase("another program is holding the file"),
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
        is_new = not _exists(path)
        if is_new and write:
            path.parent.mkdir(parents=True, exist_ok=True)
            _being_made(path).touch()
        with closing(_connect(":memory:" if is_new and not write else path)) as file:
            file.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            (version,) = file.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise StoreError(
                    "{path} was written by a newer tallycam: update this one", path=path
                )
            if version == 0 and not (is_new or _exists(_being_made(path))):
                raise _refusal(path, write, _DAMAGED)
            with closing(file if write or version == VERSION else _copy(file)) as database:
                _migrate(database, version)
                yield database
                database.commit()
        if write and (is_new or version == 0):
            _being_made(path).unlink(missing_ok=True)
    except (sqlite3.Error, OSError) as error:
        raise _refusal(path, write, _cause(error)) from None


def digest(content: bytes) -> str:
    return hashlib.blake2s(content, digest_size=16).hexdigest()


def _being_made(path: Path) -> Path:
    """A file is empty until its first change is in. Without this mark, it was cut to nothing."""
    return path.with_name(f"{path.name}-new")


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
    except BaseException:
        connection.close()
        raise
    # Damage to one game's text must not end a query over them all.
    connection.text_factory = lambda text: text.decode(errors="replace")
    return connection


def _copy(file: sqlite3.Connection) -> sqlite3.Connection:
    """Looking at saved games never writes, so an older file is brought up to date in memory."""
    copy = _connect(":memory:")
    file.backup(copy)
    return copy


def _migrate(database: sqlite3.Connection, version: int) -> None:
    for number, statements in enumerate(_MIGRATIONS[version:], version + 1):
        database.create_function("digest", 1, digest)
        for statement in (*statements, f"PRAGMA user_version = {number}"):
            database.execute(statement)


def _exists(path: Path) -> bool:
    """Unlike `Path.exists`, this does not hide a data folder that is no folder."""
    try:
        path.stat()
    except FileNotFoundError:
        return False
    return True


def _refusal(path: Path, write: bool, cause: Phrase | str) -> StoreError:
    if write:
        return StoreError("cannot save the game in {path}: {cause}", path=path, cause=cause)
    return StoreError("cannot read saved games from {path}: {cause}", path=path, cause=cause)


def _cause(error: sqlite3.Error | OSError) -> Phrase | str:
    if isinstance(error, FileExistsError | NotADirectoryError):
        return Phrase("a file stands where its folder should be")
    if isinstance(error, OSError):
        return error.strerror or str(error)
    return _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE, str(error))
