"""A deck as one file to share: a ZIP of its pictures and `deck.json`, which labels them.

An archive is only ever read into memory, so the names inside it never become paths.
"""

import io
import json
import zipfile
import zlib
from typing import Any

from tallycam.vision.sources.photos import PhotoError, load_photo
from tallycam.vision.teaching.labels import DeckError, Label, deck_name
from tallycam.vision.teaching.lessons import MAX_LESSONS, Lesson
from tallycam.vision.teaching.shelf import lessons_of, outlines, teach

FORMAT = 1
MAX_ARCHIVE_BYTES = 50_000_000

_INDEX = "deck.json"
_MAX_MEMBER_BYTES = 500_000
_MAX_PICTURE_PIXELS = 1_000_000
_MIN_PICTURE_SIDE = 16
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # The others unpack without a bound.


def export_deck(name: str) -> bytes:
    """The same deck always gives the same bytes."""
    pictures = {f"{number:03}.jpg": lesson for number, lesson in enumerate(lessons_of(name), 1)}
    entries = [
        {"picture": file, "label": str(lesson.label), "correction": lesson.correction}
        for file, lesson in pictures.items()
    ]
    index = {"format": FORMAT, "name": deck_name(name), "lessons": entries}
    for deck in outlines():
        if deck.game and deck.name.casefold() == deck_name(name).casefold():
            index["game"] = deck.game
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_INDEX), json.dumps(index, indent=1))
        for file, lesson in pictures.items():
            archive.writestr(zipfile.ZipInfo(file), lesson.jpeg)
    return content.getvalue()


def import_deck(content: bytes, name: str | None = None) -> str:
    """Adds a new deck, under the archive's own name unless given one, and returns that name."""
    own_name, lessons, game = unpack(content)
    name = deck_name(own_name if name is None else name)
    teach(name, lessons, new=True, game=game)
    return name


def unpack(content: bytes) -> tuple[str, list[Lesson], str | None]:
    """The deck's name, its lessons, and the game that it is for."""
    if len(content) > MAX_ARCHIVE_BYTES:
        raise DeckError("a deck's file is at most {most} MB", most=MAX_ARCHIVE_BYTES // 10**6)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            index = _index(archive)
            lessons = [_lesson(archive, entry) for entry in _field(index, "lessons", list)]
            game = _field(index, "game", str) if "game" in index else None
            return _field(index, "name", str), lessons, game
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
        # RuntimeError covers passwords, unknown ZIP features and JSON nested too deep.
        raise DeckError("this is not a deck's file, or it is damaged") from error


def _index(archive: zipfile.ZipFile) -> Any:
    index = json.loads(_member(archive, _INDEX))
    if _field(index, "format", int) > FORMAT:
        raise DeckError("this deck was exported by a newer tallycam; please upgrade")
    if not 0 < len(_field(index, "lessons", list)) <= MAX_LESSONS:
        raise DeckError("a deck holds from 1 to {most} pictures", most=MAX_LESSONS)
    return index


def _field(record: object, name: str, kind: type) -> Any:
    if not isinstance(record, dict) or not isinstance(record.get(name), kind):
        raise DeckError("the deck's {index} lacks a proper {name}", index=_INDEX, name=repr(name))
    return record[name]


def _lesson(archive: zipfile.ZipFile, entry: object) -> Lesson:
    file = _field(entry, "picture", str)
    jpeg = _member(archive, file)
    try:
        shape = load_photo(jpeg, max_pixels=_MAX_PICTURE_PIXELS).shape
    except PhotoError as error:
        raise DeckError(
            "the deck's picture {file}: {cause}", file=repr(file), cause=error.why
        ) from error
    if min(shape[:2]) < _MIN_PICTURE_SIDE or not jpeg.startswith(b"\xff\xd8"):
        raise DeckError("the deck's picture {file} is not a JPEG of a card", file=repr(file))
    return Lesson(Label.parse(_field(entry, "label", str)), jpeg, _field(entry, "correction", bool))


def _member(archive: zipfile.ZipFile, file: str) -> bytes:
    try:
        info = archive.getinfo(file)
    except KeyError as error:
        raise DeckError("the deck's file lacks {file}", file=repr(file[:80])) from error
    if info.file_size > _MAX_MEMBER_BYTES:
        raise DeckError(
            "{file} unpacks to more than the limit of {most} kB",
            file=repr(file),
            most=_MAX_MEMBER_BYTES // 1000,
        )
    if info.compress_type not in _METHODS:
        raise DeckError("{file} is compressed in a way that decks do not use", file=repr(file))
    with archive.open(info) as member:
        return member.read(_MAX_MEMBER_BYTES)  # The declared size may be a lie.
