"""All that a referee learns from a frame: plain data, which a test can type and a trace store."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from tallycam.vision.cards import Card, Corners, Doubt, Point, Reading

Bump = tuple[tuple[float, float, float], tuple[float, float, float]]
"""How the camera moved: a matrix that takes a point of the frame before to this frame."""


@dataclass(frozen=True, slots=True)
class TrackedCard:
    track: int
    """The same for as long as this card lies in this place."""
    card: Card
    """All the looks at it, as one reading."""
    since: float
    occluded: bool = False
    """A hand is over it or it is moving, so it is only remembered."""
    shifted: bool = False
    """It is occluded, and what shows of its place is not the card."""
    design: int | None = None
    """Shared by number cards that look exactly alike, and so have one value."""


@dataclass(frozen=True, slots=True)
class TrackedHand:
    track: int
    tip: Point
    palm: Point
    size: float
    """The palm's width."""
    origin: Point
    """Where the line of the arm leads, outside the picture: towards its owner's seat."""
    resting_since: float
    confidence: float = 1.0
    side: float = 0.0
    """From -1 for plainly a left hand, to 1 for plainly a right, going by this frame."""


@dataclass(frozen=True, slots=True)
class Gap:
    """A place in a grid where no card is known to lie."""

    outline: Corners
    grid: Corners
    doubt: Doubt | None = None
    """What is in the way, unless the table plainly shows there."""


def gap_at(place: Gap, gaps: Iterable[Gap]) -> Gap | None:
    """The one in about this place, as a camera that shakes never shows quite the same."""
    near = math.dist(*place.outline[:2]) / 4
    return next((g for g in gaps if max(map(math.dist, g.outline, place.outline)) < near), None)


@dataclass(frozen=True, slots=True)
class Observation:
    time: float
    size: tuple[int, int]
    """The picture's width and height. Every place is in its pixels."""
    cards: tuple[TrackedCard, ...] = ()
    hands: tuple[TrackedHand, ...] = ()
    gaps: tuple[Gap, ...] = ()
    interval: float = 0.0
    """Seconds since the frame before, in which nothing was seen."""
    cut: bool = False
    """A new view, in which no earlier place or track means anything."""
    bump: Bump | None = None

    @property
    def middle(self) -> Point:
        return self.size[0] / 2, self.size[1] / 2

    def carry(self, point: Point) -> Point:
        """Where a point of the frame before lies in this one."""
        if self.bump is None:
            return point
        x, y = (a * point[0] + b * point[1] + c for a, b, c in self.bump)
        return x, y


@dataclass(frozen=True, slots=True)
class Focus:
    """What a referee knows that helps the tracker with the next frame."""

    gaps: tuple[Gap, ...] = ()
    """To be searched for an overlooked card, and judged."""
    told: Mapping[int, Reading] = field(default_factory=dict)
    """What people say that a design shows."""
    surveys: int = 0
    """Raising it has the whole table searched and read again."""


def far_end(start: Point, direction: Point, size: Point) -> Point:
    """Where a ray meets the circle through a picture's corners, about where players sit."""
    offset, heading = complex(*start) - complex(*size) / 2, complex(*direction)
    heading /= abs(heading)
    along = (offset * heading.conjugate()).real
    beyond = along**2 - abs(offset) ** 2 + abs(complex(*size) / 2) ** 2
    end = complex(*start) + heading * max(math.sqrt(max(beyond, 0)) - along, 0)
    return end.real, end.imag
