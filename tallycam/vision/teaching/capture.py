"""Makes lessons out of photos: finds the card or cards that are meant, and cuts them out."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import ArrayLike

from tallycam.vision.cards import UNKNOWN, Card, Image, Reading
from tallycam.vision.geometry import (
    UNIT_SQUARE,
    Points,
    area,
    as_points,
    overlap,
    rectify,
    resized,
    sides,
)
from tallycam.vision.photos import encode_jpeg
from tallycam.vision.reader import CardReader
from tallycam.vision.teaching.labels import DeckError, Label
from tallycam.vision.teaching.lessons import CARD_LENGTH, MARGIN, Lesson

_SMALLEST_SIDE = 16
_NARROWEST_ASPECT = 0.3
_RIVAL_SIZE = 0.6
"""A second card this large, beside the largest, leaves it open which is meant."""
_SCAN_ASPECTS = (0.5, 0.85)
# Shares of the picture.
_SPECK, _FILLING, _EXACTLY = 0.15, 0.82, 0.93
_OUTLINE_SIDE = 320
_LEAST_SHARE, _MOST_SHARE = 0.08, 0.9
_BLANK = 4


def lesson_from_photo(label: Label, image: Image) -> Lesson:
    """The photo shows one card: on a table, in a hand, or filling the frame like a scan."""
    cards = sorted(CardReader().read(image).cards, key=lambda card: -area(card.corners))
    if not any(_stands_clear(card, image) for card in cards) and (scan := _scan(image)) is not None:
        return _lesson(label, image, scan)
    if len(cards) > 1 and area(cards[1].corners) > _RIVAL_SIZE * area(cards[0].corners):
        raise DeckError(f"{len(cards)} cards are in view; photograph one card by itself")
    return _lesson(label, image, cards[0].corners if cards else _outline(image))


def lessons_from_layout(labels: Sequence[Label], image: Image) -> list[Lesson]:
    """The photo shows a card for each label, in rows from the top left, as words on a page."""
    if len(labels) == 1:
        return [lesson_from_photo(labels[0], image)]
    cards = CardReader().read(image).cards
    if len(cards) != len(labels):
        raise DeckError(
            f"there are {len(labels)} labels, but {len(cards)} cards were found; "
            "lay the cards a little apart, on a plain table of another colour"
        )
    pairs = zip(labels, _in_reading_order(cards), strict=True)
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
    if rectify(image, corners, (32, 32), -0.1).std(axis=(0, 1)).max() < _BLANK:
        raise DeckError("nothing can be seen on the card")
    scale = CARD_LENGTH * (1 + 2 * MARGIN) / max(width, height)
    picture = rectify(image, corners, (round(width * scale), round(height * scale)), MARGIN)
    return Lesson(label, encode_jpeg(picture), correction)


def _stands_clear(card: Card, image: Image) -> bool:
    """With table all round it. In a scan, the finder takes some part of the card for the whole."""
    spans = np.ptp(card.corners, axis=0) / image.shape[1::-1]
    return bool(spans.max() < _FILLING and (card.reading != UNKNOWN or spans.prod() > _SPECK))


def _scan(image: Image) -> Points | None:
    """The card's corners, if the picture's own edges are the card's, or nearly."""
    frame = _frame(image)
    if not _SCAN_ASPECTS[0] < min(sides(frame)) / max(sides(frame)) < _SCAN_ASPECTS[1]:
        return None
    (card,) = CardReader().read_at(image, [frame])
    fit = 0 if card is None else overlap(card.corners, frame)
    if card is None or fit < _FILLING:
        return None
    return frame if fit > _EXACTLY else as_points(card.corners)


def _frame(image: Image) -> Points:
    return as_points(UNIT_SQUARE * image.shape[1::-1])


def _outline(image: Image) -> Points:
    """For a card that the nets don't see: the largest rectangle, or else the whole picture."""
    scale = _OUTLINE_SIDE / max(image.shape)
    small = resized(image, image.shape[1] * scale, image.shape[0] * scale)
    edges = cv2.dilate(cv2.Canny(cv2.blur(small, (3, 3)), 30, 90), np.ones((2, 2), np.uint8))
    outlines, _ = cv2.findContours(edges, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    for hull in sorted(map(cv2.convexHull, outlines), key=cv2.contourArea, reverse=True)[:1]:
        if len(hull) >= 4 and _LEAST_SHARE < cv2.contourArea(hull) / edges.size < _MOST_SHARE:
            quad = as_points(cv2.approxPolyN(hull, 4)).reshape(-1, 2)
            if len(quad) == 4 and cv2.contourArea(hull) > 0.95 * area(quad):
                clockwise = quad if cv2.contourArea(quad, oriented=True) > 0 else quad[::-1]
                return as_points(np.roll(clockwise, -clockwise.sum(axis=1).argmin(), 0) / scale)
    return _frame(image)


def _in_reading_order(cards: Sequence[Card]) -> list[Card]:
    """Rows are told apart along the cards' own edges, as the photo is seldom quite straight."""
    corners = np.array([card.corners for card in cards]) @ (1, 1j)
    edges = np.roll(corners, 1, axis=1) - corners
    straightened = corners * np.exp(-0.25j * np.angle((edges**4).sum()))
    centres, height = straightened.mean(axis=1), np.median(np.ptp(straightened.imag, axis=1))
    downwards = np.argsort(centres.imag)
    rows = np.split(downwards, np.flatnonzero(np.diff(centres.imag[downwards]) > height / 2) + 1)
    return [cards[index] for row in rows for index in row[np.argsort(centres.real[row])]]
