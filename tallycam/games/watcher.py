"""One camera on one table: frames in, notices out."""

import math
from collections.abc import Sequence
from dataclasses import replace

from tallycam.games.grid.referee import GridReferee
from tallycam.games.grid.sheet import RoundSheet
from tallycam.games.lucky.evidence import Shown
from tallycam.games.lucky.referee import LuckyReferee
from tallycam.table import phrases
from tallycam.table.family import family_of
from tallycam.table.notices import Ask, Notice, Say
from tallycam.table.questions import AnswerError
from tallycam.table.referee import Referee, View
from tallycam.table.seats import Seats
from tallycam.table.table import Table
from tallycam.vision.cards import Frame
from tallycam.vision.readers import open_reader
from tallycam.vision.reading.mirror import flipped, is_mirrored
from tallycam.vision.tracking.fusion import Reader
from tallycam.vision.tracking.motion import MotionDetector

MIRROR_CHECK_EVERY = 2.0  # seconds, until the cards can tell


class Watcher:
    """Follows a table's game, with the deck, the seats and the mirroring of its settings.

    Each method holds the table's lock, so any thread may call it. The notices that it returns are
    those that the table's listeners were given, and the referee's own questions and remarks.
    """

    def __init__(self, table: Table, *, reader: Reader | None = None) -> None:
        self.table = table
        self.frame: Frame | None = None
        """The last one seen, the right way round."""
        self.moving = False
        """Whether anything moved in it."""
        expected = family_of(table.setup.game).expectation(table.setup)
        self._reader = reader or open_reader(expected, table.settings.deck)
        self._referee = _referee_for(table, self._reader)
        self._detector = MotionDetector()
        # Symbols look the same in a mirror, so only numerals can give one away.
        self._mirror_check_due = 0.0 if expected.numbers else math.inf

    def see(self, frame: Frame) -> list[Notice]:
        with self.table.attended() as heard:
            if self.table.settings.mirror:
                frame = replace(frame, image=flipped(frame.image))
            self.frame = frame
            motion = self._detector.look(frame)
            self.moving = not motion.still
            notices = [*heard, *self._referee.see(frame, motion)]
            if motion.still and frame.time >= self._mirror_check_due:
                notices += self._check_for_mirror(frame)
            return notices
        return heard

    def answer(self, question: str, choice: str) -> list[Notice]:
        """Takes the ids of one of `questions` and of one of its choices."""
        with self.table.lock:
            self.table.catch_up()
            ask = next((each for each in self._referee.questions if each.id == question), None)
            if ask is None:
                return self.table.answer(question, choice)
            if choice not in (choices := [each.id for each in ask.choices]):
                raise AnswerError(f"the answer must be one of {', '.join(choices)}")
            return self._referee.answer(question, choice)

    def finish(self) -> list[Notice]:
        """Call it when the source ends. Open questions can still be answered."""
        with self.table.attended() as heard:
            return [*heard, *self._referee.finish()]
        return heard

    @property
    def questions(self) -> Sequence[Ask]:
        with self.table.lock:
            return (*self.table.questions, *self._referee.questions)

    @property
    def view(self) -> View:
        with self.table.lock:
            return self._referee.view

    @property
    def seats(self) -> Seats:
        with self.table.lock:
            return self._referee.seats

    @seats.setter
    def seats(self, seats: Seats) -> None:
        with self.table.lock:
            bearings = dict(zip(seats.names, seats.bearings, strict=True))
            self.table.configure(replace(self.table.settings, seats=bearings))
            self._referee.seats = seats

    @property
    def shown(self) -> Shown | None:
        """The last `lucky` card, frozen as it was read."""
        with self.table.lock:
            return self._referee.shown if isinstance(self._referee, LuckyReferee) else None

    @property
    def sheet(self) -> RoundSheet | None:
        """The grids as the camera sees them now."""
        with self.table.lock:
            return self._referee.sheet if isinstance(self._referee, GridReferee) else None

    def _check_for_mirror(self, frame: Frame) -> list[Notice]:
        mirrored = is_mirrored(self._reader, frame.image, self._referee.view.cards)
        self._mirror_check_due = frame.time + MIRROR_CHECK_EVERY if mirrored is None else math.inf
        if not mirrored:
            return []
        self.table.configure(replace(self.table.settings, mirror=not self.table.settings.mirror))
        self._referee, self._detector = _referee_for(self.table, self._reader), MotionDetector()
        return [Say(phrases.MIRRORED)]


def _referee_for(table: Table, reader: Reader) -> Referee:
    seats = Seats.placed(table.setup.names, table.settings.seats or {})
    return family_of(table.setup.game).referee()(table, reader, seats)
