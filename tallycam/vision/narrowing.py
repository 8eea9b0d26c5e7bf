"""From the face net's classes to readings, weighed by what the game and the other cards allow."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from tallycam.models.runtime import Floats
from tallycam.models.shapes import READER_CLASSES, READER_VALUES
from tallycam.vision.cards import BACK, UNKNOWN, Expectation, Face, Reading

# These two stand in until the symbols have been counted and named.
SYMBOLS = Reading(Face.SYMBOLS)
SLAP = Reading(Face.SLAP)

_READINGS = {str(value): Reading.number(value) for value in READER_VALUES}
_READINGS |= {"symbols": SYMBOLS, "slap": SLAP, "back": BACK}
_BY_CLASS = [_READINGS.get(name, UNKNOWN) for name in READER_CLASSES]
_NUMBERS = np.array([reading.face is Face.NUMBER for reading in _BY_CLASS])
_SYMBOLS = np.array([reading in (SYMBOLS, SLAP) for reading in _BY_CLASS])

_UNEXPECTED = 0.05
"""Not nought, or a card that plainly shows what the game lacks would become a sure other one."""
_MOST_ODDS = 4
_NEGLIGIBLE = 1e-4


def narrowed(classes: Floats, expect: Expectation) -> tuple[tuple[Reading, float], ...]:
    """The likely readings, best first. What is not expected comes out as `unknown`."""
    odds: defaultdict[Reading, float] = defaultdict(float)
    for reading, chance in zip(_BY_CLASS, classes.tolist(), strict=True):
        if _allowed(reading, expect):
            odds[reading] += chance
        else:
            odds[UNKNOWN] += chance * _UNEXPECTED
    total = sum(odds.values())
    ranked = sorted(odds.items(), key=lambda entry: -entry[1])[:_MOST_ODDS]
    return tuple(
        (reading, chance / total) for reading, chance in ranked if chance > _NEGLIGIBLE * total
    )


def among_their_like(cards: Sequence[Floats]) -> list[Floats]:
    """Cards on one table mostly come from one deck: an oval among symbols is no nought."""
    numbers = [float(classes[_NUMBERS].sum()) for classes in cards]
    symbols = [float(classes[_SYMBOLS].sum()) for classes in cards]
    weighed = []
    for classes, own_number, own_symbols in zip(cards, numbers, symbols, strict=True):
        votes = np.array([sum(numbers) - own_number, sum(symbols) - own_symbols]) + 0.5
        for_numbers, for_symbols = np.maximum(votes / votes.max(), _UNEXPECTED)
        prior = np.where(_NUMBERS, for_numbers, np.where(_SYMBOLS, for_symbols, 1))
        weighed.append(np.asarray(classes * prior, np.float32))
    return weighed


def _allowed(reading: Reading, expect: Expectation) -> bool:
    if reading.face is Face.NUMBER:
        return expect.numbers and reading.value in expect.values
    return expect.symbols or reading not in (SYMBOLS, SLAP)
