"""Decks that their owners teach, from a photo of each value or kind of symbol."""

from tallycam.vision.teaching.archive import MAX_ARCHIVE_BYTES, export_deck, import_deck
from tallycam.vision.teaching.capture import (
    lesson_from_correction,
    lesson_from_photo,
    lessons_from_layout,
)
from tallycam.vision.teaching.deck import contradictions, taught_reader
from tallycam.vision.teaching.disputes import Contradiction
from tallycam.vision.teaching.labels import DeckError, Label, archive_name, deck_name, parse_labels
from tallycam.vision.teaching.lessons import Lesson
from tallycam.vision.teaching.shelf import (
    NoSuchDeckError,
    deck_names,
    forget,
    lessons_of,
    outlines,
    remove_deck,
    rename_kind,
    teach,
)

__all__ = [
    "MAX_ARCHIVE_BYTES",
    "Contradiction",
    "DeckError",
    "Label",
    "Lesson",
    "NoSuchDeckError",
    "archive_name",
    "contradictions",
    "deck_name",
    "deck_names",
    "export_deck",
    "forget",
    "import_deck",
    "lesson_from_correction",
    "lesson_from_photo",
    "lessons_from_layout",
    "lessons_of",
    "outlines",
    "parse_labels",
    "remove_deck",
    "rename_kind",
    "taught_reader",
    "teach",
]
