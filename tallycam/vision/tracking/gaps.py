"""Whether an empty place shows the table, and not a hand, a mug, glare or an overlooked card."""

import numpy as np

from tallycam.vision.cards import Doubt, Image
from tallycam.vision.geometry import OUTSIDE_GREY, rectify, share_inside
from tallycam.vision.tracking.observation import Gap

SAMPLES = (7, 10)
SURROUND = 0.07
"""How wide a band round the grid, as a share of it, shows what the table looks like."""
SAME_COLOUR = 0.22
NOISE = 12
"""Colours are alike within that share of the table's brightness, or these levels in the dark."""
COMMON = 0.12
SIDES = 3
"""A colour is the table's if it is that common on so many sides. An arm crosses two at most."""
BARE = 0.9


def in_the_way(image: Image, gap: Gap) -> Doubt | None:
    corners = gap.outline
    if share_inside(corners, (image.shape[1], image.shape[0])) < 0.5:
        return Doubt.CUT_OFF
    around = rectify(image, gap.grid, (40, 40), margin=SURROUND)
    table = np.stack([around[0], around[-1], around[:, 0], around[:, -1]])
    # The middle only: neighbours reach into a gap, and a numeral would be there.
    colours = rectify(image, corners, SAMPLES, margin=-0.22).reshape(-1, 1, 1, 3).astype(int)
    tolerance = max(NOISE, SAME_COLOUR * float(np.median(table.max(axis=2))))
    alike = np.abs(colours - table).max(axis=3) <= tolerance
    in_view = (table != OUTSIDE_GREY).any(axis=2).mean(axis=1) > 0.5
    sides = (alike.mean(axis=2) >= COMMON).sum(axis=1)
    bare = sides >= max(1, SIDES - np.count_nonzero(~in_view))
    return None if bare.mean() >= BARE else Doubt.COVERED
