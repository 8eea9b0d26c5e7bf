"""Find the symbols on a card, name them, and say how likely the counts are."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest

import cv2
import numpy as np

from tallycam.models import runtime
from tallycam.models.runtime import Floats, sigmoid, softmax
from tallycam.models.shapes import (
    COUNTER_MARGIN,
    COUNTER_SIZE,
    HEAT_STRIDE,
    SYMBOL_KINDS,
    TRAIT_STRIDE,
)
from tallycam.vision.cards import Image, Mark, Reading
from tallycam.vision.geometry import Points, on_card, sides
from tallycam.vision.reading.pyramid import Pyramid

_FAINTEST_PEAK = 0.15
_EVEN_ODDS_PEAK = 0.42
_PEAK_SHARPNESS = 26
_LEAST_SPACING = 0.75
"""In radii: nearer peaks are one symbol."""
_GROUP_SHARPNESS = 12
_ALTERNATIVES = 3
_PLAIN = 0.98


@dataclass(frozen=True, slots=True)
class Count:
    marks: tuple[Mark, ...]
    odds: tuple[tuple[Reading, float], ...]
    slap_odds: tuple[tuple[Reading, float], ...]
    """What the card is if it shows one big symbol."""


def count_symbols(picture: Pyramid, quads: Sequence[Points]) -> list[Count]:
    """A card that leaves doubt is seen upside down too. What only one view shows is doubted."""
    if not quads:
        return []
    crops = [picture.cut(quad, COUNTER_SIZE, COUNTER_MARGIN) for quad in quads]
    first = _maps(crops)
    counts = [_count(quad, *maps) for quad, maps in zip(quads, first, strict=True)]
    if again := [index for index, count in enumerate(counts) if count.odds[0][1] < _PLAIN]:
        second = _maps([np.asarray(cv2.flip(crops[index], -1), np.uint8) for index in again])
        for index, turned in zip(again, second, strict=True):
            pairs = zip(first[index], turned, strict=True)
            counts[index] = _count(quads[index], *((a + b[..., ::-1, ::-1]) / 2 for a, b in pairs))
    return counts


def _maps(crops: Sequence[Image]) -> list[tuple[Floats, ...]]:
    heat, *traits = runtime.run("counter", crops)
    return list(zip(sigmoid(heat), *traits, strict=True))


def _count(quad: Points, heat: Floats, kinds: Floats, radii: Floats, likeness: Floats) -> Count:
    rows, columns = _peaks(heat, radii)
    presence = sigmoid((heat[rows, columns] - _EVEN_ODDS_PEAK) * _PEAK_SHARPNESS)
    cells = _trait_cells(rows, columns)
    vectors = likeness[:, *cells].T
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    kind_odds = _named_together(kinds[:, *cells].T, vectors, presence)
    unit = (np.stack([columns, rows], axis=1) + 0.5) / heat.shape[::-1]
    places = on_card(unit * (1 + 2 * COUNTER_MARGIN) - COUNTER_MARGIN, quad)
    width = sides(quad)[0]
    marks = [
        Mark(SYMBOL_KINDS[kind], (x, y), radius * width, chance, tuple(vector))
        for (x, y), radius, chance, kind, vector in zip(
            places.tolist(),
            radii[cells].tolist(),
            presence.tolist(),
            kind_odds.argmax(axis=1).tolist(),
            vectors.tolist(),
            strict=True,
        )
    ]
    counted = tuple(mark for mark in marks if mark.confidence > 0.5)
    return Count(counted, _odds(marks, kind_odds), _slap_odds(heat, kinds))


def _slap_odds(heat: Floats, kinds: Floats) -> tuple[tuple[Reading, float], ...]:
    row, column = _trait_cells(*np.divmod(heat.argmax(), heat.shape[1]))
    chances = softmax(kinds[:, row, column]).tolist()
    return tuple(zip(map(Reading.slap, SYMBOL_KINDS), chances, strict=True))


def _peaks(heat: Floats, radii: Floats) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns of the heatmap's peaks, one for each symbol."""
    tops = (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > _FAINTEST_PEAK)
    rows, columns = np.nonzero(tops)
    card_width = heat.shape[1] / (1 + 2 * COUNTER_MARGIN)
    spacing = radii[_trait_cells(rows, columns)] * (card_width * _LEAST_SPACING)
    apart = np.hypot(rows - rows[:, None], columns - columns[:, None])
    rank = (-heat[tops]).argsort(kind="stable").argsort()
    outdone = (apart <= np.minimum(spacing, spacing[:, None])) & (rank < rank[:, None])
    kept = ~outdone.any(axis=1)
    return rows[kept], columns[kept]


def _trait_cells(rows: np.ndarray, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return rows * HEAT_STRIDE // TRAIT_STRIDE, columns * HEAT_STRIDE // TRAIT_STRIDE


def _named_together(kinds: Floats, likeness: Floats, presence: Floats) -> Floats:
    """Prints of one figure share their evidence, so that glare on one doesn't rename it."""
    weights = np.exp((likeness @ likeness.T - 1) * _GROUP_SHARPNESS) * (presence + 1e-3)
    return softmax(weights @ kinds / weights.sum(axis=1, keepdims=True))


def _odds(marks: Sequence[Mark], kind_odds: Floats) -> tuple[tuple[Reading, float], ...]:
    """The best counts, and those that changing one decision would give."""
    counts = Counter(mark.kind for mark in marks if mark.confidence > 0.5)
    best = 1.0
    rivals = defaultdict[tuple[str | None, str | None], float](float)

    def with_change(fewer: str | None, more: str | None) -> Reading:
        return Reading.symbols({k: counts[k] - (k == fewer) + (k == more) for k in SYMBOL_KINDS})

    names: dict[str, float] = {}
    for mark, odds in zip(marks, kind_odds.tolist(), strict=True):
        counted, doubt = mark.confidence > 0.5, min(mark.confidence, 1 - mark.confidence)
        best *= 1 - doubt
        rivals[(mark.kind, None) if counted else (None, mark.kind)] += doubt / (1 - doubt)
        if counted:
            second, first = sorted(odds)[-2:]
            rivals[mark.kind, SYMBOL_KINDS[odds.index(second)]] += second / first
            # Doubts about one kind's name go together, so only the worst of them counts.
            names[mark.kind] = min(names.get(mark.kind, 1), first)
    best *= math.prod(names.values())
    against = sum(rivals.values()) or 1
    others = [
        (with_change(*change), min((1 - best) * rivals[change] / against, best))
        for change in nlargest(_ALTERNATIVES, rivals, key=rivals.__getitem__)
    ]
    return ((Reading.symbols(counts), best), *others)
