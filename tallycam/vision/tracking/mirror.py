"""Noticing a camera that mirrors: the cards that are being followed read better flipped."""

from collections.abc import Iterable, Sequence

from tallycam.vision.cards import Card, Face, Image
from tallycam.vision.geometry import as_points
from tallycam.vision.reading.reflection import flipped
from tallycam.vision.tracking.reader import Reader

FEWEST_FACES = 4
MOST_FACES = 16
CLEAR_LEAD = 3  # cards; 0, 1 and 8 read well either way


def is_mirrored(reader: Reader, image: Image, cards: Sequence[Card]) -> bool | None:
    """None while these cards cannot tell."""
    faces = [card.corners for card in cards if card.reading.face is not Face.BACK][:MOST_FACES]
    if len(faces) < FEWEST_FACES:
        return None
    quads = as_points(faces)
    reflected = as_points(quads[:, ::-1] * (-1, 1) + (image.shape[1], 0))
    as_it_is = _legible(reader.read_at(image, quads))
    lead = _legible(reader.read_at(flipped(image), reflected)) - as_it_is
    return None if abs(lead) < CLEAR_LEAD else lead > 0


def _legible(cards: Iterable[Card | None]) -> int:
    return sum(card is not None and card.sure and card.reading.value is not None for card in cards)
