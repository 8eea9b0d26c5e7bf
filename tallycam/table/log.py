"""A game's one timeline: its events, the notes beside them, and the changes that made both.

Events are what the rules see and a record holds. A note is all else that must be saved, shared
and undone with them: a draft, a question, a lesson.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import takewhile
from typing import Any

from tallycam.engine import Event, Record, Setup
from tallycam.engine.records import event_from_json, event_to_json
from tallycam.engine.shapes import plain
from tallycam.errors import TallycamError
from tallycam.language import Phrase
from tallycam.table import phrases


@dataclass(frozen=True)
class Splice:
    """`drop` events from index `at` give way to `events`. Playing on is a splice at the end."""

    at: int
    drop: int = 0
    events: tuple[Event, ...] = ()

    def moved(self, index: int) -> int | None:
        """Where that event is afterwards. The first one dropped lives on in its replacement."""
        if index >= self.at + self.drop:
            return index + len(self.events) - self.drop
        return index if index < self.at or (index == self.at and self.events) else None


class Lasts(StrEnum):
    ALWAYS = "always"
    STEP = "step"
    """Until the card or round in progress is complete."""
    PLACE = "place"
    """While there is an event in the place of the one that it is about, corrected or not."""
    UNEDITED = "unedited"
    """Until any of the events that it is about is edited."""
    MOMENT = "moment"
    """Until any event is played or edited."""


@dataclass(frozen=True)
class Note:
    kind: str
    data: Any = None
    """JSON, which only the owner of the kind reads. Nobody changes it in place."""
    lasts: Lasts = Lasts.ALWAYS
    at: int = 0
    count: int = 1
    """The events that it is about, if it lasts by them. The log keeps `at` up to date."""

    def after(self, splice: Splice) -> "Note | None":
        if self.lasts in (Lasts.ALWAYS, Lasts.STEP):
            return self
        edited = splice.at < self.at + self.count and self.at < splice.at + splice.drop
        if self.lasts is Lasts.MOMENT or (edited and self.lasts is Lasts.UNEDITED):
            return None
        # A note about no events stands between two, and stays before what is put there.
        at = self.at if splice.at >= self.at + self.count else splice.moved(self.at)
        return None if at is None else self if at == self.at else replace(self, at=at)


Notes = Mapping[str, Note | None]
"""Notes to put under their keys; `None` removes one."""


class Action(StrEnum):
    EDIT = "edit"
    UNDO = "undo"
    REDO = "redo"
    ASIDE = "aside"
    """Of notes alone, and nobody's doing: Undo passes over it."""


@dataclass(frozen=True)
class Change:
    """All or nothing, and one step for Undo: the splices in their order, and then the notes."""

    splices: tuple[Splice, ...] = ()
    notes: Notes = field(default_factory=dict)
    name: Phrase | None = None
    """What Undo says that it takes back."""
    setup: Setup | None = None
    """Takes the place of the one that the game began with."""
    action: Action = Action.EDIT

    @property
    def title(self) -> Phrase:
        return self.name or phrases.THE_MOVE

    def to_json(self) -> dict[str, Any]:
        if self.action in (Action.UNDO, Action.REDO):
            return {}  # The log knows what is next.
        parts = {
            "splices": [[s.at, s.drop, list(map(event_to_json, s.events))] for s in self.splices],
            "notes": {key: note and _note_to_json(note) for key, note in self.notes.items()},
            "name": self.name and self.name.to_json(),
            "setup": self.setup and Record(self.setup).to_json(),
        }
        return {name: part for name, part in parts.items() if part}


class Log:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        """As the game began."""
        self.events: list[Event] = []
        self.notes: Mapping[str, Note] = {}
        self.undos: list[Change] = []
        self.redos: list[Change] = []
        self.serial = 0
        """How many changes there have been."""
        self.revision = 0
        """The same, but for those that only put or removed notes."""

    def read(self, action: Action, data: Mapping[str, Any]) -> Change:
        """The next change, from what `Change.to_json` made of it."""
        if action in (Action.UNDO, Action.REDO):
            return (self.undos if action is Action.UNDO else self.redos)[-1]
        setup = Record.from_json(data["setup"]).setup if "setup" in data else None
        splices = tuple(
            Splice(at, drop, tuple(event_from_json(each, setup or self.setup) for each in events))
            for at, drop, events in data.get("splices", ())
        )
        notes = {key: note and _note_from_json(note) for key, note in data.get("notes", {}).items()}
        name = Phrase.from_json(data["name"]) if "name" in data else None
        return Change(splices, notes, name, setup, action)

    def least(self, splice: Splice) -> tuple[Splice, ...]:
        """Without the first events that it would leave as they are, so that those are no news."""
        pairs = zip(splice.events, self.events[splice.at : splice.at + splice.drop], strict=False)
        same = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        least = Splice(splice.at + same, splice.drop - same, splice.events[same:])
        return (least,) if least.drop or least.events else ()

    def events_after(self, change: Change) -> list[Event]:
        events = self.events.copy()
        for splice in change.splices:
            _splice(events, splice)
        return events

    def notes_after(self, change: Change) -> dict[str, Note]:
        notes = {**_carried(self.notes, change.splices), **change.notes}
        return {key: note for key, note in notes.items() if note}

    def enter(self, change: Change) -> None:
        notes = self.notes_after(change)
        back = tuple(reversed([_splice(self.events, splice) for splice in change.splices]))
        returned = _carried(notes, back)
        lost = (key for key, note in self.notes.items() if returned.get(key) != note)
        inverse = Change(
            back,
            {key: self.notes.get(key) for key in (*change.notes, *lost)},
            change.name,
            change.setup and self.setup,
            Action.REDO if change.action is Action.UNDO else Action.UNDO,
        )
        match change.action:
            case Action.EDIT:
                self.redos.clear()
                self.undos.append(inverse)
            case Action.UNDO:
                self.undos.pop()
                self.redos.append(inverse)
            case Action.REDO:
                self.redos.pop()
                self.undos.append(inverse)
        self.notes, self.setup = notes, change.setup or self.setup
        self.serial += 1
        self.revision += bool(change.splices) or change.action in (Action.UNDO, Action.REDO)


def _carried(notes: Notes, splices: tuple[Splice, ...]) -> Notes:
    for splice in splices:
        notes = {key: note and note.after(splice) for key, note in notes.items()}
    return notes


def _splice(events: list[Event], splice: Splice) -> Splice:
    """Carries it out, and gives its inverse."""
    end = splice.at + splice.drop
    if not 0 <= splice.at <= end <= len(events):
        raise TallycamError("there is no event {number}", number=max(end, splice.at + 1))
    inverse = Splice(splice.at, len(splice.events), tuple(events[splice.at : end]))
    events[splice.at : end] = splice.events
    return inverse


def _note_to_json(note: Note) -> dict[str, Any]:
    return {**plain(replace(note, data=None)), "data": note.data}


def _note_from_json(data: Mapping[str, Any]) -> Note:
    return Note(**{**data, "lasts": Lasts(data.get("lasts", Lasts.ALWAYS))})
