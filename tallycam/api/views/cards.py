"""Cards as `tallycam read --json` reports them. Fields that do not apply are left out."""

from tallycam.api.views.base import View
from tallycam.vision.cards import Doubt, Face

Pixel = tuple[int, int]


class ReadingReport(View):
    face: Face
    value: int | None = None
    counts: dict[str, int] | None = None
    symbol: str | None = None


class MarkReport(View):
    kind: str
    at: Pixel
    radius: int


class CardReport(ReadingReport):
    corners: list[Pixel]
    """Clockwise from the card's own top left, where its top can be told."""
    sure: bool
    confidence: float
    doubt: Doubt | None = None
    runner_up: ReadingReport | None = None
    marks: list[MarkReport] | None = None


class GridReport(View):
    rows: list[list[int | None]]
    """Indexes into `cards`; null is a gap."""


class PhotoReport(View):
    file: str
    cards: list[CardReport]
    grids: list[GridReport]
    sum: int | None = None
    """Of the number cards, guesses included."""
    mirrored: bool | None = None
    """True if the photo is a mirror image. It is read right all the same."""
    picture: str | None = None
    """The photo with the readings drawn on it, as a data URL, if that was asked for."""
    close_ups: list[str] | None = None
    """With `picture`: each card of symbols enlarged, and then the other cards together."""
