"""What vision reports: the small frozen types that every later stage speaks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]
"""Height × width × 3, in OpenCV's BGR order."""

Embedding = tuple[float, ...]
"""A unit vector. Those of one face lie close together, in any view, light or colour."""
SAME_DESIGN = 0.7
"""The likeness that parts two looks at one face from looks at different faces."""

Point = tuple[float, float]
Corners = tuple[Point, Point, Point, Point]

VALUES = range(-2, 14)
KINDS = ("mushroom", "pig", "sweep")
OTHER = "other"


class Face(StrEnum):
    NUMBER = "number"
    SYMBOLS = "symbols"
    SLAP = "slap"
    BACK = "back"
    UNKNOWN = "unknown"


class Doubt(StrEnum):
    """Why a reading is not sure."""

    GLARE = "glare"
    TOO_SMALL = "too small"
    COVERED = "covered"
    CUT_OFF = "cut off"
    BLURRED = "blurred"
    SIX_OR_NINE = "6 or 9"
    UNCLEAR = "unclear"
    UNFAMILIAR = "unfamiliar"
    """It is in plain view, but shows a picture or a symbol that has not been taught."""
    DISPUTED = "disputed"
    """A lesson says one thing, and the nets or another lesson say another."""


@dataclass(frozen=True, slots=True)
class Reading:
    """What a card shows. Hashable, so that evidence can be added up by reading."""

    face: Face
    value: int | None = None
    counts: tuple[tuple[str, int], ...] = ()
    """Every kind of the deck and then `other`, zeros too."""
    symbol: str | None = None
    """The kind on a slap card."""

    @classmethod
    def number(cls, value: int) -> "Reading":
        return cls(Face.NUMBER, value=value)

    @classmethod
    def symbols(cls, counts: Mapping[str, int], kinds: tuple[str, ...] = KINDS) -> "Reading":
        every_kind = (*kinds, OTHER)
        return cls(Face.SYMBOLS, counts=tuple((kind, counts.get(kind, 0)) for kind in every_kind))

    @classmethod
    def slap(cls, kind: str) -> "Reading":
        return cls(Face.SLAP, symbol=kind)


BACK = Reading(Face.BACK)
UNKNOWN = Reading(Face.UNKNOWN)
MAYBE_BACK = 0.25
"""With these odds of a back, a card that shows no numeral is taken for one."""


@dataclass(frozen=True, slots=True)
class Mark:
    """One counted symbol, in the picture's pixels."""

    kind: str
    at: Point
    radius: float
    confidence: float
    likeness: tuple[float, ...] = field(default=(), repr=False)
    """A unit vector, close to that of any other print of the same figure."""


@dataclass(frozen=True, slots=True)
class Card:
    corners: Corners
    """Clockwise from the card's own top left, where its top can be told."""
    odds: tuple[tuple[Reading, float], ...]
    """The likely readings with their probabilities, best first. Never empty."""
    doubt: Doubt | None = None
    marks: tuple[Mark, ...] = ()
    embedding: Embedding = field(default=(), repr=False, compare=False)

    @property
    def reading(self) -> Reading:
        return self.odds[0][0]

    @property
    def confidence(self) -> float:
        return self.odds[0][1]

    @property
    def runner_up(self) -> Reading | None:
        return self.odds[1][0] if len(self.odds) > 1 else None

    @property
    def sure(self) -> bool:
        return self.doubt is None

    @property
    def centre(self) -> Point:
        xs, ys = zip(*self.corners, strict=True)
        return sum(xs) / 4, sum(ys) / 4


def likeness(first: Embedding, second: Embedding) -> float:
    """From −1 to 1, and nought if either is empty."""
    return float(np.dot(first, second)) if first and second else 0.0


@dataclass(frozen=True, slots=True)
class Grid:
    """Cards in rows from the picture's top down, as indexes into the cards; `None` is a gap."""

    rows: tuple[tuple[int | None, ...], ...]


@dataclass(frozen=True, slots=True)
class Sighting:
    """Everything seen in one picture."""

    cards: tuple[Card, ...] = ()
    grids: tuple[Grid, ...] = ()
    mirrored: bool = False
    """The picture is a mirror image. Places are still those of the picture as it was given."""


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    image: Image
    time: float
    """Seconds on the source's own clock."""
    first: bool = False
    """The first of a photo or a video that follows another: any time may have passed."""


@dataclass(frozen=True, slots=True)
class Expectation:
    """What the caller knows of the deck, which narrows the readings."""

    numbers: bool = True
    symbols: bool = True
    values: range = VALUES
    bands: tuple[range, ...] = ()
    """Values that are known to share a colour."""
