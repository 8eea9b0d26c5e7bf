"""The grids that some photos of a table show, before it is known whose they are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tallycam.engine.layout import TRIPLE, UNREADABLE
from tallycam.engine.setup import Setup
from tallycam.errors import TallycamError
from tallycam.games.grid.arrangement import CONVINCING, arrange
from tallycam.games.grid.facing import owners_side
from tallycam.games.grid.fits import NO_CARD, PILES_APART, Fit, Flat, fits_of, in_triples
from tallycam.games.grid.slots import Placement, Slot
from tallycam.vision.cards import Doubt, Face
from tallycam.vision.reading.mosaic import Mosaic
from tallycam.vision.reading.plane import Points, as_pairs

MOST_CARDS = 200
BARE, HIDDEN = 0.9, 0.4
"""The share of an empty place that must look like the table for it to be a gap at all events, and
below which not even a triple explains it."""
STRAYED = 2.5
"""How far, on the plane, a loose card may be from the empty place where it belongs."""


class NoGridError(TallycamError):
    """The photos do not show the grids that are wanted."""


@dataclass(frozen=True, eq=False)
class Scene:
    mosaic: Mosaic
    setup: Setup
    flat: Flat
    grids: list[list[Fit]]
    """For each, the ways in which it may lie, likeliest first. The fullest grid comes first."""

    @classmethod
    def of(cls, mosaic: Mosaic, setup: Setup) -> "Scene":
        if not mosaic.cards:
            raise NoGridError("there is no grid in the photo: it shows no cards")
        if len(mosaic.cards) > MOST_CARDS:
            raise NoGridError("the photo shows more than {most} cards", most=MOST_CARDS)
        flat = Flat.of(mosaic.cards)
        grids = arrange(fits_of(flat, setup.box, lambda points: mosaic.shows(as_pairs(points))))
        scene = cls(mosaic, setup, flat, grids)
        return replace(scene, grids=sorted(grids, key=lambda fits: -scene.face_up(fits[0])))

    def face_up(self, fit: Fit) -> int:
        return int(self.flat.having(Face.NUMBER)[list(fit.members)].sum())

    def in_picture(self, points: Points) -> Points:
        return self.flat.plane.project(points)

    def empty_places(self) -> Points:
        """Their outlines in the picture, in any way that a grid may well lie."""
        places = [
            fit.places[fit.cards == NO_CARD] for fits in self.grids for fit in contenders(fits)
        ]
        return self.in_picture(np.concatenate([np.empty((0, 4), complex), *places]))

    def ways(self, grid: list[Fit], clue: Callable[[Fit], float]) -> list[Fit]:
        """From either side, with the evidence for its owner sitting there, and the `clue`.

        What the table itself says is counted from the grid's best way, since every grid in view
        has an owner. So the ways of two grids differ by their clues.
        """
        others = [fits[0] for fits in self.grids if fits is not grid and self.face_up(fits[0]) > 1]
        centres, piles = np.array([fit.centre for fit in others]), self._loose(Face.BACK)
        sides = [side for fit in grid for side in (fit, fit.turned())]
        evidence = [side.evidence + owners_side(side, self.flat, centres, piles) for side in sides]
        return [
            replace(side, evidence=own - max(evidence) + clue(side))
            for side, own in zip(sides, evidence, strict=True)
        ]

    def placements(self, ways: Sequence[Fit]) -> tuple[Placement, ...]:
        """The different things that these make of the cards, in their order."""
        distinct: dict[object, Placement] = {}
        for placement in map(self._placement, ways):
            distinct.setdefault(placement.values, placement)
        # Rather a gap where the table shows, than a card that something hides.
        return tuple(
            sorted(distinct.values(), key=lambda way: Doubt.COVERED in way.unseen.values())
        )

    def _placement(self, fit: Fit) -> Placement:
        slots = {
            (row, column): self._empty(fit.places[row, column], fit)
            if card == NO_CARD
            else self._held(int(card))
            for (row, column), card in np.ndenumerate(fit.cards)
        }
        # Where the table shows in two places of a column, a triple has taken the third too.
        gaps = np.reshape([slot.value is None for slot in slots.values()], fit.cards.shape)
        unexplained = gaps & ~in_triples(gaps[None], self.setup.box.row_triples)[0]
        gone = in_triples((fit.cards == NO_CARD)[None], rows_too=False)[0]
        gone &= (gaps.sum(axis=0) == TRIPLE - 1) & unexplained.any(axis=0)
        slots |= {cell: Slot() for cell in slots if gone[cell]}
        # So many gaps that the rules cannot have made: these cards may be no grid at all.
        if np.count_nonzero(unexplained & ~gone) > TRIPLE:
            slots |= {cell: Slot(doubt=Doubt.UNCLEAR) for cell in slots if unexplained[cell]}
        return Placement.of(slots)

    def _held(self, index: int) -> Slot:
        photo, card = self.mosaic.sources[self.flat.cards[index]]
        return replace(Slot.of(card, self.setup.box.values), photo=photo)

    def _empty(self, place: Points, fit: Fit) -> Slot:
        """A gap, perhaps in doubt; or, where a card may well belong, a card without a reading."""
        outline = as_pairs(self.in_picture(place))
        if not self.mosaic.shows(outline.mean(axis=0)):
            return Slot(UNREADABLE, doubt=Doubt.CUT_OFF)
        bare = self.mosaic.bare(outline, as_pairs(self.in_picture(fit.corners)))
        strays = [index for index in self._strays if index not in fit.members]
        near = np.count_nonzero(np.abs(self.flat.centres[strays] - place.mean()) < STRAYED)
        doubt = Doubt.COVERED if bare < BARE else Doubt.UNCLEAR if near else None
        return Slot(UNREADABLE if bare < HIDDEN or near > 1 else None, doubt=doubt)

    def _loose(self, face: Face) -> Points:
        loose: Points = self.flat.centres[self._is_loose & self.flat.having(face)]
        return loose

    @cached_property
    def _is_loose(self) -> np.typing.NDArray[np.bool_]:
        """So few cards as one column may be a grid, or may have strayed from another."""
        grids = (fits[0].members for fits in self.grids)
        held = [index for members in grids if len(members) > TRIPLE for index in members]
        return ~np.isin(np.arange(len(self.flat.cards)), held)

    @cached_property
    def _strays(self) -> list[int]:
        """Face-up cards that are in no grid, and not by the draw pile either."""
        apart = np.abs(self.flat.centres[:, None] - self._loose(Face.BACK))
        is_discard = (apart < PILES_APART).any(axis=1)
        is_stray = self._is_loose & self.flat.having(Face.NUMBER) & ~is_discard
        return [int(index) for index in np.flatnonzero(is_stray)]


def contenders(ways: Sequence[Fit]) -> list[Fit]:
    """The likeliest, and after it each that it does not convincingly beat."""
    ranked = sorted(ways, key=lambda way: -way.evidence)
    return [way for way in ranked if way.evidence > ranked[0].evidence - CONVINCING]
