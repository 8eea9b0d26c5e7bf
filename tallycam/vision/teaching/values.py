"""A taught deck's opinion of whole cards: values, backs and cards that were corrected."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tallycam.vision.cards import UNKNOWN, VALUES, Card, Doubt, Expectation, Face, Image, Reading
from tallycam.vision.geometry import Points, as_corners, as_points, grown
from tallycam.vision.reading.reader import CardReader
from tallycam.vision.teaching.lessons import Lesson
from tallycam.vision.teaching.opinions import in_terms_of, is_hidden, judged, step
from tallycam.vision.teaching.prints import Match, PrintMatcher

# Misfits: see `Match.misfit`.
_INTACT, _EVEN_ODDS, _NO_LIKENESS, _SPREAD = 0.15, 0.33, 0.55, 0.04
_EVEN_COLOUR_ODDS, _COLOUR_SPREAD = 0.35, 0.05
_OVERRULING = 0.12
"""How much better the fit must be to overrule nets that name a value which was never taught."""
_RETRY_MARGIN = 0.025
_UNLIKELY = 0.1
_GUESSWORK = 0.6
"""The most confidence in a reading that neither the lessons nor trusted nets support."""
_SIX_AND_NINE = {Reading.number(6), Reading.number(9)}


class TaughtCards:
    def __init__(self, lessons: Sequence[Lesson], kinds: tuple[str, ...]) -> None:
        taught = [
            (in_terms_of(kinds, reading), *lesson.picture())
            for lesson in lessons
            if (reading := lesson.label.reading)
        ]
        self._matcher = PrintMatcher(taught)
        self._readings = {reading for reading, _, _ in taught}
        self._trust = _trust_in_nets(lessons)

    def revise(self, image: Image, card: Card, expect: Expectation) -> Card:
        match = self._best_match(image, as_points(card.corners))
        fit = self._fit(match, card)
        may_be_no_card = card.odds == ((UNKNOWN, 1.0),)
        if (self._trust == 1 and fit < _UNLIKELY) or (may_be_no_card and fit < 0.5):
            return card
        odds: defaultdict[Reading, float] = defaultdict(float)
        for share, opinion in self._opinions(match, card, fit):
            for reading, chance in opinion.items():
                odds[reading if _is_expected(reading, expect) else UNKNOWN] += share * chance
        best = max(odds, key=odds.__getitem__)
        if card.doubt is Doubt.SIX_OR_NINE and _SIX_AND_NINE & self._readings == {best}:
            return card  # The one that was not taught is this one, turned round.
        if best != card.reading:
            card = replace(card, corners=as_corners(match.corners), marks=())
        return judged(image, card, odds, hidden=is_hidden(card) and match.misfit > _INTACT)

    def _best_match(self, image: Image, corners: Points) -> Match:
        """A near miss is tried again larger and smaller, as strokes can line up one place out."""
        matches = [self._matcher.match(image, corners)]
        if _INTACT < matches[0].misfit < _NO_LIKENESS:
            for margin in (_RETRY_MARGIN, -_RETRY_MARGIN):
                retry = self._matcher.match(image, grown(corners, margin))
                matches.append(replace(retry, corners=grown(retry.corners, -margin)))
        return min(matches, key=lambda match: match.misfit)

    def _fit(self, match: Match, card: Card) -> float:
        """The chance that the card is one of those taught."""
        untaught = sum(
            chance
            for reading, chance in card.odds
            if reading.face is Face.NUMBER and reading not in self._readings
        )
        fit = step(_EVEN_ODDS - _OVERRULING * self._trust * untaught - match.misfit, _SPREAD)
        if next(iter(match.odds)).face in (Face.SYMBOLS, Face.SLAP):
            fit *= step(_EVEN_COLOUR_ODDS - match.colour_misfit, _COLOUR_SPREAD)
        return fit

    def _opinions(
        self, match: Match, card: Card, fit: float
    ) -> list[tuple[float, dict[Reading, float]]]:
        """Each is a weight and its odds. The weights fall short of one by what is unknown."""
        nets, trust = dict(card.odds), self._trust
        jointly = {
            reading: chance * math.pow(nets.get(reading, 0) + 0.05, trust / 2)
            for reading, chance in match.odds.items()
        }
        guess = (1 - fit) * (1 - trust)
        return [
            (fit / sum(jointly.values()), jointly),
            ((1 - fit) * trust, nets),
            (guess * _GUESSWORK, match.odds if match.misfit < _NO_LIKENESS else nets),
        ]


def _trust_in_nets(lessons: Sequence[Lesson]) -> float:
    """From 0 to 1, by how they read the taught values. Corrections are their failures alone."""
    verdicts = [
        _as_the_nets_read(lesson) == reading
        for lesson in lessons
        if (reading := lesson.label.reading) and reading.value in VALUES and not lesson.correction
    ]
    right = (sum(verdicts) + 1) / (len(verdicts) + 1)
    return min(max((right - 0.5) / 0.4, 0), 1)


def _as_the_nets_read(lesson: Lesson) -> Reading | None:
    image, corners = lesson.picture()
    (card,) = CardReader().read_at(image, [corners])
    return card.reading if card else None


def _is_expected(reading: Reading, expect: Expectation) -> bool:
    if reading.face is Face.NUMBER:
        # A value that the nets lack can only have been taught, as a picture card's worth is.
        return expect.numbers and (reading.value not in VALUES or reading.value in expect.values)
    return expect.symbols or reading.face not in (Face.SYMBOLS, Face.SLAP)
