"""Mending the finder's outlines, once the targets have shown how large a card is."""

from itertools import combinations

import cv2
import numpy as np

from tallycam.vision.geometry import Points, area, as_points, shared_area

# Shares of a card.
PART, MOST = 0.72, 1.35
FILLED = 0.8


def whole_cards(quads: Points, card_area: float) -> Points:
    """The edge of a hard shadow can cut a card in two, and either half pass for a card."""
    parts = [quad for quad in quads if area(quad) < PART * card_area]
    others = [quad for quad in quads if area(quad) >= PART * card_area]
    for pair in combinations(parts, 2):
        both = as_points(cv2.boxPoints(cv2.minAreaRect(np.concatenate(pair))))
        is_filled = sum(map(area, pair)) - shared_area(*pair) > FILLED * area(both)
        if is_filled and PART < area(both) / card_area < MOST:
            others.append(both)
    cards = [quad for quad in others if area(quad) < MOST * card_area]
    alone = [p for p in parts if all(shared_area(p, card) < FILLED * area(p) for card in cards)]
    return as_points([*others, *alone]).reshape(-1, 4, 2)
