"""Playing: events, corrections, undo, and the referee's questions."""

from fastapi import APIRouter
from pydantic import Field

from tallycam.api.routes.common import InLanguage, TheRoom
from tallycam.api.views.base import AtRevision, Body, EventJson
from tallycam.api.views.table import SheetView, StepView, TableView
from tallycam.engine import Event, RuleError, Setup
from tallycam.engine.layout import Cell
from tallycam.engine.records import event_from_json
from tallycam.engine.rounds import ShowTable
from tallycam.games.grid.draft import grid_game
from tallycam.games.grid.view import CardPlace
from tallycam.language import Language
from tallycam.table.steps import steps_of
from tallycam.table.store import StaleError

router = APIRouter(prefix="/tables/{table}", tags=["play"])


class Events(AtRevision):
    events: list[EventJson]

    def read(self, setup: Setup) -> list[Event]:
        return [event_from_json(each, setup) for each in self.events]


class Edit(Events):
    index: int = Field(ge=0)
    """Of the first event to replace, from 0."""
    count: int = Field(1, ge=0)
    """How many events give way to `events`."""


class CardCorrection(AtRevision, CardPlace):
    value: Cell
    teach: bool = False
    """Adds the card, if it was misread, to the table's deck or to one named after the game."""


class Answer(Body):
    question: str
    choice: str


@router.post("/events")
def play(move: Events, room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    """Plays on. The events go in together or not at all, and one undo takes them back."""
    room.table.apply(*move.read(room.table.setup), revision=move.revision)
    return TableView.of(room, language)


@router.patch("/events")
def edit(change: Edit, room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    """Replaces or removes past events. Later scores follow, or the refusal says why they cannot."""
    events = change.read(room.table.setup)
    room.table.replace(change.index, *events, count=change.count, revision=change.revision)
    return TableView.of(room, language)


@router.post("/cards")
def correct_card(
    correction: CardCorrection, room: TheRoom, language: InLanguage = Language.ENGLISH
) -> TableView:
    """Says what one card of the live table is."""
    place, game = correction.place(room.table.setup), grid_game(room.table)
    if game.layout is None:
        raise RuleError("no round is being followed")
    corrected = game.layout.put({place: correction.value})
    room.table.apply(ShowTable(corrected.grids), revision=correction.revision)
    if correction.teach:
        room.teach(room.eye.lessons_at(place, correction.value))
    return TableView.of(room, language)


@router.post("/undo")
def undo(seen: AtRevision, room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    room.table.undo(revision=seen.revision)
    return TableView.of(room, language)


@router.post("/redo")
def redo(seen: AtRevision, room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    room.table.redo(revision=seen.revision)
    return TableView.of(room, language)


@router.post("/answer")
def answer(given: Answer, room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    """Answers one of the table's `questions`."""
    with room.table.lock:
        if room.eye.watcher is None or given.question not in [q.id for q in room.eye.questions]:
            raise StaleError("that question is no longer open")
        room.changed(room.eye.watcher.answer(given.question, given.choice))
    return TableView.of(room, language)


@router.post("/tell")
def tell(room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    """Announces the revealed card's answer, or else the scores, whatever `say` is set to."""
    room.changed(room.table.tell())
    return TableView.of(room, language)


@router.get("/sheet")
def score_sheet(room: TheRoom) -> SheetView:
    snapshot = room.table.snapshot()
    return SheetView(revision=snapshot.revision, steps=list(map(StepView.of, steps_of(snapshot))))
