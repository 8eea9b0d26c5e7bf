"""Everybody's places on a live table. They are remembered, so a gap keeps its row and column."""

from collections.abc import Sequence

import numpy as np

from tallycam.engine.setup import Setup
from tallycam.table.grid.gaps import placements_on
from tallycam.table.grid.mats import IN_PLACE, Block, Mat, find_blocks
from tallycam.table.grid.seating import seat
from tallycam.table.grid.slots import CELLS, Placement
from tallycam.table.seats import Seats
from tallycam.vision.cards import Card, Image
from tallycam.vision.geometry import Points
from tallycam.vision.lattice import PILES
from tallycam.vision.motion import Motion
from tallycam.vision.plane import as_complex, as_pairs

WELL_LAID = 8
"""With so many cards in every grid, the seats can be trusted and are remembered."""
STILL_FITS = 0.75
"""The share of a grid's cards that its old places must hold, to stay its places."""
EXACTLY = 0.25
"""In a new view, old places only count if the cards lie this close to them."""


class Board:
    def __init__(self, setup: Setup, seats: Seats, *, told: bool) -> None:
        self.seats = seats
        self.rival_seats: Seats | None = None
        """Another seating that fitted about as well, when the seats were first worked out."""
        self.grids_seen = 0
        self._setup, self._told = setup, told
        self._mats: dict[str, list[Mat]] = {}
        self._seated = self._new_view = False

    def reseat(self, seats: Seats) -> None:
        """People have said where they sit."""
        self.seats, self.rival_seats, self._told, self._new_view = seats, None, True, True

    def choose(self, name: str, way: Placement) -> None:
        """People have said which of a player's placements is the true one."""
        cards = {cell: slot.card for cell, slot in way.items() if slot.card}

        def agreement(mat: Mat) -> int:
            return len(mat.holds(list(cards.values())).items() & cards.items())

        self._mats[name] = [max(self._mats[name], key=agreement)]

    def follow(self, motion: Motion) -> None:
        self._new_view |= motion.cut
        if motion.bump is not None:
            self._mats = {
                name: [_carried(mat, motion) for mat in mats] for name, mats in self._mats.items()
            }

    def locate(self, cards: Sequence[Card], size: tuple[int, int]) -> None:
        """Find the grids anew if they are no longer where they were."""
        blocks = [block for block in find_blocks(cards) if len(block.cards) > PILES]
        blocks = blocks[: len(self._setup.names)]
        self.grids_seen = len(blocks)
        self._mats = {name: _fullest(mats, cards) for name, mats in self._mats.items()}
        stayed = all(
            any(_fits(m[0], block, IN_PLACE) for m in self._mats.values()) for block in blocks
        )
        if len(blocks) < len(self._setup.names) or (stayed and not self._new_view):
            return
        seating = seat(blocks, self.seats, size, told=self._told)
        within = EXACTLY if self._new_view else IN_PLACE
        self._mats = {
            name: self._known_mats(mats, blocks, within) or mats
            for name, mats in seating.mats.items()
        }
        self._new_view = False
        if not self._seated:
            self.rival_seats = seating.rival
        if all(len(block.cards) >= WELL_LAID for block in blocks):
            self.seats, self._seated = seating.seats, True

    def placements(
        self, cards: Sequence[Card], image: Image
    ) -> dict[str, tuple[Placement, ...]] | None:
        """What lies in everybody's places; `None` unless the grids are there."""
        if self._new_view or not self._mats:
            return None
        return {
            name: tuple(placements_on(mats, cards, image, self._setup))
            for name, mats in self._mats.items()
        }

    def empty_places(self, cards: Sequence[Card]) -> list[Points]:
        mats = (mat for mats in self._mats.values() for mat in mats)
        return [as_pairs(mat[cell]) for mat in mats for cell in mat.empty_cells(cards)]

    def _known_mats(self, new: list[Mat], blocks: Sequence[Block], within: float) -> list[Mat]:
        """The old places of the same grid, which know what the cards alone no longer tell."""
        block = min(blocks, key=lambda block: abs(block.centre - new[0].centre))
        return [
            mat
            for mats in self._mats.values()
            for mat in mats
            if _fits(mat, block, within)
            and any(abs(np.angle(mat.towards_owner / each.towards_owner)) < 1 for each in new)
        ]


def _carried(mat: Mat, motion: Motion) -> Mat:
    return Mat(as_complex(motion.carry(as_pairs(mat.outlines))))


def _fullest(mats: list[Mat], cards: Sequence[Card]) -> list[Mat]:
    """Of the ways in which a grid may lie, drop those that hold too few for piles to explain."""
    held = [len(mat.holds(cards)) for mat in mats]
    enough = len(CELLS) if len(CELLS) in held else max(held) - PILES
    return [mat for mat, count in zip(mats, held, strict=True) if count >= enough]


def _fits(mat: Mat, block: Block, within: float) -> bool:
    cards = list(block.cards.values())
    if block.complete:
        # It leaves no doubt of its places, so they are laid afresh if they are at all off.
        all_in = len(mat.holds(cards)) == len(CELLS)
        return all_in and len(mat.holds(cards, EXACTLY)) >= STILL_FITS * len(CELLS)
    return len(mat.holds(cards, within)) >= STILL_FITS * min(len(cards), len(CELLS))
