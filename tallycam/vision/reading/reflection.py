"""Noticing a mirrored picture, and turning it and what was seen in it left to right."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from tallycam.models.shapes import HANDED, MIRRORED, READER_CLASSES
from tallycam.vision.cards import Card, Grid, Image, Sighting
from tallycam.vision.geometry import Points, as_corners, as_points
from tallycam.vision.reading.faces import Look, look_at
from tallycam.vision.reading.pyramid import Pyramid

_HANDED, _MIRRORED = np.isin(READER_CLASSES, HANDED), READER_CLASSES.index(MIRRORED)
_SUSPICIOUS = 0.05
"""Mirrored numerals for each plain one. It is low, since a mirrored 2 often passes for a 5."""
_CLEARER = 1.0
"""A numeral that is plainly mirrored, and plainly right when flipped, makes a gain of two."""


def flipped(image: Image) -> Image:
    return np.asarray(cv2.flip(image, 1), np.uint8)


def seems_mirrored(image: Image, looks: Sequence[Look]) -> bool:
    """Whether the cards read better flipped. The more strange faces, the more proof it takes."""
    mirrored = sum(look.classes[_MIRRORED] for look in looks)
    if mirrored < _SUSPICIOUS * (1 + sum(look.classes[_HANDED].sum() for look in looks)):
        return False
    places = [_reflected_corners(look.corners, image.shape[1]) for look in looks]
    again = look_at(Pyramid(flipped(image)), places)
    strange = sum(look.unknown for look in again)
    return _legibility(again) - _legibility(looks) > _CLEARER + strange / 4


def _legibility(looks: Sequence[Look]) -> float:
    """How many more cards show a numeral the right way round than a mirrored one."""
    return float(sum(look.classes[_HANDED].max() - look.classes[_MIRRORED] for look in looks))


def reflected(sighting: Sighting, width: int) -> Sighting:
    """What was seen in the flipped picture, at its places in the mirrored one."""
    cards = tuple(_reflected_card(card, width) for card in sighting.cards)
    grids = tuple(Grid(tuple(row[::-1] for row in grid.rows)) for grid in sighting.grids)
    return replace(sighting, cards=cards, grids=grids, mirrored=True)


def _reflected_card(card: Card, width: int) -> Card:
    corners = _reflected_corners(as_points(card.corners), width)
    marks = tuple(replace(mark, at=(width - mark.at[0], mark.at[1])) for mark in card.marks)
    return replace(card, corners=as_corners(corners), marks=marks)


def _reflected_corners(corners: Points, width: int) -> Points:
    """They still go clockwise, from the left end of the card's top as that now appears."""
    return as_points(corners[[1, 0, 3, 2]] * (-1, 1) + (width, 0))
