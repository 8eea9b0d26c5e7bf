"""Playing: events, corrections, undo, and the referee's questions."""

from fastapi import APIRouter, Response
from pydantic import Field

from tallycam.api import pictures
from tallycam.api.routes.camera import card_lessons
from tallycam.api.routes.common import InLanguage, TheRoom
from tallycam.api.views.base import AtRevision, Body, EventJson
from tallycam.api.views.table import SheetView, StepView, TableView
from tallycam.engine import Event, RuleError
from tallycam.engine.layout import Cell
from tallycam.engine.records import event_from_json
from tallycam.engine.rounds import ShowTable
from tallycam.games.grid.draft import grid_game
from tallycam.games.grid.view import CardPlace
from tallycam.language import Language, Phrase
from tallycam.table.family import family_of
from tallycam.table.lessons import lesson_notes
from tallycam.table.log import Change, Splice
from tallycam.table.steps import steps_of
from tallycam.table.store import StaleError
from tallycam.table.table import Table

router = APIRouter(prefix="/tables/{table}", tags=["play"])


class Events(AtRevision):
    long_lists = ("events",)
    events: list[EventJson] = Field(fail_fast=True)

    def read(self, table: Table, index: int) -> list[Event]:
        """A record may hold what is refused here, where somebody is at hand to put it right."""
        table.check(self.revision)
        events = [event_from_json(each, table.setup) for each in self.events]
        state = table.snapshot().states[min(index, table.length)]
        for event in events:
            before, state = state, state.apply(event)
            family_of(state.setup.game).check(before, event)
        return events


class Edit(Events):
    index: int = Field(ge=0)
    """Of the first event to replace, from 0."""
    count: int = Field(1, ge=0)
    """How many events give way to `events`."""
    drop_later: bool = False
    """Drops the later play that no longer fits, in place of refusing."""
    lesson: str | None = None
    """Also teaches the deck this label for the card at `card.jpg`, in the same step."""


class Undo(AtRevision):
    serial: int | None = None
    """The table's, as last seen, to be sure that it is still the step that was named."""

    def check(self, table: Table) -> None:
        table.check(self.revision)
        if self.serial not in (None, table.serial):
            raise StaleError("the game has changed meanwhile: look again")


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
    with (table := room.table).lock:
        table.apply(*move.read(table, table.length))
    return TableView.of(room, language)


@router.patch("/events")
def edit(change: Edit, room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    """Replaces or removes past events. Later scores follow, or the refusal says why they cannot."""
    with (table := room.table).lock:
        events = change.read(table, change.index)
        notes = card_lessons(room, change.lesson) if change.lesson else {}
        table.replace(
            change.index, *events, count=change.count, notes=notes, drop_later=change.drop_later
        )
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
    lessons = room.eye.lessons_at(place, correction.value) if correction.teach else ()
    shown = Splice(room.table.length, events=(ShowTable(corrected.grids),))
    name = Phrase("the card at {place}")(place=place.phrase)
    change = Change((shown,), lesson_notes(room.table, lessons), name)
    room.table.commit(change, revision=correction.revision)
    return TableView.of(room, language)


@router.post("/undo")
def undo(seen: Undo, room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    """Takes back the step that the table's `undo` names."""
    with room.table.lock:
        seen.check(room.table)
        room.table.undo()
    return TableView.of(room, language)


@router.post("/redo")
def redo(seen: Undo, room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    with room.table.lock:
        seen.check(room.table)
        room.table.redo()
    return TableView.of(room, language)


@router.post("/answer")
def answer(given: Answer, room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    """Answers one of the table's `questions`."""
    with room.table.lock:
        if given.question not in [q.id for q in room.eye.questions]:
            raise StaleError("that question is no longer open")
        room.changed((room.eye.watcher or room.table).answer(given.question, given.choice))
    return TableView.of(room, language)


@router.get("/pictures/{picture}", **pictures.JPEG)
def saved_picture(picture: str, room: TheRoom) -> Response:
    """One that a question names."""
    return Response(room.table.picture(picture), media_type="image/jpeg")


@router.post("/tell")
def tell(room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    """Announces the revealed card's answer, or else the scores, whatever `say` is set to."""
    room.changed(room.table.tell())
    return TableView.of(room, language)


@router.get("/sheet")
def score_sheet(room: TheRoom) -> SheetView:
    snapshot = room.table.snapshot()
    return SheetView(revision=snapshot.revision, steps=list(map(StepView.of, steps_of(snapshot))))
