"""Whether two sights are of one card. Counts cannot tell: it takes the symbols' arrangement."""

import numpy as np
from numpy.typing import NDArray

from tallycam.table.lucky.survey import Sight
from tallycam.vision.geometry import Points, as_points, homography, project, turned

SAME_PLACE = 0.055  # card lengths between two sights of one symbol
SAME_SHARE = 0.6  # of the symbols
MISREAD_SYMBOLS = 1  # by which two sure readings of one card may differ


def is_same_card(sight: Sight, known: Sight) -> bool:
    """Wherever and however it now lies, and even if part of it is hidden."""
    seen, remembered = len(sight.card.marks), len(known.card.marks)
    if sight.reading.face is not known.reading.face:
        return False
    if sight.reading.symbol or not seen or not remembered:
        return sight.reading == known.reading
    shared = _shared_symbols(sight, known)
    if sight.plain and known.plain:
        # Decks that print in rows make unlike cards share most of their arrangement.
        differs = sight.reading != known.reading and seen - shared > MISREAD_SYMBOLS
        return not differs and shared >= SAME_SHARE * max(seen, remembered)
    whole = seen if known.clear else min(seen, max(remembered, seen // 2))
    return shared >= SAME_SHARE * (max(whole, remembered) if sight.plain else whole)


def _shared_symbols(sight: Sight, known: Sight) -> int:
    """The most symbols that agree in kind and place, with one card laid on the other."""
    places, kinds = _symbols(sight)
    known_places, known_kinds = _symbols(known)
    alike = kinds[:, None] == known_kinds
    # The corners of a half-hidden card are unreliable, so it is also tried just where it lies.
    turns = (homography(turned(sight.corners, turn), known.corners) for turn in range(4))
    laid = np.stack([places, *(project(places, turn) for turn in turns)])
    near = np.linalg.norm(laid[:, :, None] - known_places, axis=3) < SAME_PLACE * known.length
    return int((near & alike).any(axis=2).sum(axis=1).max())


def _symbols(sight: Sight) -> tuple[Points, NDArray[np.str_]]:
    marks = sight.card.marks
    return as_points([mark.at for mark in marks]), np.array([mark.kind for mark in marks])
