"""Corrections that teach a deck. The log holds them and the deck follows, through Undo too."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from tallycam.errors import TallycamError
from tallycam.table.log import Note

if TYPE_CHECKING:
    from tallycam.table.table import Table
    from tallycam.vision.teaching import Lesson

LESSON = "lesson"


def lesson_notes(
    table: "Table", lessons: Iterable["Lesson"], own_deck: str | None = None
) -> dict[str, Note]:
    """To go into the same change as the correction. A table that is not saved teaches nothing.

    A table without a deck takes up `own_deck`, by default the one named after its game.
    """
    chosen = table.settings.deck
    deck = {"deck": chosen or own_deck or table.setup.game.value, "taken_up": chosen is None}
    notes = {}
    for lesson in lessons if table.id is not None else ():
        picture = table.keep_picture(lesson.jpeg)
        data = {**deck, "label": str(lesson.label), "picture": picture}
        notes[f"{LESSON}/{picture}"] = Note(LESSON, data)
    return notes


def lessons_in(notes: Mapping[str, Note]) -> dict[str, Note]:
    return {key: note for key, note in notes.items() if note.kind == LESSON}


def keep_deck_in_step(table: "Table", before: Mapping[str, Note]) -> None:
    """Forgets the lessons that have just left the log, and teaches those that have entered it."""
    had, has = lessons_in(before), lessons_in(table.notes)
    if had == has:
        return
    from tallycam.vision.teaching import Label, Lesson, forget, teach

    deck = table.settings.deck
    try:
        for data in (note.data for key, note in had.items() if has.get(key) != note):
            forget(data["deck"], table.picture(data["picture"]))
            deck = None if data["taken_up"] and deck == data["deck"] else deck
        for data in (note.data for key, note in has.items() if had.get(key) != note):
            jpeg = table.picture(data["picture"])
            teach(data["deck"], [Lesson(Label.parse(data["label"]), jpeg, correction=True)])
            deck = deck or data["deck"]
    except TallycamError as error:
        raise TallycamError("the game is changed, but not the deck: {cause}", cause=error) from None
    finally:
        table.configure(replace(table.settings, deck=deck))
