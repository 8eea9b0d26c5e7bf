"""Where the cards that were found say that one more could lie."""

from collections.abc import Sequence

import cv2
import numpy as np

from tallycam.vision.cards import Card, Grid
from tallycam.vision.geometry import UNIT_SQUARE, Points, as_points, on_card, project

_FEWEST_CARDS = 5
_NEIGHBOURS = UNIT_SQUARE + as_points([(1.1, 0), (-1.1, 0), (0, 1.08), (0, -1.08)])[:, None]


def places_beside(cards: Sequence[Points]) -> list[Points]:
    """The outlines that each card's four neighbours would have."""
    return [place for corners in cards for place in on_card(_NEIGHBOURS, corners)]


def gaps_in(grid: Grid, cards: Sequence[Card]) -> list[Points]:
    """The outline that a card in each of the grid's gaps would have."""
    cells = {(x, y): index for y, row in enumerate(grid.rows) for x, index in enumerate(row)}
    taken = {cell: cards[index] for cell, index in cells.items() if index is not None}
    if len(taken) == len(cells) or len(taken) < _FEWEST_CARDS:
        return []
    places, centres = as_points([*taken]), as_points([card.centre for card in taken.values()])
    to_picture, _ = cv2.findHomography(places, centres)
    if to_picture is None:
        return []
    outlines = []
    for gap in (cell for cell in cells if cell not in taken):
        nearest = [*taken.values()][np.linalg.norm(places - gap, axis=1).argmin()]
        [centre] = project([gap], np.asarray(to_picture, np.float64))
        outlines.append(as_points(nearest.corners) - as_points(nearest.centre) + centre)
    return outlines
