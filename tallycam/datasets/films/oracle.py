"""Told what a film shows, so that a referee can be tried apart from the nets."""

from random import Random

import cv2
import numpy as np
from numpy.lib.array_utils import byte_bounds
from numpy.typing import NDArray

from tallycam.datasets.artwork.card import Artwork
from tallycam.datasets.canvas import Mask, size_of
from tallycam.datasets.films.studio import Shown, Studio
from tallycam.vision.cards import OTHER, Card, Doubt, Face, Image, Mark, Reading
from tallycam.vision.geometry import (
    Points,
    as_corners,
    as_points,
    on_card,
    overlap,
    share_inside,
    sides,
)
from tallycam.vision.tracking.hands import Hands

SHRINK = 4
FOUND_ABOVE = 0.55  # share of a card that shows
SURE_ABOVE = 0.9
SHARP_BELOW = 0.04  # card heights of blur
JITTER = 0.008  # card heights

_PROBES = as_points(np.stack(np.meshgrid(*[np.linspace(0.08, 0.92, 6)] * 2), -1).reshape(-1, 2))


class Oracle:
    """Like a real reader, it misses hidden cards, counts only what shows, and sometimes slips."""

    def __init__(self, studio: Studio, *, slips: float = 0, seed: int = 0) -> None:
        """`slips` is the share of looks at a card that miss it, or misread it with a doubt."""
        self._studio, self._slips, self._rng = studio, slips, Random(seed)
        self._known: tuple[list[Shown], list[Card]] = [], []

    def find(self, image: Image) -> Points:
        """`image` is the last frame, a slice of it, or all of it shrunk."""
        whole = image if image.base is None else image.base
        row, offset = divmod(byte_bounds(image)[0] - byte_bounds(whole)[0], whole.strides[0])
        shrink = whole.shape[1] / self._studio.size[0]
        quads = (as_points(card.corners) * shrink - (offset // 3, row) for card in self._cards())
        inside = (quad for quad in quads if share_inside(quad, size_of(image)) > FOUND_ABOVE)
        found = [quad for quad in inside if self._rng.random() >= self._slips]
        return as_points(found).reshape(-1, 4, 2)

    def read_at(self, image: Image, quads: Points) -> list[Card | None]:
        cards = self._cards()[::-1]
        return [next((c for c in cards if overlap(c.corners, quad) > 0.6), None) for quad in quads]

    def find_hands(self, image: Image) -> Hands:
        """`image` is the last frame. A slip misses a hand."""
        found = tuple(hand for hand in self._studio.hands() if self._rng.random() >= self._slips)
        return Hands(found, np.asarray(_shrunk_people(self._studio) / 255, np.float32))

    def _cards(self) -> list[Card]:
        shown = self._studio.shown
        if self._known[0] is not shown:
            owner = _owners(self._studio)
            seen = (self._card(each, owner == number) for number, each in enumerate(shown, 1))
            self._known = shown, [card for card in seen if card]
        return self._known[1]

    def _card(self, shown: Shown, showing: NDArray[np.bool_]) -> Card | None:
        def shows(points: Points) -> list[bool]:
            rows, columns = showing.shape
            spots = (points // SHRINK).astype(int).tolist()
            return [0 <= x < columns and 0 <= y < rows and bool(showing[y, x]) for x, y in spots]

        artwork, (width, height) = shown.placement.artwork, sides(shown.corners)
        share = np.mean(shows(on_card(_PROBES, shown.corners)))
        if share < FOUND_ABOVE or width < 0.35 * height:
            return None
        centres = on_card([spot.at for spot in artwork.spots], shown.corners).reshape(-1, 2)
        marks = [
            Mark(spot.kind or OTHER, (x, y), spot.radius * width, 1)
            for spot, (x, y), seen in zip(
                artwork.spots, centres.tolist(), shows(centres), strict=True
            )
            if seen
        ]
        doubt = Doubt.COVERED if share < SURE_ABOVE else None
        if np.hypot(*shown.travel) > SHARP_BELOW * height:
            doubt = Doubt.BLURRED
        if self._rng.random() < self._slips:
            doubt, marks = Doubt.UNCLEAR, marks[1:]
        jitter = as_points([self._rng.gauss(0, JITTER * height) for _ in range(8)]).reshape(4, 2)
        odds = ((_reading(artwork, marks), 0.6 if doubt else 0.99),)
        return Card(as_corners(shown.corners + jitter), odds, doubt, tuple(marks))


def _reading(artwork: Artwork, marks: list[Mark]) -> Reading:
    if artwork.reading.face is not Face.SYMBOLS:
        return artwork.reading
    kinds = [mark.kind for mark in marks]
    return Reading.symbols({kind: kinds.count(kind) for kind in kinds})


def _shrunk_people(studio: Studio) -> Mask:
    return studio.people()[SHRINK // 2 :: SHRINK, SHRINK // 2 :: SHRINK]


def _owners(studio: Studio) -> NDArray[np.int32]:
    """Which card, counted from 1, shows at each pixel of a small picture."""
    people = _shrunk_people(studio)
    owner = np.zeros(people.shape, np.int32)
    for number, each in enumerate(studio.shown, 1):
        cv2.fillConvexPoly(owner, (each.corners / SHRINK).round().astype(np.int32), number)
    owner[people > 128] = 0
    return owner
