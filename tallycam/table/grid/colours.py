"""Let the deck's colours settle a doubt between two values, where the picture proves that they can.

Nothing is assumed about the deck. Colour counts only if the cards that are sure, in the same
picture and so in the same light, show that it follows the value.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np

from tallycam.engine.setup import Game
from tallycam.vision.cards import Card, Doubt, Image, Reading
from tallycam.vision.geometry import rectify
from tallycam.vision.plane import as_complex

SETTLED_BY_COLOUR = (Doubt.SIX_OR_NINE, Doubt.UNCLEAR)
"""Glare and covering spoil a card's colour along with its numeral."""
TWO_HORSE_RACE = 0.95
"""How much of the odds the two likeliest readings must hold between them."""

# Distances between tints, in the a and b of CIELAB.
ALIKE = 14.0
DISTINCT = 22.0
CLEAR_MARGIN = 2.5
FEWEST_PROOFS = 2

SKYJO_BANDS = (range(-2, 0), range(1), range(1, 5), range(5, 9), range(9, 13))
SAMPLES = (24, 32)
VIVID_SHARE = 0.2


def settle_by_colour(image: Image, cards: Sequence[Card], game: Game) -> list[Card]:
    """The same cards, less the doubts that their colours settle."""
    if not any(map(_between_two_values, cards)):
        return list(cards)
    swatches = [
        (_band(card.reading.value, game), _tint(image, card))
        for card in cards
        if card.sure and card.reading.value is not None
    ]
    likenesses = [abs(a - b) for (one, a), (other, b) in combinations(swatches, 2) if one == other]
    if len(likenesses) < FEWEST_PROOFS or max(likenesses) > DISTINCT:
        return list(cards)
    return [
        _settled(card, _tint(image, card), swatches) if _between_two_values(card) else card
        for card in cards
    ]


def _tint(image: Image, card: Card) -> complex:
    """The colour of a card's most vivid parts, as a + ib."""
    face = rectify(image, card.corners, SAMPLES, margin=-0.08).astype(np.float32) / 255
    lab = cv2.cvtColor(face, cv2.COLOR_BGR2Lab)
    tints = as_complex(lab[..., 1:]).ravel()
    return complex(tints[np.abs(tints) >= np.quantile(np.abs(tints), 1 - VIVID_SHARE)].mean())


def _between_two_values(card: Card) -> bool:
    rivals = card.odds[:2]
    return (
        card.doubt in SETTLED_BY_COLOUR
        and sum(reading.value is not None for reading, _ in rivals) == 2
        and sum(odds for _, odds in rivals) >= TWO_HORSE_RACE
    )


def _band(value: int, game: Game) -> range:
    """The values that are printed in the same colour as this one."""
    bands = SKYJO_BANDS if game is Game.SKYJO else ()
    return next((band for band in bands if value in band), range(value, value + 1))


def _settled(card: Card, own: complex, swatches: list[tuple[range, complex]]) -> Card:
    def distance(rival: tuple[Reading, float]) -> float:
        alike = (abs(own - colour) for band, colour in swatches if rival[0].value in band)
        return min(alike, default=np.inf)

    winner, loser = sorted(card.odds[:2], key=distance)
    near, far = distance(winner), distance(loser)
    # With no sure card of the losing value in sight, it might be printed in this very colour.
    if near > ALIKE or not max(DISTINCT, CLEAR_MARGIN * near) < far < np.inf:
        return card
    return replace(card, odds=((winner[0], winner[1] + loser[1]), *card.odds[2:]), doubt=None)
