"""Writes believed tables into the game, ends its rounds, and heeds what people do meanwhile."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from tallycam.engine.layout import FACE_DOWN, UNREADABLE, Cell, Layout, Place
from tallycam.engine.rounds import GridGame, ScoreRound, ShowTable
from tallycam.engine.state import Event, State
from tallycam.games.grid import phrases
from tallycam.games.grid.finish import Moment, finishers
from tallycam.games.grid.questions import EndedRound
from tallycam.games.grid.settling import is_final
from tallycam.games.grid.sheet import RoundSheet
from tallycam.games.grid.slots import Slot
from tallycam.table.notices import Ask, Notice, Say
from tallycam.table.table import Snapshot, Table
from tallycam.vision.cards import Reading


class _Entry(NamedTuple):
    round: EndedRound
    event: ScoreRound
    """As the game has it."""
    questions: list[Ask]


class Scorer:
    def __init__(self, table: Table) -> None:
        self.believed: RoundSheet | None = None
        """The round in progress, as the camera has it."""
        self.last_final: Layout | None = None
        """The table of the round that ended last, which may well be lying there still."""
        self.taken_back = False
        """People undid the scoring of the table that is believed."""
        self._table = table
        self._revision = -1
        self._rounds = 0
        self._shown: Layout | None = None
        self._corrections: dict[Place, tuple[Cell, Cell]] = {}  # as seen, and as people say
        self._moments: list[Moment] = []
        self._announced: str | None = None
        """The finisher that the rules make out from the tables shown, which may be too hasty."""
        self._named: str | None = None
        """One that came from people, or from the record of a game that is resumed."""
        self._ended: dict[int, _Entry] = {}
        self.catch_up()

    @property
    def game(self) -> GridGame:
        state = self._table.state
        assert isinstance(state, GridGame)
        return state

    @property
    def questions(self) -> list[Ask]:
        self.catch_up()
        return [ask for entry in self._ended.values() for ask in entry.questions]

    def catch_up(self) -> None:
        """Take in what people have done to the game: it stands until the cards say otherwise."""
        if self._revision == self._table.revision:
            return
        game, snapshot, believed = self.game, self._table.snapshot(), self.believed
        rounds = len(game.rounds)
        if game.layout is None and rounds != self._rounds:
            final = game.rounds[-1].layout if rounds else None
            self.last_final = believed.layout if believed and rounds > self._rounds else final
            self._end_round()
        elif game.layout is not None and believed is None:
            self.believed, self._shown = RoundSheet.of_layout(game.layout), game.layout
            self.taken_back = rounds < self._rounds
        elif game.layout is not None and believed is not None and not snapshot.can_redo:
            self._note_corrections(game.layout, believed.layout)
        if game.finisher != self._announced:
            self._named = self._announced = game.finisher
        self._recall_open_rounds(snapshot)
        self._revision, self._rounds = snapshot.revision, rounds

    def note_backs(self, backs: frozenset[Place]) -> None:
        """These are in plain view just now, so their players cannot have finished."""
        if self.believed is not None:
            layout = self._corrected(self.believed).layout
            moment = Moment(layout, frozenset(p for p in backs if layout[p] == FACE_DOWN))
            if moment not in self._moments[-1:]:
                self._moments.append(moment)

    def show(self, believed: RoundSheet, *, relabelled: bool = False) -> list[Notice]:
        """If `relabelled`, the places have new names, and their past is no longer theirs."""
        if relabelled:
            self._moments = []
        self.believed = believed
        self._corrections = {
            place: pair
            for place, pair in self._corrections.items()
            if believed.layout[place] == pair[0]
        }
        layout, before = self._corrected(believed).layout, self.game.layout
        if layout == self._shown:
            return []
        notices = self._table.apply(ShowTable(layout.grids))
        self._shown, self._revision, self.taken_back = layout, self._table.revision, False
        self._announced = self.game.finisher
        self._named = self._named if self._named == self._announced else None
        # The rules announce a lone finisher. A shared card can finish two at a stroke.
        finished = layout.finished()
        if before and not before.finished() and len(finished) > 1 and not is_final(layout):
            notices.append(Say(phrases.LAST_TURNS(names=finished)))
        return notices

    def score(self) -> list[Notice]:
        """Ends the round in progress on the believed table."""
        assert self.believed is not None
        self.note_backs(frozenset())
        sheet = replace(self._corrected(self.believed), finishers=self._finishers())
        ended = EndedRound(len(self.game.rounds) + 1, sheet)
        notices = self._table.apply(ended.event)
        self.last_final = self.believed.layout
        self._keep(ended, self._table.length - 1)
        self._end_round()
        return notices

    def answer(self, question: str, choice: str) -> list[Notice]:
        ended = self._ended[int(question.partition("/")[0])].round
        lessons = ended.lessons(question, choice)
        for design, value in lessons.items():
            design.told = Reading.number(value)
        rounds = {number: each.round for number, each in self._ended.items()}
        rounds[ended.number] = ended.answered(question, choice)
        return self._amend([each.taught(lessons) for each in rounds.values()])

    def reassign(self, owners: Mapping[str, str]) -> list[Notice]:
        """The grids of the rounds scored so far were really these players'."""
        return self._amend([each.round.reassigned(owners) for each in self._ended.values()])

    def _amend(self, rounds: list[EndedRound]) -> list[Notice]:
        notices: list[Notice] = []
        for ended in sorted(rounds, key=lambda each: each.number):
            if (entry := self._ended.get(ended.number)) is None:
                break
            snapshot = self._table.snapshot()
            index, event = snapshot.events.index(entry.event), ended.event
            if event != entry.event:
                play = [event, *snapshot.events[index + 1 :]]
                kept = _until_over(snapshot.states[index], play)
                count = 1 if kept == play else len(play)
                notices += self._table.replace(index, *kept[:count], count=count)
            self._keep(ended, index)
            if self.game.over:
                rounds_left = len(self.game.rounds)
                self._ended = {n: each for n, each in self._ended.items() if n <= rounds_left}
                self._end_round()
        return notices

    def _recall_open_rounds(self, snapshot: Snapshot) -> None:
        """Questions go with a round that people have edited, and come back after a resume."""
        for number, each in list(self._ended.items()):
            if each.event not in snapshot.events:
                del self._ended[number]
                for design in each.round.designs:
                    design.told = None  # The answer may be just what was taken back.
        for index, event in enumerate(snapshot.events):
            after = snapshot.states[index + 1]
            if not (isinstance(event, ScoreRound) and isinstance(after, GridGame)):
                continue
            if event.unscored and len(after.rounds) not in self._ended:
                scored = replace(after.rounds[-1], finisher=event.finisher)
                self._keep(EndedRound.recalled(len(after.rounds), scored), index)

    def _keep(self, ended: EndedRound, index: int) -> None:
        event = self._table.snapshot().events[index]
        assert isinstance(event, ScoreRound)
        self._ended[ended.number] = _Entry(ended, event, ended.questions)
        self._revision, self._rounds = self._table.revision, len(self.game.rounds)

    def _end_round(self) -> None:
        self.believed, self._shown, self._corrections, self.taken_back = None, None, {}, False
        self._moments, self._named, self._announced = [], None, None

    def _note_corrections(self, layout: Layout, seen: Layout) -> None:
        shown = self._shown or layout
        told = [p for p in layout.places() if layout[p] not in (shown[p], FACE_DOWN, UNREADABLE)]
        self._corrections |= {place: (seen[place], layout[place]) for place in told}
        self._shown = shown.put({place: layout[place] for place in told})

    def _corrected(self, sheet: RoundSheet) -> RoundSheet:
        return sheet.with_slots({p: Slot(value) for p, (_, value) in self._corrections.items()})

    def _finishers(self) -> tuple[str, ...]:
        return (self._named,) if self._named else finishers(self._moments)


def _until_over(state: State, events: list[Event]) -> list[Event]:
    """A total may turn out to have ended the game, which leaves no room for later play."""
    for count, event in enumerate(events, 1):
        if (state := state.apply(event)).over:
            return events[:count]
    return events
