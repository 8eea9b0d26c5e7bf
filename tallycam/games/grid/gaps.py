"""What lies in a grid's places, and which of its gaps the rules explain."""

from collections.abc import Sequence

from tallycam.engine.layout import FACE_DOWN, Layout, Place
from tallycam.engine.setup import Setup
from tallycam.games.grid.mats import Mat
from tallycam.games.grid.slots import Placement, Slot
from tallycam.vision.cards import Card, Doubt
from tallycam.vision.tracking.observation import Gap, gap_at


def placements_on(
    mats: Sequence[Mat], cards: Sequence[Card], gaps: Sequence[Gap], setup: Setup
) -> dict[Placement, Mat]:
    """The different things that these mats make of the cards, likeliest first."""
    ways = [(_placement(mat, cards, gaps, setup), mat) for mat in mats]
    ways.sort(key=lambda way: _unlikeliness(way[0]))
    first = {way.values: way for way, _ in reversed(ways)}
    return {way: mat for way, mat in ways if first[way.values] is way}


def _unlikeliness(way: Placement) -> tuple[int, bool]:
    """It is bad to leave out what may be a card, and then to put a gap where it cannot be seen."""
    slots = [slot for _, slot in way.items()]
    faces = sum(slot.value not in (None, FACE_DOWN) for slot in slots)
    return -faces, any(slot.doubt is Doubt.CUT_OFF for slot in slots)


def _placement(mat: Mat, cards: Sequence[Card], gaps: Sequence[Gap], setup: Setup) -> Placement:
    """A gap is in doubt unless the table plainly shows there."""
    slots = {cell: Slot.of(card, setup.box.values) for cell, card in mat.holds(cards).items()}
    for cell in (cell for cell in mat.shape.cells if cell not in slots):
        judged = gap_at(mat.gap(cell), gaps)
        slots[cell] = Slot(doubt=judged.doubt if judged else Doubt.UNCLEAR)
    return Placement.of(slots)


def stray_gaps(layout: Layout) -> list[Place]:
    """The gaps that no triple can have left."""
    gaps = [place for place in layout.places() if layout[place] is None]
    explained = Layout.dealt(layout.setup).put(dict.fromkeys(gaps, 0)).struck() if gaps else ()
    return [place for place in gaps if place not in explained]
