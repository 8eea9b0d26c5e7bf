"""One game in progress. A tap on a page and a sighting by the camera both end up here."""

import json
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from types import MappingProxyType

from tallycam.engine import Event, Record, RuleError, Setup, State, start
from tallycam.engine.games import follow
from tallycam.engine.records import MAX_EVENTS
from tallycam.language import Phrase
from tallycam.table import announcer, lessons, phrases, questions
from tallycam.table.database import digest
from tallycam.table.family import family_of
from tallycam.table.log import Action, Change, Lasts, Log, Note, Notes, Splice
from tallycam.table.notices import Ask, Notice
from tallycam.table.questions import ANSWER, INQUIRY, QUESTION, AnswerError, Question
from tallycam.table.settings import Settings
from tallycam.table.store import NoSuchGameError, Saved, StaleError, Store, decoding

Listener = Callable[[Sequence[Notice]], None]

NO_NOTES: Notes = MappingProxyType({})


class LaterPlayError(RuleError):
    """A correction would leave no room for the events from `index` on."""

    def __init__(self, index: int, cause: RuleError) -> None:
        super().__init__("the later play would no longer fit: {cause}", cause=cause)
        self.index = index


@dataclass(frozen=True)
class Snapshot:
    """A whole game at one revision."""

    revision: int
    events: tuple[Event, ...]
    states: tuple[State, ...]
    """`states[i]` is the state before `events[i]`, and the last is the present one."""
    undo: Phrase | None
    redo: Phrase | None
    """The names of the changes that they would take back or make again."""

    @property
    def can_undo(self) -> bool:
        return self.undo is not None

    @property
    def can_redo(self) -> bool:
        return self.redo is not None


class Table:
    """Every change is checked, then saved, and only then shown and announced.

    A change that raises has changed nothing. Each takes the `revision` that its author last saw,
    and raises `StaleError` if the game has moved on, so that a double tap counts once. Any thread
    may call any method.
    """

    def __init__(self, saved: Saved, store: Store | None, game_id: int | None) -> None:
        """Use `start`, `from_record` or `resume`."""
        self.id = game_id
        self.lock = threading.RLock()
        """Hold it to look at the game and change it with nobody in between."""
        self.latest = Change()
        """The change that the listeners were last told of."""
        self._store, self._saved = store, saved
        self._log, self._settings = saved.log, saved.settings
        self._listeners: list[Listener] = []
        self._pictures: dict[str, bytes] = {}
        self._questions: tuple[Ask, ...] | None = None
        first = start(self._log.setup)
        self._states = [first, *follow(first, self._log.events)]
        self._state = _judged(self._log.notes, self._log.events, self._states)

    @classmethod
    def start(
        cls, setup: Setup, store: Store | None = None, settings: Settings | None = None
    ) -> "Table":
        """Without a store, the game is not saved."""
        return cls.from_record(Record(setup), store, settings)

    @classmethod
    def from_record(
        cls, record: Record, store: Store | None = None, settings: Settings | None = None
    ) -> "Table":
        changes = [Change((Splice(at, events=(each,)),)) for at, each in enumerate(record.events)]
        saved = Saved(Log(record.setup), settings or Settings())
        saved = replace(
            saved, record=record.id or saved.record, started=record.started or saved.started
        )
        for change in changes:
            saved.log.enter(change)
        table = cls(saved, store, None)
        if store is not None:
            table.id = store.create(saved, changes, table.state)
        return table

    @classmethod
    def resume(cls, store: Store, game_id: int | None = None) -> "Table":
        """A saved game: by default the unfinished one that was played last."""
        if game_id is None:
            game_id = next((each.id for each in store.games() if not each.over), None)
        if game_id is None:
            raise NoSuchGameError("there is no unfinished game to resume")
        saved = store.load(game_id)
        with decoding(game_id):
            return cls(saved, store, game_id)

    @property
    def setup(self) -> Setup:
        return self._state.setup

    @property
    def state(self) -> State:
        """It is `undecided` while it is over and an open question could change the result."""
        return self._state

    @property
    def finished(self) -> bool:
        """The game is over, and no answer can change that or who has won."""
        return self._state.over and not self._state.undecided

    @property
    def revision(self) -> int:
        """Rises with every change to the events, and with every undo and redo."""
        return self._log.revision

    @property
    def serial(self) -> int:
        """Rises with every change, to a note too."""
        return self._log.serial

    @property
    def length(self) -> int:
        """How many events there are, which is the index that the next one will have."""
        return len(self._log.events)

    @property
    def settings(self) -> Settings:
        return self._settings

    @property
    def notes(self) -> Mapping[str, Note]:
        return self._log.notes

    @property
    def questions(self) -> tuple[Ask, ...]:
        """Those that are open, in the order of their events."""
        with self.lock:
            if self._questions is None:
                notes = sorted(self.notes.items(), key=lambda entry: entry[1].at)
                asks = [questions.ask_of(key, n) for key, n in notes if n.kind == QUESTION]
                if any(note.kind == INQUIRY for _, note in notes):
                    asks = [*family_of(self.setup.game).questions(self), *asks]
                self._questions = tuple(asks)
            return self._questions

    def snapshot(self) -> Snapshot:
        with self.lock:
            log, states = self._log, (*self._states[:-1], self._state)
            undo, redo = (each[-1].title if each else None for each in (log.undos, log.redos))
            return Snapshot(log.revision, tuple(log.events), states, undo, redo)

    def record(self) -> Record:
        with self.lock:
            started = self._saved.started.replace(microsecond=0)
            return Record(self._log.setup, tuple(self._log.events), self._saved.record, started)

    def tell(self) -> list[Notice]:
        """The answer or the scores, for somebody who asks. Changes nothing."""
        return announcer.tell(self.state)

    def apply(
        self, *events: Event, notes: Notes = NO_NOTES, revision: int | None = None
    ) -> list[Notice]:
        """Plays on. Several events go in together or not at all, and one undo takes them back."""
        with self.lock:
            return self.replace(self.length, *events, count=0, notes=notes, revision=revision)

    def replace(
        self,
        index: int,
        *events: Event,
        count: int = 1,
        notes: Notes = NO_NOTES,
        drop_later: bool = False,
        revision: int | None = None,
    ) -> list[Notice]:
        """Puts these events in the place of `count` past ones. Later scores follow."""
        splices = (Splice(index, count, events),) if count or events else ()
        return self.commit(Change(splices, notes), drop_later=drop_later, revision=revision)

    def remove(self, index: int, count: int = 1, *, revision: int | None = None) -> list[Notice]:
        return self.replace(index, count=count, revision=revision)

    def rewrite(self, record: Record, name: Phrase, *, revision: int | None = None) -> list[Notice]:
        """The whole game gives way to this one, its setup too. So do drafts and questions."""
        with self.lock:
            gone = dict.fromkeys(self.notes.keys() - lessons.lessons_in(self.notes))
            whole = Splice(0, self.length, record.events)
            return self.commit(Change((whole,), gone, name, record.setup), revision=revision)

    def note(self, notes: Notes, name: Phrase | None = None) -> list[Notice]:
        """What a person does has a `name`, and is a step for Undo. A referee's notes have none."""
        return self.commit(Change((), notes, name, action=Action.EDIT if name else Action.ASIDE))

    def ask(
        self, question: Question, *events: Event, index: int | None = None, count: int = 0
    ) -> list[Notice]:
        """Enters provisional events, as `apply` or `replace` would, with a question about them.

        Any earlier question about the same events gives way. Its `Ask` is the last notice.
        """
        with self.lock:
            provisional = Splice(self.length if index is None else index, count, events)
            return self.commit(questions.asking(self._log, question, provisional))

    def answer(self, question: str, choice: str) -> list[Notice]:
        """Takes the ids of one of `questions` and of one of its choices."""
        with self.lock:
            ask = next((each for each in self.questions if each.id == question), None)
            if ask is None:
                raise AnswerError("that question is no longer open")
            if choice not in (choices := [each.id for each in ask.choices]):
                raise AnswerError("the answer must be one of {ids}", ids=", ".join(choices))
            if (note := self.notes.get(question)) is None or note.kind != QUESTION:
                return family_of(self.setup.game).answer(self, question, choice)
            change = questions.answering(self._log, question, choice)
            return self.commit(change, drop_later=True)

    def answer_to(self, question: str) -> str | None:
        """The id of the choice that stands, for a referee that learns from it."""
        note = self.notes.get(question)
        return note.data if note and note.kind == ANSWER else None

    def commit(
        self, change: Change, *, drop_later: bool = False, revision: int | None = None
    ) -> list[Notice]:
        """Any change. Later play that no longer fits is a `LaterPlayError`, or else is dropped."""
        with self.lock:
            self.check(revision)
            if not (change.splices or change.notes):
                return []
            # What is played is what a resumed game will read back, and nobody else holds it.
            change = self._log.read(change.action, json.loads(json.dumps(change.to_json())))
            try:
                states = self._states_after(change)
            except LaterPlayError as error:
                if not drop_later:
                    raise
                cut = Splice(error.index, len(self._log.events_after(change)) - error.index)
                notes = {key: note and note.after(cut) for key, note in change.notes.items()}
                change = replace(change, splices=(*change.splices, cut), notes=notes)
                states = self._states_after(change)
            return self._make(self._completed(change, states), states)

    def undo(self, *, revision: int | None = None) -> list[Notice]:
        """Takes the last change back, be it a move, an edit or a step in a draft."""
        with self.lock:
            self.check(revision)
            if not self._log.undos:
                raise RuleError("there is nothing to undo")
            return self._make(self._log.undos[-1], self._states_after(self._log.undos[-1]))

    def redo(self, *, revision: int | None = None) -> list[Notice]:
        with self.lock:
            self.check(revision)
            if not self._log.redos:
                raise RuleError("there is nothing to redo")
            return self._make(self._log.redos[-1], self._states_after(self._log.redos[-1]))

    def check(self, revision: int | None) -> None:
        if revision not in (None, self._log.revision):
            raise StaleError("the game has changed meanwhile: look again")

    def keep_picture(self, jpeg: bytes) -> str:
        """Saves it with the game, and gives the name by which a note refers to it."""
        name = digest(jpeg)
        if self._store is None or self.id is None:
            self._pictures[name] = jpeg
        else:
            self._store.add_picture(self.id, name, jpeg)
        return name

    def picture(self, name: str) -> bytes:
        if self._store is None or self.id is None:
            jpeg = self._pictures.get(name)
        else:
            jpeg = self._store.picture(self.id, name)
        if jpeg is None:
            raise NoSuchGameError("this game has no such picture")
        return jpeg

    def configure(self, settings: Settings) -> None:
        with self.lock:
            if self._store is not None and self.id is not None:
                self._store.configure(self.id, settings)
            self._adopt(settings)

    def catch_up(self) -> list[Notice]:
        """Takes in what other processes have done to the game, and announces it as they did."""
        if self._store is None or self.id is None:
            return []
        with self.lock:
            settings, changes = self._store.news(self.id, self._log)
            if settings != self._settings:
                self._adopt(settings)
            with decoding(self.id):
                return [n for each in changes for n in self._enter(each, self._states_after(each))]

    @contextmanager
    def attended(self) -> Iterator[list[Notice]]:
        """For a referee's look at one frame: locked, and up to date with other processes.

        The list gathers all that the table announces. If another process gets in first, the rest
        of the look is given up, and the next one starts from what that process did.
        """
        heard: list[Notice] = []
        with self.lock:
            stop = self.listen(heard.extend)
            try:
                self.catch_up()
                with suppress(StaleError):
                    yield heard
            finally:
                stop()

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Hands the listener each change's notices, even if none, and returns a way to stop.

        It is called in order, on the changing thread and under the lock, so it must be quick. The
        change is already saved by then, so it must not raise.
        """

        def stop() -> None:
            with self.lock:
                self._listeners.remove(listener)

        with self.lock:
            self._listeners.append(listener)
        return stop

    def _states_after(self, change: Change) -> list[State]:
        """All of them. Those before the first event that changes are not worked out again."""
        events = self._log.events_after(change)
        if len(events) > MAX_EVENTS:
            raise RuleError("a game has at most {most} events", most=f"{MAX_EVENTS:,}")
        first = self._first(change)
        states = [start(change.setup)] if change.setup else self._states[: first.at + 1]
        for event in events[len(states) - 1 : first.at + len(first.events)]:
            states.append(states[-1].apply(event))
        try:
            for state in follow(states[-1], events[len(states) - 1 :], len(states)):
                states.append(state)
        except RuleError as error:
            raise LaterPlayError(len(states) - 1, error) from None
        return states

    def _first(self, change: Change) -> Splice:
        return min(change.splices, key=lambda splice: splice.at, default=Splice(self.length))

    def _completed(self, change: Change, states: list[State]) -> Change:
        """With its name, and without the notes on a card or a round that it completes."""
        first, notes, name = self._first(change).at, dict(change.notes), change.name
        if _steps(states[first:]) > _steps(self._states[first:]):
            done = (key for key, note in self.notes.items() if note.lasts is Lasts.STEP)
            notes = dict.fromkeys(done) | notes
        if name is None and change.splices and first == self.length:
            name = family_of(self.setup.game).name(self._states[-1], states[-1])
        elif name is None and change.splices:
            name = phrases.THE_CORRECTION if change.splices[0].events else phrases.THE_REMOVAL
        return replace(change, notes=notes, name=name)

    def _make(self, change: Change, states: list[State]) -> list[Notice]:
        before = self.notes
        if self._store is not None and self.id is not None:
            state = _judged(self._log.notes_after(change), self._log.events_after(change), states)
            try:
                self._store.add(self.id, self.serial + 1, change, state)
            except StaleError:
                self.catch_up()
                raise
        notices = self._enter(change, states)
        lessons.keep_deck_in_step(self, before)
        return notices

    def _enter(self, change: Change, states: list[State]) -> list[Notice]:
        before, length, asked = self._state, self.length, {ask.id for ask in self.questions}
        self._log.enter(change)
        self._states, self._questions, self.latest = states, None, change
        self._state = _judged(self.notes, self._log.events, states)
        mode = self._settings.say
        if change.action is Action.UNDO:
            how = phrases.UNDONE(what=change.title)
            notices = announcer.announce_correction(before, self._state, mode, how)
        elif any(splice.at < length for splice in change.splices):
            notices = announcer.announce_correction(before, self._state, mode, phrases.CORRECTED)
        elif change.splices:
            steps = pairwise([before, *states[length + 1 : -1], self._state])
            notices = [notice for pair in steps for notice in announcer.announce(*pair, mode)]
        else:
            notices = announcer.announce_result(before, self._state, mode)
        notices += [ask for ask in self.questions if ask.id not in asked]
        self._publish(notices)
        return notices

    def _adopt(self, settings: Settings) -> None:
        self._settings, self.latest = settings, Change()
        self._publish([])

    def _publish(self, notices: Sequence[Notice]) -> None:
        for listener in tuple(self._listeners):
            listener(notices)


def _steps(states: Sequence[State]) -> int:
    return sum(after.completes_step(before) for before, after in pairwise(states))


def _judged(notes: Mapping[str, Note], events: Sequence[Event], states: Sequence[State]) -> State:
    state = states[-1]
    undecided = state.over and questions.result_is_open(notes, events, states)
    return replace(state, undecided=True) if undecided else state
