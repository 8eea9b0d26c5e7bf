"""What one player's photo says about another's: no card lies in two grids."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product

from tallycam.engine.layout import TRIPLE
from tallycam.errors import TallycamError
from tallycam.games.grid.sheet import RoundSheet
from tallycam.games.grid.slots import Placement, Slot
from tallycam.vision.reading.mosaic import agreement

ONE_GRID = 13.5
"""The log-odds at which two photos are of one grid: six cards that agree, or nine of twelve."""
SLIPS = (-1, 0, 1)
"""The rows or columns by which two readings of one grid may be out of step."""


class SameGridError(TallycamError):
    """Two players would be scored from the same cards."""


def with_photo(sheet: RoundSheet, name: str, ways: tuple[Placement, ...]) -> RoundSheet:
    """The sheet with a player's grid as their own photo shows it."""
    placements = {**sheet.placements, name: ways}
    if sheet.setup.box.shared_column:
        for player in sheet.setup.names:
            if name in (player, neighbour := sheet.setup.left_of(player)):
                placements |= _unshared(placements, player, neighbour)
    sheet = replace(sheet, placements=placements)
    check_distinct(sheet, name)
    return sheet


def check_distinct(sheet: RoundSheet, name: str) -> None:
    """Refuses a grid that is another player's, whichever way either of them lies."""
    for other, theirs in sheet.placements.items():
        pairs = ((one, two) for one in sheet.placements[name] for two in theirs)
        if other != name and all(_is_one_grid(*pair) for pair in pairs):
            raise SameGridError(
                "{first} and {second} have the same grid: each needs a photo of their own "
                "cards, or take one photo of the whole table",
                first=other,
                second=name,
            )


def _is_one_grid(one: Placement, other: Placement) -> bool:
    if one.cards and one.cards == other.cards:
        return True
    ours = {cell: slot.value for cell, slot in one.items() if _is_read(slot)}
    for way, across, down in product((other, other.turned()), SLIPS, SLIPS):
        theirs = way.shifted(across, down).items()
        same = [
            ours[cell] == slot.value for cell, slot in theirs if cell in ours and _is_read(slot)
        ]
        if agreement(same).sum() > ONE_GRID:
            return True
    return False


def _unshared(
    placements: Mapping[str, tuple[Placement, ...]], name: str, neighbour: str
) -> dict[str, tuple[Placement, ...]]:
    """The column that two players share lies between their grids, and may be in both photos."""
    own, theirs = placements[name], placements[neighbour]
    if all(_overlap(one, other) for one in own for other in theirs):
        # Either has a column of the other's in place of one that has gone, or it is by chance.
        return {name: (*own, own[0].shifted(-1)), neighbour: (*theirs, theirs[0].shifted(1))}
    return {
        name: tuple(one for one in own if not all(_overlap(one, other) for other in theirs)),
        neighbour: tuple(other for other in theirs if not all(_overlap(o, other) for o in own)),
    }


def _overlap(own: Placement, left: Placement) -> bool:
    """Whether the first column or two of a grid repeat the last of its left neighbour's."""
    for width in (1, 2):
        rows = zip(own.slots, left.slots, strict=True)
        pairs = [pair for a, b in rows for pair in zip(a[:width], b[-width:], strict=True)]
        read = [(a.value, b.value) for a, b in pairs if _is_read(a) and _is_read(b)]
        # Two triples are too often alike, and go anyway.
        if len(read) >= TRIPLE and len(set(read)) > 1 and all(a == b for a, b in read):
            return True
    return False


def _is_read(slot: Slot) -> bool:
    return slot.card is not None and isinstance(slot.value, int)
