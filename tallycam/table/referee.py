"""What a game's referee does. Its `Family` names one, if a camera can follow it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tallycam.language import Phrase
from tallycam.table.notices import Notice
from tallycam.table.seats import Seats
from tallycam.table.table import Table
from tallycam.vision.cards import Card
from tallycam.vision.tracking.observation import Focus, Observation

Moment = Callable[[float], str | None]
"""Saves the picture of a recent time with the game, if it is still to be had, and names it."""


@dataclass(frozen=True)
class View:
    """What the referee makes of the picture, for aiming the camera."""

    cards: tuple[Card, ...] = ()
    ready: Mapping[str, bool] = field(default_factory=dict)
    """Whether each player's play can be followed."""
    hints: tuple[Phrase, ...] = ()
    """What is in the way."""


class Referee(ABC):
    """Turns observations into events on its `Table`, and asks where it is in doubt.

    Each method returns the notices that the table gave for those events, with the referee's own.
    People may undo or add events between any two calls: what they did stands.
    """

    def __init__(self, table: Table, seats: Seats, moment: Moment) -> None:
        self.table, self.seats, self.moment = table, seats, moment
        self.shown: Card | None = None
        """The one card that all are looking at, in a game that has one."""

    @property
    @abstractmethod
    def view(self) -> View: ...

    @property
    def focus(self) -> Focus:
        return Focus()

    @property
    def sheet(self) -> Any:
        """Everybody's cards as they lie now, in its family's own terms."""
        return None

    @abstractmethod
    def reseat(self, seats: Seats, *, sure: bool = True) -> None:
        """People have corrected the seats, or the view has turned."""

    @abstractmethod
    def see(self, observation: Observation) -> list[Notice]:
        """Called for every frame, still ones too, as time is only known from frames."""

    @abstractmethod
    def finish(self) -> list[Notice]:
        """The source has ended: decide what was only waiting for time to pass."""
