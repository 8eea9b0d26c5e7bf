"""Finds the one card in a photo that is known to show one, even if the nets would pass it over."""

import cv2
import numpy as np

from tallycam.vision.cards import UNKNOWN, Card, Image
from tallycam.vision.geometry import (
    UNIT_SQUARE,
    Points,
    area,
    as_points,
    overlap,
    resized,
    shared_area,
    sides,
)
from tallycam.vision.reading.faces import look_at
from tallycam.vision.reading.pyramid import Pyramid
from tallycam.vision.reading.reader import CardReader
from tallycam.vision.teaching.labels import DeckError

_RIVAL_SIZE = 0.6
"""A second card this large leaves it open which is meant."""
_CARD_ASPECTS = (0.5, 0.85)
_SEARCH_SIDES = (256, 160, 96)
_OUTLINE_SIDE = 320
_IS_A_CARD = 0.5
_AGREEMENT = 2.2
_PART = (0.35, 0.85)
# Shares of the picture's area.
_TINY, _SMALL, _LARGE, _FILLING, _EXACTLY = 0.04, 0.15, 0.6, 0.82, 0.93


def locate_card(image: Image) -> Points:
    """Its corners: on a table, in a hand, or filling the frame like a scan."""
    cards, frame = CardReader().read(image).cards, _frame(image)
    could_be_scan = _CARD_ASPECTS[0] < min(sides(frame)) / max(sides(frame)) < _CARD_ASPECTS[1]
    on_a_table = any(_stands_clear(card, image) for card in cards)
    if could_be_scan and not on_a_table and (scan := _as_scan(image)) is not None:
        return scan
    corners = _on_the_table(image, [as_points(card.corners) for card in cards])
    if corners is None and could_be_scan:
        return frame
    if corners is None:
        raise DeckError("no card was found; try a plain table of another colour, in even light")
    rivals = sum(_is_rival(card, corners) for card in cards)
    if rivals:
        raise DeckError(
            "{cards} cards are in view; photograph one card by itself", cards=rivals + 1
        )
    return corners


def _frame(image: Image) -> Points:
    return as_points(UNIT_SQUARE * image.shape[1::-1])


def _is_rival(card: Card, chosen: Points) -> bool:
    size = area(card.corners)
    return size > _RIVAL_SIZE * area(chosen) and shared_area(card.corners, chosen) < size / 2


def _stands_clear(card: Card, image: Image) -> bool:
    """With table all round it. In a scan, the finder takes some part of the card for the whole."""
    spans = np.ptp(card.corners, axis=0) / image.shape[1::-1]
    return bool(spans.max() < _FILLING and (card.reading != UNKNOWN or spans.prod() > _SMALL))


def _as_scan(image: Image) -> Points | None:
    """The card's corners, if the picture's own edges are the card's, or nearly."""
    frame = _frame(image)
    (look,) = look_at(Pyramid(image), [frame])
    fit = overlap(look.corners, frame)
    if look.cardness < _IS_A_CARD or fit < _FILLING:
        return None
    return frame if fit > _EXACTLY else look.corners


def _on_the_table(image: Image, found: list[Points]) -> Points | None:
    """The largest card found, unless a wider search shows it to be a speck or part of a card."""
    largest = max(found, key=area, default=None)
    searched, votes = _searched(image)
    if largest is None or searched is None:
        return next(
            (quad for quad in (largest, searched, _outline(image)) if quad is not None), None
        )
    is_speck = area(largest) < _TINY * area(_frame(image))
    is_part = _PART[0] < overlap(largest, searched) < _PART[1]
    is_on_it = len(found) == 1 and shared_area(largest, searched) > _FILLING * area(largest)
    is_better = (is_speck and is_on_it) or (votes > _AGREEMENT and (is_speck or is_part))
    return searched if is_better else largest


def _searched(image: Image) -> tuple[Points | None, float]:
    """The card that most guesses settle on, and about how many do."""
    quads = _in_the_middle(image)
    for side in _SEARCH_SIDES:
        small, scale = _shrunk_to(image, side)
        quads += list(CardReader().find(small)[:4] / scale)
    # The face net will take the whole picture for a card, so the largest are left out.
    cards = [
        look.corners
        for look in look_at(Pyramid(image), quads)
        if look.cardness > _IS_A_CARD and _TINY < area(look.corners) / area(_frame(image)) < _LARGE
    ]
    votes = [sum(overlap(one, other) ** 4 for other in cards) for one in cards]
    return (cards[int(np.argmax(votes))], max(votes)) if cards else (None, 0)


def _in_the_middle(image: Image) -> list[Points]:
    """Where people put the card, at a few sizes and angles."""
    height, width = image.shape[:2]
    card = (UNIT_SQUARE - 0.5) @ (0.68, 1j) * min(width, height)
    turns = np.exp(1j * np.linspace(0, np.pi, 6, endpoint=False))
    quads = [
        card * size * turn + complex(width, height) / 2 for size in (0.5, 0.75) for turn in turns
    ]
    return [as_points(np.stack([quad.real, quad.imag], axis=1)) for quad in quads]


def _shrunk_to(image: Image, side: int) -> tuple[Image, float]:
    scale = side / max(image.shape)
    return resized(image, image.shape[1] * scale, image.shape[0] * scale), scale


def _outline(image: Image) -> Points | None:
    """For a card that the nets don't see: the largest outline, if it has four corners."""
    small, scale = _shrunk_to(image, _OUTLINE_SIDE)
    edges = cv2.dilate(cv2.Canny(cv2.blur(small, (3, 3)), 30, 90), np.ones((2, 2), np.uint8))
    outlines, _ = cv2.findContours(edges, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    for hull in sorted(map(cv2.convexHull, outlines), key=cv2.contourArea, reverse=True)[:1]:
        if len(hull) >= 4 and _SMALL / 2 < cv2.contourArea(hull) / edges.size < _FILLING:
            quad = as_points(cv2.approxPolyN(hull, 4)).reshape(-1, 2)
            if len(quad) == 4 and cv2.contourArea(hull) > 0.95 * area(quad):
                clockwise = quad if cv2.contourArea(quad, oriented=True) > 0 else quad[::-1]
                return as_points(np.roll(clockwise, -clockwise.sum(axis=1).argmin(), 0) / scale)
    return None
