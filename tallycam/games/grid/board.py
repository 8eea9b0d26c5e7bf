"""Everybody's places on a live table. They are remembered, so a gap keeps its row and column."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from tallycam.engine.setup import Setup, Shape
from tallycam.games.grid.blocks import Block, find_blocks
from tallycam.games.grid.gaps import placements_on
from tallycam.games.grid.mats import Mat
from tallycam.games.grid.seating import seat
from tallycam.games.grid.slots import Placement
from tallycam.table.seats import Seats
from tallycam.vision.cards import Card
from tallycam.vision.geometry import overlap
from tallycam.vision.reading.lattice import PILES
from tallycam.vision.reading.plane import as_complex, as_pairs
from tallycam.vision.tracking.observation import Gap, Observation

WELL_LAID = 2 / 3
"""With this share of every grid's cards, the seats can be trusted and are remembered."""
CLASH = 0.25
EXACTLY = 0.3
"""In rows or columns: how close to its place a card must lie to bear that place out."""


class Board:
    def __init__(self, setup: Setup, seats: Seats, *, told: bool) -> None:
        self.seats = seats
        self.rival_seats: Seats | None = None
        """Another seating that fitted about as well, when the seats were first worked out."""
        self.grids_seen = 0
        self._setup, self._told = setup, told
        self._mats: dict[str, list[Mat]] = {}
        self._proven: set[str] = set()
        """Players whose places have all held a card at once, or have been vouched for."""
        self._seated = False
        self._lost = True

    def reseat(self, seats: Seats, *, sure: bool) -> None:
        """People have said where they sit, or the view has turned."""
        self.seats, self.rival_seats, self._told, self._lost = seats, None, sure, True
        self._seated &= sure

    def choose(self, name: str, way: Placement) -> None:
        """People have said which of a player's placements is the true one."""
        cards = {cell: slot.card for cell, slot in way.items() if slot.card}

        def agreement(mat: Mat) -> int:
            return len(mat.holds(list(cards.values())).items() & cards.items())

        self._mats[name] = [max(self._mats[name], key=agreement)]
        self._proven.add(name)

    def follow(self, observation: Observation) -> None:
        self._lost |= observation.cut
        if observation.bump is not None:
            self._mats = {
                name: [_carried(mat, observation) for mat in mats]
                for name, mats in self._mats.items()
            }

    def locate(self, cards: Sequence[Card], old: Sequence[Card], size: tuple[int, int]) -> None:
        """Find the grids anew if they have moved. The `old` cards lay there before this change."""
        players, blocks = len(self._setup.names), _grids(cards, self._setup.box.shape)
        standing = {
            name: [
                mat
                for mat in _fullest(mats, cards)
                if _stands(mat, cards, old, blocks, proven=name in self._proven)
            ]
            for name, mats in self._mats.items()
        }
        self._proven = {name for name in self._proven if standing[name]}
        self._lost |= not all(standing.values())
        if self._lost and self._proven:
            blocks = _grids_beside([standing[name][0] for name in self._proven], cards)
        self.grids_seen = min(len(blocks), players) if self._lost else players
        if not self._lost:
            self._mats = standing
        elif len(blocks) >= players:
            self._seat(blocks[:players], [m for mats in standing.values() for m in mats], size)
        if not self._lost:
            self._proven |= {name for name, mats in self._mats.items() if _is_full(mats, cards)}

    def _seat(self, blocks: list[Block], standing: list[Mat], size: tuple[int, int]) -> None:
        seating = seat(blocks, self.seats, size, told=self._told)
        earlier = [mat for mats in self._mats.values() for mat in mats]
        # A grid's old places know what its cards alone may no longer tell, or which way it faces.
        found = {
            name: _like(standing, mats) or _like(mats, earlier) or mats
            for name, mats in seating.mats.items()
        }
        if any(_clash(*pair) for pair in combinations(found.values(), 2)):
            return  # Two of the blocks are parts of one grid.
        proven = [mat for name in self._proven for mat in self._mats[name]]
        self._proven = {name for name, mats in found.items() if mats[0] in proven}
        self._mats, self._lost = found, False
        if not self._seated:
            self.rival_seats = seating.rival
        if all(len(block.cards) >= WELL_LAID * len(block.shape.cells) for block in blocks):
            self.seats, self._seated = seating.seats, True

    def placements(
        self, cards: Sequence[Card], gaps: Sequence[Gap]
    ) -> dict[str, tuple[Placement, ...]] | None:
        """What lies in everybody's places; `None` unless the grids are there."""
        if self._lost:
            return None
        ways = {name: placements_on(m, cards, gaps, self._setup) for name, m in self._mats.items()}
        return {name: tuple(each) for name, each in ways.items()}

    def gaps(self, cards: Sequence[Card]) -> tuple[Gap, ...]:
        mats = (mat for mats in self._mats.values() for mat in mats)
        return tuple(mat.gap(cell) for mat in mats for cell in mat.empty_cells(cards))


def _grids(cards: Sequence[Card], shape: Shape) -> list[Block]:
    return [block for block in find_blocks(cards, shape) if len(block.cards) > PILES]


def _grids_beside(known: list[Mat], cards: Sequence[Card]) -> list[Block]:
    """Cards whose places are known are kept from joining up with the piles, or with each other."""
    held = [list(mat.holds(cards).values()) for mat in known]
    shape = known[0].shape
    taken = {card for each in held for card in each}
    rest = _grids([card for card in cards if card not in taken], shape)
    return [*(block for each in held for block in find_blocks(each, shape)[:1]), *rest]


def _is_full(mats: list[Mat], cards: Sequence[Card]) -> bool:
    return len(mats) == 1 and not mats[0].empty_cells(cards)


def _carried(mat: Mat, observation: Observation) -> Mat:
    corners = as_pairs(mat.outlines).reshape(-1, 2).tolist()
    carried = as_complex(np.array([observation.carry((x, y)) for x, y in corners]))
    return Mat(carried.reshape(-1, 4), mat.shape)


def _fullest(mats: list[Mat], cards: Sequence[Card]) -> list[Mat]:
    """Of the ways in which a grid may lie, drop those that hold too few for piles to explain."""
    held = [len(mat.holds(cards)) for mat in mats]
    full = len(mats[0].outlines)
    enough = full if full in held else max(held) - PILES
    return [mat for mat, count in zip(mats, held, strict=True) if count >= enough]


def _stands(
    mat: Mat, cards: Sequence[Card], old: Sequence[Card], blocks: Sequence[Block], *, proven: bool
) -> bool:
    """Whether these are still the places of a grid."""
    held = set(mat.holds(cards).values())
    block = max(blocks, key=lambda block: len(held & set(block.cards.values())), default=None)
    grid = list(block.cards.values()) if block and held & set(block.cards.values()) else []
    exact = len(mat.holds(grid, EXACTLY))
    if block and grid and block.complete:
        # It leaves no doubt of its places, so they are laid afresh if they are at all off.
        return len(mat.holds(grid)) == len(mat.outlines) and exact >= len(mat.outlines) - PILES
    anchored = 2 * len(mat.holds(old, EXACTLY)) >= max(len(held), 0 if proven else len(grid), 1)
    return anchored or exact == len(grid) > 0


def _clash(ones: list[Mat], others: list[Mat]) -> bool:
    """Whether two players would have much the same places."""
    shared = overlap(as_pairs(ones[0].corners), as_pairs(others[0].corners))
    return shared > CLASH or not set(ones).isdisjoint(others)


def _like(mats: list[Mat], others: list[Mat]) -> list[Mat]:
    return [mat for mat in mats if any(_same_grid(mat, other) for other in others)]


def _same_grid(one: Mat, other: Mat) -> bool:
    """Whether they lie about the same spot and face the same way."""
    turn = abs(np.angle(one.towards_owner / other.towards_owner))
    return bool(turn < np.pi / 4 and abs(one.centre - other.centre) < abs(one.towards_owner))
