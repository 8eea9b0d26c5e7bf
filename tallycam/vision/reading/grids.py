"""Find the groups of cards that are laid out in rows and columns.

Perspective is undone first. Then groups grow, nearest cards first, for as long as the whole
group still lies on one lattice.
"""

from collections.abc import Sequence

import numpy as np

from tallycam.vision.cards import Card, Grid
from tallycam.vision.reading.lattice import Lattice, fit_lattice
from tallycam.vision.reading.plane import Outlines, Plane, as_complex

# Gaps between cards, edge to edge, in units of the square root of a card's area.
CLOSE = 0.55
REACH = 3.7
"""Enough to cross two missing columns."""

Group = tuple[int, ...]
Link = tuple[float, int, int]


def find_grids(cards: Sequence[Card]) -> tuple[Grid, ...]:
    """Every grid of two or more cards, the largest first. No card is in two of them."""
    if len(cards) < 2:
        return ()
    quads = as_complex([card.corners for card in cards])
    plane = Plane.under(quads)
    outlines = Outlines.of(plane.flatten(quads))
    grids = [
        _as_in_picture(group, lattice, plane, complex(outlines.centres[list(group)].mean()))
        for group, lattice in _grow(outlines).items()
        if len(group) > 2 or max(map(sum, lattice.cells)) == min(map(sum, lattice.cells)) + 1
    ]
    return tuple(sorted(grids, key=lambda grid: -len(_cards_in(grid))))


def _cards_in(grid: Grid) -> list[int]:
    return [card for row in grid.rows for card in row if card is not None]


def _grow(outlines: Outlines) -> dict[Group, Lattice]:
    links = _links(outlines)
    group_of: dict[int, Group] = {card: (card,) for card in range(len(outlines.centres))}
    fits: dict[Group, Lattice | None] = {}

    def join(cards: Group) -> bool:
        group = tuple(sorted(cards))
        if group not in fits:
            fits[group] = fit_lattice(outlines[list(group)])
        if fits[group]:
            group_of.update(dict.fromkeys(group, group))
        return fits[group] is not None

    # Most grids are a cluster of close cards, and fit at the first try.
    for cluster in _clusters([link for link in links if link[0] < CLOSE]):
        join(cluster)
    # A join that failed may succeed once either side has grown, so start again after each.
    while any(join(group_of[a] + group_of[b]) for _, a, b in links if group_of[a] != group_of[b]):
        links = [(gap, a, b) for gap, a, b in links if group_of[a] != group_of[b]]
    return {group: fit for group in dict.fromkeys(group_of.values()) if (fit := fits.get(group))}


def _links(outlines: Outlines) -> list[Link]:
    """Pairs of cards near enough to share a grid, with the gap between them, smallest first."""
    lengths = np.abs(outlines.sides)
    solid = (lengths > 1e-3) & (outlines.others > 1e-3)
    offsets = outlines.centres - outlines.centres[:, None]
    turned = offsets * np.exp(-1j * np.angle(outlines.sides))[:, None]
    along = np.maximum(np.abs(turned.real) - lengths[:, None], 0)
    aside = np.maximum(np.abs(turned.imag) - outlines.others[:, None], 0)
    gaps = np.hypot(along, aside)
    # The second term puts a card's true neighbours before those at its corners.
    gaps = (gaps + gaps.T) / 2 + 0.1 * np.minimum(np.abs(turned.real), np.abs(turned.imag))
    first, second = np.nonzero(np.triu((gaps < REACH) & solid & solid[:, None], 1))
    return sorted(zip(gaps[first, second].tolist(), first.tolist(), second.tolist(), strict=True))


def _clusters(links: list[Link]) -> set[Group]:
    cluster_of: dict[int, Group] = {}
    for _, a, b in links:
        first, second = cluster_of.get(a, (a,)), cluster_of.get(b, (b,))
        if first != second:
            cluster_of.update(dict.fromkeys(first + second, first + second))
    return set(cluster_of.values())


def _as_in_picture(group: Group, lattice: Lattice, plane: Plane, centre: complex) -> Grid:
    """Turn the lattice so that its rows run from the picture's top down."""
    rows, columns = np.array(lattice.cells).T
    table = np.full((rows.max() + 1, columns.max() + 1), None)
    table[rows, columns] = group
    ends = plane.project(centre + lattice.axis * 1j ** np.arange(4))
    headings = np.exp(1j * np.angle(ends - np.roll(ends, 2)))
    turns = int(np.argmax(headings.real + np.roll(headings, -1).imag))
    return Grid(tuple(map(tuple, np.rot90(table, turns).tolist())))
