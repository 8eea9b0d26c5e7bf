"""Where the grids and the piles lie in a filmed grid game."""

import math
from dataclasses import dataclass
from itertools import combinations
from random import Random

import numpy as np

from tallycam.datasets.canvas import Size, placed, rectangle
from tallycam.datasets.films.props import Pose
from tallycam.engine import Setup
from tallycam.engine.layout import Place
from tallycam.table.seats import Seats, direction_of
from tallycam.vision.cards import Point
from tallycam.vision.geometry import Points, shared_area

# Card heights.
ELBOW_ROOM = 0.6
MARGIN = 0.55
PILES = (2.2, 1.2)
OVAL = 1.3


@dataclass(frozen=True)
class Tabletop:
    shape: tuple[int, int]
    """A grid's columns and rows."""
    middles: dict[str, Pose]
    """Of each player's grid, turned to face them."""
    pitch: Point
    slack: float
    """How far a card may be from its place without lying on another."""
    stock: Pose
    discards: Pose
    reach: Point
    """Half the width and half the height that a camera must show."""

    @classmethod
    def arrange(cls, rng: Random, setup: Setup, aspect: float, picture: Size) -> "Tabletop":
        """As close round the piles as the grids fit, for cards of this width to height."""
        names, shape = setup.names, (setup.box.shape.columns, setup.box.shape.rows)
        gap = rng.uniform(0.1, 0.25)
        pitch = aspect + gap, 1 + gap
        size = shape[0] * pitch[0], shape[1] * pitch[1]
        seats = Seats.evenly(names)
        bearings = {name: seats.bearing(name) + rng.uniform(-5, 5) for name in names}
        distance = 2.0
        while not _apart(
            [*_outlines(_round(bearings, distance), size, ELBOW_ROOM), rectangle((0, 0), *PILES)]
        ):
            distance += 0.1
        corners = np.concatenate(_outlines(_round(bearings, distance), size, 2 * MARGIN))
        across, down = np.ptp(corners, axis=0) / 2
        piles_y = float(down - corners[:, 1].max())  # off centre for an odd number of grids
        middles = {n: at._replace(y=at.y + piles_y) for n, at in _round(bearings, distance).items()}
        wide = picture[0] / picture[1]
        down = 1.05 * float(max(down, across / wide))  # for the camera's bumps
        stock, discards = (Pose(side * 0.6, piles_y, rng.uniform(-15, 15)) for side in (-1, 1))
        return cls(shape, middles, pitch, gap / 3, stock, discards, (down * wide, down))

    def edge(self, name: str) -> Point:
        """Where the table ends, between a player and their grid."""
        middle, out = self.middles[name], self.shape[1] * self.pitch[1] / 2 + 2 * MARGIN
        x, y = placed([(0, out)], middle.point, middle.angle)[0].tolist()
        return x, y

    def pose(self, rng: Random, place: Place) -> Pose:
        """Somewhere about a place, either way up."""
        middle = self.middles[place.owner]
        cell = place.column - (self.shape[0] - 1) / 2, place.row - (self.shape[1] - 1) / 2
        x, y = placed([np.multiply(cell, self.pitch)], middle.point, middle.angle)[0].tolist()
        return Pose(x, y, middle.angle + rng.choice([0, 180])).sloppy(rng, self.slack, 5)


def _round(bearings: dict[str, float], distance: float) -> dict[str, Pose]:
    directions = {name: direction_of(bearing) for name, bearing in bearings.items()}
    return {
        name: Pose(x * distance * OVAL, y * distance, math.remainder(bearings[name], 360))
        for name, (x, y) in directions.items()
    }


def _outlines(middles: dict[str, Pose], size: Point, extra: float) -> list[Points]:
    width, height = size[0] + extra, size[1] + extra
    return [rectangle(pose.point, width, height, pose.angle) for pose in middles.values()]


def _apart(outlines: list[Points]) -> bool:
    return not any(shared_area(*pair) for pair in combinations(outlines, 2))
