"""A taught deck as the reader's second opinion.

All of it is worked out from the lessons' pictures when the deck is opened, so it outlives weights.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from tallycam.vision.cards import KINDS, Card, Expectation, Image
from tallycam.vision.reading.reader import CardReader
from tallycam.vision.teaching.disputes import Contradiction
from tallycam.vision.teaching.kinds import TaughtKinds
from tallycam.vision.teaching.lessons import Lesson
from tallycam.vision.teaching.opinions import in_terms_of
from tallycam.vision.teaching.shelf import NoSuchDeckError, lessons_of
from tallycam.vision.teaching.values import TaughtCards

_OPEN_DECKS = 4


@dataclass(frozen=True, slots=True)
class TaughtDeck:
    """Safe to share between threads."""

    expect: Expectation
    kinds: tuple[str, ...]
    symbols: TaughtKinds | None
    whole_cards: TaughtCards | None

    def revise(self, image: Image, cards: Sequence[Card]) -> list[Card]:
        return [self._revise(image, card) for card in cards]

    def _revise(self, image: Image, card: Card) -> Card:
        odds = tuple((in_terms_of(self.kinds, reading), chance) for reading, chance in card.odds)
        card = replace(card, odds=odds)
        if self.symbols is not None and self.expect.symbols:
            card = self.symbols.revise(image, card)
        if self.whole_cards is not None:
            card = self.whole_cards.revise(image, card, self.expect)
        return card


def taught_reader(lessons: Sequence[Lesson], expect: Expectation) -> CardReader:
    """A deck of values alone has no symbols, and the other way round."""
    deck = _learnt(tuple(lessons))
    has_values = any(
        each.label.reading and each.label.reading.value is not None for each in lessons
    )
    has_symbols = any(each.label.kinds for each in lessons)
    if expect.numbers and expect.symbols and has_values != has_symbols:
        expect = replace(expect, numbers=has_values, symbols=has_symbols)
    return CardReader(expect, replace(deck, expect=expect))


def contradictions(deck: str | None, lessons: Sequence[Lesson]) -> list[Contradiction]:
    """What to check with the person before these lessons join the deck, which need not exist."""
    known: list[Lesson] = []
    with suppress(NoSuchDeckError):
        known = [] if deck is None else lessons_of(deck)
    pictures = {lesson.jpeg for lesson in lessons}
    whole = _learnt((*(lesson for lesson in known if lesson.jpeg not in pictures), *lessons))
    juries = [part.jury for part in (whole.symbols, whole.whole_cards) if part is not None]
    return [found for each in lessons for jury in juries if (found := jury.contradiction(each))]


@lru_cache(maxsize=_OPEN_DECKS)
def _learnt(lessons: tuple[Lesson, ...]) -> TaughtDeck:
    named = tuple(dict.fromkeys(kind for lesson in lessons for kind in lesson.label.kinds))
    kinds = KINDS if set(named) <= set(KINDS) else named
    of_kinds = [lesson for lesson in lessons if lesson.label.kind]
    whole = [lesson for lesson in lessons if lesson.label.reading]
    return TaughtDeck(
        Expectation(),
        kinds,
        TaughtKinds(of_kinds, kinds) if of_kinds else None,
        TaughtCards(whole, kinds) if whole else None,
    )
