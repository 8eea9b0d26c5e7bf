"""Pairs the cards that were read with the true ones, and counts how it went."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from tallycam.datasets.evaluation.truth import TruthCard, TruthPhoto, symbols_on
from tallycam.vision.cards import Card, Expectation, Face, Image, Reading, Sighting
from tallycam.vision.readers import expecting
from tallycam.vision.sources.photos import PhotoError, load_photo

Read = Callable[[Image, Expectation], Sighting]
Tally = Counter[str]

FIGURES = (
    *("photos", "unusable", "exact", "grids", "grids_right"),
    *("cards", "found", "extra", "scored", "right", "sure", "sure_wrong"),
    *("undecidable", "undecidable_sure", "sure_extra", "pictures", "misnumbered"),
    *(f"{face}{part}" for face in ("number", "symbols", "slap", "back") for part in ("", "_right")),
)
"""A tally's keys. `scored` leaves out the cards marked `any` or `undecidable`."""


@dataclass(frozen=True, slots=True)
class Pair:
    """A true card and its reading. A missed card has no `card`, and an extra one no `truth`."""

    truth: TruthCard | None
    card: Card | None

    @property
    def fault(self) -> str | None:
        if self.truth is None:
            return "extra"
        if self.card is None:
            return "missed"
        if self.truth.undecidable:
            return "sure, undecidable" if self.card.sure else None
        if self.truth.any:
            is_numbered = self.card.sure and self.card.reading.face is Face.NUMBER
            is_taught = (
                self.truth.points is not None and self.truth.points == self.card.reading.value
            )
            return "sure number on a picture" if is_numbered and not is_taught else None
        if self.truth.agrees_with(self.card.reading):
            return None
        return "sure but wrong" if self.card.sure else "wrong"

    def tally(self) -> Tally:
        sure = self.card is not None and self.card.sure
        if self.truth is None:
            return Counter(extra=1, sure_extra=int(sure))
        tally = Counter(cards=1, found=int(self.card is not None))
        if self.truth.undecidable:
            tally.update(undecidable=1, undecidable_sure=sure)
        elif self.truth.any:
            tally.update(pictures=1, misnumbered=sure and self.fault is not None)
        else:
            right = self.fault is None
            tally.update(scored=1, right=right, sure=sure, sure_wrong=sure and not right)
            tally.update({f"{self.truth.family}": 1, f"{self.truth.family}_right": right})
        return tally


@dataclass(frozen=True, slots=True)
class Verdict:
    """How one photo was read."""

    photo: TruthPhoto
    sighting: Sighting
    pairs: tuple[Pair, ...]
    grid_right: bool

    @property
    def faults(self) -> list[Pair]:
        return [pair for pair in self.pairs if pair.fault]

    def tally(self) -> Tally:
        tally = Counter(photos=1, exact=int(not self.faults))
        if self.photo.grid is not None:
            tally.update(grids=1, grids_right=self.grid_right)
        return sum((pair.tally() for pair in self.pairs), tally)


def evaluate(
    photos: Iterable[TruthPhoto],
    folder: Path,
    read: Read,
    *,
    on_verdict: Callable[[Verdict, Image], None] | None = None,
    on_error: Callable[[PhotoError], None] | None = None,
) -> dict[str, Tally]:
    """A tally for each set. The cards of a photo that cannot be used count as missed."""
    tallies: defaultdict[str, Tally] = defaultdict(Counter)
    for photo in photos:
        try:
            image = load_photo(folder / photo.file)
        except PhotoError as error:
            if on_error is None:
                raise
            on_error(error)
            tallies[photo.set].update({**judge(photo, Sighting()).tally(), "exact": 0}, unusable=1)
            continue
        verdict = judge(photo, read(image, expecting(photo.kind)))
        tallies[photo.set].update(verdict.tally())
        if on_verdict is not None:
            on_verdict(verdict, image)
    return dict(tallies)


def judge(photo: TruthPhoto, sighting: Sighting) -> Verdict:
    pairs = _pair_up(photo.cards, sighting.cards)
    return Verdict(photo, sighting, pairs, _grid_is_right(photo, sighting, pairs))


def summary(tally: Tally) -> dict[str, int]:
    """Every figure, zeros too."""
    return {figure: int(tally[figure]) for figure in FIGURES}


def _pair_up(truths: Sequence[TruthCard], cards: Sequence[Card]) -> tuple[Pair, ...]:
    """True cards that some reading agrees with choose first, and from the largest card down."""
    free = sorted(cards, key=lambda card: cv2.contourArea(_outline(card)), reverse=True)
    readings = {card.reading for card in cards}
    pairs = []
    for truth in sorted(truths, key=lambda truth: not any(map(truth.agrees_with, readings))):
        card = _partner(truth, free)
        free = [other for other in free if other is not card]
        pairs.append(Pair(truth, card))
    return (*pairs, *(Pair(None, card) for card in free))


def _partner(truth: TruthCard, free: Sequence[Card]) -> Card | None:
    if truth.at is not None:
        fitting = [c for c in free if cv2.pointPolygonTest(_outline(c), truth.at, False) >= 0]
    else:
        fitting = [card for card in free if truth.agrees_with(card.reading)] or list(free)
    return fitting[0] if fitting else None


def _outline(card: Card) -> cv2.typing.MatLike:
    """In whole pixels, as `read --json` reports it, so that scoring its output gives the same."""
    return np.round(card.corners).astype(np.int32)


def _grid_is_right(photo: TruthPhoto, sighting: Sighting, pairs: Sequence[Pair]) -> bool:
    """In any of its four turns. An undecidable card need only be in its place."""
    if photo.grid is None:
        return False
    excused = [pair.card for pair in pairs if pair.truth and pair.truth.undecidable]

    def fits(index: int | None, wanted: int | str | None) -> bool:
        if index is None or wanted is None:
            return index is None and wanted is None
        card = sighting.cards[index]
        return card in excused or _as_in_a_grid(card.reading) == wanted

    wanted = photo.grid
    for _ in range(4):
        wanted = tuple(zip(*reversed(wanted), strict=False))
        for grid in sighting.grids:
            same_shape = list(map(len, grid.rows)) == list(map(len, wanted))
            if same_shape and all(map(fits, sum(grid.rows, ()), sum(wanted, ()))):
                return True
    return False


def _as_in_a_grid(reading: Reading) -> int | str | None:
    match reading.face:
        case Face.NUMBER:
            return reading.value
        case Face.BACK:
            return "?"
        case Face.UNKNOWN:
            return "x"
        case _:
            return symbols_on(reading).total()
