"""Whether two sights are of one card. Counts cannot tell: it takes the symbols' arrangement."""

import numpy as np
from numpy.typing import NDArray

from tallycam.games.lucky.sights import Sight
from tallycam.vision.geometry import Points, as_points, homography, overlap, project, turned

SAME_PLACE = 0.055  # card lengths between two sights of one symbol
SAME_SHARE = 0.6  # of the symbols
MOST, WHOLE = 0.75, 0.85  # of the symbols
SAME_POSE = 0.9  # overlap
FEWEST_SHARED, TELLING = 3, 6  # symbols
NUDGE = 0.2  # card lengths
MISREAD_SYMBOLS = 1  # by which two sure readings of one card may differ


def is_same_card(sight: Sight, known: Sight) -> bool:
    """Wherever and however it now lies, and even if part of it is hidden."""
    seen, remembered = len(sight.card.marks), len(known.card.marks)
    if sight.reading.face is not known.reading.face:
        return False
    if sight.reading.symbol or not seen or not remembered:
        return sight.reading == known.reading
    if shows_whole(sight, known):
        return True
    in_place, shared = _shared_symbols(sight, known)
    if sight.card.sure and known.plain and sight.reading == known.reading:
        return shared >= MOST * seen  # On crowded cards, half of the symbols can fit by chance.
    if sight.plain and known.plain:
        # Another card may lie on it, or one beneath may be taken for part of it.
        is_cut_otherwise = overlap(sight.corners, known.corners) < SAME_POSE or in_place == seen
        if is_cut_otherwise and in_place >= max(FEWEST_SHARED, SAME_SHARE * min(seen, remembered)):
            return True
        # Decks that print in rows make unlike cards share most of their arrangement.
        differs = sight.reading != known.reading and seen - shared > MISREAD_SYMBOLS
        return not differs and shared >= SAME_SHARE * max(seen, remembered)
    whole = seen if known.clear else min(seen, max(remembered, seen // 2))
    if sight.clear and sight.still:
        # A few symbols always fit a crowded card somehow, so a part counts only where it lay.
        is_part = not sight.plain and in_place >= SAME_SHARE * whole
        return is_part or shared >= SAME_SHARE * max(whole, remembered)
    return shared >= SAME_SHARE * whole


def lies_as(sight: Sight, place: Sight) -> bool:
    """It reads the same, and has not moved. On a pile, its symbols tell better than its box."""
    if sight.reading != place.reading:
        return False
    if overlap(sight.corners, place.corners) > SAME_POSE:
        return True
    symbols = len(sight.card.marks)
    return symbols >= FEWEST_SHARED and _shared_symbols(sight, place)[0] == symbols


def shows_whole(sight: Sight, known: Sight) -> bool:
    """Nearly all the known card's symbols lie as they did, so it is that card, uncovered."""
    if min(len(sight.card.marks), len(known.card.marks)) < FEWEST_SHARED:
        return False
    (places, kinds), (known_places, known_kinds) = _symbols(sight), _symbols(known)
    shifts = (places[:, None] - known_places)[kinds[:, None] == known_kinds]
    # So many symbols cannot fit by chance, so they may have been nudged, or the camera may have.
    slack = NUDGE * known.length if len(known_places) >= TELLING else 0
    trials = np.vstack([(0, 0), shifts[np.linalg.norm(shifts, axis=1) < slack]])
    fits = np.linalg.norm(shifts - trials[:, None], axis=2) < SAME_PLACE * known.length
    return bool(fits.sum(axis=1).max() >= max(WHOLE * len(known_places), SAME_SHARE * len(places)))


def _shared_symbols(sight: Sight, known: Sight) -> tuple[int, int]:
    """How many agree in kind and place: just where they lie, and with one card on the other."""
    places, kinds = _symbols(sight)
    known_places, known_kinds = _symbols(known)
    turns = (homography(turned(sight.corners, turn), known.corners) for turn in range(4))
    laid = np.stack([places, *(project(places, turn) for turn in turns)])
    near = np.linalg.norm(laid[:, :, None] - known_places, axis=3) < SAME_PLACE * known.length
    shared = (near & (kinds[:, None] == known_kinds)).any(axis=2).sum(axis=1)
    return int(shared[0]), int(shared.max())


def _symbols(sight: Sight) -> tuple[Points, NDArray[np.str_]]:
    marks = sight.card.marks
    return as_points([mark.at for mark in marks]), np.array([mark.kind for mark in marks])
