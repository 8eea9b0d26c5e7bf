"""A picture in, cards and grids out: the whole of reading, in the order that it happens."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from tallycam.vision.cards import (
    UNKNOWN,
    Card,
    Doubt,
    Expectation,
    Face,
    Grid,
    Image,
    Reading,
    Sighting,
)
from tallycam.vision.doubt import doubt_about
from tallycam.vision.faces import Look, look_at
from tallycam.vision.finder import Find, find_cards
from tallycam.vision.gaps import gaps_in
from tallycam.vision.geometry import Points, area, as_corners, as_points, shared_area
from tallycam.vision.grids import find_grids
from tallycam.vision.narrowing import SLAP, SYMBOLS, among_their_like, narrowed
from tallycam.vision.pyramid import Pyramid
from tallycam.vision.symbols import Count, count_symbols

ANY_CARD = Expectation()
_IS_A_CARD, _CARD_IN_A_GAP = 0.5, 0.8
_CONFIDENT_FIND = 0.6
_LEAST_JOINT_ODDS = 3.5
_SAME_PLACE = 0.6
"""The share of the smaller card that lies on the other."""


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
        finds = find_cards(picture)
        looks = look_at(picture, [find.corners for find in finds])
        chosen = _distinct(
            (find, look)
            for find, look in zip(finds, looks, strict=True)
            if self._plausible(find, look)
        )
        cards = tuple(filter(None, self._cards(picture, chosen)))
        grids = find_grids(cards)
        if overlooked := self._in_gaps(picture, cards, grids):
            cards = (*cards, *overlooked)
            grids = find_grids(cards)
        return Sighting(cards, grids)

    def find(self, image: Image) -> Points:
        """Rough corners, N × 4 × 2, best first. Some will turn out to be no card."""
        return as_points([find.corners for find in find_cards(Pyramid(image))]).reshape(-1, 4, 2)

    def read_at(self, image: Image, quads: ArrayLike) -> list[Card | None]:
        """The card at each place, with its corners refined, or `None` where there is none."""
        picture = Pyramid(image)
        return self._cards(picture, look_at(picture, list(as_points(quads).reshape(-1, 4, 2))))

    def _in_gaps(
        self, picture: Pyramid, cards: Sequence[Card], grids: Sequence[Grid]
    ) -> list[Card]:
        """A card that the finder passed over would count as a gap, and a gap scores nothing."""
        looks = look_at(picture, [gap for grid in grids for gap in gaps_in(grid, cards)])
        taken = [as_points(card.corners) for card in cards]
        new = []
        for look in looks:
            if look.cardness > _CARD_IN_A_GAP and not any(
                _share_a_place(look.corners, each) for each in taken
            ):
                taken.append(look.corners)
                new.append(look)
        return list(filter(None, self._cards(picture, new)))

    def _plausible(self, find: Find, look: Look) -> bool:
        """Either net's doubt can be outweighed by the other's certainty."""
        if look.cardness < _IS_A_CARD:
            return self.deck is not None and find.score > _CONFIDENT_FIND
        return _odds(find.score) * math.sqrt(_odds(look.cardness)) > _LEAST_JOINT_ODDS

    def _cards(self, picture: Pyramid, looks: Sequence[Look]) -> list[Card | None]:
        classes = among_their_like([look.classes for look in looks])
        cards = [
            Card(as_corners(look.corners), narrowed(odds, self.expect))
            for look, odds in zip(looks, classes, strict=True)
        ]
        to_count = [
            index for index, card in enumerate(cards) if self._is_counted(card, looks[index])
        ]
        counts = count_symbols(picture, [looks[index].corners for index in to_count])
        for index, count in zip(to_count, counts, strict=True):
            cards[index] = _with_count(cards[index], count)
        cards = [
            _judged(picture.image, card, look) for card, look in zip(cards, looks, strict=True)
        ]
        if self.deck is not None:
            cards = self.deck.revise(picture.image, cards)
        return [
            card if look.cardness >= _IS_A_CARD or card.reading != UNKNOWN else None
            for card, look in zip(cards, looks, strict=True)
        ]

    def _is_counted(self, card: Card, look: Look) -> bool:
        if look.cardness < _IS_A_CARD and self.deck is None:
            return False
        return not self.expect.numbers or card.reading.face in (Face.SYMBOLS, Face.SLAP)


def _odds(chance: float) -> float:
    return chance / max(1 - chance, 1e-4)


def _distinct(candidates: Iterable[tuple[Find, Look]]) -> list[Look]:
    """One look a card. A corner numeral or a panel that passes for a card lies on a larger one."""
    ranked = sorted(
        candidates,
        key=lambda pair: -pair[0].score * pair[1].cardness * area(pair[1].corners) ** 0.5,
    )
    looks = [look for _, look in ranked]
    bounds = np.array([[*look.corners.min(axis=0), *look.corners.max(axis=0)] for look in looks])
    kept: list[int] = []
    for index, look in enumerate(looks):
        touching = (bounds[kept, :2] < bounds[index, 2:]) & (bounds[kept, 2:] > bounds[index, :2])
        rivals = (looks[kept[rival]].corners for rival in np.flatnonzero(touching.all(axis=1)))
        if not any(_share_a_place(look.corners, rival) for rival in rivals):
            kept.append(index)
    return sorted((looks[index] for index in kept), key=lambda look: look.corners[:, 1].sum())


def _share_a_place(first: Points, second: Points) -> bool:
    return shared_area(first, second) > _SAME_PLACE * min(area(first), area(second))


def _with_count(card: Card, count: Count) -> Card:
    odds: list[tuple[Reading, float]] = []
    for reading, chance in card.odds:
        options = {SYMBOLS: count.odds, SLAP: count.slap_odds}.get(reading, ((reading, 1.0),))
        odds += [(option, chance * share) for option, share in options]
    # Doubt about the counts must not turn a card of symbols into another face.
    face = card.reading.face
    odds.sort(key=lambda entry: (entry[0].face is not face, -entry[1]))
    return replace(card, odds=tuple(odds), marks=count.marks)


def _judged(image: Image, card: Card, look: Look) -> Card:
    if look.cardness < _IS_A_CARD:
        return replace(card, odds=((UNKNOWN, 1.0),), doubt=Doubt.UNCLEAR)
    card = replace(
        card, odds=tuple(entry for entry in card.odds if entry[0] not in (SYMBOLS, SLAP))
    )
    return replace(card, doubt=doubt_about(image, card, look.obscured))
