"""Which symbols a card shows: the counter's marks, mended by looking for the taught figures."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from tallycam.models.runtime import Floats
from tallycam.vision.cards import OTHER, Image, Mark, likeness
from tallycam.vision.geometry import Points, sides, upright
from tallycam.vision.reading.doubt import SURE_ENOUGH
from tallycam.vision.reading.pyramid import Pyramid
from tallycam.vision.reading.symbols import count_symbols
from tallycam.vision.teaching.figures import PLAINLY_THE_SAME, Figure, misfits
from tallycam.vision.teaching.ink import Cutout, Sheet
from tallycam.vision.teaching.opinions import step

_MOST_BLOTS = 30
_OTHER_FIGURE = 0.55
"""The counter's likeness of two symbols on one card, below which they are not of one kind."""
_EVEN_ODDS, _SPREAD, _NO_LIKENESS = 0.15, 0.025, 0.3
"""Misfits of a patch of ink that the counter passed over."""
_SUSPECT = 0.3
"""The chance of being a symbol, for such a patch that has a symbol's size or some likeness."""
# Ratios of radii.
_SPECK, _WHOLE = 0.5, 0.7
# How far two circles may differ in place and size, as a share of the larger one's radius.
_SAME_CIRCLE, _SAME_SYMBOL = 0.35, 0.7


@dataclass(frozen=True, slots=True, eq=False)
class Symbol:
    mark: Mark
    cutout: Cutout
    misfits: Floats
    """One for each name: see `figures.misfits`."""

    @property
    def misfit(self) -> float:
        return float(self.misfits.min())

    @property
    def is_plain(self) -> bool:
        return self.misfit < PLAINLY_THE_SAME


def counted(spotted: Sequence[Symbol]) -> list[Symbol]:
    return [symbol for symbol in spotted if symbol.mark.confidence > 0.5]


@dataclass(frozen=True, slots=True, eq=False)
class Specimen:
    """A lesson's symbol, on the card that it was cut from."""

    figure: Figure
    sheet: Sheet

    def misfit_to(self, other: "Specimen") -> float:
        return float(misfits(self.sheet, [self.figure.cutout], [other.figure])[0, 0])


def is_mixed(image: Image, quad: Points) -> bool:
    """Whether the card shows separate symbols, of much the same size, that are plainly unlike."""
    found = count_symbols(Pyramid(image), [upright(quad)])[0].marks
    least = _SPECK * max((mark.radius for mark in found), default=0)
    whole = [mark for mark in found if mark.radius > least and mark.confidence > SURE_ENOUGH]
    return any(
        likeness(one.likeness, other.likeness) < _OTHER_FIGURE
        and math.dist(one.at, other.at) > one.radius + other.radius
        for one, other in combinations(whole, 2)
    )


def specimens_on(image: Image, quad: Points, aspect: float) -> list[Specimen]:
    """A lesson's plainest one or two symbols, and its largest patch of ink if that is neither."""
    found = count_symbols(Pyramid(image), [quad])[0].marks
    sheet = Sheet(image, quad, aspect, found)
    least = _WHOLE * max((mark.radius for mark in found), default=0)
    whole = [index for index, mark in enumerate(found) if mark.radius > least]
    best = [(sheet, index) for index in sorted(whole, key=lambda i: -found[i].confidence)[:2]]
    for blot in sheet.blots()[:1]:
        if blot.radius > least and all(_apart(blot, mark) > _SAME_CIRCLE for mark in found):
            best.append((Sheet(image, quad, aspect, [blot]), 0))
    if not best:
        x, y = quad.mean(axis=0).tolist()
        best.append((Sheet(image, quad, aspect, [Mark(OTHER, (x, y), sides(quad)[0] / 3, 1)]), 0))
    return [Specimen(Figure(each.cutout(at), each.paper, each.white), each) for each, at in best]


class Spotter:
    def __init__(self, figures: Mapping[str, Sequence[Figure]], aspect: float) -> None:
        """`figures` has every name, in order, even one with no figure."""
        self._aspect = aspect
        self._figures = [figure for each in figures.values() for figure in each]
        depicted = [name for name, each in figures.items() for _ in each]
        self._depicts = np.array([[kind == name for kind in depicted] for name in figures])

    def symbols_on(self, image: Image, quad: Points, found: Sequence[Mark]) -> list[Symbol]:
        """The better of two counts: `found`, and a recount of the card without its ground.

        Suspects are included, with a confidence under a half.
        """
        sheet = Sheet(image, quad, self._aspect, found)
        symbols = self._mended(image, quad, sheet, found)
        again = sheet.recount()
        if _are_the_same(again, [symbol.mark for symbol in counted(symbols)]):
            return symbols
        others = self._mended(image, quad, Sheet(image, quad, self._aspect, again), again)
        better, worse = sorted([symbols, others], key=_cost)
        return [_confirmed(symbol, by=counted(worse)) for symbol in better]

    def _mended(
        self, image: Image, quad: Points, sheet: Sheet, found: Sequence[Mark]
    ) -> list[Symbol]:
        symbols = self._fitted(sheet, found)
        blots = _unexplained(sheet.blots(), symbols)
        if blots:
            beside = [mark for mark in found if not any(_overlap(blot, mark) for blot in blots)]
            for blot in self._fitted(Sheet(image, quad, self._aspect, [*blots, *beside]), blots):
                symbols = _with_blot(symbols, blot)
        return symbols

    def _fitted(self, sheet: Sheet, marks: Sequence[Mark]) -> list[Symbol]:
        """`marks` are the sheet's first."""
        if not marks:
            return []
        cutouts = [sheet.cutout(index) for index in range(len(marks))]
        by_figure = misfits(sheet, cutouts, self._figures)
        by_name = np.where(self._depicts, by_figure[:, None], np.inf).min(axis=2)
        return [Symbol(*each) for each in zip(marks, cutouts, by_name, strict=True)]


def _unexplained(blots: Sequence[Mark], symbols: Sequence[Symbol]) -> list[Mark]:
    """Those that are neither specks nor a part of a plainly taught symbol."""
    marks = [*blots[:1], *(symbol.mark for symbol in symbols)]
    least = _SPECK * min((mark.radius for mark in marks), default=0)
    plain = [symbol.mark for symbol in symbols if symbol.is_plain]
    return [
        blot
        for blot in blots
        if blot.radius > least and not any(_overlap(blot, mark) for mark in plain)
    ][:_MOST_BLOTS]


def _with_blot(symbols: list[Symbol], blot: Symbol) -> list[Symbol]:
    """A patch of ink takes the place of the marks on it, if it makes a better figure."""
    rivals = [each for each in symbols if _overlap(blot.mark, each.mark)]
    if any(each.misfit < blot.misfit for each in rivals):
        return symbols
    if len(rivals) == 1 and _apart(blot.mark, rivals[0].mark) < _SAME_SYMBOL:
        mark = replace(rivals[0].mark, at=blot.mark.at, radius=blot.mark.radius)
    else:
        usual = float(np.median([each.mark.radius for each in symbols or [blot]]))
        is_suspect = blot.misfit < _NO_LIKENESS or _WHOLE < blot.mark.radius / usual < 1 / _WHOLE
        chance = max(step(_EVEN_ODDS - blot.misfit, _SPREAD), _SUSPECT * is_suspect)
        mark = replace(blot.mark, confidence=chance)
    if mark.confidence < 0.5 and rivals:
        return symbols
    return [*(each for each in symbols if each not in rivals), replace(blot, mark=mark)]


def _cost(symbols: Sequence[Symbol]) -> float:
    """A plain symbol is a gain. Any other is a loss, and so is a suspect left uncounted."""
    losses = (min(each.misfit, 2 * _NO_LIKENESS) - PLAINLY_THE_SAME for each in counted(symbols))
    return sum(losses) + _NO_LIKENESS * sum(
        _SUSPECT <= each.mark.confidence <= 0.5 for each in symbols
    )


def _confirmed(symbol: Symbol, by: Sequence[Symbol]) -> Symbol:
    """What only one of two counts shows is in doubt."""
    if any(_apart(symbol.mark, other.mark) < _SAME_SYMBOL for other in by):
        return symbol
    return replace(
        symbol, mark=replace(symbol.mark, confidence=min(symbol.mark.confidence, 1 - _SUSPECT))
    )


def _are_the_same(first: Sequence[Mark], second: Sequence[Mark]) -> bool:
    return len(first) == len(second) and all(
        any(_apart(one, other) < _SAME_SYMBOL for other in second) for one in first
    )


def _overlap(first: Mark, second: Mark) -> bool:
    return math.dist(first.at, second.at) < max(first.radius, second.radius)


def _apart(first: Mark, second: Mark) -> float:
    difference = math.dist(first.at, second.at) + abs(first.radius - second.radius)
    return difference / max(first.radius, second.radius)
