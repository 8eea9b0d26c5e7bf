"""Adding readings up, and striking them out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from tallycam.vision.cards import Card, Doubt, Reading

UNSURE_WEIGHT = 0.5
BELIEF = 0.7
"""The share of the evidence that a sure look needs behind it to stand."""
SETTLED = 0.95
"""The share of the odds that are not ruled out which one value must hold."""
IN_PLAIN_VIEW = (Doubt.SIX_OR_NINE, Doubt.UNCLEAR, Doubt.TOO_SMALL)
"""Glare and covering spoil the rest of a card's look along with its numeral."""


def pooled(looks: Sequence[Card]) -> Card:
    """The last look, with the odds of all. They are averaged, since they share most errors."""
    tally: dict[Reading, float] = defaultdict(float)
    weights = [1 if look.sure else UNSURE_WEIGHT for look in looks]
    total = sum(weights)
    for look, weight in zip(looks, weights, strict=True):
        for reading, odds in look.odds:
            tally[reading] += odds * weight / total
    ranked = tuple(sorted(tally.items(), key=lambda pair: -pair[1]))
    best, share = ranked[0]
    plain = {look.reading for look in looks if look.sure}
    doubts = Counter(look.doubt for look in looks if look.doubt).most_common(1)
    sure = plain == {best} and (share >= BELIEF or not doubts)
    doubt = None if sure else doubts[0][0] if doubts else Doubt.UNCLEAR
    return replace(looks[-1], odds=ranked, doubt=doubt)


def is_between_values(card: Card) -> bool:
    """Whether it is unsure in a way that ruling some values out could settle."""
    return card.doubt in IN_PLAIN_VIEW and card.reading.value is not None


def by_elimination(card: Card, ruled_out: Callable[[Reading], bool], contender: float) -> Card:
    """The card made sure if just one value is left, which had at least a `contender`'s odds."""
    if not is_between_values(card):
        return card
    left = [(reading, odds) for reading, odds in card.odds if not ruled_out(reading)]
    remaining = 1 - sum(odds for _, odds in card.odds) + sum(odds for _, odds in left)
    if not left or left[0][0].value is None or left[0][1] < max(contender, SETTLED * remaining):
        return card
    odds = tuple((reading, chance / remaining) for reading, chance in left)
    return card if len(left) == len(card.odds) else replace(card, odds=odds, doubt=None)
