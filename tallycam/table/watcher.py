"""One camera on one table: frames in, notices out."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from tallycam.engine import Game
from tallycam.table.grid.referee import GridReferee
from tallycam.table.grid.sheet import RoundSheet
from tallycam.table.grid.slots import expectation
from tallycam.table.lucky.evidence import Shown
from tallycam.table.lucky.referee import LuckyReferee
from tallycam.table.notices import Ask, Notice
from tallycam.table.playback import Playback
from tallycam.table.referee import AnswerError, Referee, View
from tallycam.table.seats import Seats
from tallycam.table.table import Table
from tallycam.vision.cards import Expectation, Frame
from tallycam.vision.fusion import Reader
from tallycam.vision.motion import MotionDetector
from tallycam.vision.readers import open_reader


class Watcher:
    """Follows a table's game, with the deck, the seats and the mirroring of its settings.

    Each method holds the table's lock, so any thread may call it. The notices that it returns are
    those that the table's listeners were given, and the referee's own questions and remarks.
    """

    def __init__(self, table: Table, *, reader: Reader | None = None) -> None:
        self.table = table
        self.frame: Frame | None = None
        """The last one seen, the right way round."""
        self._referee = _referee_for(table, reader)
        self._detector = MotionDetector()
        self._playback = Playback()

    def see(self, frame: Frame) -> list[Notice]:
        with self.table.lock:
            if self.table.settings.mirror:
                frame = Frame(np.asarray(cv2.flip(frame.image, 1), np.uint8), frame.time)
            self.frame = frame
            motion = self._detector.look(frame)
            if not motion.still:
                self._playback.keep(frame)
            return self._referee.see(frame, motion)

    def answer(self, question: str, choice: str) -> list[Notice]:
        """Takes the ids of one of `questions` and of one of its choices."""
        with self.table.lock:
            ask = next((each for each in self._referee.questions if each.id == question), None)
            if ask is None:
                raise AnswerError("that question is no longer open")
            if choice not in (choices := [each.id for each in ask.choices]):
                raise AnswerError(f"the answer must be one of {', '.join(choices)}")
            return self._referee.answer(question, choice)

    def finish(self) -> list[Notice]:
        """Call it when the source ends. Open questions can still be answered."""
        with self.table.lock:
            return self._referee.finish()

    @property
    def questions(self) -> Sequence[Ask]:
        with self.table.lock:
            return tuple(self._referee.questions)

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
    def replay(self) -> Sequence[Frame]:
        """The last seconds in which anything moved, small."""
        with self.table.lock:
            return self._playback.frames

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


def _referee_for(table: Table, reader: Reader | None) -> Referee:
    setup, deck = table.setup, table.settings.deck
    seats = Seats.placed(setup.names, table.settings.seats or {})
    if setup.game is Game.LUCKY:
        return LuckyReferee(table, reader or open_reader(Expectation(numbers=False), deck), seats)
    return GridReferee(table, reader or open_reader(expectation(setup), deck), seats)
