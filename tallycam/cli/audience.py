"""Whom `watch` tells: a script, a log, or people at a terminal, who can answer."""

import contextlib
import json
import threading
from collections.abc import Callable, Iterator, Sequence

import click
from rich.console import Console
from rich.live import Live

from tallycam.cli.commentary import clock, line_for
from tallycam.cli.keys import listening
from tallycam.cli.scoreboard import keys_for, scoreboard
from tallycam.cli.terminal import complain
from tallycam.errors import TallycamError
from tallycam.games.watcher import Watcher
from tallycam.table.notices import Ask, Notice, Say
from tallycam.table.speech import Speaker

PROGRESS_EVERY = 60.0  # seconds of a recording
REDRAW_EVERY = 0.5  # seconds of the source
ENTER = "\r\n"
BACKSPACE = "\b\x7f"


class Audience:
    """Prints each notice as it comes, and speaks it if there is a voice."""

    def __init__(self, watcher: Watcher, speaker: Speaker | None, as_json: bool) -> None:
        self._watcher, self._speaker, self._as_json = watcher, speaker, as_json
        self._time = self._reported = 0.0
        self._end: float | None = None

    def tell(self, notices: Sequence[Notice]) -> None:
        language = self._watcher.table.settings.language
        for notice in notices:
            if self._as_json:
                print(json.dumps(notice.to_json(self._time, language)), flush=True)
            else:
                self._show(notice)
            if self._speaker and isinstance(notice, Say | Ask):
                self._speaker.say(notice.phrase.text(language))

    def advance(self, time: float, end: float | None) -> None:
        """The source has got to `time`, and will stop at `end` if it is a recording."""
        self._time, self._end = time, end
        if end is not None and time - self._reported >= PROGRESS_EVERY:
            self._reported = time
            click.echo(f"Watching {self._progress()}", err=True)

    def wait_for_answers(self) -> None:
        """The source has ended. Nobody is there to answer, so what is open stays unscored."""

    def _show(self, notice: Notice) -> None:
        print(line_for(self._time, notice, self._watcher.table.settings), flush=True)

    def _progress(self) -> str:
        return clock(self._time) + (f" / {clock(self._end)}" if self._end else "")


class Players(Audience):
    """People at a terminal: a live scoreboard, and keys to answer, to undo and to stop."""

    def __init__(
        self, watcher: Watcher, speaker: Speaker | None, as_json: bool, stop: Callable[[], None]
    ) -> None:
        super().__init__(watcher, speaker, as_json)
        console = Console(stderr=as_json, markup=False, emoji=False, highlight=False)
        self._live = Live(console=console, auto_refresh=False)
        self._stop, self._stopped = stop, False
        self._pressed = threading.Event()
        self._question: Ask | None = None
        self._typed = ""

    @contextlib.contextmanager
    def seated(self) -> Iterator["Players"]:
        with self._live, listening(self._press):
            self._redraw()
            yield self

    def tell(self, notices: Sequence[Notice]) -> None:
        with self._watcher.table.lock:
            super().tell(notices)
            if notices:
                self._redraw()

    def advance(self, time: float, end: float | None) -> None:
        self._time, self._end = time, end
        if time - self._reported >= REDRAW_EVERY:
            self._reported = time
            self._redraw()

    def wait_for_answers(self) -> None:
        while self._watcher.questions and not self._stopped:
            self._pressed.wait(REDRAW_EVERY)  # Windows lets Ctrl-C through only between waits.
            self._pressed.clear()

    def _show(self, notice: Notice) -> None:
        if not notice.on_board:
            settings = self._watcher.table.settings
            self._live.console.print(line_for(self._time, notice, settings, racing=not self._end))

    def _redraw(self) -> None:
        with self._watcher.table.lock:
            # The question on show stays until it is dealt with, so that no key lands on another.
            if self._question not in (questions := self._watcher.questions):
                self._question, self._typed = next(iter(questions), None), ""
            board = scoreboard(self._watcher, self._question, self._typed, self._progress())
            self._live.update(board, refresh=True)

    def _press(self, key: str) -> None:
        table = self._watcher.table
        actions = {" ": table.tell, "u": table.undo, "r": table.redo}
        actions |= {"n": self._next_question, "q": self._quit}
        with table.lock:
            try:
                self.tell(actions.get(key.lower(), lambda: self._type(key.lower()))())
            except TallycamError as error:
                complain(error)
            self._redraw()
        self._pressed.set()

    def _next_question(self) -> list[Notice]:
        questions = self._watcher.questions
        if self._question in questions:
            self._question = questions[(questions.index(self._question) + 1) % len(questions)]
        self._typed = ""
        return []

    def _quit(self) -> list[Notice]:
        self._stopped = True
        self._stop()
        return []

    def _type(self, key: str) -> list[Notice]:
        """An answer needs Enter only where it could go on, as 1 could to 12."""
        if self._question is None or key in BACKSPACE:
            self._typed = ""
            return []
        choices = keys_for(self._question)
        typed = self._typed if key in ENTER else self._typed + key
        possible = [each for each in choices if each.startswith(typed)]
        if typed in choices and (key in ENTER or possible == [typed]):
            self._typed = ""
            return self._watcher.answer(self._question.id, choices[typed].id)
        self._typed = typed if possible else ""
        return []
