"""What one look at the table shows: which cards lie where, and how well each can be seen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tallycam.games.lucky.portraits import Portrait
from tallycam.vision.cards import Card, Frame, Image, Point, Reading
from tallycam.vision.geometry import (
    UNIT_SQUARE,
    Points,
    area,
    as_corners,
    as_points,
    grown,
    on_card,
    overlap,
    shared_area,
    sides,
    turned,
)
from tallycam.vision.tracking.motion import Motion

STILL_AFTER = 0.03  # seconds: one frame
GONE_BELOW = 0.7  # likeness to what was there
INTACT = 0.75  # likeness
OVERLAID = 0.45  # share of a place
GAP_RIM = 0.15  # of a card, on either side of its outline
GAP_ENDS = 0.4  # share of the outline
SAME_COLOUR = 16  # grey levels

_RIM = np.linspace(UNIT_SQUARE, turned(UNIT_SQUARE, 1), 10, endpoint=False).reshape(-1, 2)


@dataclass(frozen=True, slots=True, eq=False)
class Sight:
    """One card in one look."""

    card: Card
    time: float
    portrait: Portrait
    still: bool
    """Nothing on it moved since the frame before."""
    steady: bool
    """It is still, or at least where it was at the last look."""
    clear: bool
    """No arm is on it or holds it."""
    reads: int = 1
    """How often it has been read since it last moved."""

    @property
    def reading(self) -> Reading:
        return self.card.reading

    @property
    def corners(self) -> Points:
        return as_points(self.card.corners)

    @property
    def centre(self) -> Point:
        return self.card.centre

    @property
    def length(self) -> float:
        return max(sides(self.card.corners))

    @property
    def plain(self) -> bool:
        """Seen as well as a card can be."""
        return self.still and self.clear and self.card.sure

    def lengths_from(self, other: "Sight") -> float:
        return math.dist(self.centre, other.centre) / other.length

    def likeness_in(self, image: Image) -> float:
        """How much its place in a later picture still looks like it, up to 1."""
        return self.portrait.likeness(Portrait.of(image, self.corners))

    def is_unchanged_in(self, image: Image) -> bool:
        return self.portrait.is_unchanged(Portrait.of(image, self.corners))

    def share_under(self, corners: Points) -> float:
        return shared_area(self.corners, corners) / area(self.corners)

    def is_boxed_by(self, quad: Points) -> bool:
        """Whether an outline is of this card, of a part of it, or of the pile that it lies on."""
        sizes = area(quad), area(self.corners)
        return shared_area(self.corners, quad) > OVERLAID * min(sizes)

    def named(self, kind: str) -> "Sight":
        """The same sight, known to be of a target or a slap card."""
        card = replace(self.card, odds=((Reading.slap(kind), 1.0),), doubt=None)
        return replace(self, card=card)

    def carried(self, motion: Motion) -> "Sight":
        """The same sight after a bump of the camera."""
        marks = [replace(m, at=tuple(motion.carry([m.at])[0].tolist())) for m in self.card.marks]
        corners = as_corners(motion.carry(self.corners))
        return replace(self, card=replace(self.card, corners=corners, marks=tuple(marks)))


@dataclass(frozen=True, slots=True, eq=False)
class Look:
    frame: Frame
    motion: Motion
    sights: Sequence[Sight]

    @property
    def time(self) -> float:
        return self.frame.time

    def is_overlaid(self, sight: Sight) -> bool:
        """Whether another card may be lying on it."""
        others = (each for each in self.sights if each is not sight)
        return any(overlap(each.corners, sight.corners) > 0.02 for each in others)

    def is_bare(self, place: Sight) -> bool:
        """Whether the table shows where a card was. That the finder misses it proves nothing."""
        inner = grown(place.corners, -0.15)
        return (
            sum(place.share_under(sight.corners) for sight in self.sights) < OVERLAID
            and self.motion.still_for(inner) >= STILL_AFTER
            and place.likeness_in(self.frame.image) < GONE_BELOW
            and (self.motion.covered(inner) < 0.25 or self._is_gap(place.corners))
        )

    def _is_gap(self, corners: Points) -> bool:
        """The gap that a card leaves is part of the arm's blob for as long as the two adjoin.

        But it ends just where the card did, and the table beyond has the same colour.
        """
        inside, outside = (
            (on_card(_RIM * (1 + 2 * margin) - margin, corners) / self.motion.scale).astype(int)
            for margin in (-GAP_RIM, GAP_RIM)
        )
        limit = np.array(self.motion.arms.shape[::-1]) - 1
        (x, y), (far_x, far_y) = inside.clip(0, limit).T, outside.clip(0, limit).T
        ends = self.motion.arms[y, x] > self.motion.arms[far_y, far_x]
        if ends.mean() < GAP_ENDS:
            return False
        steps = self.motion.thumbnail[y, x].astype(int) - self.motion.thumbnail[far_y, far_x]
        return bool(np.abs(steps[ends].mean(axis=0)).max() < SAME_COLOUR)
