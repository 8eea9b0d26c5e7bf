"""Scoring a round of a grid game from one photo a player, or card by card.

The draft is held by the server, so that each player can add a photo from their own phone.
"""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Path, Response

from tallycam.api import pictures
from tallycam.api.problems import missing
from tallycam.api.room import Room
from tallycam.api.routes.common import PHOTO_TURN, InLanguage, TheRoom
from tallycam.api.views.base import AtRevision, Body
from tallycam.api.views.table import TableView
from tallycam.games.grid.draft import Draft, Photo, grid_game
from tallycam.games.grid.photo import read_grid
from tallycam.games.grid.slots import expectation
from tallycam.games.grid.view import CardPlace
from tallycam.language import Language
from tallycam.table.store import StaleError
from tallycam.vision.readers import open_reader

KEPT_SIDE = 2400  # Twelve cards read as well at this size, and eight such photos fit in memory.

router = APIRouter(prefix="/tables/{table}/draft", tags=["rounds from photos"])

Seat = Annotated[int, Path(ge=0, description="The player's place in the list, from 0")]


class NewDraft(Body):
    round: int
    """From 1: the round in progress, or a past one to correct."""


class CardValue(CardPlace):
    value: int | None
    """Null is a gap."""


class PlacementChoice(Body):
    player: str
    index: int
    """Into the draft's `ambiguous`."""


class DraftChange(Body):
    """Only the fields that are given change."""

    card: CardValue | None = None
    placement: PlacementChoice | None = None
    finisher: str | None = None


class Scoring(AtRevision):
    teach: bool = False
    """Adds the corrected cards to the table's deck, or to one named after the game."""


@router.put("")
def start_draft(new: NewDraft, room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    """A draft of that round that is already under way goes on."""
    with room.table.lock:
        if room.draft is None or room.draft.number != new.round:
            room.set_draft(Draft.of(grid_game(room.table), new.round, room.eye.sheet))
        return TableView.of(room, language)


@router.patch("")
def change_draft(
    change: DraftChange, room: TheRoom, language: InLanguage = Language.ENGLISH
) -> TableView:
    name = room.table.setup.name
    with room.table.lock:
        draft = _draft(room)
        sheet = draft.sheet
        if card := change.card:
            sheet = sheet.with_value(card.place(room.table.setup), card.value)
        if choice := change.placement:
            sheet = sheet.with_placement(name(choice.player), choice.index)
        draft = replace(draft, sheet=sheet)
        if "finisher" in change.model_fields_set:
            draft = draft.with_finisher(name(change.finisher) if change.finisher else None)
        room.set_draft(draft)
        return TableView.of(room, language)


@router.delete("")
def discard_draft(room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    room.set_draft(None)
    return TableView.of(room, language)


@router.put("/photos/{seat}", dependencies=[PHOTO_TURN])
def read_grid_photo(
    seat: Seat, photo: pictures.PhotoUpload, room: TheRoom, language: InLanguage = Language.ENGLISH
) -> TableView:
    """Reads a player's grid from a photo taken at their seat."""
    _draft(room)
    setup, name = room.table.setup, _player(room, seat)
    image = pictures.within(pictures.uploaded(photo), KEPT_SIDE)
    reading = read_grid(image, open_reader(expectation(setup), room.table.settings.deck), setup)
    with room.table.lock:
        room.set_draft(_draft(room).with_photo(name, Photo(image, room.stamp), reading))
        return TableView.of(room, language)


@router.get("/photos/{seat}", **pictures.JPEG)
def show_grid_photo(seat: Seat, room: TheRoom) -> Response:
    photo = _draft(room).photos.get(_player(room, seat))
    if photo is None:
        raise missing("that player has no photo")
    return pictures.jpeg(photo.image)


@router.post("/score")
def score_draft(
    scoring: Scoring, room: TheRoom, language: InLanguage = Language.ENGLISH
) -> TableView:
    with room.table.lock:
        draft = _draft(room)
        draft.score(room.table, scoring.revision)
        room.set_draft(None)
    if scoring.teach:
        room.teach(draft.lessons())
    return TableView.of(room, language)


def _draft(room: Room) -> Draft:
    if room.draft is None:
        raise StaleError("no round is being put together at this table")
    return room.draft


def _player(room: Room, seat: int) -> str:
    names = room.table.setup.names
    if seat >= len(names):
        raise missing(f"the table has {len(names)} seats, numbered from 0")
    return names[seat]
