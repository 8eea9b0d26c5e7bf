"""A card that is dealt onto earlier ones. Their symbols peek out, and pass for its own.

Whatever was printed at just that place before the card came is not on it.
"""

import math
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from tallycam.games.lucky.identity import shows_whole
from tallycam.games.lucky.sights import Sight
from tallycam.vision.cards import Card, Doubt, Image, Mark, Reading
from tallycam.vision.geometry import (
    UNIT_SQUARE,
    Points,
    area,
    as_points,
    grown,
    homography,
    on_card,
    overlap,
    project,
    rectify,
    sides,
    upright,
)
from tallycam.vision.reading.doubt import SURE_ENOUGH
from tallycam.vision.tracking.motion import Motion

SIZES_KEPT = 3
MARGIN = 0.4  # of a card, on every side
SIZE = (180, 240)
PART_OF_A_CARD, ONE_CARD, HELD_UP = 0.85, 1.12, 2.0  # times a card's area
# Shares of a symbol's contrast with the paper.
INK, TRACE_OF_INK = 0.55, 0.35
NEW_INK = 0.02  # share of a symbol
REACH = 1.3  # radii
FEWEST_OWN = 2  # symbols; one alone may be a fingertip
LEAST_OWN = 0.4  # share of the symbols


@dataclass(frozen=True, slots=True, eq=False)
class _Layer:
    """The pile as it looked while one card was on top."""

    card: Sight
    picture: Image

    @classmethod
    def of(cls, card: Sight, image: Image) -> "_Layer":
        return cls(card, rectify(image, card.corners, SIZE, MARGIN))

    def showing(self, marks: Sequence[Mark], image: Image) -> list[Mark]:
        """Those that were there already."""
        outline = grown(self.card.corners, MARGIN)
        then, now = map(_off_paper, (self.picture, rectify(image, outline, SIZE)))
        places = project([mark.at for mark in marks], homography(outline, UNIT_SQUARE * SIZE))
        scale = math.sqrt(math.prod(SIZE) / area(outline))
        old = []
        for mark, (x, y) in zip(marks, places.astype(int).tolist(), strict=True):
            reach = max(2, round(REACH * mark.radius * scale))
            if reach <= x < SIZE[0] - reach and reach <= y < SIZE[1] - reach:
                box = np.s_[y - reach : y + reach + 1, x - reach : x + reach + 1]
                old += [mark] * _was_inked(then[box], now[box])
        return old


class Pile:
    def __init__(self) -> None:
        self._layers: list[_Layer] = []  # the top one first, and the one that it lies on
        self._sizes: deque[tuple[float, float]] = deque(maxlen=SIZES_KEPT)

    @property
    def outline(self) -> Points | None:
        """Of its top card, at the size that a card truly has."""
        if not self._layers:
            return None
        corners, size = upright(self._layers[0].card.corners), self._card_size
        return on_card((UNIT_SQUARE - 0.5) * size / sides(corners) + 0.5, corners)

    @property
    def _card_size(self) -> tuple[float, float]:
        return sorted(self._sizes, key=math.prod)[(len(self._sizes) - 1) // 2]

    def add(self, card: Sight, image: Image) -> None:
        """A card has been revealed."""
        beneath = [each for each in self._layers if overlap(each.card.corners, card.corners)][:1]
        if not beneath:  # Only a card that lies alone shows how large one is.
            self._sizes.append(sides(upright(card.corners)))
        self._layers = [_Layer.of(card, image), *beneath]

    def renew(self, card: Sight, image: Image) -> None:
        """The top card is seen again, free of hands."""
        if self._layers:
            self._layers[0] = _Layer.of(card, image)
        else:
            self.add(card, image)

    def clear(self) -> None:
        self._layers = []

    def follow(self, motion: Motion) -> None:
        if motion.cut:
            self.clear()
            self._sizes.clear()
        elif motion.bump is not None:
            self._layers = [replace(each, card=each.card.carried(motion)) for each in self._layers]

    def uppermost(self, sight: Sight, image: Image) -> Sight:
        """The same sight without the symbols of the cards beneath, or else in doubt."""
        if (outline := self.outline) is None or not sight.is_boxed_by(outline):
            return sight
        own = self._without_strays(sight, image)
        cards = area(sight.corners) / area(outline)
        if sight.reading.counts and (cards < PART_OF_A_CARD or ONE_CARD < cards < HELD_UP):
            return replace(own, card=replace(own.card, doubt=own.card.doubt or Doubt.COVERED))
        return own

    def _without_strays(self, sight: Sight, image: Image) -> Sight:
        marks = sight.card.marks
        if not sight.reading.counts or len(marks) <= FEWEST_OWN:
            return sight
        for layer in self._layers:
            if not overlap(layer.card.corners, sight.corners):
                break
            if shows_whole(sight, layer.card):
                continue  # In a new light, its own ink could pass for another card's.
            old = layer.showing(marks, image)
            own = [mark for mark in marks if mark not in old]
            if len(own) >= max(FEWEST_OWN, LEAST_OWN * len(marks)):  # or it is this layer's card
                strays = self._strays(sight, old, own)
                return replace(sight, card=_without(sight.card, strays)) if strays else sight
        return sight

    def _strays(self, sight: Sight, old: Sequence[Mark], own: Sequence[Mark]) -> list[Mark]:
        """Now and then a symbol falls just where another was; often, in a deck printed in rows."""
        hull = cv2.convexHull(as_points([mark.at for mark in own]))
        strays = [mark for mark in old if _depth(mark, hull) < -1]
        if len(old) - len(strays) > 1:
            return []
        is_one_card = area(sight.corners) < ONE_CARD * math.prod(self._card_size)
        return [mark for mark in strays if not is_one_card or _depth(mark, sight.corners) < 1]


def _off_paper(picture: Image) -> NDArray[np.float32]:
    """How far each colour is from the paper's, as a share of it: the same in any light."""
    height, width = picture.shape[:2]
    middle = picture[height // 3 : -height // 3 : 4, width // 3 : -width // 3 : 4]
    return np.asarray(picture / (np.median(middle, (0, 1)).astype(np.float32) + 1) - 1)


def _was_inked(then: NDArray[np.float32], now: NDArray[np.float32]) -> bool:
    """A symbol that the new card cuts in half has lost ink, but has gained none."""
    middle = np.s_[len(now) // 4 : -len(now) // 4, len(now) // 4 : -len(now) // 4]
    strength = np.linalg.norm(now[middle], axis=2)
    colour = np.median(now[middle][strength >= INK * strength.max()], axis=0)
    # By its own colour, or the dark border of a card beside it would count as its ink.
    inked = np.linalg.norm(now - colour, axis=2) < (1 - INK) * np.linalg.norm(colour)
    _, blots = cv2.connectedComponents(inked.view(np.uint8))
    symbol = inked & (blots == np.bincount(blots[middle].ravel(), inked[middle].ravel()).argmax())
    is_new = then[symbol] @ colour < TRACE_OF_INK * (colour @ colour)
    if not symbol.any() or is_new.mean() > NEW_INK:
        return False
    change = np.linalg.norm((now - then)[symbol].mean(axis=0))
    return bool(change < TRACE_OF_INK * np.linalg.norm(colour))


def _depth(mark: Mark, outline: ArrayLike) -> float:
    """How many of its radii a symbol lies inside an outline."""
    inside = cv2.pointPolygonTest(as_points(outline), mark.at, measureDist=True)
    return inside / max(mark.radius, 1)


def _without(card: Card, strays: Sequence[Mark]) -> Card:
    """Doubts about the strays go with them."""
    fewer = Counter(mark.kind for mark in strays)
    odds = [
        (replace(reading, counts=tuple((k, max(0, n - fewer[k])) for k, n in reading.counts)), odd)
        for reading, odd in card.odds
    ]
    confidence = min(1, card.confidence / math.prod(mark.confidence for mark in strays))
    spare = (1 - confidence) / max(1 - card.confidence, 1e-6)
    rivals: list[tuple[Reading, float]] = [(reading, odd * spare) for reading, odd in odds[1:]]
    is_cleared = confidence >= SURE_ENOUGH > card.confidence and card.doubt is not Doubt.COVERED
    marks = tuple(mark for mark in card.marks if mark not in strays)
    doubt = None if is_cleared else card.doubt
    return Card(card.corners, ((odds[0][0], confidence), *rivals), doubt, marks)
