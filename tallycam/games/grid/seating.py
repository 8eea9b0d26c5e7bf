"""Whose each grid is, and from which side its owner sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from tallycam.games.grid.blocks import Block
from tallycam.games.grid.mats import Mat
from tallycam.table.seats import Seats, angle_between, bearing_of, direction_of

# What speaks for an owner sitting at one side of a grid, in cards.
AWAY_FROM_OTHERS = 1.5
NEAR_THE_EDGE = 1.0
NUMERALS = 1.2
TOLD = 1.5
TIE_BREAK = 0.05

TOO_CLOSE_TO_CALL = 12.0
"""Degrees by which, on average, one way of seating everybody must beat the next."""


@dataclass(frozen=True)
class Seating:
    seats: Seats
    mats: dict[str, list[Mat]]
    """For each player, every way in which their grid may lie, likeliest first."""
    rival: Seats | None
    """Another seating that fits about as well."""


def seat(blocks: Sequence[Block], expected: Seats, size: tuple[int, int], *, told: bool) -> Seating:
    """One block a player, clockwise, as near as can be to where the players are expected."""
    middle = sum(block.centre for block in blocks) / len(blocks)
    favour = partial(_favour, middle=middle, size=size)
    likeliest = {block: block.mats(favour)[0] for block in blocks}
    bearings = {
        b: _bearing(mat.centre + mat.towards_owner - middle) for b, mat in likeliest.items()
    }
    clockwise = sorted(blocks, key=bearings.__getitem__)
    orders = [clockwise[first:] + clockwise[:first] for first in range(len(blocks))]

    def misfit(order: list[Block]) -> float:
        pairs = zip(order, expected.bearings, strict=True)
        overall = fmean(angle_between(bearings[block], seat) for block, seat in pairs)
        # Unless people say otherwise, only the first seat is known; the others may be anywhere.
        first = angle_between(bearings[order[0]], expected.bearings[0])
        return overall if told else round((2 * first + overall) / 3)

    best, second, *_ = sorted(orders, key=misfit)
    seats, rival = (
        Seats(expected.names, tuple(map(bearings.__getitem__, o))) for o in (best, second)
    )
    mats = {
        name: block.mats(partial(favour, seat=expected.bearing(name) if told else None))
        for name, block in zip(expected.names, best, strict=True)
    }
    close = not told and misfit(second) - misfit(best) < TOO_CLOSE_TO_CALL
    return Seating(seats, mats, rival if close else None)


def _favour(
    side: Block, middle: complex, size: tuple[int, int], seat: float | None = None
) -> float:
    def along(direction: complex) -> float:
        return (direction / side.towards_owner).real

    outwards = side.centre - middle
    off_centre = complex(2 * side.centre.real / size[0] - 1, 2 * side.centre.imag / size[1] - 1)
    # A grid in the midst of the others, as in a row of three, has no outward side.
    clear_of_others = max(abs(outwards), 3 * side.plane.scale)
    return (
        AWAY_FROM_OTHERS * along(outwards / clear_of_others)
        + NEAR_THE_EDGE * along(off_centre)
        + NUMERALS * side.numerals_upright()
        + (TIE_BREAK * along(1j) if seat is None else TOLD * along(complex(*direction_of(seat))))
    )


def _bearing(direction: complex) -> float:
    return bearing_of((direction.real, direction.imag))
