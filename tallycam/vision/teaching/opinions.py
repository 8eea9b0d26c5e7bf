"""What the opinions on whole cards and on symbols have in common."""

import math
from collections.abc import Mapping
from dataclasses import replace

from tallycam.vision.cards import OTHER, Card, Doubt, Face, Image, Reading
from tallycam.vision.reading.doubt import doubt_about

_MOST_ODDS = 4
_NEGLIGIBLE = 1e-4


def step(above: float, spread: float) -> float:
    """A chance that rises smoothly through a half as `above` passes nought."""
    return 0.5 + 0.5 * math.tanh(above / spread / 2)


def in_terms_of(kinds: tuple[str, ...], reading: Reading) -> Reading:
    """Counts name each of these kinds, and any symbol of another kind is `other`."""
    if reading.face is Face.SLAP and reading.symbol not in kinds:
        return Reading.slap(OTHER)
    if reading.face is not Face.SYMBOLS:
        return reading
    counts = dict(reading.counts)
    others = sum(count for kind, count in reading.counts if kind not in kinds)
    return Reading.symbols(counts | {OTHER: others}, kinds)


def is_hidden(card: Card) -> bool:
    return card.doubt in (Doubt.COVERED, Doubt.GLARE, Doubt.CUT_OFF)


def judged(image: Image, card: Card, odds: Mapping[Reading, float], *, hidden: bool) -> Card:
    """The card with new odds, and its doubt decided afresh."""
    best, *rest = sorted(odds.items(), key=lambda entry: -entry[1])[:_MOST_ODDS]
    card = replace(card, odds=(best, *(entry for entry in rest if entry[1] > _NEGLIGIBLE)))
    return replace(card, doubt=doubt_about(image, card, obscured=float(hidden)))
