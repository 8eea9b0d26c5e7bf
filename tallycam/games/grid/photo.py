"""One player's grid, from a photo taken at their seat."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tallycam.engine.setup import Setup
from tallycam.errors import TallycamError
from tallycam.games.grid.blocks import Block, find_blocks
from tallycam.games.grid.colours import settle_by_colour
from tallycam.games.grid.gaps import placements_on
from tallycam.games.grid.mats import Mat
from tallycam.games.grid.slots import Placement
from tallycam.vision.cards import Card, Image
from tallycam.vision.reading.crowding import with_room
from tallycam.vision.reading.plane import as_pairs
from tallycam.vision.reading.reader import CardReader

FOCUS = 0.5 + 0.55j
FOCUS_WIDTH = 0.35
"""Where in the photo, and how widely, people aim at what they mean to show."""
RIVAL = 0.75
"""Another block with this share of the best one's prominence may be the one that was meant."""

# What speaks for the owner sitting at a side, in cards. A phone held flat often turns its photo.
QUARTER_TURN_COST = 1.0
CLUE_MERIT = 1.2
NEARER = 0.025
"""How much nearer each row must be than the last, for the camera to be clearly at that side."""


class NoGridError(TallycamError):
    """A photo shows no grid of cards."""


@dataclass(frozen=True, slots=True)
class GridReading:
    placements: tuple[Placement, ...]
    """Likeliest first. There are several if the photo cannot tell, say, which column has gone."""


def read_grid(image: Image, reader: CardReader, setup: Setup) -> GridReading:
    """The grid that the photo is of. `reader` should have this game's `expectation`."""
    cards = list(reader.read(image).cards)
    size = image.shape[1], image.shape[0]
    cards = settle_by_colour(image, _with_overlooked(image, reader, cards, size), setup.game)
    placements = placements_on(_mats(cards, size), cards, image, setup)
    if not placements:
        found = "its cards do not lie in rows and columns" if cards else "it shows no cards"
        raise NoGridError(f"there is no grid in the photo: {found}")
    return GridReading(tuple(placements))


def _with_overlooked(
    image: Image, reader: CardReader, found: list[Card], size: tuple[int, int]
) -> list[Card]:
    """The finder can miss a card that the reader, shown the very place, does not."""
    empty = [mat[cell] for mat in _mats(found, size) for cell in mat.empty_cells(found)]
    looks = reader.read_at(image, as_pairs(np.array(empty))) if empty else []
    sure = [card for card in looks if card and card.sure]
    free = with_room([card.corners for card in sure], [card.corners for card in found])
    return [*found, *(sure[index] for index in free)]


def _mats(cards: Sequence[Card], size: tuple[int, int]) -> list[Mat]:
    blocks = sorted(find_blocks(cards), key=lambda block: -_prominence(block, size))
    meant = [b for b in blocks if _prominence(b, size) >= RIVAL * _prominence(blocks[0], size)]
    return [mat for block in meant for mat in block.mats(_favour)]


def _prominence(block: Block, size: tuple[int, int]) -> float:
    """Large, central, whole cards make a grid the subject, and not a neighbour's or a pile."""
    centres = block.centres.real / size[0] + 1j * block.centres.imag / size[1]
    central = np.exp(-((np.abs(centres - FOCUS) / FOCUS_WIDTH) ** 2))
    return float(central @ block.merits) * block.plane.scale**2


def _favour(side: Block) -> float:
    quarter_turns = round(abs(np.angle(side.towards_owner / 1j)) / (np.pi / 2))
    nearer = (side.plane.tilt.conjugate() * side.down).real > NEARER
    return CLUE_MERIT * (side.numerals_upright() + nearer) - QUARTER_TURN_COST * int(quarter_turns)
