"""A taught deck's opinion of symbols: how many of each of its kinds a card shows."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import median_low

import numpy as np

from tallycam.models.runtime import Floats
from tallycam.vision.cards import KINDS, OTHER, UNKNOWN, Card, Doubt, Face, Image, Mark, Reading
from tallycam.vision.geometry import Points, as_points, sides, turned, upright
from tallycam.vision.teaching.disputes import Jury
from tallycam.vision.teaching.figures import PLAINLY_THE_SAME, Figure
from tallycam.vision.teaching.labels import Label
from tallycam.vision.teaching.lessons import Lesson
from tallycam.vision.teaching.naming import name_chances
from tallycam.vision.teaching.opinions import is_hidden, judged, step
from tallycam.vision.teaching.spotting import Spotter, Symbol, counted, is_mixed, specimens_on
from tallycam.vision.teaching.study import study

_USUAL_ASPECT = 0.66
_NEARLY_SQUARE = 0.85
_MOST_FIGURES_A_KIND = 6
_SAME_FIGURE = 0.1
"""The misfit below which two lessons are taken to show one figure."""
_EVEN_ODDS, _SPREAD = 0.14, 0.025
"""Misfits of the symbols on a card that the nets take for something else."""


class TaughtKinds:
    def __init__(self, lessons: Sequence[Lesson], kinds: tuple[str, ...]) -> None:
        """Each lesson shows only one kind of symbol, and is labelled with it."""
        self._kinds = kinds
        self._names = (*kinds, OTHER)
        self._taught = {str(lesson.label.kind) for lesson in lessons}
        pictures = [lesson.picture() for lesson in lessons]
        # Photos are foreshortened, so the usual shape of a card has a vote too.
        aspects = [min(sides(corners)) / max(sides(corners)) for _, corners in pictures]
        aspect = float(np.median([*aspects, _USUAL_ASPECT]))
        specimens = {
            lesson: [
                each for quad in _upright(corners) for each in specimens_on(image, quad, aspect)
            ]
            for lesson, (image, corners) in zip(lessons, pictures, strict=True)
        }

        def alike(first: Lesson, second: Lesson) -> bool:
            one, other = specimens[first][0], specimens[second][0]
            return max(one.misfit_to(other), other.misfit_to(one)) < _SAME_FIGURE

        self.jury = Jury({lesson: self._nets_vote(lesson) for lesson in lessons}, alike)
        kept = [lesson for lesson in lessons if self.jury.lead(lesson) >= 0]
        self._disputed = {
            lesson.label.kind
            for lesson in kept
            if self.jury.lead(lesson) == 0 or is_mixed(*lesson.picture())
        }
        figures: dict[str, list[Figure]] = {name: [] for name in self._names}
        for lesson in kept:
            figures[str(lesson.label.kind)] += [each.figure for each in specimens[lesson]]
        latest = {name: each[-_MOST_FIGURES_A_KIND:] for name, each in figures.items()}
        self._spotter = Spotter(latest, aspect) if kept else None

    def _nets_vote(self, lesson: Lesson) -> Label | None:
        """The nets go by colour, so a deck that teaches their kind as well may swap the colours."""
        read = (study(lesson).surely_read if self._kinds == KINDS else None) or UNKNOWN
        seen = [read.symbol] if read.symbol else [kind for kind, count in read.counts if count]
        if len(seen) != 1 or seen[0] == OTHER or lesson.label.kind == OTHER:
            return None
        return Label(kind=seen[0]) if seen[0] not in self._taught - {lesson.label.kind} else None

    def revise(self, image: Image, card: Card) -> Card:
        if self._spotter is None:
            return card
        quads = _upright(as_points(card.corners))
        views = (self._spotter.symbols_on(image, quad, card.marks) for quad in quads)
        spotted = min(views, key=_usual_misfit)
        symbols = counted(spotted)
        has_symbols = card.reading.face in (Face.SYMBOLS, Face.SLAP)
        # The nets take many a coloured card of symbols for a back.
        is_symbols = 1 if has_symbols else step(_EVEN_ODDS - _usual_misfit(symbols), _SPREAD)
        if not symbols or is_symbols < 0.5:
            return card
        chances = self._chances(symbols)
        named = tuple(
            replace(symbol.mark, kind=self._names[row.argmax()])
            for symbol, row in zip(symbols, chances, strict=True)
        )
        largest = max(mark.radius for mark in named)
        is_alone = sum(mark.radius > largest / 2 for mark in named) == 1
        odds = self._odds(named, chances, is_slap=is_alone and card.reading.face is Face.SLAP)
        # Half a card shows taught figures as plainly as a whole one: only the nets can tell.
        is_a_card = 1 - dict(card.odds).get(UNKNOWN, 0)
        certainty = is_a_card * is_symbols * _certainty_of_total(card, spotted)
        is_disputed = any(mark.kind in self._disputed for mark in named)
        is_unfamiliar = self._may_lack_a_kind(named)
        if is_disputed or is_unfamiliar:
            certainty /= 2
        odds = {reading: chance * certainty for reading, chance in odds.items()}
        card = judged(image, replace(card, marks=named), odds, hidden=is_hidden(card))
        if is_disputed:
            return replace(card, doubt=Doubt.DISPUTED)
        return (
            replace(card, doubt=Doubt.UNFAMILIAR) if is_unfamiliar and not is_hidden(card) else card
        )

    def _may_lack_a_kind(self, marks: Sequence[Mark]) -> bool:
        """Strange figures, and none of one taught kind: that kind's lesson may be a poor one."""
        names = {mark.kind for mark in marks}
        return OTHER in names and OTHER not in self._taught and not self._taught <= names

    def _chances(self, symbols: Sequence[Symbol]) -> Floats:
        chances = name_chances(symbols)
        if self._kinds == KINDS:
            # The nets know these kinds, and keep the say over any that no lesson fits.
            for column, kind in enumerate(KINDS):
                if min(each.misfits[column] for each in symbols) > PLAINLY_THE_SAME:
                    theirs = [each.mark.kind == kind and not each.is_plain for each in symbols]
                    chances[theirs] = np.eye(len(self._names))[column]
        return chances

    def _odds(self, marks: Sequence[Mark], chances: Floats, is_slap: bool) -> dict[Reading, float]:
        """The counts, and those that another name for the most doubtful symbol would give."""
        if is_slap:
            row = chances[int(np.argmax([mark.radius for mark in marks]))].tolist()
            return dict(zip(map(Reading.slap, self._names), row, strict=True))
        weakest = int(chances.max(axis=1).argmin())
        others = Counter(mark.kind for index, mark in enumerate(marks) if index != weakest)
        rest_right = float(np.delete(chances.max(axis=1), weakest).prod())
        return {
            Reading.symbols(others + Counter([name]), self._kinds): rest_right * chance
            for name, chance in zip(self._names, chances[weakest].tolist(), strict=True)
        }


def _upright(corners: Points) -> list[Points]:
    """Starting along a short side. Seen at a slant a card can look square, and either may be."""
    width, height = sides(corners)
    if min(width, height) > _NEARLY_SQUARE * max(width, height):
        return [corners, turned(corners, 1)]
    return [upright(corners)]


def _usual_misfit(spotted: Sequence[Symbol]) -> float:
    return median_low([symbol.misfit for symbol in counted(spotted)] or [math.inf])


def _certainty_of_total(card: Card, spotted: Sequence[Symbol]) -> float:
    """That no symbol is missed or imagined. One that plainly fits is surely there."""
    total = len(counted(spotted))
    more = sum(c for r, c in card.odds if sum(count for _, count in r.counts) > total)
    doubtful = (each.mark.confidence for each in spotted if not each.is_plain)
    return (1 - more) * math.prod(max(chance, 1 - chance) for chance in doubtful)
