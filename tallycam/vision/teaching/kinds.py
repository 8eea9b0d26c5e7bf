"""A taught deck's opinion of symbols: how many of each of its kinds a card shows."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tallycam.models.runtime import Floats, softmax
from tallycam.vision.cards import (
    KINDS,
    OTHER,
    SAME_DESIGN,
    UNKNOWN,
    Card,
    Doubt,
    Face,
    Mark,
    Reading,
)
from tallycam.vision.reading.pyramid import Pyramid
from tallycam.vision.teaching.disputes import Jury
from tallycam.vision.teaching.figures import embeddings, is_mixed, normalised, specimens
from tallycam.vision.teaching.labels import Label
from tallycam.vision.teaching.lessons import Lesson
from tallycam.vision.teaching.opinions import is_hidden, judged, step
from tallycam.vision.teaching.study import study

_UNTAUGHT, _SHARPNESS = 0.62, 20
"""The likeness below which a figure is rather none of the kinds, and log odds a unit."""
_ONE_FIGURE = 0.95
_POOLING, _ROUNDS = 25, 2
_RIVALRY = 0.3


class TaughtKinds:
    def __init__(self, lessons: Sequence[Lesson], kinds: tuple[str, ...]) -> None:
        """Each lesson shows only one kind of symbol, and is labelled with it."""
        self._kinds, self._names = kinds, (*kinds, OTHER)
        self._taught = {str(lesson.label.kind) for lesson in lessons}
        self.jury = Jury({lesson: self._nets_vote(lesson) for lesson in lessons}, _are_alike)
        kept = [lesson for lesson in lessons if self.jury.lead(lesson) >= 0]
        self._disputed = {
            lesson.label.kind
            for lesson in kept
            if self.jury.lead(lesson) == 0 or (lesson.label.kind != OTHER and is_mixed(lesson))
        }
        self._specimens = np.array([each for lesson in kept for each in specimens(lesson)])
        depicted = [lesson.label.kind for lesson in kept for _ in specimens(lesson)]
        self._depicts = np.array([[kind == name for kind in depicted] for name in self._names])

    def _nets_vote(self, lesson: Lesson) -> Label | None:
        """The nets go by colour, so a deck that teaches their kind as well may swap the colours."""
        read = (study(lesson).surely_read if self._kinds == KINDS else None) or UNKNOWN
        seen = [read.symbol] if read.symbol else [kind for kind, count in read.counts if count]
        if len(seen) != 1 or seen[0] == OTHER or lesson.label.kind == OTHER:
            return None
        return Label(kind=seen[0]) if seen[0] not in self._taught - {lesson.label.kind} else None

    def revise(self, picture: Pyramid, cards: Sequence[Card]) -> list[Card]:
        marks = [mark for card in cards for mark in card.marks]
        if not (marks and len(self._specimens)):
            return list(cards)
        likenesses = self._likenesses(embeddings(picture, marks))
        each = np.split(likenesses, np.cumsum([len(card.marks) for card in cards])[:-1])
        pairs = zip(cards, each, strict=True)
        return [self._revise(picture, card, own) if card.marks else card for card, own in pairs]

    def _revise(self, picture: Pyramid, card: Card, likenesses: Floats) -> Card:
        has_symbols = card.reading.face in (Face.SYMBOLS, Face.SLAP)
        # The nets take many a coloured card of symbols for a back.
        usual = float(np.median(likenesses.max(axis=1)))
        is_symbols = 1 if has_symbols else step(usual - SAME_DESIGN, 1 / _SHARPNESS)
        if is_symbols < 0.5:
            return card
        chances = self._chances(card.marks, likenesses)
        names = (self._names[row.argmax()] for row in chances)
        marks = tuple(replace(m, kind=name) for m, name in zip(card.marks, names, strict=True))
        largest = max(mark.radius for mark in marks)
        is_alone = sum(mark.radius > largest / 2 for mark in marks) == 1
        odds = self._odds(marks, chances, is_slap=is_alone and card.reading.face is Face.SLAP)
        reason = self._reason_to_doubt(marks)
        certainty = is_symbols * _certainty_of_total(card) / (2 if reason else 1)
        odds = {reading: chance * certainty for reading, chance in odds.items()}
        card = judged(picture.image, replace(card, marks=marks), odds, hidden=is_hidden(card))
        is_explained = reason is None or (is_hidden(card) and reason is Doubt.UNFAMILIAR)
        return card if is_explained else replace(card, doubt=reason)

    def _likenesses(self, symbols: Floats) -> Floats:
        """Of each symbol to each name. Prints of one figure are judged together, and a figure
        loses its claim to a name as far as another figure in the picture has a better one."""
        for _ in range(_ROUNDS):
            symbols = normalised(np.exp((symbols @ symbols.T - 1) * _POOLING) @ symbols)
        each = symbols @ self._specimens.T
        unlike = symbols @ symbols.T < _ONE_FIGURE
        rivals = np.array([each[others].max(axis=0, initial=-1) for others in unlike])
        own, best = (np.where(self._depicts, x[:, None], -1).max(axis=2) for x in (each, rivals))
        return np.asarray(own - _RIVALRY * np.maximum(best - own, 0), np.float32)

    def _chances(self, marks: Sequence[Mark], likenesses: Floats) -> Floats:
        scores = likenesses.copy()
        scores[:, -1] = np.maximum(scores[:, -1], _UNTAUGHT)
        chances = softmax(scores * _SHARPNESS)
        if self._kinds == KINDS:
            # The nets know these kinds, and keep the say over any that no lesson fits.
            for column, kind in enumerate(KINDS):
                if likenesses[:, column].max() < SAME_DESIGN:
                    theirs = np.array([mark.kind == kind for mark in marks])
                    chances[theirs & (likenesses.max(axis=1) < SAME_DESIGN)] = np.eye(4)[column]
        return chances

    def _reason_to_doubt(self, marks: Sequence[Mark]) -> Doubt | None:
        names = {mark.kind for mark in marks}
        if names & self._disputed:
            return Doubt.DISPUTED
        # Strange figures, and none of one taught kind: that kind's lesson may be a poor one.
        is_strange = OTHER in names - self._taught and not self._taught <= names
        return Doubt.UNFAMILIAR if is_strange else None

    def _odds(self, marks: Sequence[Mark], chances: Floats, is_slap: bool) -> dict[Reading, float]:
        """The counts, and those that another name for the most doubtful symbol would give."""
        if is_slap:
            row = chances[int(np.argmax([mark.radius for mark in marks]))].tolist()
            return dict(zip(map(Reading.slap, self._names), row, strict=True))
        best = chances.max(axis=1)
        weakest = int(best.argmin())
        others = Counter(mark.kind for index, mark in enumerate(marks) if index != weakest)
        # Doubts about one kind's name go together, so only the worst of them counts.
        kinds = np.array([mark.kind for mark in marks])
        rest = math.prod(float(best[kinds == k].min()) for k in others if k != marks[weakest].kind)
        return {
            Reading.symbols(others + Counter([name]), self._kinds): rest * chance
            for name, chance in zip(self._names, chances[weakest].tolist(), strict=True)
        }


def _are_alike(first: Lesson, second: Lesson) -> bool:
    return bool(specimens(first)[0] @ specimens(second)[0] > _ONE_FIGURE)


def _certainty_of_total(card: Card) -> float:
    """That no symbol is missed or imagined."""
    more = sum(c for r, c in card.odds if sum(count for _, count in r.counts) > len(card.marks))
    return (1 - more) * math.prod(mark.confidence for mark in card.marks)
