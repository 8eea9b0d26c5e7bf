"""A picture in, cards and grids out: the whole of reading, in the order that it happens."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from numpy.typing import ArrayLike

from tallycam.vision.cards import (
    BACK,
    UNKNOWN,
    Card,
    Doubt,
    Expectation,
    Face,
    Image,
    Reading,
    Sighting,
)
from tallycam.vision.geometry import Points, as_corners, as_points
from tallycam.vision.reading.doubt import doubt_about
from tallycam.vision.reading.faces import Look, look_at
from tallycam.vision.reading.finder import find_cards
from tallycam.vision.reading.grids import find_grids
from tallycam.vision.reading.narrowing import (
    SLAP,
    SYMBOLS,
    among_their_like,
    narrowed,
    with_backs_alike,
)
from tallycam.vision.reading.pyramid import Pyramid
from tallycam.vision.reading.reflection import flipped, reflected, seems_mirrored
from tallycam.vision.reading.search import IS_A_CARD, search
from tallycam.vision.reading.symbols import Count, count_symbols

ANY_CARD = Expectation()
_PLAINLY_A_BACK = 0.97


class Deck(Protocol):
    """A taught deck's second opinion."""

    def revise(self, image: Image, cards: Sequence[Card]) -> list[Card]: ...


class CardReader:
    """Cheap to make, and safe to share between threads."""

    def __init__(self, expect: Expectation = ANY_CARD, deck: Deck | None = None) -> None:
        self.expect = expect
        self.deck = deck

    def read(self, image: Image) -> Sighting:
        picture = Pyramid(image)
        looks = search(picture, any_face=self.deck is not None)
        if not seems_mirrored(image, looks):
            return self._sighting(picture, looks)
        other_way = Pyramid(flipped(image))
        righted = self._sighting(other_way, search(other_way, any_face=self.deck is not None))
        if self.deck is not None:  # The nets take a taught e for a mirrored 9.
            as_given = self._sighting(picture, looks)
            if _sure_cards(as_given) >= _sure_cards(righted):
                return as_given
        return reflected(righted, image.shape[1])

    def _sighting(self, picture: Pyramid, looks: Sequence[Look]) -> Sighting:
        cards = tuple(filter(None, self._cards(picture, looks)))
        return Sighting(cards, find_grids(cards))

    def find(self, image: Image) -> Points:
        """Rough corners, N × 4 × 2, best first. Some will turn out to be no card."""
        return as_points([find.corners for find in find_cards(Pyramid(image))]).reshape(-1, 4, 2)

    def read_at(self, image: Image, quads: ArrayLike) -> list[Card | None]:
        """The card at each place, with its corners refined, or `None` where there is none."""
        picture = Pyramid(image)
        return self._cards(picture, look_at(picture, list(as_points(quads).reshape(-1, 4, 2))))

    def _cards(self, picture: Pyramid, looks: Sequence[Look]) -> list[Card | None]:
        classes = among_their_like([look.classes for look in looks])
        classes = with_backs_alike(classes, [look.embedding for look in looks])
        cards = [
            Card(
                as_corners(look.corners),
                narrowed(odds, self.expect),
                embedding=tuple(look.embedding.tolist()),
            )
            for look, odds in zip(looks, classes, strict=True)
        ]
        to_count = [
            index for index, card in enumerate(cards) if self._is_counted(card, looks[index])
        ]
        counts = count_symbols(picture, [looks[index].corners for index in to_count])
        for index, count in zip(to_count, counts, strict=True):
            cards[index] = _with_count(cards[index], count)
        cards = [
            _judged(picture.image, card, look, cards)
            for card, look in zip(cards, looks, strict=True)
        ]
        if self.deck is not None:
            cards = self.deck.revise(picture.image, cards)
        return [
            card if look.cardness >= IS_A_CARD or card.reading != UNKNOWN else None
            for card, look in zip(cards, looks, strict=True)
        ]

    def _is_counted(self, card: Card, look: Look) -> bool:
        if self.expect.numbers and card.reading.face not in (Face.SYMBOLS, Face.SLAP):
            return False
        if self.deck is not None:  # It may overrule the face, from the symbols.
            return True
        is_a_back = card.reading == BACK and card.confidence >= _PLAINLY_A_BACK
        return look.cardness >= IS_A_CARD and not is_a_back


def _sure_cards(sighting: Sighting) -> int:
    return sum(card.sure for card in sighting.cards)


def _with_count(card: Card, count: Count) -> Card:
    odds: list[tuple[Reading, float]] = []
    for reading, chance in card.odds:
        options = {SYMBOLS: count.odds, SLAP: count.slap_odds}.get(reading, ((reading, 1.0),))
        odds += [(option, chance * share) for option, share in options]
    # Doubt about the counts must not turn a card of symbols into another face.
    face = card.reading.face
    odds.sort(key=lambda entry: (entry[0].face is not face, -entry[1]))
    return replace(card, odds=tuple(odds), marks=count.marks)


def _judged(image: Image, card: Card, look: Look, cards: Sequence[Card]) -> Card:
    if look.cardness < IS_A_CARD:
        return replace(card, odds=((UNKNOWN, 1.0),), doubt=Doubt.UNCLEAR)
    others = (other for other in cards if other is not card and other.marks)
    odds = tuple(entry for entry in card.odds if entry[0] not in (SYMBOLS, SLAP))
    doubt = doubt_about(image, replace(card, odds=odds), look.obscured, others)
    return replace(card, odds=odds, doubt=doubt)
