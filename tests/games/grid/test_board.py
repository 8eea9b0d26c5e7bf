"""Where the places are found, among cards that are simply given. Lengths are in card heights."""

from dataclasses import replace

import numpy as np
import pytest

from tallycam.engine import Setup, knock
from tallycam.engine.setup import Shape
from tallycam.games.grid.board import Board
from tallycam.table.seats import Seats
from tallycam.vision.cards import BACK, Card, Reading
from tallycam.vision.geometry import as_corners
from tallycam.vision.reading.plane import as_pairs

WIDTH, GAP = 0.7, 0.2
ACROSS, DOWN = 4 * (WIDTH + GAP), 3 * (1 + GAP)
OUTLINE = np.array([-WIDTH - 1j, WIDTH - 1j, WIDTH + 1j, -WIDTH + 1j]) / 2


def card(at, reading=BACK):
    return Card(as_corners(as_pairs((at + OUTLINE) * 80 + 960 + 540j)), ((reading, 1.0),))


def grid(at, shape=knock.BOX.shape):
    """Its owner sits below it, or above if it is in the upper half."""
    facing = 1 if at.imag > 0 else -1
    offsets = (complex((c - 1.5) * (WIDTH + GAP), (r - 1) * (1 + GAP)) for r, c in shape.cells)
    return [card(at + facing * offset) for offset in offsets]


def piles(at=0):
    return [card(at - 0.45), card(at + 0.45, Reading.number(4))]


def board_for(players):
    setup = Setup.of("knock", list("ABCDEF"[:players]))
    return Board(setup, Seats.evenly(setup.names), told=False)


def found(board, cards, old=()):
    """Each player's cards, row by row, in every way that they may lie."""
    board.locate(cards, old, (1920, 1080))
    ways = (board.placements(cards, board.gaps(cards)) or {}).values()
    return [[[slot.card for _, slot in way.items()] for way in each] for each in ways]


@pytest.mark.parametrize("abreast", [1, 2, 3])
@pytest.mark.parametrize("piles_between", [False, True])
def test_grids_on_both_sides_of_a_crowded_table_are_told_apart(abreast, piles_between):
    near = (DOWN + piles_between * (1 + GAP)) / 2 * 1j
    middles = [(index - (abreast - 1) / 2) * ACROSS + near for index in range(abreast)]
    grids = [grid(side * middle) for middle in middles for side in (1, -1)]
    cards = [each for cards in grids for each in cards] + piles(0 if piles_between else 9)
    ways = found(board_for(2 * abreast), cards)
    assert all([each] in ways for each in grids)


def test_a_row_that_is_cut_off_from_its_grid_does_not_join_the_piles():
    ana, ben, board = grid(2.4j), grid(-2.4j), board_for(2)
    found(board, ana + ben + piles())
    left = ana[:4] + ana[8:] + ben + piles()
    assert found(board, left, old=left) == [[ana[:4] + [None] * 4 + ana[8:]], [ben]]


@pytest.mark.parametrize("shape", [Shape(2, 3), Shape(3, 3)])
def test_a_grid_has_the_shape_of_its_game(monkeypatch, shape):
    monkeypatch.setattr(Setup, "box", replace(knock.BOX, shape=shape))
    ana, ben = grid(3j, shape), grid(-3j, shape)
    assert found(board_for(2), ana + ben + piles()) == [[ana], [ben]]


def test_two_parts_of_one_grid_are_not_two_players():
    ana, ben, board = grid(3j), grid(-3j), board_for(2)
    found(board, ana + ben)
    assert found(board, []) == found(board, ana[:4] + ana[8:], old=ana) == []
    assert found(board, ana + ben, old=ana) == [[ana], [ben]]
