"""Which cards a practice deck holds. The published decks' make-up is unknown, so this is ours."""

import random
from dataclasses import dataclass

from tallycam.vision.cards import KINDS, Reading

SYMBOL_CARDS = 54
SLAP_CARDS_A_KIND = 3
MOST_OF_A_KIND = 8
COPIES = dict(zip(range(-1, 12), (4, 6, 8, 10, 11, 14, 14, 14, 11, 10, 8, 6, 4), strict=True))
"""How many of each value are among the 120 number cards."""


@dataclass(frozen=True, slots=True)
class PrintedCard:
    reading: Reading
    is_target: bool = False


def lucky_cards() -> list[PrintedCard]:
    """Three targets, then the deck of 63. Every lucky number comes up about equally often."""
    rng = random.Random(0)
    evenly = [1 + card % MOST_OF_A_KIND for card in range(SYMBOL_CARDS)]
    counts = zip(*(rng.sample(evenly, SYMBOL_CARDS) for _ in KINDS), strict=True)
    return [
        *(PrintedCard(Reading.slap(kind), is_target=True) for kind in KINDS),
        *(PrintedCard(Reading.slap(kind)) for kind in KINDS * SLAP_CARDS_A_KIND),
        *(PrintedCard(Reading.symbols(dict(zip(KINDS, row, strict=True)))) for row in counts),
    ]


def knock_cards() -> list[PrintedCard]:
    return [PrintedCard(Reading.number(value)) for value in COPIES for _ in range(COPIES[value])]
