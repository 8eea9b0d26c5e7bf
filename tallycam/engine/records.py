"""A game as a JSON record: its setup and its events."""

import json
from dataclasses import dataclass
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from tallycam.engine import games, knock, lucky, rounds, shapes
from tallycam.engine.layout import FACE_DOWN, UNREADABLE, Cell
from tallycam.engine.setup import Game, Player, Setup, fold
from tallycam.engine.shapes import (
    Reader,
    RecordError,
    anything,
    flag,
    instance_of,
    list_of,
    mapping_of,
    text,
    whole_number,
    word_of,
)
from tallycam.engine.state import Event, State

FORMAT = 1
MAX_BYTES = 16 * 2**20
MAX_EVENTS = 20_000

EVENTS = {kind.type: kind for game in Game for kind in game.box.state.events}


@dataclass(frozen=True)
class Record:
    """Reading one checks its shape; `replay` checks it against the rules."""

    setup: Setup
    events: tuple[Event, ...] = ()

    @classmethod
    def read(cls, file: str | PathLike[str]) -> "Record":
        path = Path(file)
        try:
            if path.is_dir():
                raise RecordError("this is a folder, not a record")
            with path.open("rb") as content:
                return cls.parse(content.read(MAX_BYTES + 1))
        except OSError as error:
            raise RecordError(f"the file cannot be read: {error.strerror}") from None

    @classmethod
    def parse(cls, content: bytes | str) -> "Record":
        if len(content) > MAX_BYTES:
            raise RecordError(f"the record is larger than {MAX_BYTES // 2**20} MB")
        return cls.from_json(shapes.parse(content))

    @classmethod
    def from_json(cls, data: Any) -> "Record":
        _check_format(data)
        outline: _Outline = instance_of(_Outline, _OUTLINE)(data, "the record")
        setup = Setup.of(outline.game, outline.players, outline.options)
        numbered = enumerate(outline.events, 1)
        return cls(setup, tuple(event_from_json(each, setup, f"event {n}") for n, each in numbered))

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "game": self.setup.game.value,
            "options": self.setup.option_values,
            "players": shapes.plain(self.setup.players),
            "events": [event_to_json(event) for event in self.events],
        }

    def to_text(self) -> str:
        """JSON with an event a line, which is easy to read, edit and compare."""
        data = self.to_json()
        events = ",".join(f"\n  {json.dumps(e, ensure_ascii=False)}" for e in data.pop("events"))
        head = json.dumps(data, ensure_ascii=False).removesuffix("}")
        return f'{head},\n "events": [{events}]}}\n'

    def replay(self) -> State:
        return games.replay(self.setup, self.events)


def event_to_json(event: Event) -> dict[str, Any]:
    return {"type": event.type, **shapes.plain(event)}


def event_from_json(data: Any, setup: Setup, what: str = "the event") -> Event:
    """Players and targets come back under their proper names."""
    given = mapping_of(anything, _folded)(data, what)
    try:
        kind = EVENTS[word_of(EVENTS, "event")(given.pop("type", None), "type")]
        what = f"{what} ({kind.type})"
        event: Event = instance_of(kind, _event_fields(kind.type, setup.names))(given, "the event")
    except RecordError as error:
        raise RecordError(f"{what}: {error}") from None
    return event


@dataclass(frozen=True)
class _Outline:
    format: int
    game: str
    players: tuple[Player, ...]
    options: dict[str, object] | None = None
    events: tuple[Any, ...] = ()


def _check_format(data: Any) -> None:
    """This comes first, because a newer format may differ in anything else."""
    given = mapping_of(anything, _folded)(data, "the record")
    if "format" not in given:
        raise RecordError(f'this is not a game record: it lacks "format": {FORMAT}')
    number = whole_number(given["format"], "format")
    if number > FORMAT:
        raise RecordError(f"the record is in a newer format than {FORMAT}: update tallycam")
    if number < FORMAT:
        raise RecordError(f"format must be {FORMAT}")


def _folded(value: Any, what: str) -> str:
    return fold(text(value, what))


def _player(value: Any, what: str) -> Player:
    if isinstance(value, str):
        return Player(value)
    readers: dict[str, Reader[Any]] = {"name": text, "numbers": list_of(whole_number)}
    player: Player = instance_of(Player, readers)(value, what)
    return player


def _option(value: Any, what: str) -> object:
    return whole_number(value, what) if isinstance(value, float) else value


def _cell(value: Any, what: str) -> Cell:
    if value is None or value in (FACE_DOWN, UNREADABLE):
        cell: Cell = value
        return cell
    return whole_number(value, what)


_OUTLINE: dict[str, Reader[Any]] = {
    "format": whole_number,
    "game": text,
    "players": list_of(_player),
    "options": mapping_of(_option),
    "events": list_of(anything, MAX_EVENTS),
}


@lru_cache
def _event_fields(event_type: str, names: tuple[str, ...]) -> dict[str, Reader[Any]]:
    """The reader for each field, by the field's name."""
    name, target = word_of(names, "player"), word_of(lucky.TARGETS, "target")
    readers: dict[str, Reader[Any]] = {}
    grab, pick = instance_of(lucky.Grab, readers), instance_of(knock.Pick, readers)

    def hand(value: Any, what: str) -> Any:
        return (grab if isinstance(value, dict) else name)(value, what)

    readers |= dict.fromkeys(("player", "winner", "finisher", "starter", "knocker", "owner"), name)
    readers |= dict.fromkeys(("cards", "discard", "value", "row", "column"), whole_number)
    readers |= dict.fromkeys(("card", "held", "taken", "discarded"), pick)
    readers |= dict.fromkeys(("slap", "target"), target)
    readers |= {
        "unread": flag,
        "unscored": list_of(name) if event_type == rounds.ScoreRound.type else flag,
        "counts": mapping_of(whole_number, word_of((*lucky.TARGETS, lucky.OTHER), "symbol")),
        "grabs": list_of(grab),
        "hands": list_of(hand),
        "grids": mapping_of(list_of(list_of(_cell)), name),
        "sums": mapping_of(whole_number, name),
        "pile": word_of(knock.Pile, "pile"),
    }
    return readers
