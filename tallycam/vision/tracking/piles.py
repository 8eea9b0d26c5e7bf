"""Reads the top card of an untidy pile without the symbols that peek out from under it.

The size of a card, and how the camera slants it there, are known from one that lay there alone.
"""

from collections import deque
from dataclasses import replace

import numpy as np

from tallycam.vision.cards import Card, Doubt, Image
from tallycam.vision.geometry import Points, as_corners, as_points, overlap
from tallycam.vision.reading.topmost import alone, topmost
from tallycam.vision.tracking.reader import Reader

# Shares of an outline that show as an edge.
ALONE, NO_PILE = 0.9, 0.7
"""Of what the nets cut out: a lone card's as a rule; more than a pile's whose edges are faint."""
ALL_EDGES = 0.55

SAME_PLACE, IN_PLACE = 0.15, 0.7  # overlaps
REMEMBERED = 12  # places


class Piles:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._lone: deque[Points] = deque(maxlen=REMEMBERED)

    def top_of(self, image: Image, look: Card) -> Card:
        """The look itself, unless it is of a pile or of part of a card."""
        if not look.reading.counts:
            return look
        cut = as_points(look.corners)
        here = [lone for lone in self._lone if overlap(lone, cut) > SAME_PLACE]
        if not here or (own := topmost(image, cut, turns=[0]).shown) > ALONE:
            if look.sure:
                elsewhere = [lone for lone in self._lone if overlap(lone, cut) <= SAME_PLACE]
                self._lone = deque([*elsewhere, cut], REMEMBERED)
            return look
        shown, outline = topmost(image, here[-1] + cut.mean(axis=0) - here[-1].mean(axis=0))
        if shown > ALL_EDGES:
            return self._read_alone(image, as_points(outline)) or look
        if own > NO_PILE:
            return look
        guess = self._read_alone(image, as_points(outline)) if shown > own else None
        return replace(guess or look, doubt=(guess or look).doubt or Doubt.UNCLEAR)

    def _read_alone(self, image: Image, outline: Points) -> Card | None:
        (look,) = self._reader.read_at(alone(image, outline), outline[np.newaxis])
        fits = look is not None and overlap(look.corners, outline) > IN_PLACE
        return replace(look, corners=as_corners(outline)) if look and fits else None
