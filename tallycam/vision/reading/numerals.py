"""A close look at a card's numerals, wherever the reader says that they are printed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tallycam.models import runtime
from tallycam.models.runtime import Floats, sigmoid, softmax
from tallycam.models.shapes import (
    MIRRORED,
    NO_NUMERAL,
    NOT_A_CARD,
    NUMERAL_CLASSES,
    NUMERAL_MAP,
    NUMERAL_SIZE,
    READER_CLASSES,
    READER_MARGIN,
    TURNED,
)
from tallycam.vision.geometry import (
    UNIT_SQUARE,
    Points,
    as_points,
    homography,
    on_card,
    project,
    turned,
)
from tallycam.vision.reading.pyramid import Pyramid

_LEAST_VOTE, _MOST_NUMERALS = 0.15, 5
_SAME_NUMERAL = 1.0  # cells
_MIDDLE = 0.07
"""Of the card's height, from its middle. A numeral beyond that stands upright at its own end."""

_IS_A_FACE = np.isin(READER_CLASSES, (NOT_A_CARD, MIRRORED), invert=True)
_FACES = np.array(READER_CLASSES)[_IS_A_FACE]
_IS_BARE = np.isin(_FACES, ("slap", "symbols", "back"))

_UPRIGHT = 0.99


class Trust(NamedTuple):
    """How the two nets' answers are weighed. `benchmarks/numerals.py` fits it."""

    readers_say: float = 0.8
    close_say: float = 1.2
    shared: float = 0.5
    """How far a card's numerals, which are one print in one light, count as one witness."""
    mistaken_for_a_sign: float = 0.22
    always_possible: float = 4e-4
    ornament_on_a_picture: float = 0.84
    ornament_on_any_other: float = 4.2


_FITTED = Trust()


@dataclass(frozen=True, slots=True, eq=False)
class Votes:
    """The reader's, as `NUMERAL_MAP` describes them, and the outline of the crop that it saw."""

    cells: Floats
    cut: Points


@dataclass(frozen=True, slots=True, eq=False)
class Numeral:
    window: Points
    """In the picture."""
    chance: float
    is_in_the_middle: bool


def window_on(at: Sequence[float], size: Sequence[float], upside_down: bool = False) -> Points:
    """Round a numeral, in fractions of the card, with room for a minus and for the mark of a 6."""
    (x, y), across, down = at, 0.68 * size[0] + 0.42 * size[1], 0.85 * size[1]
    left, right, top, bottom = x - across, x + across, y - down, y + down
    window = as_points([(left, top), (right, top), (right, bottom), (left, bottom)])
    return turned(window, 2 * upside_down)


def centre_and_size(outline: Points) -> tuple[Points, Points]:
    """Along the axes, whichever corner it starts from."""
    centre = outline.mean(axis=0)
    return centre, 2 * np.abs(outline - centre).mean(axis=0)


def numerals_on(votes: Votes, corners: Points) -> list[Numeral]:
    """The likeliest first, and always one: a medallion too is worth a look."""
    chances = sigmoid(votes.cells[..., 0])
    rows, columns = np.nonzero(chances >= min(_LEAST_VOTE, chances.max()))
    chances, cast = chances[rows, columns], votes.cells[rows, columns, 1:]
    cast[:, :2] += np.column_stack([columns, rows]) + 0.5
    to_card = homography(corners, UNIT_SQUARE) @ homography(UNIT_SQUARE, votes.cut)
    numerals: list[Numeral] = []
    while chances.any() and len(numerals) < _MOST_NUMERALS:
        apart = np.linalg.norm(cast[:, :2] - cast[chances.argmax(), :2], axis=1)
        agreeing = chances * (apart < _SAME_NUMERAL)
        vote = agreeing**2 @ cast / (agreeing @ agreeing)
        cells = (UNIT_SQUARE - 0.5) * np.exp(vote[2:]) + vote[:2]
        outline = project(cells / NUMERAL_MAP * (1 + 2 * READER_MARGIN) - READER_MARGIN, to_card)
        at, size = centre_and_size(outline)
        window = on_card(window_on(at.tolist(), size.tolist(), at[1] > 0.5 + _MIDDLE), corners)
        numerals.append(Numeral(window, float(chances.max()), abs(at[1] - 0.5) < _MIDDLE))
        chances = chances - agreeing
    return numerals


def read_numerals(picture: Pyramid, cards: Sequence[Sequence[Numeral]]) -> list[Floats]:
    """For each card, a row a numeral with the probability of each of `NUMERAL_CLASSES`."""
    crops = [picture.cut(each.window, NUMERAL_SIZE) for numerals in cards for each in numerals]
    if not crops:
        return []
    [seen] = runtime.run("numerals", crops)
    return np.split(softmax(seen), np.cumsum([len(numerals) for numerals in cards])[:-1])


def with_numerals(
    classes: Floats, numerals: Sequence[Numeral], seen: Floats, trust: Trust = _FITTED
) -> Floats:
    """The reader's classes, mended. A numeral says nothing of mirrors, or of what is a card."""
    agreeing = np.stack([_agreement(each.is_in_the_middle, trust) for each in numerals])
    fits = np.einsum("ns,nsf->nf", seen, agreeing) + trust.always_possible
    say = np.sqrt([each.chance for each in numerals])
    say *= trust.close_say / max(say.sum(), 1) ** trust.shared
    faces = classes[_IS_A_FACE] + 1e-12
    # The faces with no numeral keep their odds among themselves.
    groups = np.where(_IS_BARE, faces[_IS_BARE].sum(), faces)
    faces *= groups ** (trust.readers_say - 1) * np.exp(say @ np.log(fits))
    mended = classes.copy()
    mended[_IS_A_FACE] = faces / faces.sum() * classes[_IS_A_FACE].sum()
    return mended


@lru_cache
def _agreement(is_in_the_middle: bool, trust: Trust) -> Floats:
    """How well each of `NUMERAL_CLASSES` fits each face. In the middle, either end may be up."""
    upright = 0.5 if is_in_the_middle else _UPRIGHT
    rows = {seen: np.isin(_FACES, seen).astype(np.float32) for seen in NUMERAL_CLASSES}
    for value, turned_value in TURNED.items():
        rows[turned_value], rows[value] = (2 * p * rows[value] for p in (1 - upright, upright))
    rows["unknown"] = np.maximum(rows["unknown"], trust.mistaken_for_a_sign)
    rows[NO_NUMERAL] = np.where(
        _FACES == "unknown", trust.ornament_on_a_picture, trust.ornament_on_any_other
    )
    return np.array([*rows.values()], np.float32)
