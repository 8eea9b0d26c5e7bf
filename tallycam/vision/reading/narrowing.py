"""From the face net's classes to readings, weighed by what the game and the other cards allow."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from tallycam.models.runtime import Floats
from tallycam.models.shapes import HANDED, MIRRORED, READER_CLASSES, READER_VALUES
from tallycam.vision.cards import BACK, SAME_DESIGN, UNKNOWN, Expectation, Face, Reading

# These two stand in until the symbols have been counted and named.
SYMBOLS = Reading(Face.SYMBOLS)
SLAP = Reading(Face.SLAP)

_READINGS = {str(value): Reading.number(value) for value in READER_VALUES}
_READINGS |= {"symbols": SYMBOLS, "slap": SLAP, "back": BACK}
_BY_CLASS = [_READINGS.get(name, UNKNOWN) for name in READER_CLASSES]
_POSSIBLE = [*dict.fromkeys(_BY_CLASS)]
_NUMBERS = np.array([reading.face is Face.NUMBER for reading in _BY_CLASS])
_SYMBOLS = np.array([reading in (SYMBOLS, SLAP) for reading in _BY_CLASS])
_PICTURES = np.isin(READER_CLASSES, "unknown")
"""They come with decks of numbers."""
_HANDED, _MIRRORED = np.isin(READER_CLASSES, HANDED), np.isin(READER_CLASSES, MIRRORED)

_UNEXPECTED = 0.05
"""Not nought, or a card that plainly shows what the game lacks would become a sure other one."""
_ALL_ALIKE = np.isin(READER_CLASSES, ("back", "slap"))
_TWIN_ODDS, _MOST_TWINS = 2.0, 4
_MOST_ODDS = 4
_NEGLIGIBLE = 1e-4


def narrowed(classes: Floats, expect: Expectation) -> tuple[tuple[Reading, float], ...]:
    """The likely readings, best first. What is not expected comes out as `unknown`."""
    odds = (classes @ _shares(expect)).tolist()
    total = sum(odds)
    ranked = sorted(zip(_POSSIBLE, odds, strict=True), key=lambda entry: -entry[1])[:_MOST_ODDS]
    return tuple(
        (reading, chance / total) for reading, chance in ranked if chance > _NEGLIGIBLE * total
    )


@cache
def _shares(expect: Expectation) -> Floats:
    """How much of each class counts for each possible reading."""
    shares = np.zeros((len(_BY_CLASS), len(_POSSIBLE)), np.float32)
    for row, reading, is_picture in zip(shares, _BY_CLASS, _PICTURES, strict=True):
        if _allowed(reading, expect) and (expect.numbers or not is_picture):
            row[_POSSIBLE.index(reading)] = 1
        else:
            row[_POSSIBLE.index(UNKNOWN)] = _UNEXPECTED
    return shares


def among_their_like(cards: Sequence[Floats]) -> list[Floats]:
    """Cards on one table mostly come from one deck, and all are mirrored or none.

    So an oval among symbols is no nought, and a 5 among plain numerals is no mirrored 2.
    """
    classes = np.array(cards, np.float32).reshape(-1, len(_BY_CLASS))
    weighed = classes.copy()
    for sides in ((_NUMBERS | _MIRRORED | _PICTURES, _SYMBOLS), (_HANDED, _MIRRORED)):
        own = classes @ np.stack(sides, axis=1)
        votes = own.sum(axis=0) - own + 0.5
        shares = np.maximum(votes / votes.max(axis=1, keepdims=True), _UNEXPECTED)
        for side, share in zip(sides, shares.T, strict=True):
            weighed[:, side] *= share[:, None]
    return list(weighed)


def with_backs_alike(cards: Sequence[Floats], embeddings: Sequence[Floats]) -> list[Floats]:
    """A table shows few prints of any one picture card, but many of a back or a slap card."""
    classes, looks = np.array(cards, np.float32), np.array(embeddings)
    if len(classes) > 1:
        twins = np.minimum((looks @ looks.T > SAME_DESIGN).sum(axis=1) - 1, _MOST_TWINS)
        rivals = _ALL_ALIKE | _PICTURES
        faces = classes[:, rivals]
        weighed = faces * _TWIN_ODDS ** np.outer(twins, _ALL_ALIKE[rivals])
        scale = faces.sum(axis=1) / (weighed.sum(axis=1) + 1e-12)
        classes[:, rivals] = weighed * scale[:, None]
    return list(classes)


def _allowed(reading: Reading, expect: Expectation) -> bool:
    if reading.face is Face.NUMBER:
        return expect.numbers and reading.value in expect.values
    return expect.symbols or reading not in (SYMBOLS, SLAP)
