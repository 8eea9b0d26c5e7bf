"""What a game's referee does. Its `Family` names one, if a camera can follow it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from tallycam.language import Phrase
from tallycam.table.notices import Ask, Notice
from tallycam.table.seats import Seats
from tallycam.vision.cards import Card, Frame
from tallycam.vision.tracking.motion import Motion


@dataclass(frozen=True)
class View:
    """What the referee makes of the picture, for aiming the camera."""

    cards: tuple[Card, ...] = ()
    ready: Mapping[str, bool] = field(default_factory=dict)
    """Whether each player's play can be followed."""
    hints: tuple[Phrase, ...] = ()
    """What is in the way."""


class Referee(Protocol):
    """Turns what the camera sees into events on its `Table`, and asks where it is in doubt.

    Each method returns the notices that the table gave for those events, with the referee's own.
    People may undo or add events between any two calls: what they did stands.
    """

    seats: Seats
    """May be set between calls, when people correct them."""

    @property
    def questions(self) -> Sequence[Ask]:
        """Those still open, oldest first."""

    @property
    def view(self) -> View: ...

    def see(self, frame: Frame, motion: Motion) -> list[Notice]:
        """Called for every frame, still ones too, as time is only known from frames."""

    def answer(self, question: str, choice: str) -> list[Notice]:
        """Takes the ids of an open question and of one of its choices."""

    def finish(self) -> list[Notice]:
        """The source has ended: decide what was only waiting for time to pass."""
