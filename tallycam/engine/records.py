"""A game as a JSON record: its setup and its events."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from tallycam.engine import games, shapes
from tallycam.engine.setup import (
    PLAYER,
    Game,
    Player,
    Setup,
    check_distinct,
    fold,
    one_of,
    tidy_name,
)
from tallycam.engine.shapes import (
    Reader,
    RecordError,
    anything,
    instance_of,
    list_of,
    mapping_of,
    reader_of,
    text,
    whole_number,
    word_of,
)
from tallycam.engine.state import Event, State
from tallycam.language import Phrase

FORMAT = 1
MAX_BYTES = 16 * 2**20
MAX_EVENTS = 20_000
MAX_PARTS = 50 * MAX_EVENTS
YEARS = range(1971, 3000)  # Every system can put these into local time.

EVENTS = {kind.type: kind for game in Game for kind in game.box.state.events}


@dataclass(frozen=True)
class Record:
    """Reading one checks its shape; `replay` checks it against the rules."""

    setup: Setup
    events: tuple[Event, ...] = ()
    id: str | None = field(default=None, compare=False)
    """The same in every copy of one game, so that importing it twice counts once."""
    started: datetime | None = field(default=None, compare=False)

    @classmethod
    def read(cls, file: str | PathLike[str]) -> "Record":
        path = Path(file)
        try:
            if path.is_dir():
                raise RecordError("this is a folder, not a record")
            with path.open("rb") as content:
                return cls.parse(content.read(MAX_BYTES + 1))
        except OSError as error:
            raise RecordError("the file cannot be read: {cause}", cause=error.strerror) from None

    @classmethod
    def parse(cls, content: bytes | str) -> "Record":
        if len(content) > MAX_BYTES:
            raise RecordError("the record is larger than {most} MB", most=MAX_BYTES // 2**20)
        # An empty list takes three bytes to write, and some seventy to hold.
        written = content.encode(errors="replace") if isinstance(content, str) else content
        if written.count(b"{") + written.count(b"[") > MAX_PARTS:
            raise RecordError("the record has more than {most} objects and lists", most=MAX_PARTS)
        return cls.from_json(shapes.parse(content))

    @classmethod
    def from_json(cls, data: Any) -> "Record":
        _check_format(data)
        outline: _Outline = instance_of(_Outline, _OUTLINE)(data, "the record")
        setup = Setup.of(outline.game, outline.players, outline.options)
        numbered = enumerate(outline.events, 1)
        events = tuple(event_from_json(each, setup, f"event {n}") for n, each in numbered)
        return cls(setup, events, outline.id or None, outline.started)

    def to_json(self) -> dict[str, Any]:
        started = self.started and self.started.isoformat(timespec="seconds")
        return {
            "format": FORMAT,
            **{name: value for name, value in (("id", self.id), ("started", started)) if value},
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

    def renamed(self, names: Mapping[str, str]) -> "Record":
        """As if these players, latecomers and leavers too, had always had their new names."""
        mended = {name: name for name in self.replay().scores}
        for old, new in names.items():
            mended[one_of(mended, old, PLAYER)] = tidy_name(new, Phrase("a player's name"))
        check_distinct(list(mended.values()))
        spellings = tuple(mended.items())
        players = [replace(each, name=mended[each.name]) for each in self.setup.players]
        events = (_reader(e.type, spellings)(shapes.plain(e), "the event") for e in self.events)
        return replace(self, setup=self.setup.with_players(players), events=tuple(events))


def event_to_json(event: Event) -> dict[str, Any]:
    return {"type": event.type, **shapes.plain(event)}


def event_from_json(data: Any, setup: Setup, what: str = "the event") -> Event:
    """Players and targets come back under their proper names. The rules refuse strangers."""
    given = mapping_of(anything, _folded)(data, what)
    try:
        kind = word_of(EVENTS, Phrase("event"))(given.pop("type", None), "type")
        what = f"{what} ({kind})"
        return _reader(kind, tuple((name, name) for name in setup.names))(given, "the event")
    except RecordError as error:
        raise RecordError("{what}: {cause}", what=what, cause=error) from None


@lru_cache
def _reader(event_type: str, spellings: tuple[tuple[str, str], ...]) -> Reader[Event]:
    """`spellings` pairs each known player with the name that they are to have."""
    proper = {fold(known): name for known, name in spellings}

    def name(value: Any, what: str) -> str:
        return proper.get(_folded(value, what), str(value))

    return reader_of(EVENTS[event_type], name)


@dataclass(frozen=True)
class _Outline:
    format: int
    game: str
    players: tuple[Player, ...]
    options: dict[str, object] | None = None
    events: tuple[Any, ...] = ()
    id: str | None = None
    started: datetime | None = None


def _check_format(data: Any) -> None:
    """This comes first, because a newer format may differ in anything else."""
    given = mapping_of(anything, _folded)(data, "the record")
    if "format" not in given:
        raise RecordError('this is not a game record: it lacks "format": {format}', format=FORMAT)
    number = whole_number(given["format"], "format")
    if number > FORMAT:
        raise RecordError(
            "the record is in a newer format than {format}: update tallycam", format=FORMAT
        )
    if number < FORMAT:
        raise RecordError("format must be {format}", format=FORMAT)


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


def _time(value: Any, what: str) -> datetime:
    """One without a zone is in local time."""
    try:
        time = datetime.fromisoformat(text(value, what))
    except ValueError:
        time = datetime.min
    if time.year not in YEARS:
        raise RecordError('{what} must be a time such as "2026-03-14T19:30:00Z"', what=what)
    return time.astimezone(UTC)


_OUTLINE: dict[str, Reader[Any]] = {
    "format": whole_number,
    "game": text,
    "players": list_of(_player),
    "options": mapping_of(_option),
    "events": list_of(anything, MAX_EVENTS),
    "id": text,
    "started": _time,
}
