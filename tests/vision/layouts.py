"""Cards laid out on a table and seen through a camera, with no pixels drawn."""

import numpy as np

from tallycam.vision.cards import BACK, Card

HEIGHT = 1.5
OUTLINE = np.array([-1 - HEIGHT * 1j, 1 - HEIGHT * 1j, 1 + HEIGHT * 1j, -1 + HEIGHT * 1j]) / 2


def lay(rng, pattern, at=0j, turn=0.0, gap=0.25, sloppy=1.0):
    """The corners of a card for each character but "." in the pattern; "-" lies sideways."""
    rows = pattern.split()
    quads = {}
    for row, line in enumerate(rows):
        for column, mark in enumerate(line):
            if mark == ".":
                continue
            x = (column - (len(line) - 1) / 2) * (1 + gap)
            y = (row - (len(rows) - 1) / 2) * (HEIGHT + gap)
            slip = complex(*rng.uniform(-1, 1, 2)) * sloppy * (0.04 + min(gap, 0.5) / 3)
            twist = np.radians(rng.uniform(-7, 7) * sloppy + 90 * (mark == "-"))
            quad = complex(x, y) + slip + OUTLINE * np.exp(1j * twist)
            quads[row, column] = at + quad * np.exp(1j * np.radians(turn))
    return quads


def camera(rng, reach, tilt=45, roll=180):
    """A random view of everything within `reach` of the table's middle."""
    lean = np.radians(rng.uniform(0, tilt))
    distance = reach * rng.uniform(2, 4)
    spin = np.exp(1j * np.radians(rng.uniform(-roll, roll)))

    def view(points):
        points = points * spin
        depth = distance - points.imag * np.sin(lean)
        seen = (points.real + 1j * points.imag * np.cos(lean)) / depth
        return seen * 450 * distance / reach + (960 + 540j)

    return view


def card_at(rng, quad, view, odds=((BACK, 1.0),), doubt=None):
    """As the reader reports it: corners a little off, starting from any of them."""
    seen = view(np.roll(quad + rng.normal(0, 0.02, (4, 2)) @ [1, 1j], rng.integers(4)))
    return Card(tuple((point.real, point.imag) for point in seen), odds, doubt)
