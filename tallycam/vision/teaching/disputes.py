"""Lessons that contradict a sure reading or each other. People do tap the wrong number."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import combinations

from tallycam.language import Phrase
from tallycam.vision.teaching.labels import Label
from tallycam.vision.teaching.lessons import Lesson

_MOST_VOTES = 4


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

    def __init__(
        self, readings: Mapping[Lesson, Label | None], alike: Callable[[Lesson, Lesson], bool]
    ) -> None:
        """`readings` has what the nets are sure that each lesson shows, where they have a say."""
        self._readings = readings
        self._peers = {lesson: [lesson.label] for lesson in readings}
        for first, second in combinations(readings, 2):
            # However often a card has been taught, a few votes are enough to settle it.
            pairs = (first, second.label), (second, first.label)
            is_news = any(self._peers[lesson].count(label) < _MOST_VOTES for lesson, label in pairs)
            if is_news and alike(first, second):
                for lesson, label in pairs:
                    self._peers[lesson].append(label)

    def lead(self, lesson: Lesson) -> int:
        """By how many votes its label is ahead. At nought it is disputed; below, overruled."""
        votes = [*self._peers[lesson], *filter(None, [self._readings[lesson]])]
        return 2 * votes.count(lesson.label) - len(votes)

    def is_seconded(self, lesson: Lesson) -> bool:
        return self._peers[lesson].count(lesson.label) > 1

    def contradiction(self, lesson: Lesson) -> Contradiction | None:
        if lesson not in self._readings:
            return None
        if rivals := [label for label in self._peers[lesson] if label != lesson.label]:
            return Contradiction(lesson, rivals[0], was_taught=True)
        read = self._readings[lesson]
        if read is None or read == lesson.label or self.is_seconded(lesson):
            return None
        return Contradiction(lesson, read, was_taught=False)
