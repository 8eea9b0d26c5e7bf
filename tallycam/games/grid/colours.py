"""Let the deck's colours settle a doubt between values, where the picture proves that they can.

Nothing is assumed about the deck. The sure cards, in the same picture and so in the same light,
must show that equal values have equal colours. A value is then ruled out for a card of plainly
another colour. Likeness alone proves nothing, since several values may share a colour.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import cv2
import numpy as np

from tallycam.engine.setup import Game
from tallycam.vision.cards import Card, Frame, Image, Reading
from tallycam.vision.geometry import rectify
from tallycam.vision.reading.evidence import by_elimination, is_between_values
from tallycam.vision.reading.plane import as_complex
from tallycam.vision.tracking.tracks import Track

CONTENDER = 0.25
FEWEST_PROOFS = 3
"""Sure cards that repeat a value. With four colours dealt at random, they agree once in 64."""
DISTINCT = 10.0
"""The least distance between two colours, in the a and b of CIELAB."""
CLEAR_MARGIN = 2.0
"""How many times further apart than cards of one value two colours must be."""

SKYJO_BANDS = (range(-2, 0), range(1), range(1, 5), range(5, 9), range(9, 13))
SAMPLES = (24, 32)
VIVID_SHARE = 0.2
EVERY = 5.0  # seconds


@dataclass(frozen=True)
class _Swatch:
    values: range
    """Those that are printed in this colour for certain."""
    tint: complex


class Colours:
    """On a live table. A verdict is kept, since a hand may later hide the cards that proved it."""

    def __init__(self, game: Game) -> None:
        self._game, self._judged_at = game, -EVERY
        self._verdicts: dict[tuple[Track, float], Card] = {}

    def look_again(self) -> None:
        self._judged_at = -EVERY

    def revise(self, frame: Frame, cards: Mapping[Track, Card]) -> dict[Track, Card]:
        unsure = {(track, track.since) for track, card in cards.items() if not card.sure}
        self._verdicts = {key: card for key, card in self._verdicts.items() if key in unsure}
        arrived = any(since > self._judged_at for _, since in unsure)
        if arrived or frame.time - self._judged_at >= EVERY:
            self._judged_at = frame.time
            in_view = {track: card for track, card in cards.items() if not track.hidden}
            settled = settle_by_colour(frame.image, list(in_view.values()), self._game)
            pairs = zip(in_view, settled, strict=True)
            self._verdicts |= {(t, t.since): card for t, card in pairs if card is not cards[t]}
        kept = self._verdicts.items()
        return {**cards} | {t: replace(card, corners=t.card.corners) for (t, _), card in kept}


def settle_by_colour(image: Image, cards: Sequence[Card], game: Game) -> list[Card]:
    """The same cards, less the doubts that their colours settle."""
    if not any(map(is_between_values, cards)):
        return list(cards)
    swatches = [
        _Swatch(_band(card.reading.value, game), _tint(image, card))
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


def _band(value: int, game: Game) -> range:
    bands = SKYJO_BANDS if game is Game.SKYJO else ()
    return next((band for band in bands if value in band), range(value, value + 1))


def _settled(card: Card, tint: complex, swatches: list[_Swatch], apart: float) -> Card:
    def ruled_out(reading: Reading) -> bool:
        distances = [abs(tint - each.tint) for each in swatches if reading.value in each.values]
        return min(distances, default=0) > apart

    return by_elimination(card, ruled_out, CONTENDER)
