"""Cards that lie in rows and columns, and the ways to lay a player's places over them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise, product

import numpy as np

from tallycam.engine.setup import Shape
from tallycam.games.grid.mats import Mat, centres_of
from tallycam.vision.cards import UNKNOWN, Card, Doubt, Face, Grid
from tallycam.vision.reading.grids import find_grids
from tallycam.vision.reading.lattice import PILES, USUAL_GAP
from tallycam.vision.reading.plane import Outlines, Plane, Points, as_complex

# A mat's merit is counted in cards that it takes in.
LONE_BACK_MERIT = 0.4
"""Less, since it may be the draw pile."""
CUT_OFF_MERIT = 0.3
LANDSCAPE_COST = 1.8
"""Cards usually point away from their owner."""
TOO_CLOSE_TO_CALL = 0.9

LANDSCAPE = 1.2
PORTRAIT = 1.1
NO_CARD = 0.3
"""The odds of being nothing known at which an unsure back is not built upon."""
SAME_EITHER_WAY_UP = (0, 1, 8, 11)
CLEAR_MAJORITY = 6
MOST_ABREAST = 4
CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    """Cards found in rows and columns, taken to be seen from one of their four sides."""

    cards: dict[tuple[int, int], Card]
    shape: Shape
    """Of a player's whole grid."""
    plane: Plane
    origin: complex
    across: complex
    down: complex
    size: complex
    """A card's width and height. Like the three before, it is measured on the plane."""

    @classmethod
    def of(cls, members: dict[tuple[int, int], Card], shape: Shape) -> "Block":
        quads = as_complex([card.corners for card in members.values()])
        plane = Plane.under(quads)
        return cls(members, shape, plane, *_fit(list(members), Outlines.of(plane.flatten(quads))))

    @property
    def centres(self) -> Points:
        return centres_of(list(self.cards.values()))

    @property
    def centre(self) -> complex:
        return complex(self.centres.mean())

    @property
    def merits(self) -> list[float]:
        """How much each card speaks for being part of a player's grid."""
        backs = [card.reading.face is Face.BACK for card in self.cards.values()]
        of_a_back = LONE_BACK_MERIT if sum(backs) == 1 else 1
        return [
            CUT_OFF_MERIT if card.doubt is Doubt.CUT_OFF else of_a_back if back else 1
            for card, back in zip(self.cards.values(), backs, strict=True)
        ]

    @property
    def complete(self) -> bool:
        """Whether it is a whole grid, and nothing but."""
        shape = sorted(len(set(lines)) for lines in zip(*self.cards, strict=True))
        return shape == sorted(self.shape) and len(self.cards) == len(self.shape.cells)

    @property
    def towards_owner(self) -> complex:
        """A unit vector in the picture."""
        far, near = self.plane.project(np.array([-self.down, self.down]))
        return complex((near - far) / abs(near - far))

    def sides(self) -> Iterator["Block"]:
        """The same cards as seen from each side in turn."""
        block = self
        for _ in range(4):
            yield block
            cards = {(-column, row): card for (row, column), card in block.cards.items()}
            size = complex(block.size.imag, block.size.real)
            block = replace(block, cards=cards, across=block.down, down=-block.across, size=size)

    def parts(self) -> list["Block"]:
        """Grids that lie close together are found as one: cut them apart again."""
        rows, columns = (
            list(zip(lines, self.merits, strict=True)) for lines in zip(*self.cards, strict=True)
        )
        shapes = [self.shape, self.shape[::-1]][:: -1 if self._landscape() else 1]
        ways = [
            [
                {(r, c): card for (r, c), card in self.cards.items() if r in down and c in across}
                for down, across in product(_stretches(rows, height), _stretches(columns, width))
            ]
            for height, width in shapes
        ]
        most = len(self.shape.cells)
        # No grid holds more than that, and cards usually point away from their owner.
        best = max(ways, key=lambda parts: sum(min(len(part), most) for part in parts))
        if len(best) == 1 or len(self.cards) <= most + PILES:
            return [self]
        return [Block.of(part, self.shape) for part in best if len(part) > 1]

    def piles(self) -> list[Card]:
        """The card or two that make one row too many, on the far side from here."""
        rows = [row for row, _ in self.cards]
        far = [card for (row, _), card in self.cards.items() if row == min(rows)]
        backs = [card for card in self.cards.values() if card.reading.face is Face.BACK]
        has_the_back = len(backs) == 1 and backs[0] in far
        is_a_row = self.size.imag > PORTRAIT * self.size.real or has_the_back
        too_many = max(rows) - min(rows) >= (self.shape.rows if is_a_row else self.shape.columns)
        # Where both ends are so thin, only the draw pile's back tells which is which.
        told = rows.count(max(rows)) > PILES or has_the_back
        return far if too_many and len(far) <= PILES and told else []

    def numerals_upright(self) -> bool:
        """Whether so many numerals face this side that it cannot be chance."""
        told = [
            c for c in self.cards.values() if c.reading.value not in (None, *SAME_EITHER_WAY_UP)
        ]
        if len(told) < CLEAR_MAJORITY:
            return False
        quads = as_complex([card.corners for card in told])
        downwards = quads[:, 3] + quads[:, 2] - quads[:, 1] - quads[:, 0]
        upright = np.count_nonzero(np.abs(np.angle(downwards / self.towards_owner)) < np.pi / 4)
        others = len(told) - upright
        return bool(others <= 1 and upright - others >= CLEAR_MAJORITY)

    def mats(self, favour: Callable[["Block"], float]) -> list[Mat]:
        """Every mat that fits about as well as the best, best first.

        `favour` gives the merit, in cards, of the owner sitting at a side.
        """
        windows = [
            (held + bonus, side, corner)
            for side in self.sides()
            for bonus in [favour(side) - LANDSCAPE_COST * side._landscape()]
            for held, corner in side._windows()
        ]
        windows.sort(key=lambda window: -round(window[0], 6))
        enough = windows[0][0] - TOO_CLOSE_TO_CALL
        return [side._mat(*corner) for worth, side, corner in windows if worth > enough]

    def _landscape(self) -> bool:
        return self.size.real > LANDSCAPE * self.size.imag

    def _windows(self) -> Iterator[tuple[float, tuple[int, int]]]:
        """Each way to put a grid over the block, or round it, by its first row and column."""
        rows, columns = zip(*self.cards, strict=True)
        merits = dict(zip(self.cards, self.merits, strict=True))
        (height, width), cells = self.shape, self.shape.cells
        for top, left in product(_starts(rows, height), _starts(columns, width)):
            yield sum(merits.get((top + r, left + c), 0) for r, c in cells), (top, left)

    def _mat(self, top: int, left: int) -> Mat:
        rows, columns = (np.array(self.shape.cells) + np.array([top, left])).T
        centres = self.origin + columns * self.across + rows * self.down
        card = CORNERS.real * self.size.real + 1j * CORNERS.imag * self.size.imag
        outlines = centres[:, None] + card * self.across / abs(self.across)
        return Mat(self.plane.project(outlines), self.shape)


def find_blocks(cards: Sequence[Card], shape: Shape) -> list[Block]:
    """The most convincing first. The squares of a tablecloth can pass for unsure backs."""
    likely = [card for card in cards if card.reading.value is not None or _is_likely_back(card)]
    blocks = _blocks(likely, shape)
    # Piles that have joined part of a grid can keep it from joining the rest.
    if piles := {card for block in blocks for side in block.sides() for card in side.piles()}:
        blocks = _blocks([card for card in likely if card not in piles], shape)
    return sorted(blocks, key=lambda block: -sum(1 + card.sure for card in block.cards.values()))


def _blocks(cards: Sequence[Card], shape: Shape) -> list[Block]:
    blocks = (Block.of(_members(grid, cards), shape) for grid in find_grids(cards))
    return [part for block in blocks for part in block.parts()]


def _members(grid: Grid, cards: Sequence[Card]) -> dict[tuple[int, int], Card]:
    return {
        (row, column): cards[index]
        for row, line in enumerate(grid.rows)
        for column, index in enumerate(line)
        if index is not None
    }


def _stretches(cards: Sequence[tuple[int, float]], length: int) -> list[range]:
    """Where as many grids as fit would lie, given the row, or column, and merit of each card."""
    whole = range(min(cards)[0], max(cards)[0] + 1)
    if len(whole) < 2 * length:
        return [whole]
    ways = (
        [range(start, start + length) for start in starts]
        for starts in combinations(whole[: 1 - length], min(len(whole) // length, MOST_ABREAST))
        if all(after - before >= length for before, after in pairwise(starts))
    )

    def worth(way: list[range]) -> tuple[float, int]:
        """If that is all one, what is left over is more likely piles in the middle."""
        merit = sum(merit for each in way for line, merit in cards if line in each)
        return round(merit, 6), way[-1].start - way[0].start

    return max(ways, key=worth)


def _is_likely_back(card: Card) -> bool:
    return card.reading.face is Face.BACK and dict(card.odds).get(UNKNOWN, 0) < NO_CARD


def _starts(lines: Sequence[int], length: int) -> range:
    low, high = sorted((min(lines), max(lines) - length + 1))
    return range(high, low - 1, -1)


def _fit(
    cells: list[tuple[int, int]], cards: Outlines
) -> tuple[complex, complex, complex, complex]:
    """A block's origin, its steps across and down, and the size of its cards."""
    rows, columns = np.array(cells).T
    spread = columns + 1j * rows
    rough = np.vdot(spread - spread.mean(), cards.centres)
    axes = np.exp(1j * np.angle(cards.bearings.sum()) / 4) * 1j ** np.arange(4)
    axis = complex(axes[np.argmax((rough / axes).real)])
    width, height = np.median(cards.extents(axis), axis=1)
    gap = USUAL_GAP * min(width, height)
    # Two faint extra equations give a single row, or column, the usual step to the next one.
    faint = 0.01
    terms = np.vstack([np.column_stack([np.ones(len(rows)), columns, rows]), faint * np.eye(3)[1:]])
    usual = axis * np.array([width + gap, 1j * (height + gap)])
    origin, across, down = np.linalg.lstsq(terms, np.append(cards.centres, faint * usual))[0]
    return complex(origin), complex(across), complex(down), complex(width, height)
