"""A game's events, and the changes that made them what they are, for undo and redo."""

from dataclasses import dataclass
from enum import StrEnum

from tallycam.engine import Event
from tallycam.errors import TallycamError


class Action(StrEnum):
    EDIT = "edit"
    UNDO = "undo"
    REDO = "redo"


@dataclass(frozen=True)
class Change:
    """`drop` events from index `at` give way to `events`. Playing on is a change at the end."""

    at: int
    drop: int = 0
    events: tuple[Event, ...] = ()
    action: Action = Action.EDIT


class Log:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.undos: list[Change] = []
        self.redos: list[Change] = []
        self.revision = 0
        """How many changes there have been. It rises on an undo too."""

    def check(self, change: Change) -> None:
        if not 0 <= change.at <= change.at + change.drop <= len(self.events):
            raise TallycamError(f"there is no event {change.at + max(change.drop, 1)}")

    def enter(self, change: Change) -> None:
        self.check(change)
        span = slice(change.at, change.at + change.drop)
        inverse = (change.at, len(change.events), tuple(self.events[span]))
        match change.action:
            case Action.EDIT:
                self.redos.clear()
                self.undos.append(Change(*inverse, Action.UNDO))
            case Action.UNDO:
                self.undos.pop()
                self.redos.append(Change(*inverse, Action.REDO))
            case Action.REDO:
                self.redos.pop()
                self.undos.append(Change(*inverse, Action.UNDO))
        self.events[span] = change.events
        self.revision += 1
