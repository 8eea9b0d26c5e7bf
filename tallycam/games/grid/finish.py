"""Who finished first, as far as what was seen can prove it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tallycam.engine.layout import FACE_DOWN, Cell, Layout, Place

KNOCK_MOVES = 3


class Moment(NamedTuple):
    layout: Layout
    """As it was believed to lie."""
    backs: frozenset[Place]
    """Where a back was in plain view. Elsewhere one may have been turned unseen."""


def finishers(moments: Sequence[Moment]) -> tuple[str, ...]:
    """Everybody who may have been first, likeliest first."""
    last = moments[-1].layout
    spans = {name: _span(moments, last.places_of(name)) for name in last.setup.names}
    order = sorted(spans, key=lambda name: spans[name][::-1])
    first = spans[order[0]][1]
    until = _end_of_turn(moments, first, order[0])
    return tuple(name for name in order if spans[name][0] < first or spans[name][1] <= until)


def _span(moments: Sequence[Moment], places: list[Place]) -> tuple[int, int]:
    """The last moment at which a player had surely not finished, and the first that they had."""
    seen = (index for index, moment in enumerate(moments) if not moment.backs.isdisjoint(places))
    histories = ([moment.layout[place] for moment in moments] for place in places)
    return max(seen, default=-1), max(map(_face_up_from, histories))


def _face_up_from(cells: list[Cell]) -> int:
    """What was unreadable, or taken for a gap, before it showed a numeral may have been a back."""
    start = max((index + 1 for index, cell in enumerate(cells) if cell == FACE_DOWN), default=0)
    return next((i for i in range(start, len(cells)) if isinstance(cells[i], int)), start)


def _end_of_turn(moments: Sequence[Moment], first: int, name: str) -> int:
    """A knocker can finish with the first card of a turn that goes on to finish the active player.

    The sign of it is that one of the knocker's cards changes again straight away.
    """
    if first >= len(moments) or not moments[first].layout.setup.box.shared_column:
        return first
    pairs = enumerate(pairwise(moment.layout for moment in moments[first:]), first + 1)
    moves = [(index, before, after) for index, (before, after) in pairs if before != after]
    for index, before, after in moves[: KNOCK_MOVES - 1]:
        cells = ((before[place], after[place]) for place in before.places_of(name))
        if any(old != new and isinstance(old, int) and new is not None for old, new in cells):
            return index
    return first
