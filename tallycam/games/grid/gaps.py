"""Whether an empty place shows the table, and not a hand, a mug, glare or an overlooked card."""

from collections.abc import Sequence

import numpy as np

from tallycam.engine.layout import FACE_DOWN, Layout, Place
from tallycam.engine.setup import Setup
from tallycam.games.grid.mats import Mat
from tallycam.games.grid.slots import CELLS, Placement, Slot
from tallycam.vision.cards import Card, Doubt, Image
from tallycam.vision.geometry import OUTSIDE_GREY, rectify, share_inside
from tallycam.vision.reading.plane import Points, as_pairs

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


def placements_on(
    mats: Sequence[Mat], cards: Sequence[Card], image: Image, setup: Setup
) -> dict[Placement, Mat]:
    """The different things that these mats make of the cards, likeliest first."""
    ways = [(_placement(mat, cards, image, setup), mat) for mat in mats]
    ways.sort(key=lambda way: _unlikeliness(way[0]))
    first = {way.values: way for way, _ in reversed(ways)}
    return {way: mat for way, mat in ways if first[way.values] is way}


def _unlikeliness(way: Placement) -> tuple[int, bool]:
    """It is bad to leave out what may be a card, and then to put a gap where it cannot be seen."""
    slots = [slot for _, slot in way.items()]
    faces = sum(slot.value not in (None, FACE_DOWN) for slot in slots)
    return -faces, any(slot.doubt is Doubt.CUT_OFF for slot in slots)


def _placement(mat: Mat, cards: Sequence[Card], image: Image, setup: Setup) -> Placement:
    """A gap is in doubt unless the table plainly shows there."""
    slots = {cell: Slot.of(card, setup.box.values) for cell, card in mat.holds(cards).items()}
    if empty := [cell for cell in CELLS if cell not in slots]:
        table = _surroundings(image, mat)
        slots |= {cell: Slot(doubt=_in_the_way(image, mat[cell], table)) for cell in empty}
    return Placement.of(slots)


def stray_gaps(layout: Layout) -> list[Place]:
    """The gaps that no triple can have left."""
    gaps = [place for place in layout.places() if layout[place] is None]
    explained = Layout.dealt(layout.setup).put(dict.fromkeys(gaps, 0)).struck() if gaps else ()
    return [place for place in gaps if place not in explained]


def _surroundings(image: Image, mat: Mat) -> Image:
    picture = rectify(image, as_pairs(mat.corners), (40, 40), margin=SURROUND)
    return np.stack([picture[0], picture[-1], picture[:, 0], picture[:, -1]])


def _in_the_way(image: Image, outline: Points, table: Image) -> Doubt | None:
    corners = as_pairs(outline)
    if share_inside(corners, (image.shape[1], image.shape[0])) < 0.5:
        return Doubt.CUT_OFF
    # The middle only: neighbours reach into a gap, and a numeral would be there.
    colours = rectify(image, corners, SAMPLES, margin=-0.22).reshape(-1, 1, 1, 3).astype(int)
    tolerance = max(NOISE, SAME_COLOUR * float(np.median(table.max(axis=2))))
    alike = np.abs(colours - table).max(axis=3) <= tolerance
    in_view = (table != OUTSIDE_GREY).any(axis=2).mean(axis=1) > 0.5
    sides = (alike.mean(axis=2) >= COMMON).sum(axis=1)
    bare = sides >= max(1, SIDES - np.count_nonzero(~in_view))
    return None if bare.mean() >= BARE else Doubt.COVERED
