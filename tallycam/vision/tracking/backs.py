"""A reader that knows this deck's back. To the nets, a plain one can pass for the table."""

from tallycam.vision.cards import BACK, Card, Image
from tallycam.vision.geometry import Points, as_corners
from tallycam.vision.tracking.designs import SAME_BACK, Designs
from tallycam.vision.tracking.likeness import Impression
from tallycam.vision.tracking.reader import Reader


class KnowingBacks:
    def __init__(self, reader: Reader, designs: Designs) -> None:
        self._reader, self._designs = reader, designs

    def find(self, image: Image) -> Points:
        return self._reader.find(image)

    def read_at(self, image: Image, quads: Points) -> list[Card | None]:
        cards = zip(self._reader.read_at(image, quads), quads, strict=True)
        return [card or self._back_at(image, quad) for card, quad in cards]

    def _back_at(self, image: Image, quad: Points) -> Card | None:
        backs = [design for design in self._designs.known if design.is_back]
        seen = Impression.of(image, quad) if backs else None
        if (
            seen
            and max(backs, key=lambda back: back.resemblance(seen)).unlikeness(seen) < SAME_BACK
        ):
            return Card(as_corners(quad), ((BACK, 1.0),))
        return None
