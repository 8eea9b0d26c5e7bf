"""Picture cards, such as jokers: asked about once, and known from then on.

A deck learns one as the number that it is worth.
"""

from contextlib import suppress

from tallycam.engine import Setup
from tallycam.games.hand.photo import Held, expectation
from tallycam.table.table import Table
from tallycam.vision.cards import Doubt, Image, Reading
from tallycam.vision.readers import open_reader
from tallycam.vision.reading.reader import CardReader
from tallycam.vision.teaching import (
    DeckError,
    Lesson,
    deck_name,
    deck_names,
    lesson_from_correction,
    lessons_of,
    taught_reader,
)


def own_deck(setup: Setup) -> str:
    """The name of the deck that a game teaches when none is chosen: the game's own."""
    with suppress(DeckError):
        return deck_name(setup.options.name)
    return setup.game.value


def deck_at(table: Table) -> str | None:
    """The one that was chosen, or else the game's own if that has been taught."""
    own = own_deck(table.setup).casefold()
    return table.settings.deck or next((n for n in deck_names() if n.casefold() == own), None)


def reader_at(table: Table, *more: Lesson) -> CardReader:
    """With its deck, as if that had also been taught these."""
    deck, expected = deck_at(table), expectation(table.setup.box)
    if not more:
        return open_reader(expected, deck)
    return taught_reader([*(lessons_of(deck) if deck else ()), *more], expected)


def lesson_of(card: Held, worth: int, image: Image, setup: Setup) -> Lesson | None:
    """`None` for a numeral that was hard to read, and for a card too unclear to learn from."""
    is_picture = card.doubt is Doubt.UNFAMILIAR or worth not in setup.box.values
    is_news = not (card.sure and card.worth == worth)
    if card.corners is not None and is_picture and is_news and not card.face_down:
        with suppress(DeckError):
            return lesson_from_correction(Reading.number(worth), image, card.corners)
    return None
