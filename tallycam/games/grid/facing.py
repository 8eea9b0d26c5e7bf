"""What a picture says about the side of a grid at which its owner sits, in nats."""

import numpy as np

from tallycam.games.grid.fits import Fit, Flat
from tallycam.vision.reading.plane import Points, as_complex

GRID_IN_THE_WAY, PILES_IN_THE_WAY = 9.0, 2.0
"""People sit at the table's edge, with the rest of the game before them."""
LEVEL, WELL_BEHIND = 1.2, 3.5
"""How far from a grid's middle towards its owner, on the plane, something begins to be in the
way, and plainly is."""
SPREAD = 0.15
"""What lies far to one side may seem that much further back, as grids are never quite square."""

HABITS = (0.3, 0.4, 0.3)
"""How often numerals face their owner, lie either way, and look the same both ways up."""
FAITHFUL = 0.97
TOP_TOLD = 0.95
LESS_TOLD: dict[int | None, float] = {0: 0, 8: 0, 1: 0.6, 11: 0.6}
"""How often the reader can tell a numeral's top."""

OWN_SEAT = 4.5
"""Between the camera being at the owner's side of a grid, and across the table from them."""
NEARER = 0.025
"""How much nearer each row must be than the last, for the camera to be clearly at that side."""


def owners_side(fit: Fit, flat: Flat, other_grids: Points, piles: Points) -> float:
    in_the_way = GRID_IN_THE_WAY * _behind(fit, other_grids), PILES_IN_THE_WAY * _behind(fit, piles)
    return _numerals(fit, flat) - max(in_the_way)


def cameras_side(fit: Fit, flat: Flat) -> float:
    """For a photo from the owner's seat. A phone held flat often turns it, and then only the
    perspective tells where the camera was."""
    nearer = (flat.plane.tilt.conjugate() * fit.towards_owner).real / NEARER
    clues = heading(fit, flat).imag + np.clip(nearer, -1, 1) * (abs(nearer) > 0.5)
    return float(OWN_SEAT / 2 * np.clip(clues, -1, 1))


def heading(fit: Fit, flat: Flat) -> complex:
    """Towards the owner, as a unit vector in the picture."""
    far, near = flat.plane.project(fit.centre + fit.towards_owner * np.array([-1, 1]))
    return complex((near - far) / abs(near - far))


def _behind(fit: Fit, things: Points) -> float:
    offsets = (things - fit.centre) / fit.towards_owner
    depth = np.max(offsets.real - SPREAD * np.abs(offsets.imag), initial=0)
    return float(np.interp(depth, [LEVEL, WELL_BEHIND], [0, 1]))


def _numerals(fit: Fit, flat: Flat) -> float:
    cards = [card for index in fit.members if (card := flat.cards[index]).reading.value is not None]
    told = np.array([LESS_TOLD.get(card.reading.value, TOP_TOLD) for card in cards])
    quads = as_complex(np.reshape([card.corners for card in cards], (-1, 4, 2)))
    downwards = quads[:, 3] + quads[:, 2] - quads[:, 1] - quads[:, 0]
    upright = np.abs(np.angle(downwards / heading(fit, flat))) < np.pi / 4
    # A card whose top the reader cannot tell is taken to stand upright in the picture.
    by_default = np.where(downwards.imag >= 0, FAITHFUL, 1 - FAITHFUL)
    tidy = told * np.where(upright, FAITHFUL, 1 - FAITHFUL) + (1 - told) * by_default
    careless = told / 2 + (1 - told) * by_default
    return float(np.log(np.dot(HABITS, np.prod([tidy, careless, by_default] / careless, axis=1))))
