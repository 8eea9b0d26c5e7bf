"""One game in progress. A tap on a page and a sighting by the camera both end up here."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tallycam.engine import Event, Record, RuleError, Setup, State, start
from tallycam.engine.games import follow
from tallycam.engine.records import MAX_EVENTS, event_from_json, event_to_json
from tallycam.table import announcer, phrases
from tallycam.table.log import Action, Change, Log
from tallycam.table.notices import Notice
from tallycam.table.settings import Settings
from tallycam.table.store import NoSuchGameError, Saved, StaleError, Store

Listener = Callable[[Sequence[Notice]], None]


@dataclass(frozen=True)
class Snapshot:
    """A whole game at one revision."""

    revision: int
    events: tuple[Event, ...]
    states: tuple[State, ...]
    """`states[i]` is the state before `events[i]`, and the last is the present one."""
    can_undo: bool
    can_redo: bool


class Table:
    """Every change is checked, then saved, and only then shown and announced.

    A change that raises has changed nothing. Each takes the `revision` that its author last saw,
    and raises `StaleError` if the game has moved on, so that a double tap counts once. Any thread
    may call any method.
    """

    def __init__(self, saved: Saved, store: Store | None, game_id: int | None) -> None:
        """Use `start`, `from_record` or `resume`."""
        self.id = game_id
        self.setup = saved.setup
        self.lock = threading.RLock()
        """Hold it to look at the game and change it with nobody in between."""
        self._store = store
        self._listeners: list[Listener] = []
        self._adopt(saved)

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
        changes = [Change(at, events=(event,)) for at, event in enumerate(record.events)]
        log = Log()
        for change in changes:
            log.enter(change)
        table = cls(Saved(record.setup, settings or Settings(), log), store, None)
        if store is not None:
            table.id = store.create(table.settings, changes, table.state)
        return table

    @classmethod
    def resume(cls, store: Store, game_id: int | None = None) -> "Table":
        """A saved game: by default the unfinished one that was played last."""
        if game_id is None:
            game_id = next((each.id for each in store.games() if not each.over), None)
        if game_id is None:
            raise NoSuchGameError("there is no unfinished game to resume")
        return cls(store.load(game_id), store, game_id)

    @property
    def state(self) -> State:
        with self.lock:
            return self._states[-1]

    @property
    def revision(self) -> int:
        """Rises with every change, an undo too."""
        with self.lock:
            return self._log.revision

    @property
    def length(self) -> int:
        """How many events there are, which is the index that the next one will have."""
        with self.lock:
            return len(self._log.events)

    @property
    def settings(self) -> Settings:
        return self._settings

    def snapshot(self) -> Snapshot:
        with self.lock:
            log, states = self._log, tuple(self._states)
            return Snapshot(
                log.revision, tuple(log.events), states, bool(log.undos), bool(log.redos)
            )

    def record(self) -> Record:
        return Record(self.setup, self.snapshot().events)

    def tell(self) -> list[Notice]:
        """The answer or the scores, for somebody who asks. Changes nothing."""
        return announcer.tell(self.state)

    def apply(self, *events: Event, revision: int | None = None) -> list[Notice]:
        """Plays on. Several events go in together or not at all, and one undo takes them back."""
        with self.lock:
            return self.replace(self.length, *events, count=0, revision=revision)

    def replace(
        self, index: int, *events: Event, count: int = 1, revision: int | None = None
    ) -> list[Notice]:
        """Puts these events in the place of `count` past ones. Later scores follow."""
        with self.lock:
            self._check(revision)
            # What is played is what a resumed game will read back, and nobody else holds it.
            copies = tuple(event_from_json(event_to_json(event), self.setup) for event in events)
            return self._commit(Change(index, count, copies)) if count or events else []

    def remove(self, index: int, count: int = 1, *, revision: int | None = None) -> list[Notice]:
        return self.replace(index, count=count, revision=revision)

    def undo(self, *, revision: int | None = None) -> list[Notice]:
        """Takes the last change back, be it a move or an edit."""
        with self.lock:
            self._check(revision)
            if not self._log.undos:
                raise RuleError("there is nothing to undo")
            return self._commit(self._log.undos[-1])

    def redo(self, *, revision: int | None = None) -> list[Notice]:
        with self.lock:
            self._check(revision)
            if not self._log.redos:
                raise RuleError("there is nothing to redo")
            return self._commit(self._log.redos[-1])

    def configure(self, settings: Settings) -> None:
        with self.lock:
            if self._store is not None and self.id is not None:
                self._store.configure(self.id, settings)
            self._settings = settings
            self._publish([])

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

    def _adopt(self, saved: Saved) -> None:
        first = start(saved.setup)
        self._states = [first, *follow(first, saved.log.events)]
        self._log, self._settings = saved.log, saved.settings

    def _check(self, revision: int | None) -> None:
        if revision not in (None, self._log.revision):
            raise StaleError("the game has changed meanwhile: look again")

    def _commit(self, change: Change) -> list[Notice]:
        before, plays_on = self.state, change.at == self.length
        states = self._states_after(change)
        self._save(change, states[-1])
        self._log.enter(change)
        self._states[change.at :] = states
        mode = self._settings.say
        if plays_on and change.action is not Action.UNDO:
            notices = [n for pair in pairwise(states) for n in announcer.announce(*pair, mode)]
        else:
            how = phrases.UNDONE if change.action is Action.UNDO else phrases.CORRECTED
            notices = announcer.announce_correction(before, states[-1], mode, how)
        self._publish(notices)
        return notices

    def _states_after(self, change: Change) -> list[State]:
        """From the state before the change to the new last one."""
        self._log.check(change)
        if self.length - change.drop + len(change.events) > MAX_EVENTS:
            raise RuleError(f"a game has at most {MAX_EVENTS:,} events")
        states = [self._states[change.at]]
        for event in change.events:
            states.append(states[-1].apply(event))
        later = change.at + change.drop
        try:
            return [*states, *follow(states[-1], self._log.events[later:], later + 1)]
        except RuleError as error:
            raise RuleError(f"the later play would no longer fit: {error}") from None

    def _save(self, change: Change, state: State) -> None:
        if self._store is None or self.id is None:
            return
        try:
            self._store.add(self.id, self._log.revision + 1, change, state)
        except StaleError:
            before = self.state
            self._adopt(self._store.load(self.id))
            mode, how = self._settings.say, phrases.CORRECTED
            self._publish(announcer.announce_correction(before, self.state, mode, how))
            raise

    def _publish(self, notices: Sequence[Notice]) -> None:
        for listener in tuple(self._listeners):
            listener(notices)
