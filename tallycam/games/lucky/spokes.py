"""The arms that point at a card, like spokes at a hub, and the seats that they come from."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tallycam.games.lucky.sights import Sight
from tallycam.table.seats import Seats, bearing_of, direction_of
from tallycam.vision.cards import Point
from tallycam.vision.tracking.motion import Mask, Motion

STEP = 2  # degrees
BEARINGS = np.arange(0, 360, STEP)
RADII = np.linspace(0.6, 3.2, 14)  # card lengths
BEYOND = slice(0, 4)  # the radii at which a hand that goes on past the card would show
WRIST = slice(2, 6)
SOLID = 0.8  # share of a ray that lies under an arm
NARROWEST = 6  # degrees

AIM = 10.0  # degrees by which an arm or a pull usually misses its seat
WILDEST_AIM = 75.0  # degrees, at which it is as likely to be nobody's
LIKELY = 0.12
DISTANCES = (0.9, 1.8, 50.0)  # at which a player may sit, as multiples of the picture's edge

_RAYS = np.array([direction_of(float(bearing)) for bearing in BEARINGS])[:, None] * RADII[:, None]

Rays = NDArray[np.bool_]
"""One flag for each of `BEARINGS`."""

Chances = NDArray[np.float64]
"""One probability for each seat. What is missing from 1 is the chance that it was no seat's."""


@dataclass(frozen=True, slots=True, eq=False)
class Spokes:
    solid: Rays
    """The rays from the card that lie under an arm all the way."""
    ending: Rays
    """Those of them whose arm ends at the card, rather than passing over it."""

    @classmethod
    def round(cls, card: Sight, arms: Mask, scale: float) -> "Spokes":
        under, inside = _along_rays(card, arms, scale)
        solid = under.sum(axis=1) >= np.maximum(SOLID * inside.sum(axis=1), 2)
        solid |= np.roll(solid, 1) & np.roll(solid, -1)
        goes_on = np.roll(under[:, BEYOND].all(axis=1), len(BEARINGS) // 2)
        return cls(solid, solid & ~goes_on)


def stirring(card: Sight, motion: Motion) -> NDArray[np.float64]:
    """The share of each ray that moved in this frame, near the card."""
    return np.asarray(_along_rays(card, motion.moved, motion.scale)[0][:, WRIST].mean(axis=1))


def _along_rays(card: Sight, mask: Mask, scale: float) -> tuple[Rays, Rays]:
    """For each bearing and radius: whether a mask holds there, and whether it is in the picture."""
    x, y = ((card.centre + _RAYS * card.length) / scale).astype(int).transpose(2, 0, 1)
    height, width = mask.shape
    inside = (x >= 0) & (y >= 0) & (x < width) & (y < height)
    return (mask[y.clip(0, height - 1), x.clip(0, width - 1)] > 0) & inside, inside


def bundles(rays: Rays) -> list[Rays]:
    """Each run of neighbouring rays that is wide enough to be an arm."""
    if not rays.any():
        return []
    starts = np.cumsum(rays & ~np.roll(rays, 1))
    labels = np.where(starts == 0, starts[-1], starts)  # A run may straddle bearing 0.
    runs = (rays & (labels == label) for label in sorted(set(labels[rays].tolist())))
    return [run for run in runs if width_of(run) >= NARROWEST]


def width_of(rays: Rays) -> int:
    return int(rays.sum()) * STEP


def middle_of(rays: Rays) -> float:
    x, y = _RAYS[rays, 0].sum(axis=0)
    return bearing_of((x, y))


@dataclass(frozen=True, slots=True)
class Compass:
    """Which seat lies in a direction from a point of the picture."""

    seats: Seats
    size: Point

    def chances(self, origin: Point, bearing: float) -> Chances:
        """Seats are even round a round table or round the picture, and near or far: try each."""
        half = np.array(self.size) / 2
        ways = np.array([direction_of(seat) for seat in self.seats.bearings])
        ways = np.stack([ways, ways * half])
        edges = ways / np.abs(ways / half).max(axis=-1, keepdims=True)
        x, y = np.moveaxis(half + np.multiply.outer(DISTANCES, edges) - origin, -1, 0)
        misses = (np.degrees(np.arctan2(-x, y)) - bearing + 180) % 360 - 180
        fits = _plausibility(misses).mean(axis=(0, 1))
        return np.asarray(fits / (fits.sum() + _plausibility(WILDEST_AIM)))

    def ranked(self, chances: Chances) -> tuple[str, ...]:
        return tuple(self.seats.names[seat] for seat in np.argsort(-chances, kind="stable"))

    def likely(self, chances: Chances) -> tuple[str, ...]:
        """Those who cannot be ruled out, likeliest first."""
        return self.ranked(chances)[: int((chances > LIKELY).sum()) or None]


def _plausibility(miss: ArrayLike) -> Chances:
    """With long tails, as some pulls are wild."""
    return np.asarray((1 + (np.asarray(miss) / AIM) ** 2) ** -3)
