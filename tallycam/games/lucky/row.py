"""Finding the targets among the cards on a table, by how they lie: close together, in a row."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations, product

from tallycam.engine.lucky import TARGETS
from tallycam.vision.cards import Card
from tallycam.vision.tracking.observation import TrackedCard
from tallycam.vision.tracking.prints import length_of

Row = Mapping[str, TrackedCard]

NEIGHBOURS, IN_LINE = 3.5, 0.4  # card lengths
BIG_SYMBOL = 0.2
"""The least chance that a card shows one, for it to pass as a target."""
MISNAMED = 0.02
MOST_CARDS = 6


def big_symbol(card: Card, kind: str | None = None) -> float:
    """The chance that it shows one: of this kind, or of any."""
    return sum(odds for each, odds in card.odds if each.symbol and kind in (None, each.symbol))


def shows_no_symbols(card: Card) -> bool:
    """A big symbol of no kind is as good as none: the game has no such card."""
    return not (card.reading.counts or card.reading.symbol in TARGETS)


def row_among(cards: Sequence[TrackedCard], known: Row) -> Row:
    """The likeliest three, or else two, with all that are `known`.

    There is one of each kind, so one may be misread. But a card that turns up later with
    another's symbol is a slap card.
    """
    big = sorted(cards, key=lambda each: big_symbol(each.card))[-MOST_CARDS:]
    big = [each for each in big if big_symbol(each.card) > BIG_SYMBOL]
    for size in (len(TARGETS), len(TARGETS) - 1):
        rows = [
            dict(zip(kinds, row, strict=True))
            for kinds in combinations(TARGETS, size)
            if known.keys() <= {*kinds}
            for row in product(*([known[kind]] if kind in known else big for kind in kinds))
            if len({each.track for each in row}) == size
            and sum(
                kind in known or each.card.reading.symbol == kind
                for kind, each in zip(kinds, row, strict=True)
            )
            >= (size if known else 2)
            and _apart([each.card for each in row])[size - 2] < NEIGHBOURS
        ]
        if rows:
            return min(rows, key=_oddness)
    return {}


def third_in(row: Row, cards: Sequence[TrackedCard]) -> Row:
    """What evens out a row of two. The nets take some targets for a back, or for a picture card."""
    if len(row) != len(TARGETS) - 1:
        return {}
    [kind], (one, other) = {*TARGETS} - row.keys(), (complex(*c.card.centre) for c in row.values())
    places = (one + other) / 2, 2 * one - other, 2 * other - one
    fitting = [
        each
        for each in cards
        if shows_no_symbols(each.card)
        and min(abs(complex(*each.card.centre) - at) for at in places)
        < IN_LINE * length_of(each.card)
    ]
    return {kind: max(fitting, key=lambda each: big_symbol(each.card))} if fitting else {}


def _oddness(row: Row) -> float:
    """Small for cards that suit their names, and lie close together, in line and evenly spaced."""
    misfit = -sum(math.log(max(big_symbol(c.card, kind), MISNAMED)) for kind, c in row.items())
    *steps, span = _apart([each.card for each in row.values()])
    crookedness = 4 * (sum(steps) - span) + 2 * (steps[1] - steps[0]) if steps else 0
    return misfit + span + crookedness


def _apart(cards: Sequence[Card]) -> list[float]:
    pairs = combinations(cards, 2)
    return sorted(math.dist(a.centre, b.centre) / min(map(length_of, (a, b))) for a, b in pairs)
