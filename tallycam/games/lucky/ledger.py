"""Keeps the table's events in step with the referee's turns, and gives way to people's edits."""

from dataclasses import dataclass, replace
from typing import Any

from tallycam.engine import Event
from tallycam.engine.lucky import Lucky, Reveal, Settle
from tallycam.games.lucky.notices import CardNotice
from tallycam.games.lucky.turn import Turn
from tallycam.language import Language
from tallycam.table.announcer import SayMode
from tallycam.table.notices import Ask, Notice
from tallycam.table.table import Table

MOST_OPEN_TURNS = 20


@dataclass(frozen=True)
class UnsureCardNotice(CardNotice):
    def _fields(self, language: Language) -> dict[str, Any]:
        return {**super()._fields(language), "sure": False}


@dataclass(eq=False)
class _Entry:
    turn: Turn
    index: int
    """Of its reveal among the table's events."""
    written: tuple[Event, ...]
    """The events from there on: the reveal, anything that people added, and at last the settle."""
    asked: tuple[Ask, ...] = ()

    @property
    def is_settled(self) -> bool:
        return isinstance(self.written[-1], Settle)


class Ledger:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._entries: list[_Entry] = []
        self._latest: _Entry | None = None
        self._revision = -1
        self._turns = 0
        self.typed: Reveal | None = None
        """The last card, if the camera did not put it there and so may be about to see it."""

    @property
    def state(self) -> Lucky:
        state = self._table.state
        assert isinstance(state, Lucky)
        return state

    @property
    def turn(self) -> Turn | None:
        """The last one, for as long as it is the referee's to settle or amend."""
        return self._latest.turn if self._latest else None

    @property
    def is_open(self) -> bool:
        return self._latest is not None and not self._latest.is_settled

    @property
    def questions(self) -> list[Ask]:
        return [ask for entry in self._entries for ask in entry.asked]

    def has_had(self, card: Reveal) -> bool:
        """Whether these counts have come up in the game. Slap cards recur too often to tell."""
        return card.counts is not None and card in self._table.snapshot().events

    def catch_up(self, now: float) -> None:
        """Drops every turn that people have changed, and takes up a card that they have typed."""
        if self._revision == self._table.revision:
            return
        snapshot, before = self._table.snapshot(), self._latest
        events, self._revision = snapshot.events, snapshot.revision
        self._entries = [entry for entry in self._entries if _stands(entry, events)]
        index = max((i for i, event in enumerate(events) if isinstance(event, Reveal)), default=-1)
        self._latest = next((entry for entry in self._entries if entry.index == index), None)
        if self._latest or index < 0:
            return
        card = events[index]
        assert isinstance(card, Reveal)
        is_new = before is None or index > before.index
        self.typed = card if is_new else None
        if self.state.card is None or (snapshot.can_redo and not is_new):
            return  # It is settled, or its ruling was undone: people will settle it themselves.
        turn = before.turn if before and before.index == index else self._new_turn(now, (), True)
        turn = replace(turn, choices=(card,), sure=True, confirmed=True)
        self._enter(_Entry(turn, index, events[index:]))

    def reveal(self, since: float, choices: tuple[Reveal, ...], sure: bool) -> list[Notice]:
        left_open = self._apply(Settle(unscored=True)) if self.state.card else []
        if self.state.over:
            return left_open
        entry = _Entry(self._new_turn(since, choices, sure), self._table.length, choices[:1])
        notices = self._apply(choices[0])
        self._enter(entry)
        self.typed = None
        if not sure:
            notices = [
                UnsureCardNotice(n.card, n.targets) if isinstance(n, CardNotice) else n
                for n in notices
            ]
            if self._table.settings.say is SayMode.COACH:  # Otherwise it would spoil the race.
                entry.asked = (entry.turn.card_question(),)
        return [*left_open, *notices, *entry.asked]

    def write(self, *, settle: bool) -> list[Notice]:
        """Brings the last turn's events up to date, and settles it if so told."""
        entry = self._latest
        return self._write(entry, entry.turn, settle or entry.is_settled) if entry else []

    def answer(self, question: str, choice: str) -> list[Notice]:
        entry = next(e for e in self._entries if any(ask.id == question for ask in e.asked))
        return self._write(entry, entry.turn.answered(question, choice), entry.is_settled)

    def _write(self, entry: _Entry, turn: Turn, settled: bool) -> list[Notice]:
        between = entry.written[1 : -1 if entry.is_settled else None]
        events = (turn.card, *between, *([turn.settle()] if settled else []))
        kept = len(entry.written)
        if events[:kept] == entry.written:
            notices = self._apply(*events[kept:])
        else:
            notices = self._table.replace(entry.index, *events, count=kept)
            self._revision = self._table.revision
        asks = turn.questions() if settled else [ask for ask in entry.asked if not turn.sure]
        news = [ask for ask in asks if ask not in entry.asked]
        entry.turn, entry.written, entry.asked = turn, events, tuple(asks)
        return [*notices, *news]

    def _apply(self, *events: Event) -> list[Notice]:
        notices = self._table.apply(*events)
        self._revision = self._table.revision
        return notices

    def _new_turn(self, since: float, choices: tuple[Reveal, ...], sure: bool) -> Turn:
        self._turns += 1
        return Turn(self._table.setup, self._turns, since, choices, sure)

    def _enter(self, entry: _Entry) -> None:
        self._entries = [*[each for each in self._entries if each.asked][-MOST_OPEN_TURNS:], entry]
        self._latest = entry


def _stands(entry: _Entry, events: tuple[Event, ...]) -> bool:
    end = entry.index + len(entry.written)
    return events[entry.index : end] == entry.written and (entry.is_settled or end == len(events))
