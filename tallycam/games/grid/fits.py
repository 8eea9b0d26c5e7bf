"""Every way in which some of the cards can be one player's grid, and how well each explains them.

A grid is a lattice whose spacing and slant are uncertain, with each card a little off its place.
It is grown from one card as a Kalman filter would: each card that it takes in narrows down where
the next can lie. Evidence is in nats, against the same cards lying loose on the table.

Lengths are on the table's plane, where a card's area is 1.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tallycam.engine.layout import TRIPLE
from tallycam.engine.setup import Box, Shape
from tallycam.vision.cards import Card, Face
from tallycam.vision.reading.plane import Lengths, Outlines, Plane, Points, as_complex

NO_CARD = -1
Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]

# How people lay cards: means and standard deviations.
JITTER = 0.06
SLANT = 0.06
TWIST = np.radians(7)
ODD_SIZE = 0.15
TIGHT, CLOSE, WIDE = (0.04, 0.05), (0.2, 0.14), (0.65, 0.25)
"""The room between cards."""
APART, ASIDE = (0.5, 0.4), 0.15
"""How far some rows or columns lie from the others, if they do, and how far along them."""
OWN_PLACE = 0.42
"""Beyond this share of the spacing, a card is not taken for a place's own."""

# What things cost: the negative logarithms of their odds.
LOOSE_CARD = 4.6
"""A face-up card that lies at a given spot and belongs to no grid."""
GRID = 1.5
PILE_CARD = 4.0
"""In a grid: a back, the card beside a lone one, or what may be no card at all."""
ODD_CARD = 4.0
"""One that lies sideways or askew, or is of another size."""
ODD_HABIT = 3.0
LANDSCAPE = 7.0
UNSEEN_PLACE, CLEARED_PLACE, EMPTY_PLACE = 0.5, 0.8, 1.6
"""Out of the picture is cheapest, so that what may lie there is never passed over."""
OCCUPIED_PLACE = 5.0
"""An empty place with somebody else's card on it."""

PILES_APART = 2.0
_CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2


@dataclass(frozen=True, eq=False)
class Fit:
    """Rows and columns count from the far left of one of the two sides that it can be seen from."""

    cards: Indexes
    """Rows × columns, with `NO_CARD` for an empty place."""
    centres: Points
    across: complex
    """A unit vector along the rows."""
    size: complex
    """A card's width and height."""
    evidence: float

    @property
    def members(self) -> frozenset[int]:
        return frozenset(self.cards[self.cards != NO_CARD].tolist())

    @property
    def centre(self) -> complex:
        return complex(self.centres.mean())

    @property
    def towards_owner(self) -> complex:
        return self.across * 1j

    @property
    def places(self) -> Points:
        """Rows × columns × 4 corners."""
        card = _CORNERS.real * self.size.real + 1j * _CORNERS.imag * self.size.imag
        places: Points = self.centres[..., None] + card * self.across
        return places

    @property
    def corners(self) -> Points:
        corners: Points = self.places[[0, 0, -1, -1], [0, -1, -1, 0], range(4)]
        return corners

    def turned(self) -> "Fit":
        """As seen from the opposite side."""
        cards, centres = np.flip(self.cards), np.flip(self.centres)
        return replace(self, cards=cards, centres=centres, across=-self.across)


@dataclass(frozen=True, eq=False)
class Flat:
    """The cards of a picture, as they lie on the table."""

    cards: Sequence[Card]
    plane: Plane
    outlines: Outlines

    @classmethod
    def of(cls, cards: Sequence[Card]) -> "Flat":
        quads = as_complex([card.corners for card in cards])
        plane = Plane.under(quads)
        return cls(cards, plane, Outlines.of(plane.flatten(quads)))

    @property
    def centres(self) -> Points:
        return self.outlines.centres

    def having(self, face: Face) -> Flags:
        return np.array([card.reading.face is face for card in self.cards])


@dataclass(frozen=True)
class _Habit:
    """A way of laying a grid out."""

    room: tuple[float, float] = CLOSE
    apart: tuple[int, int] | None = None
    """0 for columns or 1 for rows, and the first of those that lie apart from the ones before."""
    cost: float = ODD_HABIT


@dataclass(frozen=True, eq=False)
class _Starts:
    """Each card twice, with the rows running along either of its sides."""

    cards: Indexes
    across: Points
    sizes: Lengths
    """Starts × 2."""
    offsets: NDArray[np.float32]
    """Starts × 2 × cards: along the rows and down the columns."""
    merits: Lengths
    """Starts × cards: the evidence from all but a card's position."""
    costs: Lengths


def fits_of(flat: Flat, box: Box, shows: Callable[[Points], Flags]) -> list[Fit]:
    """Those that are likelier than not, best first. `shows` tells which points are in view."""
    starts = _starts(flat)
    grown = [
        _grow(starts, box.shape, habit, first)
        for habit in _habits(box.shape)
        for first in range(box.shape.rows * box.shape.columns)
    ]
    cards, offsets, evidence = map(np.concatenate, zip(*grown, strict=True))
    best: dict[bytes, int] = {}
    for index in np.argsort(-evidence)[: np.count_nonzero(evidence > 0)]:
        best.setdefault(min(cards[index].tobytes(), cards[index, ::-1].tobytes()), int(index))
    kept = list(best.values())
    cards, start = cards[kept], np.array(kept, np.intp) % len(starts.cards)
    centres = flat.centres[starts.cards[start], None] + offsets[kept] * starts.across[start, None]
    evidence = evidence[kept] - _empty_costs(flat, box, cards == NO_CARD, centres, shows)
    return [
        Fit(
            cards[index].reshape(box.shape),
            centres[index].reshape(box.shape),
            complex(starts.across[start[index]]),
            complex(*starts.sizes[start[index]]),
            float(evidence[index]),
        )
        for index in np.argsort(-evidence)[: np.count_nonzero(evidence > 0)]
    ]


def _habits(shape: Shape) -> Iterator[_Habit]:
    yield _Habit(cost=0)
    yield _Habit(TIGHT, cost=ODD_HABIT / 2)
    yield _Habit(WIDE)
    for direction, lines in enumerate(reversed(shape)):
        yield from (_Habit(apart=(direction, line)) for line in range(1, lines))


def _starts(flat: Flat) -> _Starts:
    outlines, count = flat.outlines, len(flat.cards)
    offsets = flat.centres - flat.centres[:, None]
    # A card's neighbours tell the direction of its row better than it does alone.
    alike = np.abs(outlines.bearings - outlines.bearings[:, None]) < 1
    axes = np.exp(1j * np.angle((np.exp(-np.abs(offsets) / 2) * alike) @ outlines.bearings) / 4)
    cards, across = np.tile(np.arange(count), 2), np.concatenate([axes, axes * 1j])
    extents = np.array([outlines.extents(axis) for axis in across])
    usual = np.median(np.sort(extents[0], axis=0), axis=1)
    lying = np.greater(*extents[np.arange(len(cards)), :, cards].T)
    sizes = np.where(lying[:, None], usual[::-1], usual)
    twists = np.angle(outlines.bearings / across[:, None] ** 4) / 4
    misfits = (twists / TWIST) ** 2 + (np.log(extents / sizes[..., None]) ** 2).sum(1) / ODD_SIZE**2
    straight = np.log(np.pi / 2 / (TWIST * np.sqrt(2 * np.pi)))
    merits = straight + np.logaddexp(-misfits / 2, -ODD_CARD - straight) - _pile_costs(flat)
    local = offsets[cards] / across[:, None]
    # Nearly square cards, or a low camera, leave it open which way they point.
    landscape = LANDSCAPE * min(1, np.log(usual[1] / usual[0]) / (2 * ODD_SIZE))
    local_offsets = np.stack([local.real, local.imag], axis=1).astype(np.float32)
    return _Starts(cards, across, sizes, local_offsets, merits, GRID + landscape * lying)


def _pile_costs(flat: Flat) -> Lengths:
    backs = flat.centres[flat.having(Face.BACK)]
    beside_lone_back = (len(backs) == 1) & (np.abs(flat.centres - backs[:1].sum()) < PILES_APART)
    return np.where(beside_lone_back | ~flat.having(Face.NUMBER), PILE_CARD, 0.0)


def _grow(
    starts: _Starts, shape: Shape, habit: _Habit, first: int
) -> tuple[Indexes, Points, Lengths]:
    """With each start at the place `first`: the cards, the places' offsets, and the evidence."""
    steps, beyond, prior = _prior(shape, habit, first)
    each, places = np.arange(len(starts.cards)), steps.shape[1]
    spacings = starts.sizes + habit.room[0]
    means = (spacings[..., None] * steps + APART[0] * beyond).astype(np.float32)
    covariances = np.tile(prior, (len(each), 1, 1, 1))
    cards = np.full((len(each), places), NO_CARD)
    free = np.ones(starts.merits.shape, bool)
    cards[:, first], free[each, starts.cards] = starts.cards, False
    evidence = starts.merits[each, starts.cards] - starts.costs - habit.cost
    for place in np.lexsort([np.hypot(*steps), beyond.any(axis=0)])[1:]:
        variances = covariances[:, :, place, place]
        errors = starts.offsets - means[..., place, None]
        distances = np.where(free, (errors**2 / variances[..., None]).sum(axis=1), np.inf)
        nearest = distances.argmin(axis=1)
        error = errors[each, :, nearest]
        # Student's t with four degrees of freedom, as now and then a card is well off its place.
        density = -3 * np.log1p(distances[each, nearest] / 4)
        density -= np.log(2 * np.pi * np.sqrt(variances.prod(axis=1)))
        gain = density + LOOSE_CARD + starts.merits[each, nearest]
        within = (np.abs(error) < OWN_PLACE * spacings + np.sqrt(variances)).all(axis=1)
        taken = np.flatnonzero(within & (gain > -EMPTY_PLACE))
        cards[taken, place], free[taken, nearest[taken]] = nearest[taken], False
        evidence[taken] += gain[taken]
        shared = covariances[taken, :, place]
        weights = shared / variances[taken, :, None]
        means[taken] += weights * error[taken, :, None]
        covariances[taken] -= weights[..., None] * shared[..., None, :]
    return cards, means[:, 0] + 1j * means[:, 1], evidence


@cache
def _prior(shape: Shape, habit: _Habit, first: int) -> tuple[Lengths, Lengths, NDArray[np.float32]]:
    """Seen from the place `first`, across and down: the steps to each place, whether it lies
    beyond the habit's break, and the covariances of the places."""
    lines = np.indices(shape).reshape(2, -1)[::-1].astype(np.float64)
    beyond = np.zeros_like(lines)
    if habit.apart:
        beyond[habit.apart[0]] = lines[habit.apart[0]] >= habit.apart[1]
    steps, beyond = lines - lines[:, [first]], beyond - beyond[:, [first]]
    jitter = np.eye(lines.shape[1]) - np.eye(lines.shape[1])[:, [first]]
    causes = [
        np.vstack(
            [
                *(habit.room[1] * steps[along], SLANT * steps[1 - along]),
                *(APART[1] * beyond[along], ASIDE * beyond[1 - along], JITTER * jitter),
            ]
        )
        for along in (0, 1)
    ]
    return steps, beyond, np.array([each.T @ each for each in causes], np.float32)


def _empty_costs(
    flat: Flat, box: Box, empty: Flags, centres: Points, shows: Callable[[Points], Flags]
) -> Lengths:
    unseen = ~shows(flat.plane.project(centres))
    cleared = in_triples(empty.reshape(-1, *box.shape), box.row_triples).reshape(empty.shape)
    costs = np.select([unseen, cleared], [UNSEEN_PLACE, CLEARED_PLACE], EMPTY_PLACE)
    nearest = np.abs(centres[empty][:, None] - flat.centres).min(axis=1)
    costs[empty] += OCCUPIED_PLACE * (nearest < 0.65)
    return np.asarray((costs * empty).sum(axis=1), np.float64)


def in_triples(empty: Flags, rows_too: bool) -> Flags:
    """The empty places that a triple within the grid can have left."""
    cleared = np.zeros_like(empty)
    for axis in (1, 2) if rows_too else (1,):
        lines, marks = np.moveaxis(empty, axis, 0), np.moveaxis(cleared, axis, 0)
        for start in range(len(lines) - TRIPLE + 1):
            marks[start : start + TRIPLE] |= lines[start : start + TRIPLE].all(axis=0)
    return cleared
