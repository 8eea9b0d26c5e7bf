"""One camera on one table: frames go to the tracker, and its observations to the referee."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tallycam.language import Phrase
from tallycam.table import phrases
from tallycam.table.announcer import SayMode
from tallycam.table.family import family_of
from tallycam.table.hints import Hints
from tallycam.table.notices import Ask, Notice, Say
from tallycam.table.referee import Moment, View
from tallycam.table.seats import Seats
from tallycam.table.table import Table
from tallycam.vision.cards import Card, Frame, Image
from tallycam.vision.readers import open_reader
from tallycam.vision.reading.reflection import flipped
from tallycam.vision.tracking import hands
from tallycam.vision.tracking.drift import turn_between
from tallycam.vision.tracking.mirror import is_mirrored
from tallycam.vision.tracking.observation import Observation
from tallycam.vision.tracking.reader import Reader
from tallycam.vision.tracking.tracker import HandFinder, Tracker

TURNED = Phrase("The picture has turned, and the seats with it")

MIRROR_CHECK_EVERY = 2.0  # seconds, until the cards can tell
SLIGHT_TURN = 20.0  # degrees
AFTER_THE_END = (0.1, 0.2, 0.3, 0.4, 0.55, 0.7, 0.85, 1.0)
"""The last picture of a source is looked at again, as if it had lasted so many seconds."""


@dataclass(frozen=True, eq=False)
class Shown:
    image: Image
    card: Card


class Watcher:
    """Follows a table's game, with the deck, the seats and the mirroring of its settings.

    Each method holds the table's lock, so any thread may call it. The notices that it returns are
    those that the table's listeners were given, and the referee's own remarks.
    """

    def __init__(
        self,
        table: Table,
        *,
        reader: Reader | None = None,
        find_hands: HandFinder = hands.find_hands,
        moment: Moment = lambda time: None,
    ) -> None:
        self.table = table
        self.frame: Frame | None = None
        """The last one seen, the right way round."""
        self.observation = Observation(0, (1, 1))
        self.shown: Shown | None = None
        """The card that all are looking at, frozen as it was read."""
        self._family = family_of(table.setup.game)
        self._expected = self._family.expectation(table.setup)
        self._reader = reader or open_reader(self._expected, table.settings.deck)
        self._find_hands, self._moment, self._hints = find_hands, moment, Hints()
        # Symbols look the same in a mirror, so only numerals can give one away.
        self._mirror_check_due = 0.0 if self._expected.numbers else math.inf
        self._start()

    @property
    def moving(self) -> bool:
        """Whether anything moved in the last frame."""
        return not self._tracker.still

    def see(self, frame: Frame) -> list[Notice]:
        with self.table.attended() as heard:
            if self.table.settings.mirror:
                frame = replace(frame, image=flipped(frame.image))
            if self.table.setup.names != self._referee.seats.names:
                self._start()
            notices = [*heard, *self._show(frame)]
            if not self.moving and frame.time >= self._mirror_check_due:
                notices += self._check_for_mirror(frame)
            return notices + self._remarks(self._hints.to_say(self._referee, frame.time))
        return heard

    def finish(self) -> list[Notice]:
        """Call it when the source ends. Open questions can still be answered."""
        with self.table.attended() as heard:
            notices = [*heard]
            if (last := self.frame) is not None:
                for later in AFTER_THE_END:
                    notices += self._show(Frame(last.image, last.time + later))
            notices += self._referee.finish()
            if not self.table.length:
                notices += self._remarks(self._hints.unsaid(self._referee))
            return notices
        return heard

    def answer(self, question: str, choice: str) -> list[Notice]:
        """Takes the ids of one of `questions` and of one of its choices."""
        with self.table.lock:
            return self.table.catch_up() + self.table.answer(question, choice)

    @property
    def questions(self) -> Sequence[Ask]:
        return self.table.questions

    @property
    def view(self) -> View:
        with self.table.lock:
            return self._referee.view

    @property
    def sheet(self) -> Any:
        with self.table.lock:
            return self._referee.sheet

    @property
    def seats(self) -> Seats:
        return self._referee.seats

    @seats.setter
    def seats(self, seats: Seats) -> None:
        with self.table.lock:
            bearings = dict(zip(seats.names, seats.bearings, strict=True))
            self.table.configure(replace(self.table.settings, seats=bearings))
            self._referee.reseat(seats)

    def _start(self) -> None:
        names, told = self.table.setup.names, self.table.settings.seats or {}
        seats = Seats.placed(names, {name: told[name] for name in names if name in told})
        self._referee = self._family.referee()(self.table, seats, self._moment)
        self._tracker = Tracker(self._reader, self._find_hands, self._expected)
        self.frame = None

    def _show(self, frame: Frame) -> list[Notice]:
        referee, before, self.frame = self._referee, self.frame, frame
        self.observation = self._tracker.see(frame, referee.focus)
        notices = self._follow_turn(before, frame) if before and self.observation.cut else []
        notices += referee.see(self.observation)
        if referee.shown and not (self.shown and self.shown.card is referee.shown):
            self.shown = Shown(frame.image, referee.shown)
        return notices

    def _follow_turn(self, before: Frame, frame: Frame) -> list[Notice]:
        """A phone that is rotated takes the seats round with it."""
        turn = turn_between(before.image, frame.image)
        if turn is None:
            if _is_upright(before.image) != _is_upright(frame.image):
                self._referee.reseat(self.seats, sure=False)
        elif abs(turn) > SLIGHT_TURN:
            self.seats = self.seats.turned(turn)
            return self._remarks([TURNED])
        return []

    def _check_for_mirror(self, frame: Frame) -> list[Notice]:
        cards = [each.card for each in self.observation.cards]
        mirrored = is_mirrored(self._reader, frame.image, cards)
        self._mirror_check_due = frame.time + MIRROR_CHECK_EVERY if mirrored is None else math.inf
        if not mirrored:
            return []
        self.table.configure(replace(self.table.settings, mirror=not self.table.settings.mirror))
        self._start()
        self.frame = replace(frame, image=flipped(frame.image))
        return [Say(phrases.MIRRORED)]

    def _remarks(self, remarks: Sequence[Phrase]) -> list[Notice]:
        return [] if self.table.settings.say is SayMode.QUIET else [*map(Say, remarks)]


def _is_upright(image: Image) -> bool:
    return bool(image.shape[0] > image.shape[1])
