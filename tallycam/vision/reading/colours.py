"""Let the deck's colours settle a doubt between values, where the picture proves that they can.

Nothing is assumed about the deck. The sure cards, in the same picture and so in the same light,
must show that equal values have equal colours. A value is then ruled out for a card of plainly
another colour. Likeness alone proves nothing, since several values may share a colour.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from tallycam.vision.cards import Card, Image, Reading
from tallycam.vision.geometry import rectify
from tallycam.vision.reading.evidence import by_elimination, is_between_values
from tallycam.vision.reading.plane import as_complex

CONTENDER = 0.25
FEWEST_PROOFS = 3
"""Sure cards that repeat a value. With four colours dealt at random, they agree once in 64."""
DISTINCT = 10.0
"""The least distance between two colours, in the a and b of CIELAB."""
CLEAR_MARGIN = 2.0
"""How many times further apart than cards of one value two colours must be."""

SAMPLES = (24, 32)
VIVID_SHARE = 0.2


@dataclass(frozen=True)
class _Swatch:
    values: range
    """Those that are printed in this colour for certain."""
    tint: complex


def settle_by_colour(image: Image, cards: Sequence[Card], bands: Sequence[range]) -> list[Card]:
    """The same cards, less the doubts that their colours settle."""
    if not any(map(is_between_values, cards)):
        return list(cards)
    swatches = [
        _Swatch(_band(card.reading.value, bands), _tint(image, card))
        for card in cards
        if card.sure and card.reading.value is not None
    ]
    if len(swatches) - len({swatch.values for swatch in swatches}) < FEWEST_PROOFS:
        return list(cards)
    spread = [abs(a.tint - b.tint) for a, b in combinations(swatches, 2) if a.values == b.values]
    apart = max(DISTINCT, CLEAR_MARGIN * float(np.quantile(spread, 0.9, method="higher")))
    return [
        _settled(card, _tint(image, card), swatches, apart) if is_between_values(card) else card
        for card in cards
    ]


def _tint(image: Image, card: Card) -> complex:
    """The colour of a card's most vivid parts as a + ib, the same in shade as in light."""
    face = rectify(image, card.corners, SAMPLES, margin=-0.08).astype(np.float32)
    face = np.minimum(face / max(float(np.quantile(face.max(axis=2), 0.9)), 1), 1)
    tints = as_complex(cv2.cvtColor(face, cv2.COLOR_BGR2Lab)[..., 1:]).ravel()
    return complex(tints[np.abs(tints) >= np.quantile(np.abs(tints), 1 - VIVID_SHARE)].mean())


def _band(value: int, bands: Sequence[range]) -> range:
    return next((band for band in bands if value in band), range(value, value + 1))


def _settled(card: Card, tint: complex, swatches: list[_Swatch], apart: float) -> Card:
    def ruled_out(reading: Reading) -> bool:
        distances = [abs(tint - each.tint) for each in swatches if reading.value in each.values]
        return min(distances, default=0) > apart

    return by_elimination(card, ruled_out, CONTENDER)
