"""Writes the referee's cards and rulings into the game, and gives way to what people enter."""

from dataclasses import dataclass, replace

from tallycam.engine import Event
from tallycam.engine.lucky import Lucky, Reveal, Settle
from tallycam.games.lucky.notices import CardNotice
from tallycam.games.lucky.taps import tapped
from tallycam.table.notices import Notice
from tallycam.table.questions import Question
from tallycam.table.table import Table
from tallycam.vision.cards import Card


@dataclass
class Turn:
    index: int
    """Of its reveal among the table's events."""
    events: tuple[Event, ...]
    """From there on: the reveal, anything that people added, and at last the settle."""
    since: float
    read: Card | None
    """The card as the camera read it, unless a person entered it."""
    signs: tuple[int, int] = (0, 0)
    """How many plain touches and pulls had been seen when it was ruled on. More may amend it."""
    asked: bool = False

    @property
    def card(self) -> Reveal:
        assert isinstance(self.events[0], Reveal)
        return self.events[0]

    @property
    def is_ruled(self) -> bool:
        return isinstance(self.events[-1], Settle)


class Ledger:
    def __init__(self, table: Table) -> None:
        self.turn: Turn | None = None
        """The last one, for as long as it is the referee's to rule on or to amend."""
        self._table, self._revision = table, -1
        self._typed: Reveal | None = None

    @property
    def state(self) -> Lucky:
        assert isinstance(self._table.state, Lucky)
        return self._table.state

    @property
    def number(self) -> int:
        """Of the last card, as on the score sheet."""
        return sum(isinstance(event, Reveal) for event in self._table.snapshot().events)

    @property
    def tapped(self) -> Settle | None:
        """What people have entered on the open card. It is then theirs to settle."""
        return tapped(self._table)

    def before(self, turn: Turn) -> Lucky:
        state = self._table.snapshot().states[turn.index]
        assert isinstance(state, Lucky)
        return state

    def heed_people(self, now: float) -> None:
        """What they have settled or undone stands, and a card that they entered is taken up."""
        if self._revision == self._table.revision:
            return
        snapshot, turn = self._table.snapshot(), self.turn
        events, self._revision = snapshot.events, snapshot.revision
        index = max((i for i, event in enumerate(events) if isinstance(event, Reveal)), default=0)
        if turn and events[index:] == turn.events:
            turn.index = index
        elif self.state.card is None or (turn and turn.is_ruled and index <= turn.index):
            self.turn = None
        elif turn and index == turn.index:
            read = turn.read if events[index] == turn.card else None
            self.turn = replace(turn, events=events[index:], read=read)
        elif not self.state.card.unread:
            self.turn, self._typed = Turn(index, events[index:], now, None), self.state.card

    def let_stand(self) -> None:
        if self.turn and self.turn.is_ruled:
            self.turn = None

    def has(self, card: Reveal, *, sure: bool, was_there: bool) -> bool:
        """Whether it is the card that a person has entered, or was left lying from earlier play."""
        typed, self._typed = self._typed, None
        if typed is not None and self.state.card == typed and (card == typed or not sure):
            return True
        cards = [event for event in self._table.snapshot().events if isinstance(event, Reveal)]
        return was_there and card in (cards[-1:] if card.slap else cards)

    def reveal(self, card: Reveal, read: Card, since: float) -> list[Notice]:
        notices = self._table.apply(self.tapped or Settle(unscored=True)) if self.state.card else []
        if not self.state.over:
            self.turn = Turn(self._table.length, (card,), since, read)
            notices += self._table.apply(card)
        self._revision = self._table.revision
        return [replace(n, sure=read.sure) if isinstance(n, CardNotice) else n for n in notices]

    def reread(self, card: Reveal, read: Card) -> list[Notice]:
        assert self.turn is not None
        self.turn.read, self.turn.signs = read, (-1, 0)
        return [] if self.turn.is_ruled else self._write((card, *self.turn.events[1:]))

    def rule(self, card: Reveal, settle: Settle, question: Question | None = None) -> list[Notice]:
        """A card is asked about once."""
        turn = self.turn
        assert turn is not None
        if question and turn.asked:
            return []
        turn.asked |= question is not None
        between = turn.events[1 : -1 if turn.is_ruled else None]
        return self._write((card, *between, settle), question)

    def _write(self, events: tuple[Event, ...], question: Question | None = None) -> list[Notice]:
        turn, table = self.turn, self._table
        assert turn is not None
        had = len(turn.events)
        if question:
            notices = table.ask(question, *events, index=turn.index, count=had)
        elif events[:had] == turn.events:
            notices = table.apply(*events[had:])
        else:
            notices = table.replace(turn.index, *events, count=had)
        turn.events, self._revision = events, table.revision
        return notices
