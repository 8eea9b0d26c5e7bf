"""Makes lessons out of photos: finds the card or cards that are meant, and cuts them out."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from tallycam.vision.cards import OTHER, UNKNOWN, Card, Image, Reading
from tallycam.vision.geometry import (
    rectify,
    sides,
)
from tallycam.vision.reading.reader import CardReader
from tallycam.vision.sources.photos import encode_jpeg
from tallycam.vision.teaching.labels import DeckError, Label
from tallycam.vision.teaching.lessons import CARD_LENGTH, MARGIN, Lesson
from tallycam.vision.teaching.locating import locate_card
from tallycam.vision.teaching.spotting import is_mixed

_SMALLEST_SIDE = 16
_NARROWEST_ASPECT = 0.3
_TOO_DARK = 64
_BLANK = 16


def lesson_from_photo(label: Label, image: Image) -> Lesson:
    """The photo shows one card: on a table, in a hand, or filling the frame like a scan."""
    return _lesson(label, image, locate_card(image))


def lessons_from_layout(labels: Sequence[Label], image: Image) -> list[Lesson]:
    """The photo shows a card for each label, in rows from the top left, as words on a page."""
    if len(labels) == 1:
        return [lesson_from_photo(labels[0], image)]
    cards = CardReader().read(image).cards
    if len(cards) != len(labels):
        raise DeckError(
            "there are {labels} labels, but {cards} cards were found; "
            "lay the cards a little apart, on a plain table of another colour",
            labels=len(labels),
            cards=len(cards),
        )
    pairs = zip(labels, in_reading_order(cards), strict=True)
    return [_lesson(label, image, card.corners) for label, card in pairs]


def lesson_from_correction(reading: Reading, image: Image, corners: ArrayLike) -> Lesson:
    """The card at these corners was misread, and a player has said what it shows."""
    if reading == UNKNOWN:
        raise DeckError("a correction must say what the card shows")
    return _lesson(Label.parse(str(Label(reading))), image, corners, correction=True)


def _lesson(label: Label, image: Image, corners: ArrayLike, correction: bool = False) -> Lesson:
    width, height = sides(corners)
    if min(width, height) < max(_SMALLEST_SIDE, _NARROWEST_ASPECT * max(width, height)):
        raise DeckError("the card is too small or too slanted to learn from")
    face = rectify(image, corners, (48, 48), -0.05)
    if np.quantile(face, 0.99) < _TOO_DARK:
        raise DeckError("the photo is too dark to learn from")
    if np.ptp(face, axis=(0, 1)).max() < _BLANK:
        raise DeckError("nothing can be seen on the card")
    scale = CARD_LENGTH * (1 + 2 * MARGIN) / max(width, height)
    picture = rectify(image, corners, (round(width * scale), round(height * scale)), MARGIN)
    lesson = Lesson(label, encode_jpeg(picture), correction)
    if label.kind not in (None, OTHER) and is_mixed(*lesson.picture()):
        raise DeckError(
            "this card shows more than one kind of symbol; choose a card with only {kind} on it",
            kind=label.kind,
        )
    return lesson


def in_reading_order(cards: Sequence[Card]) -> list[Card]:
    """Rows are told apart along the cards' own edges, as the photo is seldom quite straight."""
    corners = np.array([card.corners for card in cards]) @ (1, 1j)
    edges = np.roll(corners, 1, axis=1) - corners
    straightened = corners * np.exp(-0.25j * np.angle((edges**4).sum()))
    centres, height = straightened.mean(axis=1), np.median(np.ptp(straightened.imag, axis=1))
    downwards = np.argsort(centres.imag)
    rows = np.split(downwards, np.flatnonzero(np.diff(centres.imag[downwards]) > height / 2) + 1)
    return [cards[index] for row in rows for index in row[np.argsort(centres.real[row])]]
