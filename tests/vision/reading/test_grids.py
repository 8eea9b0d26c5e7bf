import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tallycam.vision.cards import BACK, Card
from tallycam.vision.reading.grids import find_grids
from tests.vision.layouts import camera, card_at, lay

FULL = "#### #### ####"
PATTERNS = [
    FULL,
    "### ### ###",
    "##### ##### #####",
    "###### ###### ######",
    "#####",
    "##",
    "#### #-## ####",
    "#.## #.## #.##",
    "##.## ##.## ##.##",
    "#### .... ####",
    "#..# #..# #..#",
    "#... .### .###",
    "#.#. .#.# #.#.",
    "#.## #... #.##",
]
seeds = st.integers(0, 2**32)


def look(rng, layouts, view):
    """The grids found, and the grid that each layout should give."""
    cards, wanted = [], []
    for quads in layouts:
        rows, columns = np.array(list(quads)).T
        table = np.full((np.ptp(rows) + 1, np.ptp(columns) + 1), None)
        table[rows - rows.min(), columns - columns.min()] = range(
            len(cards), len(cards) + len(rows)
        )
        wanted.append(table)
        cards += [card_at(rng, quad, view) for quad in quads.values()]
    return [[list(row) for row in grid.rows] for grid in find_grids(cards)], wanted


def is_among(table, found):
    return any(np.rot90(table, turns).tolist() in found for turns in range(4))


@pytest.mark.parametrize("pattern", PATTERNS)
@given(seed=seeds, gap=st.sampled_from([0.03, 0.15, 0.3, 0.5]))
def test_a_grid_is_found_from_any_side(pattern, seed, gap):
    rng = np.random.default_rng(seed)
    found, [wanted] = look(rng, [lay(rng, pattern, gap=gap, sloppy=0.7)], camera(rng, 5))
    assert len(found) == 1
    assert is_among(wanted, found)


def test_very_sloppy_grids_are_nearly_always_found():
    """Cards a fifth of their width out of place can leave a lone gap truly in doubt."""
    rng = np.random.default_rng(0)
    views = [look(rng, [lay(rng, p, gap=0.5)], camera(rng, 5)) for p in PATTERNS * 20]
    assert np.mean([is_among(wanted, found) for found, [wanted] in views]) >= 0.98


@given(seed=seeds, gap=st.floats(0.6, 1.1))
def test_wide_spacing_is_not_taken_for_gaps(seed, gap):
    rng = np.random.default_rng(seed)
    found, [wanted] = look(rng, [lay(rng, FULL, gap=gap)], camera(rng, 6))
    assert is_among(wanted, found)


@given(seed=seeds)
def test_rows_run_from_the_top_of_the_picture(seed):
    rng = np.random.default_rng(seed)
    found, [wanted] = look(rng, [lay(rng, "#### #.## ###.")], camera(rng, 4, roll=30))
    assert found == [wanted.tolist()]


@given(seed=seeds, players=st.integers(2, 6))
def test_grids_round_a_table_are_kept_apart_from_each_other_and_the_piles(seed, players):
    rng = np.random.default_rng(seed)
    radius = max(5.2, 1.35 * players)
    seats = [360 * seat / players + rng.uniform(-3, 3) for seat in range(players)]
    patterns = rng.choice([FULL, FULL, "#.## #.## #.##", "#### #... ####"], players)
    layouts = [
        lay(rng, pattern, 1j * radius * np.exp(1j * np.radians(seat)), seat)
        for seat, pattern in zip(seats, patterns, strict=True)
    ]
    piles = lay(rng, "##", turn=rng.uniform(0, 180))
    found, wanted = look(rng, [*layouts, piles], camera(rng, radius + 3))
    assert all(is_among(table, found) for table in wanted[:-1])


@given(seed=seeds, apart=st.floats(5.8, 9))
def test_grids_side_by_side_are_kept_apart(seed, apart):
    rng = np.random.default_rng(seed)
    layouts = [lay(rng, FULL, at=side * apart / 2) for side in (-1, 1)]
    found, wanted = look(rng, layouts, camera(rng, 8))
    assert all(is_among(table, found) for table in wanted)


@given(points=st.lists(st.tuples(*[st.integers(0, 300)] * 8), max_size=12))
def test_any_quadrilaterals_give_grids_that_share_no_card(points):
    cards = [Card(tuple(zip(p[::2], p[1::2], strict=True)), ((BACK, 1.0),)) for p in points]
    used = [i for grid in find_grids(cards) for row in grid.rows for i in row if i is not None]
    assert len(used) == len(set(used))


def test_cards_far_apart_are_no_grid():
    rng = np.random.default_rng(0)
    found, _ = look(rng, [lay(rng, "#", at=-3), lay(rng, "#", at=3)], camera(rng, 5))
    assert found == []
