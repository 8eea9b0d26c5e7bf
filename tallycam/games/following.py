"""`tallycam.follow`: what `tallycam watch` does, for a program."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NoReturn

from tallycam.engine import Setup
from tallycam.errors import TallycamError
from tallycam.games.watcher import Watcher
from tallycam.table.notices import Notice
from tallycam.table.settings import Settings
from tallycam.table.table import Table
from tallycam.vision.sources.playlist import Playlist

Source = str | int | os.PathLike[str]


@dataclass(frozen=True)
class Line:
    """One line of `tallycam watch --json`."""

    _notice: Notice
    t: float

    @property
    def event(self) -> str:
        return self._notice.event

    def to_json(self) -> dict[str, Any]:
        return self._notice.to_json(self.t)


def follow(
    source: Source | Sequence[Source], setup: Setup, *, deck: str | None = None
) -> Iterator[Line]:
    """Follows a game from a camera, a stream, a video or photos. It saves nothing.

    Raises `TallycamError` if the game cannot be followed, or the deck or a source cannot be used.
    """
    sources = [source] if isinstance(source, str | int | os.PathLike) else source
    watcher = Watcher(Table.start(setup, settings=Settings(deck=deck)))
    return _lines(Playlist([str(each) for each in sources], _fail), watcher)


def _lines(playlist: Playlist, watcher: Watcher) -> Iterator[Line]:
    time = 0.0
    with closing(playlist):
        for frame in playlist:
            time = frame.time
            yield from (Line(notice, time) for notice in watcher.see(frame))
    yield from (Line(notice, time) for notice in watcher.finish())


def _fail(error: TallycamError) -> NoReturn:
    raise error
