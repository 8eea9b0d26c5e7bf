"""Lessons that contradict a sure reading or each other. People do tap the wrong number."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tallycam.language import Phrase
from tallycam.vision.cards import VALUES, Embedding, Face, Reading, likeness
from tallycam.vision.reading.reader import CardReader
from tallycam.vision.teaching.labels import Label
from tallycam.vision.teaching.lessons import MAX_LESSONS, Lesson

SAME_CARD = 0.86
"""The likeness from which two lessons are taken to show one face."""
_FEWEST_FOREIGN = 3


@dataclass(frozen=True, slots=True)
class Study:
    """A lesson about a whole card, and what the nets make of that card by themselves."""

    lesson: Lesson
    taught: Reading
    embedding: Embedding
    surely_read: Reading | None


@dataclass(frozen=True, slots=True)
class Contradiction:
    lesson: Lesson
    rival: Label
    """What the card seems to show instead."""
    was_taught: bool
    """Another lesson says so, rather than the nets."""

    @property
    def phrase(self) -> Phrase:
        if self.was_taught:
            text = Phrase("The card taught as {label} looks just like one taught as {rival}.")
        else:
            text = Phrase("The card taught as {label} is plainly read as {rival}.")
        return text(label=str(self.lesson.label), rival=str(self.rival))


class Jury:
    """Each lesson has a vote on the cards that look like it, and so has a sure reading."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self.studies = [_study(each, told) for each in lessons if (told := each.label.reading)]
        values = [
            study.surely_read is not None and study.surely_read.face is Face.NUMBER
            for study in self.studies
            if study.taught.value in VALUES and not study.lesson.correction
        ]
        self.is_foreign = len(values) >= _FEWEST_FOREIGN and sum(values) <= len(values) / 2
        """Its values are not written in digits, so the nets have no say: their 11 may be a II."""

    def lead(self, study: Study) -> int:
        """By how many votes its label is ahead. At nought, such cards are asked about."""
        votes = [other.taught for other in self._look_alikes(study)]
        votes += filter(None, [self._nets_vote(study)])
        return 2 * votes.count(study.taught) - len(votes)

    def is_seconded(self, study: Study) -> bool:
        return sum(other.taught == study.taught for other in self._look_alikes(study)) > 1

    def contradiction(self, study: Study) -> Contradiction | None:
        for other in self._look_alikes(study):
            if other.taught != study.taught:
                return Contradiction(study.lesson, other.lesson.label, was_taught=True)
        read = self._nets_vote(study)
        if read is not None and read != study.taught and not self.is_seconded(study):
            return Contradiction(study.lesson, Label(read), was_taught=False)
        return None

    def _look_alikes(self, study: Study) -> list[Study]:
        """Itself too. A 6 and a 9 look alike without either being wrong."""
        return [
            other
            for other in self.studies
            if other is study
            or (
                likeness(other.embedding, study.embedding) > SAME_CARD
                and {other.taught.value, study.taught.value} != {6, 9}
            )
        ]

    def _nets_vote(self, study: Study) -> Reading | None:
        """Symbols may stand for a value, as pips do, and a deck may have its own kinds."""
        read = study.surely_read
        if read is None or self.is_foreign or read.face in (Face.SYMBOLS, Face.SLAP):
            return None
        return read


@lru_cache(maxsize=MAX_LESSONS)
def _study(lesson: Lesson, taught: Reading) -> Study:
    image, corners = lesson.picture()
    [card] = CardReader().read_at(image, [corners])
    read = card.reading if card and card.sure else None
    return Study(lesson, taught, card.embedding if card else (), read)
