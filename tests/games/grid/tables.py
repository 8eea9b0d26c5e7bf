"""Pictures of grids, written as text: rows parted by "/", and "." for a gap."""

import numpy as np

from tallycam.vision.reading.plane import as_pairs
from tests.vision.layouts import lay
from tests.vision.swatches import cloth, paint

DEAL = "? ? ? ? / ? ? ? ? / ? ? ? ?"
# The worked example of the rules, which scores 32 and 56.
ANA = "5 5 2 0 / 1 . . . / 3 6 8 -1"
BEN = "1 8 3 5 / 9 4 0 2 / 6 7 6 11"


def cells(text):
    special = {".": None, "?": "?", "x": "x"}
    rows = (row.split() for row in text.split("/"))
    return tuple(tuple(special[c] if c in special else int(c) for c in row) for row in rows)


def draw(image, text, at, turn=0, width=30):
    """A card lies in the same spot every time, so that only what changes moves."""
    rows = [row.split() for row in text.split("/")]
    pattern = " ".join("#" * len(row) for row in rows)
    for (row, column), quad in lay(
        np.random.default_rng(1), pattern, turn=turn, gap=0.4, sloppy=0.4
    ).items():
        if rows[row][column] != ".":
            paint(image, as_pairs(at + quad * width), rows[row][column])
    return image


def photo(text, turn=0):
    return draw(cloth(), text, 320 + 250j, turn, width=45)


def table(*grids, first=0):
    """The first player at the bottom, or at the bearing `first`, with the piles in the middle."""
    image = draw(cloth(640, 640), "? 4", 320 + 320j, turn=20)
    for seat, text in enumerate(grids):
        bearing = first + 360 * seat / len(grids)
        draw(image, text, 320 + 320j + 205j * np.exp(1j * np.radians(bearing)), bearing, 27)
    return image
