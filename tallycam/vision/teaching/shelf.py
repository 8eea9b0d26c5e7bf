"""Taught decks, in one SQLite file: each change is whole or absent, and no name is a path."""

import contextlib
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tallycam.home import data_folder
from tallycam.language import Phrase
from tallycam.vision.cards import OTHER
from tallycam.vision.teaching.labels import DeckError, Label, deck_name
from tallycam.vision.teaching.lessons import MAX_LESSONS, Lesson

FILE_NAME = "decks.sqlite"

_WAIT_SECONDS = 10
# Each format has added a table.
_TABLES = (
    """lessons (
        id INTEGER PRIMARY KEY,
        deck TEXT NOT NULL,  -- Case-folded, to look it up by.
        name TEXT NOT NULL,  -- As it was first typed.
        label TEXT NOT NULL,
        correction INTEGER NOT NULL,
        jpeg BLOB NOT NULL
    )""",
    "games (deck TEXT PRIMARY KEY, game TEXT)",
)
FORMAT = len(_TABLES)


class NoSuchDeckError(DeckError):
    """No deck of that name has been taught."""


@dataclass(frozen=True, slots=True)
class Outline:
    """A deck without its pictures."""

    name: str
    labels: tuple[Label, ...]
    game: str | None
    """What it was taught for, if anybody said."""


def outlines() -> list[Outline]:
    """Of every deck. A damaged label is passed over, so that its deck can still be removed."""
    query = "SELECT DISTINCT CAST(label AS TEXT) FROM lessons WHERE deck = ?"
    with _shelf() as shelf:
        games = dict(shelf.execute("SELECT deck, game FROM games").fetchall())
        found = []
        for name in _names(shelf):
            labels = []
            for (label,) in shelf.execute(query, (name.casefold(),)):
                with contextlib.suppress(DeckError):
                    labels.append(Label.parse(label))
            found.append(Outline(name, tuple(labels), games.get(name.casefold())))
        return found


def deck_names() -> list[str]:
    with _shelf() as shelf:
        return _names(shelf)


def lessons_of(name: str) -> list[Lesson]:
    """In the order taught. Never empty."""
    with _shelf() as shelf:
        return list(_existing(shelf, name).values())


def teach(
    name: str,
    lessons: Sequence[Lesson],
    *,
    new: bool = False,
    replace: bool = False,
    game: str | None = None,
) -> None:
    """Adds all of the lessons or none, starting the deck if need be; with `new`, it must be.

    A picture that is taught again takes its new label. With `replace`, these lessons take the
    place of all earlier ones with the same labels.
    """
    key = _key(name)
    with _shelf(writing=True) as shelf:
        known = [other for other in _names(shelf) if other.casefold() == key]
        if known and new:
            raise DeckError("there is already a deck called {name}", name=repr(known[0]))
        if game or not known:
            shelf.execute("INSERT OR REPLACE INTO games VALUES (?, ?)", (key, game))
        for label in {str(lesson.label) for lesson in lessons if replace}:
            shelf.execute("DELETE FROM lessons WHERE deck = ? AND label = ?", (key, label))
        for lesson in lessons:
            shelf.execute("DELETE FROM lessons WHERE deck = ? AND jpeg = ?", (key, lesson.jpeg))
            shelf.execute(
                "INSERT INTO lessons (deck, name, label, correction, jpeg) VALUES (?, ?, ?, ?, ?)",
                (
                    key,
                    [*known, deck_name(name)][0],
                    str(lesson.label),
                    lesson.correction,
                    lesson.jpeg,
                ),
            )
        (count,) = shelf.execute("SELECT count(*) FROM lessons WHERE deck = ?", (key,)).fetchone()
        if count > MAX_LESSONS:
            raise DeckError(
                "a deck holds at most {most} pictures; remove some labels first", most=MAX_LESSONS
            )


def remove_deck(name: str, labels: Sequence[Label] = ()) -> None:
    """Removes the whole deck, even a damaged one, or only its lessons with these labels."""
    with _shelf(writing=True) as shelf:
        rows = _rows(shelf, name)
        unwanted = [*map(str, labels)]
        for label in unwanted:
            if all(row[1] != label for row in rows):
                raise _no_such_label(name, label)
        doomed = [(row[0],) for row in rows if not labels or row[1] in unwanted]
        shelf.executemany("DELETE FROM lessons WHERE id = ?", doomed)


def rename_kind(name: str, old: str, new: str) -> None:
    """Gives a kind of symbol another name, in every label that mentions it."""
    before, after = (Label.parse(text).kind for text in (old, new))
    with _shelf(writing=True) as shelf:
        lessons = _existing(shelf, name)
        kinds = {kind for lesson in lessons.values() for kind in lesson.label.kinds}
        if before is None or before not in kinds:
            raise _no_such_label(name, old)
        if after is None or after in {*kinds, OTHER} - {before}:
            raise DeckError("{label} is not a free name for a symbol", label=repr(new))
        for row, lesson in lessons.items():
            label = str(lesson.label.with_kind_renamed(before, after))
            shelf.execute("UPDATE lessons SET label = ? WHERE id = ?", (label, row))


def forget(name: str, jpeg: bytes) -> None:
    """Removes the lesson with this picture, if the deck still has it."""
    with _shelf(writing=True) as shelf:
        shelf.execute("DELETE FROM lessons WHERE deck = ? AND jpeg = ?", (_key(name), jpeg))


def _key(name: str) -> str:
    return deck_name(name).casefold()


def _names(shelf: sqlite3.Connection) -> list[str]:
    return [
        name for (name,) in shelf.execute("SELECT name FROM lessons GROUP BY deck ORDER BY deck")
    ]


def _no_such_label(name: str, label: str) -> DeckError:
    return DeckError("the deck {name} has no label {label}", name=repr(name), label=repr(label))


def _rows(shelf: sqlite3.Connection, name: str) -> list[tuple[int, str, bytes, int]]:
    query = """SELECT id, CAST(label AS TEXT), CAST(jpeg AS BLOB), correction
        FROM lessons WHERE deck = ? ORDER BY id"""
    if rows := shelf.execute(query, (_key(name),)).fetchall():
        return rows
    raise NoSuchDeckError(
        "there is no deck called {name} (taught so far: {names})",
        name=repr(name),
        names=", ".join(_names(shelf)) or Phrase("none"),
    )


def _existing(shelf: sqlite3.Connection, name: str) -> dict[int, Lesson]:
    rows = _rows(shelf, name)
    try:
        return {row: Lesson(Label.parse(label), jpeg, bool(fix)) for row, label, jpeg, fix in rows}
    except DeckError as error:
        raise DeckError(
            "the deck {name} is damaged: {cause}", name=repr(name), cause=error
        ) from error


@contextlib.contextmanager
def _shelf(*, writing: bool = False) -> Iterator[sqlite3.Connection]:
    """One transaction. Reading leaves no trace, so it works in a read-only folder."""
    path = data_folder() / FILE_NAME
    try:
        if writing:
            path.parent.mkdir(parents=True, exist_ok=True)
        place = path if writing or path.exists() else ":memory:"
        connection = sqlite3.connect(place, timeout=_WAIT_SECONDS, isolation_level=None)
        with contextlib.closing(connection) as shelf:
            shelf.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            _check_format(shelf, writing)
            yield shelf
            shelf.execute("COMMIT")
    except (OSError, sqlite3.Error) as error:
        raise DeckError(
            "cannot use the taught decks in {path}: {cause}", path=path, cause=error
        ) from error


def _check_format(shelf: sqlite3.Connection, writing: bool) -> None:
    (found,) = shelf.execute("PRAGMA user_version").fetchone()
    if found > FORMAT:
        raise DeckError("the taught decks were saved by a newer tallycam; please upgrade")
    for table in _TABLES[found:]:
        shelf.execute(f"CREATE {'' if writing else 'TEMPORARY'} TABLE {table}")
    if writing and found < FORMAT:
        shelf.execute(f"PRAGMA user_version = {FORMAT}")
