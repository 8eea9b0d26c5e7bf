"""The table as seen from straight above, worked out from the cards alone.

Cards are equal rectangles on one plane. Under perspective the cube root of their area is linear
in the picture, which gives the horizon; and all their diagonals are equally long, which gives
the rest. Neither depends on which corner of a card comes first.

Points are complex numbers, x + iy with y downwards, so multiplying by i turns clockwise.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.complex128]
Lengths = NDArray[np.float64]

ODD_SIZE = 0.1
"""A card whose cube root of area is off by this share is not lying on the table with the rest."""
LEVEL_BIAS = 0.5
"""The pull towards a view from straight above, which decides what a few cards cannot."""
SQUARE_BIAS = 0.05
MIN_DEPTH = 0.2
"""Points this near the horizon, or past it, are held back from infinity."""


def as_complex(pairs: ArrayLike) -> Points:
    """Pairs of x and y, in an array of any shape, as complex numbers."""
    xy = np.asarray(pairs, dtype=np.float64)
    points: Points = xy[..., 0] + 1j * xy[..., 1]
    return points


def as_pairs(points: Points) -> NDArray[np.float32]:
    return np.stack([points.real, points.imag], axis=-1).astype(np.float32)


@dataclass(frozen=True, slots=True)
class Plane:
    """Maps the picture to the table and back. On the table, a card's area is about 1."""

    origin: complex
    scale: float
    tilt: complex = 0j
    stretch: complex = 0j

    @classmethod
    def under(cls, quads: Points) -> "Plane":
        """The plane on which the cards with these corners, N × 4, lie."""
        sizes = np.sqrt(_areas(quads))
        origin, scale = complex(quads.mean()), float(np.median(sizes))
        tilt, typical = _tilt((quads.mean(axis=1) - origin) / scale, (sizes / scale) ** (2 / 3))
        level = cls(origin, scale, tilt).flatten(quads[typical])
        return cls(origin, scale, tilt, _stretch(level))

    def flatten(self, points: Points) -> Points:
        near = (points - self.origin) / self.scale
        level = near / np.maximum(1 + (near * self.tilt.conjugate()).real, MIN_DEPTH)
        return level + self.stretch * level.conj()

    def project(self, points: Points) -> Points:
        level = (points - self.stretch * points.conj()) / (1 - abs(self.stretch) ** 2)
        near = level / np.maximum(1 - (level * self.tilt.conjugate()).real, MIN_DEPTH)
        picture: Points = near * self.scale + self.origin
        return picture


@dataclass(frozen=True, slots=True, eq=False)
class Outlines:
    """Cards as rectangles on the table."""

    centres: Points
    sides: Points
    """One side of each card, as a vector."""
    others: Lengths
    """The length of the side at right angles to it."""

    @classmethod
    def of(cls, flat_quads: Points) -> "Outlines":
        a, b, c, d = flat_quads.T
        return cls(flat_quads.mean(axis=1), (b - a + c - d) / 2, np.abs(d - a + c - b) / 2)

    def __getitem__(self, chosen: list[int]) -> "Outlines":
        return Outlines(self.centres[chosen], self.sides[chosen], self.others[chosen])

    @property
    def bearings(self) -> Points:
        """Unit vectors at four times each card's angle: the same after any quarter turn."""
        bearings: Points = np.exp(4j * np.angle(self.sides))
        return bearings

    def extents(self, axis: complex) -> tuple[Lengths, Lengths]:
        """Each card's size along `axis` and across it, had the card been laid straight."""
        turned = self.sides / axis
        along = np.abs(turned.real) >= np.abs(turned.imag)
        lengths = np.abs(self.sides)
        return np.where(along, lengths, self.others), np.where(along, self.others, lengths)


def _areas(quads: Points) -> Lengths:
    first, second = quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1]
    areas: Lengths = np.maximum(np.abs((first.conj() * second).imag) / 2, 1e-6)
    return areas


def _tilt(centres: Points, nearness: Lengths) -> tuple[complex, NDArray[np.bool_]]:
    """How cards grow across the picture, and which of them follow that trend."""
    terms = np.column_stack([np.ones(len(centres)), centres.real, centres.imag])
    bias = np.diag([0, LEVEL_BIAS, LEVEL_BIAS])
    errors = nearness - 1
    for _ in range(4):
        weighted = terms.T / (1 + (2 * errors / ODD_SIZE) ** 2)
        fit = np.linalg.solve(weighted @ terms + bias, weighted @ nearness)
        errors = nearness - terms @ fit
    typical = np.abs(errors) <= max(ODD_SIZE, np.abs(errors).min())
    return complex(fit[1], fit[2]) / max(fit[0], MIN_DEPTH), typical


def _stretch(quads: Points) -> complex:
    """The k for which z + k·conj(z) makes all diagonals equally long."""
    diagonals = np.concatenate([quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1]])
    squares = diagonals**2 / max(np.mean(np.abs(diagonals) ** 2), 1e-6)
    # |z + k·conj(z)|² is in proportion to |z|² + Re(conj(m)·z²), where m = 2k / (1 + |k|²).
    terms = np.column_stack([np.ones(len(squares)), -squares.real, -squares.imag])
    bias = np.diag([0, SQUARE_BIAS, SQUARE_BIAS])
    fit = np.linalg.solve(terms.T @ terms + bias, terms.T @ np.abs(squares))
    m = complex(fit[1], fit[2])
    m *= 0.8 / max(abs(m), 0.8)  # at most 2:1, a view from 60°
    return complex(m / (1 + np.sqrt(1 - abs(m) ** 2)))
