"""A taught deck's opinion of whole cards: values, pictures, backs and corrected cards."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tallycam.vision.cards import (
    KINDS,
    SAME_DESIGN,
    UNKNOWN,
    VALUES,
    Card,
    Doubt,
    Expectation,
    Face,
    Image,
    Reading,
    likeness,
)
from tallycam.vision.geometry import Points, as_corners, as_points, grown
from tallycam.vision.teaching.disputes import Jury
from tallycam.vision.teaching.labels import Label
from tallycam.vision.teaching.lessons import Lesson
from tallycam.vision.teaching.opinions import in_terms_of, is_hidden, judged, step
from tallycam.vision.teaching.prints import Match, PrintMatcher
from tallycam.vision.teaching.study import study

# Misfits: see `Match.misfit`.
_INTACT, _SAME_PRINT, _EVEN_ODDS, _NO_LIKENESS, _SPREAD = 0.15, 0.2, 0.33, 0.55, 0.04
_EVEN_COLOUR_ODDS, _COLOUR_SPREAD = 0.35, 0.05
_OVERRULING = 0.12
"""How much better the fit must be to overrule nets that name a value which was never taught."""
_LESSON_ODDS = 20
"""How much likelier one lesson makes its reading, if the nets leave room for that reading."""
_RETRY_MARGIN = 0.025
_FEWEST_FOREIGN = 3
_GUESSWORK = 0.6
"""The most confidence in a reading that neither the lessons nor trusted nets support."""
_SIX_AND_NINE = {Reading.number(6), Reading.number(9)}


class TaughtCards:
    def __init__(self, lessons: Sequence[Lesson], kinds: tuple[str, ...]) -> None:
        in_digits = [
            study(lesson).shows_digits
            for lesson in lessons
            if (told := lesson.label.reading) and told.value in VALUES and not lesson.correction
        ]
        share = (sum(in_digits) + 1) / (len(in_digits) + 1)
        self._trust = min(max((share - 0.5) / 0.4, 0), 1)
        """In the nets, from 0 to 1, by how many of the taught values are written in digits."""
        self._is_foreign = in_digits.count(False) >= max(_FEWEST_FOREIGN, len(in_digits) / 2)
        """Then the nets cannot even dispute a lesson: their 11 may be a II."""
        self.jury = Jury({lesson: self._nets_vote(lesson) for lesson in lessons}, _are_alike)
        self._taught = [
            (lesson, in_terms_of(kinds, lesson.label.reading))
            for lesson in lessons
            if lesson.label.reading and self.jury.lead(lesson) >= 0
        ]
        self._readings = {reading for _, reading in self._taught}
        prints = [(reading, *lesson.picture()) for lesson, reading in self._taught]
        self._matcher = PrintMatcher(prints) if prints else None

    def revise(self, image: Image, card: Card, expect: Expectation) -> Card:
        if self._matcher is None:
            return card
        match = _best_match(self._matcher, image, as_points(card.corners))
        lesson, taught = self._taught[match.index]
        fit = self._fit(match, card)
        may_be_no_card = card.odds == ((UNKNOWN, 1.0),) and card.doubt is Doubt.UNCLEAR
        if fit < 0.5 and (self._trust == 1 or may_be_no_card):
            return card
        if fit >= 0.5 and self._is_disputed(lesson, taught, card):
            return _disputed(card, UNKNOWN if self._is_foreign else card.reading, taught)
        odds: defaultdict[Reading, float] = defaultdict(float)
        for share, opinion in self._opinions(match, card, fit * self._belief(lesson, taught, card)):
            for reading, chance in opinion.items():
                odds[reading if _is_expected(reading, expect) else UNKNOWN] += share * chance
        best = max(odds, key=odds.__getitem__)
        if card.doubt is Doubt.SIX_OR_NINE and _SIX_AND_NINE & self._readings == {best}:
            return card  # The one that was not taught is this one, turned round.
        if best != card.reading:
            card = replace(card, corners=as_corners(match.corners), marks=())
        return judged(image, card, odds, hidden=is_hidden(card) and match.misfit > _INTACT)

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

    def _stands_alone(self, lesson: Lesson) -> bool:
        return not self._is_foreign and not self.jury.is_seconded(lesson)

    def _is_disputed(self, lesson: Lesson, taught: Reading, card: Card) -> bool:
        """One lesson is not enough to overturn a sure reading, of its own card or of this one."""
        overturns = self._stands_alone(lesson) and card.sure and _conflict(card.reading, taught)
        return overturns or self.jury.lead(lesson) == 0

    def _belief(self, lesson: Lesson, taught: Reading, card: Card) -> float:
        """That a card like this lesson shows what it says, given what the nets see on the card."""
        if not self._stands_alone(lesson):
            return 1
        against = sum(chance for reading, chance in card.odds if _conflict(reading, taught))
        room = _LESSON_ODDS * max(1 - against, 0)
        return room / (room + against)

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

    def _nets_vote(self, lesson: Lesson) -> Label | None:
        read, taught = study(lesson).surely_read, lesson.label.reading
        if read is None or taught is None or self._is_foreign:
            return None
        if in_terms_of(KINDS, taught) == read:
            return lesson.label
        return Label(read) if _conflict(read, taught) else None


def _best_match(matcher: PrintMatcher, image: Image, corners: Points) -> Match:
    """A near miss is tried again larger and smaller, as strokes can line up one place out."""
    matches = [matcher.match(image, corners)]
    if _INTACT < matches[0].misfit < _NO_LIKENESS:
        for margin in (_RETRY_MARGIN, -_RETRY_MARGIN):
            retry = matcher.match(image, grown(corners, margin))
            matches.append(replace(retry, corners=grown(retry.corners, -margin)))
    return min(matches, key=lambda match: match.misfit)


def _are_alike(first: Lesson, second: Lesson) -> bool:
    """The embedding picks the pairs to compare, but only their prints tell VII from VIII."""
    if {first.label.reading, second.label.reading} == _SIX_AND_NINE:
        return False  # They look alike without either being wrong.
    if likeness(study(first).embedding, study(second).embedding) < SAME_DESIGN:
        return False
    return PrintMatcher([(UNKNOWN, *first.picture())]).match(*second.picture()).misfit < _SAME_PRINT


def _conflict(read: Reading, taught: Reading) -> bool:
    """Pips and pictures may stand for a value, and a deck may name its symbols as it likes."""
    if read.face in (Face.SYMBOLS, Face.SLAP):
        own_kinds = set(Label(taught).kinds) - set(KINDS)
        return taught.face is read.face and not own_kinds and in_terms_of(KINDS, taught) != read
    return read not in (taught, UNKNOWN)


def _disputed(card: Card, read: Reading, taught: Reading) -> Card:
    """Unsure between the two, with the nets' reading first if they have one."""
    first, second = (taught, UNKNOWN) if read in (taught, UNKNOWN) else (read, taught)
    return replace(card, odds=((first, 0.5), (second, 0.5)), doubt=Doubt.DISPUTED)


def _is_expected(reading: Reading, expect: Expectation) -> bool:
    if reading.face is Face.NUMBER:
        # A value that the nets lack can only have been taught, as a picture card's worth is.
        return expect.numbers and (reading.value not in VALUES or reading.value in expect.values)
    return expect.symbols or reading.face not in (Face.SYMBOLS, Face.SLAP)
