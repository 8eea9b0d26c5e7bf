"""Writes believed tables into the game and ends its rounds. What people did is in the log."""

from dataclasses import replace

from tallycam.engine.layout import FACE_DOWN, Layout, Place
from tallycam.engine.rounds import GridGame, ScoreRound, ShowTable
from tallycam.games.grid import phrases
from tallycam.games.grid.draft import Draft, drafts_of, grid_game
from tallycam.games.grid.finish import Moment, finishers
from tallycam.games.grid.inquiries import ROUND, round_note
from tallycam.games.grid.questions import NO, YES, EndedRound, layout_question
from tallycam.games.grid.settling import is_final
from tallycam.games.grid.sheet import RoundSheet
from tallycam.games.grid.slots import Placement, Slot
from tallycam.table.log import Lasts, Note
from tallycam.table.notices import Notice, Say
from tallycam.table.questions import QUESTION, Answer, Question
from tallycam.table.table import Table
from tallycam.vision.cards import Reading

SEEN = "seen"
"""The note of the grids as the camera last had them. Where the game differs, people said so."""
SCORE_AGAIN = "score"


class Scorer:
    def __init__(self, table: Table) -> None:
        self.believed: RoundSheet | None = None
        """The round in progress, as the camera has it."""
        self.last_final: Layout | None = None
        """The table of the round that ended last, which may well be lying there still."""
        self.taken_back = False
        """People undid the scoring of the table that is believed."""
        self._table = table
        self._camera = table.serial
        self._revision = -1
        self._rounds = 0
        self._moments: list[Moment] = []
        self._announced: str | None = None
        """The finisher that the rules make out from the tables shown, which may be too hasty."""
        self._named: str | None = None
        """One that came from people, or from the record of a game that is resumed."""
        self.catch_up()

    @property
    def game(self) -> GridGame:
        return grid_game(self._table)

    @property
    def told(self) -> dict[int, Reading]:
        """What the answers that stand say of this camera's designs."""
        notes = (note.data for key, note in self._table.notes.items() if key.startswith(ROUND))
        told = dict(
            pair for data in notes if data["camera"] == self._camera for pair in data["told"]
        )
        return {design: Reading.number(value) for design, value in told.items()}

    @property
    def is_being_checked(self) -> bool:
        """People are putting this round right, and will score it themselves."""
        return (draft := self._draft()) is not None and not draft.is_blank

    def catch_up(self) -> None:
        """Take in what people have done to the game: it stands until the cards say otherwise."""
        if self._revision == self._table.revision:
            return
        game, believed = self.game, self.believed
        rounds = len(game.rounds)
        if game.layout is None and rounds != self._rounds:
            final = game.rounds[-1].layout if rounds else None
            self.last_final = believed.layout if believed and rounds > self._rounds else final
            self._end_round()
        elif game.layout is not None and believed is None:
            self.believed = RoundSheet.of_layout(self._seen() or game.layout)
            self.taken_back = rounds < self._rounds or SCORE_AGAIN in self._table.notes
        if game.finisher != self._announced:
            self._named = self._announced = game.finisher
        self._revision, self._rounds = self._table.revision, rounds
        self._recall_open_rounds()

    def ask(self) -> list[Notice]:
        """Puts into the log the question whether to score a round again, if that is due."""
        if not self.taken_back or self.game.over or SCORE_AGAIN in self._table.notes:
            return []
        answers = Answer(YES, phrases.YES, (self._ended().event,)), Answer(NO, phrases.NO)
        question = Question(phrases.SCORE_AGAIN, answers).to_json()
        return self._table.note(
            {SCORE_AGAIN: Note(QUESTION, question, Lasts.MOMENT, self._table.length, 0)}
        )

    def chosen(self) -> dict[str, Placement]:
        """The placements that people have just picked, among those that are believed possible."""
        answers = self._table.answer_to
        return {
            name: way
            for name, ways in (self.believed.placements.items() if self.believed else ())
            for way in (ways if len(ways) > 1 else ())
            if answers(self._layout_key(name)) == str(way)
        }

    def note_backs(self, backs: frozenset[Place]) -> None:
        """These are in plain view just now, so their players cannot have finished."""
        if self.believed is not None:
            layout = self._corrected(self.believed).layout
            moment = Moment(layout, frozenset(p for p in backs if layout[p] == FACE_DOWN))
            if moment not in self._moments[-1:]:
                self._moments.append(moment)

    def show(self, believed: RoundSheet, *, relabelled: bool = False) -> list[Notice]:
        """If `relabelled`, the places have new names, and their past is no longer theirs."""
        layout, before = self._corrected(believed).layout, self.game.layout
        notes = {SEEN: Note(SEEN, believed.layout.grids, Lasts.STEP), **self._layouts(believed)}
        notices: list[Notice] = []
        if self.believed is not None and believed.layout == self.believed.layout:
            if self._layouts(self.believed).keys() != self._layouts(believed).keys():
                notices = self._table.note({**dict.fromkeys(self._layouts(self.believed)), **notes})
        elif layout == before:
            notices = self._table.note(notes)
        else:
            notices = self._table.apply(ShowTable(layout.grids), notes=notes)
            self._revision, self.taken_back = self._table.revision, False
            self._announced = self.game.finisher
            self._named = self._named if self._named == self._announced else None
            # The rules announce a lone finisher. A shared card can finish two at a stroke.
            finished = layout.finished()
            if before and not before.finished() and len(finished) > 1 and not is_final(layout):
                notices.append(Say(phrases.LAST_TURNS(names=finished)))
        self.believed, self._moments = believed, [] if relabelled else self._moments
        return notices

    def score(self, picture: str | None = None) -> list[Notice]:
        """Ends the round in progress on the believed table, of which this is the picture."""
        assert self.believed is not None
        ended, table = replace(self._ended(), picture=picture), self._table
        note = round_note(ended, table.length)
        notices = table.apply(ended.event, notes={f"{ROUND}{table.serial + 1}": note})
        self.last_final = self.believed.layout
        self._revision, self._rounds = table.revision, ended.number
        self._end_round()
        return notices

    def _ended(self) -> EndedRound:
        assert self.believed is not None
        self.note_backs(frozenset())
        sheet = replace(self._corrected(self.believed), finishers=self._finishers())
        sheet = draft.over(sheet) if (draft := self._draft()) else sheet
        number = len(self.game.rounds) + 1
        return EndedRound(number, sheet, camera=self._camera)

    def _draft(self) -> Draft | None:
        return next((each for each in drafts_of(self._table) if each.step is None), None)

    def _layouts(self, believed: RoundSheet) -> dict[str, Note]:
        """The questions about how cards lie. They go with the next change to the table."""
        notes = {}
        for name in believed.ambiguous:
            ask = layout_question(len(self.game.rounds) + 1, believed, name)
            question = Question(ask.phrase, tuple(Answer(c.id, c.label) for c in ask.choices))
            notes[ask.id] = Note(QUESTION, question.to_json(), Lasts.MOMENT, self._table.length, 0)
        return notes

    def _layout_key(self, name: str) -> str:
        return f"{len(self.game.rounds) + 1}/layout/{self.game.setup.seat(name)}"

    def _recall_open_rounds(self) -> None:
        """A record, or a game from before questions were saved, has only its unscored rounds."""
        snapshot = self._table.snapshot()
        noted = {note.at for key, note in self._table.notes.items() if key.startswith(ROUND)}
        for index, (event, after) in enumerate(
            zip(snapshot.events, snapshot.states[1:], strict=True)
        ):
            if isinstance(event, ScoreRound) and event.unscored and index not in noted:
                assert isinstance(after, GridGame)
                scored = replace(after.rounds[-1], finisher=event.finisher)
                note = round_note(EndedRound.recalled(len(after.rounds), scored), index)
                self._table.note({f"{ROUND}{self._table.serial + 1}": note})

    def _end_round(self) -> None:
        self.believed, self.taken_back = None, False
        self._moments, self._named, self._announced = [], None, None

    def _seen(self) -> Layout | None:
        note, setup = self._table.notes.get(SEEN), self._table.setup
        return Layout.of(setup, note.data) if note and tuple(note.data) == setup.names else None

    def _corrected(self, sheet: RoundSheet) -> RoundSheet:
        """A person's word on a card stands for as long as the camera sees that card the same."""
        seen, layout = self._seen(), self.game.layout
        if seen is None or layout is None:
            return sheet
        told = (p for p in layout.places() if layout[p] != seen[p] == sheet.layout[p])
        return sheet.with_slots(
            {p: Slot(layout[p]) for p in told if not isinstance(layout[p], str)}
        )

    def _finishers(self) -> tuple[str, ...]:
        return (self._named,) if self._named else finishers(self._moments)
