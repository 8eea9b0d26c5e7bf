"""Whether some cards lie in rows and columns, and if so in which."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import fmean, median, median_low

import numpy as np

from tallycam.vision.reading.plane import Lengths, Outlines, Points

# Lengths are in cards: widths across the columns, heights down the rows.
SAME_LINE = 0.3
CLOSEST_LINES = 0.72
WIDEST_PITCH = 2.4
USUAL_GAP = 0.2
"""Between cards, as a share of their shorter side, where the cards themselves don't tell."""

# Errors are in pitches. An everyday shape may be sloppy; any other must be neat to be believed.
SLOPPY = 0.38
NEAT = 0.2
EVERYDAY_SHAPE = (3, 4)
LARGE_SHAPES = ((3, 6), (4, 4))
PILES = 2
"""So few cards beyond the edge of a full grid are more likely its draw and discard piles."""

ASKEW = np.cos(4 * np.radians(24))
SIDEWAYS = 1.45
ODD_AREA = 1.6


@dataclass(frozen=True, slots=True)
class Lattice:
    """The row and column of each card. Columns count along `axis`, rows clockwise from it."""

    cells: tuple[tuple[int, int], ...]
    axis: complex


@dataclass(frozen=True, slots=True)
class _Lines:
    """The rows, or the columns."""

    members: list[list[int]]
    places: list[float]
    spread: float
    """How far the worst card is from its line."""

    @property
    def spacings(self) -> list[float]:
        return [after - before for before, after in pairwise(self.places)]


def fit_lattice(cards: Outlines) -> Lattice | None:
    """The lattice that all these cards lie on, if there is one."""
    bearings = cards.bearings
    axis = complex(np.exp(1j * np.angle(bearings.sum()) / 4))
    straight = (bearings / axis**4).real > ASKEW
    widths, heights = cards.extents(axis)
    width, height = median(widths.tolist()), median(heights.tolist())
    if not _alike(widths / width, heights / height):
        return None

    turned = cards.centres / axis
    places = _unsheared(turned.real / width + 1j * turned.imag / height)
    columns, rows = _lines(places.real.tolist()), _lines(places.imag.tolist())
    if not all(straight[line].any() for line in columns.members + rows.members):
        return None

    gap = _gap((columns, width), (rows, height))
    column_pitch, row_pitch = _pitch(columns, 1 + gap / width), _pitch(rows, 1 + gap / height)
    across, down = _numbers(columns, column_pitch), _numbers(rows, row_pitch)
    shape = (down[-1] + 1, across[-1] + 1)
    if not (_regular(columns, column_pitch, shape) and _regular(rows, row_pitch, shape)):
        return None
    cells = tuple(zip(_by_card(rows, down), _by_card(columns, across), strict=True))
    return Lattice(cells, axis) if len(set(cells)) == len(cells) else None


def _alike(widths: Lengths, heights: Lengths) -> bool:
    """Whether the cards are of one size, and all but a few lie the same way."""
    sideways = np.count_nonzero(np.abs(np.log(widths / heights)) > np.log(SIDEWAYS))
    same_size = np.abs(np.log(widths * heights)).max() < np.log(ODD_AREA)
    return bool(same_size and sideways <= max(1, len(widths) // 4))


def _unsheared(places: Points) -> Points:
    """Straighten rows and columns that run at a slight angle to the cards' own edges."""
    offsets = (places[:, None] - places).ravel()

    def slope(along: Lengths, aside: Lengths) -> float:
        in_line = (np.abs(aside) < 0.5) & (np.abs(along) < WIDEST_PITCH)
        along, aside = along[in_line], aside[in_line]
        return float(along @ aside / (along @ along + 16))  # a few cards move it little

    xs, ys = offsets.real, offsets.imag
    return places - slope(ys, xs) * places.imag - 1j * slope(xs, ys) * places.real


def _lines(positions: list[float]) -> _Lines:
    members: list[list[int]] = []
    for card in sorted(range(len(positions)), key=positions.__getitem__):
        if not members or positions[card] - positions[members[-1][-1]] > SAME_LINE:
            members.append([])
        members[-1].append(card)
    while True:
        places = [fmean([positions[card] for card in line]) for line in members]
        spacings = [after - before for before, after in pairwise(places)]
        if not spacings or min(spacings) >= CLOSEST_LINES:
            break
        closest = spacings.index(min(spacings))
        members[closest] += members.pop(closest + 1)
    lines = zip(members, places, strict=True)
    spread = max(abs(positions[card] - place) for line, place in lines for card in line)
    return _Lines(members, places, spread)


def _gap(*directions: tuple[_Lines, float]) -> float:
    """The room that was left between neighbouring cards, in the table's units."""
    gaps = [
        (spacing - 1) * size
        for lines, size in directions
        for spacing in lines.spacings
        if spacing <= WIDEST_PITCH
    ]
    return max(0, median_low(gaps or [USUAL_GAP * min(size for _, size in directions)]))


def _pitch(lines: _Lines, expected: float) -> float:
    spacings = lines.spacings
    least = min(spacings, default=expected)
    # A lone wide spacing has nothing to be compared with but the gaps in the other direction.
    if least > WIDEST_PITCH or (len(spacings) < 2 and least > 1.6 * expected):
        return least / (2 if least < 2.5 * expected else 3)
    rough = median([spacing for spacing in spacings if spacing < 1.45 * least] or [least])
    return sum(spacings) / _numbers(lines, rough)[-1] if spacings else rough


def _numbers(lines: _Lines, pitch: float) -> list[int]:
    return [0, *accumulate(max(1, round(spacing / pitch)) for spacing in lines.spacings)]


def _regular(lines: _Lines, pitch: float, shape: tuple[int, int]) -> bool:
    """Whether the lines are straight and evenly spaced enough for a grid of this shape."""
    unbroken_row = min(shape) == 1 and max(lines.spacings, default=0) < 1.5 * pitch
    everyday = unbroken_row or _within(shape, EVERYDAY_SHAPE)
    large = any(_within(shape, limit) for limit in LARGE_SHAPES)
    total = sum(map(len, lines.members))
    for before, spacing in zip(accumulate(map(len, lines.members)), lines.spacings, strict=False):
        steps = spacing / pitch
        if everyday or (large and min(before, total - before) > PILES):
            if abs(steps - round(steps)) > SLOPPY:
                return False
        elif abs(steps - 1) > NEAT:
            return False
    return lines.spread <= SLOPPY * pitch


def _within(shape: tuple[int, int], limit: tuple[int, int]) -> bool:
    return min(shape) <= limit[0] and max(shape) <= limit[1]


def _by_card(lines: _Lines, numbers: list[int]) -> list[int]:
    of_card = {card: n for line, n in zip(lines.members, numbers, strict=True) for card in line}
    return [of_card[card] for card in range(len(of_card))]
