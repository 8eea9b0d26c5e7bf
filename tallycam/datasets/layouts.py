"""How cards lie on a table, in card heights round the origin, and how a camera sees them."""

import math
from random import Random

import numpy as np

from tallycam.datasets.canvas import Size, placed, rectangle
from tallycam.vision.geometry import Homography, Points, shared_area

Cells = dict[tuple[int, int], Points]
"""The corners of the card at each row and column."""


def viewpoint(
    rng: Random, size: Size, card_height: float, roll: float, most_tilt: float = 45
) -> Homography:
    """From the table to a picture in which a central card is so many pixels tall."""
    tilt = math.radians(most_tilt * rng.random() ** 1.6)
    distance = max(size) * rng.uniform(0.9, 1.8) + 2 * card_height
    cos, sin = math.cos(math.radians(roll)), math.sin(math.radians(roll))
    turn = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1 / card_height]])
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / distance, 1]])
    shift = np.array([[1, 0, size[0] / 2], [0, 1, size[1] / 2], [0, 0, 1]])
    return np.asarray(shift @ lean @ turn, np.float64)


def in_grid(rng: Random, aspect: float, rows: int, columns: int) -> Cells:
    """From touching and neat to spaced and sloppy, with some cards upside down."""
    gap = rng.choice([rng.uniform(0, 0.03), rng.uniform(0.03, 0.15), rng.uniform(0.05, 0.35)])
    sloppiness = rng.uniform(0.1, 1) * min(gap + 0.035, 0.15)
    upside_down = rng.choice([0, 0.3, 0.5])
    return {
        (row, column): rectangle(
            (
                (column - (columns - 1) / 2) * (aspect + gap) + rng.gauss(0, 0.25 * sloppiness),
                (row - (rows - 1) / 2) * (1 + gap) + rng.gauss(0, 0.25 * sloppiness),
            ),
            aspect,
            1,
            rng.gauss(0, 28 * sloppiness) + 180 * (rng.random() < upside_down),
        )
        for row in range(rows)
        for column in range(columns)
    }


def in_runs(rng: Random, aspect: float, reach: tuple[float, float], most: int) -> list[Points]:
    """Short rows of cards pushed together, as tiles are laid."""
    quads: list[Points] = []
    outlines: list[Points] = []
    spin = rng.choice([4, 25, 180])
    # Pushed hard together, they show hardly any seam.
    seam, shake = rng.choice([-0.02, -0.02, 0, 0.01, 0.04]), rng.choice([0.005, 0.025])
    for _ in range(14):
        length, gap = rng.choice([2, 3, 3, 3, 4, 5, 7]), seam
        centre = rng.uniform(-1, 1) * reach[0], rng.uniform(-1, 1) * reach[1]
        angle = rng.uniform(-spin, spin)
        outline = rectangle(centre, length * (aspect + gap), 1.05, angle)
        if len(quads) >= most or any(shared_area(outline, other) for other in outlines):
            continue
        outlines.append(outline)
        for index in range(length):
            offset = (index - (length - 1) / 2) * (aspect + gap), rng.gauss(0, shake)
            quads.append(placed(rectangle(offset, aspect, 1, rng.gauss(0, 0.7)), centre, angle))
    return quads


def strewn(rng: Random, aspect: float, reach: tuple[float, float], most: int) -> list[Points]:
    """At any angle, apart or overlapping a little."""
    quads: list[Points] = []
    centres: list[complex] = []
    allowed = aspect * rng.choice([0, 0.01, 0.03, 0.14])
    for _ in range(4 * most):
        centre = complex(rng.uniform(-1, 1) * reach[0], rng.uniform(-1, 1) * reach[1])
        near = [quad for quad, at in zip(quads, centres, strict=True) if abs(at - centre) < 1.4]
        quad = rectangle((centre.real, centre.imag), aspect, 1, rng.uniform(0, 360))
        if sum(shared_area(quad, other) for other in near) <= allowed:
            quads.append(quad)
            centres.append(centre)
        if len(quads) == most:
            break
    return quads


def in_piles(rng: Random, aspect: float, reach: tuple[float, float], most: int) -> list[Points]:
    """Cards dropped one on another, neatly or not."""
    quads = []
    for place in strewn(rng, aspect, reach, max(most // 3, 1)):
        (x, y), angle, mess = place.mean(axis=0).tolist(), rng.uniform(0, 360), rng.random()
        for _ in range(rng.randint(1, 5)):
            centre = rng.gauss(x, 0.13 * mess), rng.gauss(y, 0.13 * mess)
            quads.append(rectangle(centre, aspect, 1, rng.gauss(angle, 25 * mess)))
    return quads
