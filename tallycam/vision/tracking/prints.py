"""Whether two cards of symbols are one print. Counts cannot tell: it takes their arrangement."""

import math

import numpy as np
from numpy.typing import NDArray

from tallycam.vision.cards import Card

SAME_SPOT = 0.06  # card lengths between two sights of one symbol
MOST, NEARLY_ALL = 0.75, 0.92  # of the symbols


def length_of(card: Card) -> float:
    a, b, c, d = card.corners
    return max(math.dist(a, b) + math.dist(c, d), math.dist(b, c) + math.dist(d, a)) / 2


def is_same_print(card: Card, known: Card) -> bool:
    """Wherever and whichever way up it now lies."""
    if card.reading.face is not known.reading.face or not (card.reading.counts and card.marks):
        return card.reading == known.reading
    here, there = np.array(card.corners), np.array(known.corners)
    places = np.column_stack([_places(card), np.ones(len(card.marks))])
    frame = np.linalg.pinv(np.column_stack([here, np.ones(4)]))
    laid = (places @ frame @ np.roll(there, turn, axis=0) for turn in range(4))
    shared = max(_shared(each, card, known) for each in (_places(card), *laid))
    # Decks that print in rows make unlike cards share most of their arrangement.
    plainly_unlike = card.sure and known.sure and card.reading != known.reading
    return shared >= (NEARLY_ALL if plainly_unlike else MOST) * max(
        len(card.marks), len(known.marks)
    )


def is_part_of(card: Card, known: Card) -> bool:
    """Its symbols lie where some of the known card's lay. Elsewhere, a few fit by chance."""
    share = NEARLY_ALL if card.sure and known.sure else MOST
    return bool(card.marks) and _shared(_places(card), card, known) >= share * len(card.marks)


def _places(card: Card) -> NDArray[np.float64]:
    return np.array([mark.at for mark in card.marks]).reshape(-1, 2)


def _shared(places: NDArray[np.float64], card: Card, known: Card) -> int:
    near = np.linalg.norm(places[:, None] - _places(known), axis=2) < SAME_SPOT * length_of(known)
    alike = [[mark.kind == other.kind for other in known.marks] for mark in card.marks]
    return int((near & np.array(alike, bool)).any(axis=1).sum())
