"""Where a player's places lie in the picture."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tallycam.engine.setup import Shape
from tallycam.vision.cards import Card
from tallycam.vision.geometry import as_corners
from tallycam.vision.reading.plane import Points, as_complex, as_pairs
from tallycam.vision.tracking.observation import Gap

IN_PLACE = 0.48
"""How far from the middle of its place a card may lie, in rows or columns."""


@dataclass(frozen=True, slots=True, eq=False)
class Mat:
    """The outlines of the places, row by row, each clockwise from the owner's far left."""

    outlines: Points
    shape: Shape

    def __getitem__(self, cell: tuple[int, int]) -> Points:
        outline: Points = self.outlines.reshape(*self.shape, 4)[cell]
        return outline

    @property
    def corners(self) -> Points:
        """Of the whole grid."""
        columns = self.shape.columns
        corners: Points = self.outlines[[0, columns - 1, -1, -columns], range(4)]
        return corners

    def gap(self, cell: tuple[int, int]) -> Gap:
        return Gap(as_corners(as_pairs(self[cell])), as_corners(as_pairs(self.corners)))

    @property
    def centres(self) -> Points:
        centres: Points = self.outlines.mean(axis=1)
        return centres

    @property
    def centre(self) -> complex:
        return complex(self.outlines.mean())

    @property
    def towards_owner(self) -> complex:
        """From the middle of the far row to that of the near one."""
        rows = self.centres.reshape(self.shape)
        return complex(rows[-1].mean() - rows[0].mean())

    def _distances(self, points: Points) -> NDArray[np.float64]:
        """From each place to each point, in rows or columns, whichever is more."""
        places = self.centres.reshape(self.shape)
        down, across = (step.reshape(-1, 1) for step in np.gradient(places))
        offsets = points - places.reshape(-1, 1)
        unit = (across.conj() * down).imag
        columns, rows = (offsets.conj() * down).imag, (across.conj() * offsets).imag
        distances: NDArray[np.float64] = np.maximum(np.abs(columns), np.abs(rows)) / np.abs(unit)
        return distances

    def holds(self, cards: Sequence[Card], within: float = IN_PLACE) -> dict[tuple[int, int], Card]:
        """The nearest card to each place that has one. No card is in two places."""
        distances = self._distances(centres_of(cards))
        places, near = np.nonzero(distances < within)
        held: dict[tuple[int, int], int] = {}
        for pair in np.argsort(distances[places, near]):
            if near[pair] not in held.values():
                held.setdefault(divmod(int(places[pair]), self.shape.columns), int(near[pair]))
        return {cell: cards[index] for cell, index in held.items()}

    def empty_cells(self, cards: Sequence[Card]) -> list[tuple[int, int]]:
        held = self.holds(cards)
        return [cell for cell in self.shape.cells if cell not in held]


def centres_of(cards: Sequence[Card]) -> Points:
    return as_complex(np.reshape([card.centre for card in cards], (-1, 2)))
