"""A photo that has been read, and that can be asked about any place in it."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tallycam.vision.cards import Card, Image
from tallycam.vision.geometry import Points, as_points, grown, on_card, overlap
from tallycam.vision.reading.crowding import with_room
from tallycam.vision.reading.reader import CardReader

_MIDDLE = np.stack(np.meshgrid(np.linspace(0.22, 0.78, 7), np.linspace(0.2, 0.8, 10)), axis=-1)
"""Of a place. Neighbours reach into the rest, and a numeral would be here."""
_SURROUND = (0.05, 0.1, 0.15)
"""Bands round a grid, as shares of it, that show what the table looks like."""
_IN_PLACE = 0.65
_ALONG = np.linspace(0, 1, 40)[:, None]
_SAME_COLOUR, _NOISE = 0.22, 12
"""Colours are alike within that share of the table's brightness, or these levels in the dark."""
_COMMON, _SIDES = 0.04, 3
"""A colour is the table's if it is that common on so many sides. An arm crosses two at most."""


@dataclass(frozen=True, eq=False)
class Still:
    image: Image
    cards: tuple[Card, ...]

    @classmethod
    def of(cls, image: Image, reader: CardReader) -> "Still":
        """A mirrored photo is put right, or left and right would be the wrong way round."""
        if (seen := reader.read(image)).mirrored:
            image = np.ascontiguousarray(image[:, ::-1])
            seen = reader.read(image)
        return cls(image, seen.cards)

    @property
    def size(self) -> tuple[int, int]:
        return self.image.shape[1], self.image.shape[0]

    def shows(self, points: ArrayLike) -> NDArray[np.bool_]:
        xy = np.asarray(points)
        return np.asarray(((xy >= 0) & (xy < self.size)).all(axis=-1))

    def with_overlooked(self, reader: CardReader, places: Points) -> "Still":
        """The finder can miss a card that the reader, shown the very place, does not."""
        looks = reader.read_at(self.image, places) if len(places) else []
        cards = [
            card
            for card, place in zip(looks, places, strict=True)
            if card and (card.sure or (card.reading.value is not None and _fills(card, place)))
        ]
        free = with_room([card.corners for card in cards], [card.corners for card in self.cards])
        return replace(self, cards=(*self.cards, *(cards[index] for index in free)))

    def bare(self, place: Points, grid: Points) -> float:
        """The share of a place that looks like the table round its grid."""
        sides = [side for side in self._surroundings(grid) if len(side) >= len(_ALONG)]
        colours = self._colours(on_card(_MIDDLE.reshape(-1, 2), place))
        if not sides or not len(colours):
            return 0.0
        tolerance = max(_NOISE, _SAME_COLOUR * float(np.median(np.vstack(sides).max(axis=1))))
        common = [
            (np.abs(colours[:, None] - side).max(axis=2) <= tolerance).mean(axis=1) >= _COMMON
            for side in sides
        ]
        return float((np.sum(common, axis=0) >= max(1, _SIDES - 4 + len(sides))).mean())

    def _surroundings(self, grid: Points) -> list[NDArray[np.int16]]:
        """The colours along each side, but for those of other cards."""
        bands = np.array([grown(grid, margin) for margin in _SURROUND]).swapaxes(0, 1)
        sides = (
            (start[:, None] + (end - start)[:, None] * _ALONG).reshape(-1, 2)
            for start, end in zip(bands, np.roll(bands, -1, axis=0), strict=True)
        )
        return [self._colours(points[~self._on_a_card(points)]) for points in sides]

    def _on_a_card(self, points: Points) -> NDArray[np.bool_]:
        corners = as_points([card.corners for card in self.cards]).reshape(-1, 4, 2)
        edges, offsets = np.roll(corners, -1, axis=1) - corners, points[:, None, None] - corners
        inside = edges[..., 0] * offsets[..., 1] >= edges[..., 1] * offsets[..., 0]
        return np.asarray(np.any(inside.all(axis=2), axis=1))

    def _colours(self, points: Points) -> NDArray[np.int16]:
        x, y = points[self.shows(points)].astype(int).T
        return self.image[y, x].astype(np.int16)


def _fills(card: Card, place: Points) -> bool:
    return overlap(card.corners, place) > _IN_PLACE
