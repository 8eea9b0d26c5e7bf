"""What the nets make of a lesson's picture by themselves."""

from dataclasses import dataclass
from functools import lru_cache

from tallycam.vision.cards import Embedding, Face, Reading
from tallycam.vision.reading.reader import CardReader
from tallycam.vision.teaching.lessons import MAX_LESSONS, Lesson


@dataclass(frozen=True, slots=True)
class Study:
    embedding: Embedding = ()
    surely_read: Reading | None = None
    shows_digits: bool = False


@lru_cache(maxsize=MAX_LESSONS)
def study(lesson: Lesson) -> Study:
    image, corners = lesson.picture()
    [card] = CardReader().read_at(image, [corners])
    if card is None:
        return Study()
    read = card.reading
    return Study(card.embedding, read if card.sure else None, read.face is Face.NUMBER)
