"""Several photos of one table as one, joined by the number cards that they share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from tallycam.errors import TallycamError
from tallycam.vision.cards import UNKNOWN, VALUES, Card, Doubt
from tallycam.vision.geometry import Homography, Points, area, as_corners, as_points, project
from tallycam.vision.reading.still import Still

MISREAD = 0.05
"""How often two photos of one card disagree."""
PROOF = 11.0
"""The log-odds that a match needs: five cards that agree."""
_SAME_SPOT = 0.3
"""How near two photos put one card, in square roots of its area."""
_FIRST_REACH = 3.0
"""How far, in the same unit, one card's corners tell where the others are."""
_TRIED = 8

Pairs = NDArray[np.intp]
"""Rows of two indexes: a card of the new photo, and the same card as it was known."""


class NoOverlapError(TallycamError):
    """A photo cannot be joined to the others."""


@dataclass(frozen=True, eq=False)
class Mosaic:
    """Places are in the first photo's pixels, and may lie beyond its edges."""

    stills: tuple[Still, ...]
    to_stills: tuple[Homography, ...]
    sources: Mapping[Card, tuple[int, Card]]
    """For each card, the photo that shows it best and how that photo has it."""

    @classmethod
    def of(cls, still: Still) -> "Mosaic":
        return cls((still,), (np.eye(3),), {card: (0, card) for card in still.cards})

    @property
    def cards(self) -> list[Card]:
        return list(self.sources)

    def shows(self, points: ArrayLike) -> NDArray[np.bool_]:
        views = zip(self.stills, self.to_stills, strict=True)
        return np.asarray(np.any([s.shows(project(points, to)) for s, to in views], axis=0))

    def bare(self, place: Points, grid: Points) -> float:
        """As `Still.bare`. An arm may have been in the way of one photo only."""
        return max(
            still.bare(project(place, to), project(grid, to))
            if still.shows(project(place.mean(axis=0), to))
            else 0.0
            for still, to in zip(self.stills, self.to_stills, strict=True)
        )

    def joined(self, still: Still) -> "Mosaic":
        known = self.cards
        to_first, pairs = _registered(still.cards, known)
        twins = {new: known[old] for new, old in pairs.tolist()}
        sources = dict(self.sources)
        for index, card in enumerate(still.cards):
            source = len(self.stills), card
            corners = as_corners(project(card.corners, to_first))
            if twin := twins.get(index):
                source = _better(sources.pop(twin), source)
                corners = corners if source[1] is card else twin.corners
            sources[replace(source[1], corners=corners)] = source
        return Mosaic((*self.stills, still), (*self.to_stills, np.linalg.inv(to_first)), sources)


def agreement(same: ArrayLike) -> NDArray[np.float64]:
    """The log-odds that two readings are of one card, from the chance that they are equal."""
    chance = np.asarray(same, np.float64)
    return np.log((1 - MISREAD) * chance * len(VALUES) + MISREAD)


def _better(*looks: tuple[int, Card]) -> tuple[int, Card]:
    """The surer look, or else the larger. Two sure ones that differ leave a doubt."""
    (_, worse), (photo, best) = sorted(
        looks, key=lambda look: (look[1].sure, look[1].reading != UNKNOWN, area(look[1].corners))
    )
    if worse.sure and worse.reading != best.reading:
        odds = (best.reading, 0.5), (worse.reading, 0.5)
        return photo, replace(best, odds=odds, doubt=Doubt.UNCLEAR)
    return photo, best


def _registered(new: Sequence[Card], known: Sequence[Card]) -> tuple[Homography, Pairs]:
    """Any two equal cards may be one. The right guess brings their neighbours together too."""
    quads, targets = (
        as_points([c.corners for c in cards]).reshape(-1, 4, 2) for cards in (new, known)
    )
    odds = _odds(new), _odds(known)
    same = odds[0] @ odds[1].T
    merits = np.where(np.outer(*(each.sum(axis=1) > 0.5 for each in odds)), agreement(same), 0)

    def merit(guess: tuple[Homography, Pairs]) -> float:
        return float(merits[tuple(guess[1].T)].sum())

    guesses = []
    for one, other in np.argwhere(same > 0.3):
        reach = _FIRST_REACH * np.sqrt(area(quads[one]))
        near = np.linalg.norm((quads - quads[one]).mean(axis=1), axis=1) < reach
        for turn in range(4):
            mapping = _affine(quads[one], np.roll(targets[other], turn, axis=0))
            pairs = _pairs(project(quads, mapping), targets)
            guesses.append((mapping, pairs[near[pairs[:, 0]]]))
    likeliest = sorted(guesses, key=merit, reverse=True)[:_TRIED]
    best = max((_refined(*guess, quads, targets) for guess in likeliest), key=merit, default=None)
    if best is None or merit(best) < PROOF:
        raise NoOverlapError(
            "the photo does not fit the first: take it so that both show five or more of the "
            "same cards"
        )
    return best


def _odds(cards: Sequence[Card]) -> NDArray[np.float64]:
    """Cards × values."""
    chances = [{reading.value: chance for reading, chance in card.odds} for card in cards]
    return np.reshape([[each.get(v, 0.0) for v in VALUES] for each in chances], (-1, len(VALUES)))


def _affine(quad: Points, target: Points) -> Homography:
    """One card's corners are too rough to tell a perspective."""
    fit = np.linalg.lstsq(np.column_stack([quad, np.ones(4)]), target)[0]
    return np.vstack([fit.T, [0, 0, 1]])


def _pairs(quads: Points, targets: Points) -> Pairs:
    """The cards that are each other's nearest, and lie on one spot."""
    centres, aims = (each.mean(axis=1) @ [1, 1j] for each in (quads, targets))
    diagonals = np.linalg.norm(targets[:, 2] - targets[:, 0], axis=1)
    distances = np.abs(centres[:, None] - aims) / (diagonals / np.sqrt(2))
    each, nearest = np.arange(len(quads)), distances.argmin(axis=1)
    mutual = (distances.argmin(axis=0)[nearest] == each) & (distances.min(axis=1) < _SAME_SPOT)
    return np.asarray(np.column_stack([each, nearest])[mutual])


def _refined(
    mapping: Homography, pairs: Pairs, quads: Points, targets: Points
) -> tuple[Homography, Pairs]:
    """Each fit reaches further than the last."""
    for _ in range(4):
        if not len(pairs):
            break
        ours, theirs = quads[pairs[:, 0]], targets[pairs[:, 1]]
        # Any corner of a card may come first.
        apart = np.linalg.norm(project(ours, mapping)[:, :, None] - theirs[:, None], axis=3)
        theirs = np.take_along_axis(theirs, apart.argmin(axis=2)[..., None], axis=1)
        fit, _ = cv2.findHomography(ours.reshape(-1, 2), theirs.reshape(-1, 2))
        mapping = mapping if fit is None else np.asarray(fit, np.float64)
        pairs = _pairs(project(quads, mapping), targets)
    return mapping, pairs
