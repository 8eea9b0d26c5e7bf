"""Where the symbols go on a card."""

import math
from random import Random

import numpy as np

from tallycam.datasets.canvas import Size
from tallycam.vision.geometry import Points, as_points

_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
}
MOST_PIPS = max(_PIPS)


def scattered(rng: Random, count: int, size: Size, margin: float, wanted: float) -> Points:
    """Random places, `wanted` apart where there is room, else as far apart as they can be."""
    chance = np.random.default_rng(rng.getrandbits(32))
    x, y = (chance.uniform(margin, side - margin, 300) for side in size)
    free = x + 1j * y
    nearest = np.full(len(free), np.inf)
    chosen = []
    for _ in range(count):
        index = np.minimum(nearest, wanted).argmax()
        chosen.append((x[index], y[index]))
        nearest = np.minimum(nearest, abs(free - free[index]))
    return as_points(chosen)


def in_cells(rng: Random, count: int, cells: int, size: Size, margin: float) -> Points:
    """Some of the cells of a lattice that has at least `cells` of them."""
    columns = max(round(math.sqrt(cells * size[0] / size[1])), 1)
    rows = -(-cells // columns)
    pitch = (np.array(size) - 2 * margin) / (columns, rows)
    taken = rng.sample(range(rows * columns), count) if rng.random() < 0.8 else range(count)
    shake = rng.choice([0, 0.06, 0.12])
    places = [
        (cell % columns + rng.uniform(-shake, shake), cell // columns + rng.uniform(-shake, shake))
        for cell in taken
    ]
    return as_points((np.array(places) + 0.5) * pitch + margin)


def as_pips(rng: Random, count: int, size: Size) -> Points:
    reach = rng.uniform(0.19, 0.25) * rng.choice([-1, 1]), rng.uniform(0.22, 0.3)
    return as_points((np.array(_PIPS[count]) * reach + 0.5) * size)


def in_a_column(count: int, size: Size, pitch: float) -> Points:
    return as_points(
        [(size[0] / 2, size[1] / 2 + (i - (count - 1) / 2) * pitch) for i in range(count)]
    )


def elbow_room(places: Points) -> list[float]:
    """Each place's distance to its nearest neighbour."""
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    np.fill_diagonal(distances, np.inf)
    return [float(distance) for distance in distances.min(axis=1)]
