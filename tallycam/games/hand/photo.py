"""The cards in a photo of one hand, and what they are worth."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from tallycam.engine.hands import is_worth
from tallycam.engine.setup import Box
from tallycam.vision.cards import Card, Corners, Doubt, Expectation, Face, Image
from tallycam.vision.reading.reader import CardReader
from tallycam.vision.teaching.capture import in_reading_order


@dataclass(frozen=True)
class Held:
    """One card of a hand."""

    worth: int | None
    """A guess, if there is a doubt; `None` if there is not even that."""
    doubt: Doubt | None = None
    face_down: bool = False
    corners: Corners | None = None
    """In the photo, unless people added the card."""

    @classmethod
    def of(cls, card: Card, box: Box) -> "Held":
        worth = card.reading.value
        if card.reading.face is Face.BACK:
            return cls(None, card.doubt, face_down=True, corners=card.corners)
        if worth is not None and (worth in box.values or (card.sure and is_worth(box, worth))):
            return cls(worth, card.doubt, corners=card.corners)
        return cls(None, card.doubt or Doubt.UNCLEAR, corners=card.corners)

    @property
    def sure(self) -> bool:
        return self.worth is not None and self.doubt is None

    def told(self, worth: int) -> "Held":
        return replace(self, worth=worth, doubt=None, face_down=False)


def expectation(box: Box) -> Expectation:
    """A taught picture card comes back as the number that it is worth, whatever is expected."""
    return Expectation(symbols=False, values=box.values)


def read_hand(image: Image, reader: CardReader, box: Box) -> list[Held]:
    """In rows from the top left, as words on a page."""
    cards: Sequence[Card] = reader.read(image).cards
    return [Held.of(card, box) for card in (in_reading_order(cards) if cards else ())]


def total(cards: Iterable[Held]) -> int:
    return sum(card.worth or 0 for card in cards)
