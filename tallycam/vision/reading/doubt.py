"""Whether a reading is sure, and if it is not, why."""

from collections.abc import Iterable
from statistics import median

import cv2
import numpy as np

from tallycam.vision.cards import Card, Doubt, Face, Image, Reading
from tallycam.vision.geometry import overlap, rectify, share_inside, sides

SURE_ENOUGH = 0.9

_EASILY_MISTAKEN: dict[int | None, float] = {1: 0.97, 11: 0.97, 6: 0.95, 9: 0.95}
"""Any numeral that is too thin to make out looks like a 1, and a speck passes for a 6's dot."""

# Hiding a little of an 8 makes a convincing 3, so for numerals a slight suspicion is enough.
_NUMERAL_OBSCURED, _SYMBOLS_OBSCURED = 0.1, 0.35
_UNDER_ANOTHER, _OVERLAID = 0.04, 0.01  # White on white, the edge of the upper card hardly shows.
_WHOLLY_INSIDE = 0.97
# In pixels: below the first no card is trusted; below the second, size explains a doubt.
_NARROWEST, _NARROW = 20, 40
_SMALLEST_SYMBOL, _SMALL_SYMBOL = 2.5, 5
_SAMPLE_SIZE = (48, 64)
_GLARE_LEVEL, _GLARE_ABOVE_PAPER, _GLARE_SHARE = 235, 25, 0.03
_SOFT_EDGES = 0.3
_SIX_AND_NINE = {Reading.number(6), Reading.number(9)}


def doubt_about(
    image: Image, card: Card, obscured: float, others: Iterable[Card] = ()
) -> Doubt | None:
    """`obscured` is the chance that something hides what matters on the card."""
    width = min(sides(card.corners))
    symbol = median([mark.radius for mark in card.marks] or [np.inf])
    if width < _NARROWEST or symbol < _SMALLEST_SYMBOL:
        return Doubt.TOO_SMALL
    has_symbols = card.reading.face in (Face.SYMBOLS, Face.SLAP)
    hidden = obscured > (_SYMBOLS_OBSCURED if has_symbols else _NUMERAL_OBSCURED)
    if card.reading.counts and obscured > _UNDER_ANOTHER:
        hidden |= any(overlap(card.corners, other.corners) > _OVERLAID for other in others)
    needed = _EASILY_MISTAKEN.get(card.reading.value, SURE_ENOUGH)
    if card.confidence >= needed and not hidden and card.reading.face is not Face.UNKNOWN:
        return None
    if not hidden and {card.reading, card.runner_up} == _SIX_AND_NINE:
        return Doubt.SIX_OR_NINE
    if share_inside(card.corners, (image.shape[1], image.shape[0])) < _WHOLLY_INSIDE:
        return Doubt.CUT_OFF
    sample = rectify(image, card.corners, _SAMPLE_SIZE)
    if _has_glare(sample):
        return Doubt.GLARE
    if hidden:
        return Doubt.COVERED
    if width < _NARROW or symbol < _SMALL_SYMBOL:
        return Doubt.TOO_SMALL
    if card.reading.face is Face.UNKNOWN and card.confidence >= SURE_ENOUGH:
        return Doubt.UNFAMILIAR
    return Doubt.BLURRED if _is_blurred(sample) else Doubt.UNCLEAR


def _has_glare(sample: Image) -> bool:
    """A broad patch that is white, and whiter than the card's own paper."""
    whiteness = sample.min(axis=2)
    level = max(_GLARE_LEVEL, float(np.median(whiteness)) + _GLARE_ABOVE_PAPER)
    broad = cv2.erode(whiteness, np.ones((7, 7), np.uint8))
    return bool((broad > level).mean() > _GLARE_SHARE)


def _is_blurred(sample: Image) -> bool:
    """Even the steepest edge climbs only a small part of the card's contrast in one pixel."""
    grey = cv2.cvtColor(sample, cv2.COLOR_BGR2GRAY).astype(np.float32)[4:-4, 4:-4]
    steepest = max(np.percentile(np.abs(np.diff(grey, axis=axis)), 99.5) for axis in (0, 1))
    return bool(steepest < _SOFT_EDGES * np.ptp(grey))
