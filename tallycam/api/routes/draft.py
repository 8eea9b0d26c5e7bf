"""Scoring a round of a grid game from one photo a player, or card by card.

Drafts are in the game's log, so each player can add a photo from their own phone, and Undo takes
back each step.
"""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from tallycam.api import pictures
from tallycam.api.problems import missing
from tallycam.api.room import Room
from tallycam.api.routes.common import PHOTO_TURN, InLanguage, TheRoom
from tallycam.api.views.base import AtRevision, Body
from tallycam.api.views.table import TableView
from tallycam.engine.layout import Place
from tallycam.games.grid.crosscheck import with_photo
from tallycam.games.grid.draft import Draft, NoDraftError, draft_of, kept, open_draft
from tallycam.games.grid.photo import look_at, own_grid
from tallycam.games.grid.slots import expectation
from tallycam.games.grid.view import CardPlace
from tallycam.language import Language, Phrase
from tallycam.vision.readers import open_reader
from tallycam.vision.sources.photos import load_photo

READ_SIDE = 2400  # Twelve cards read as well at this size.

router = APIRouter(prefix="/tables/{table}/draft", tags=["rounds from photos"])

Seat = Annotated[int, Path(ge=0, description="The player's place in the list, from 0")]
Line = Annotated[int, Query(ge=0, description="In its owner's own grid, from 0")]
WhichDraft = Annotated[
    int | None, Query(alias="draft", description="Its id; by default the one asked for last")
]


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
    turn: str | None = None
    """A player whose grid is shown upside down."""
    finisher: str | None = None


class Scoring(AtRevision):
    drop_later: bool = False
    """Drops the later rounds that no longer fit, in place of refusing."""
    teach: bool = False
    """Adds the corrected cards to the table's deck, or to one named after the game."""


@router.put("")
def start_draft(new: NewDraft, room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    """A draft of that round that is already under way goes on. So do those of other rounds."""
    with room.table.lock:
        open_draft(room.table, new.round)
        return TableView.of(room, language)


@router.patch("")
def change_draft(
    change: DraftChange,
    room: TheRoom,
    which: WhichDraft = None,
    language: InLanguage = Language.ENGLISH,
) -> TableView:
    with room.table.lock:
        draft, step = the_draft(room, which), None
        setup = draft.known.setup
        if "finisher" in change.model_fields_set:
            finishers = (setup.name(change.finisher),) if change.finisher else ()
            draft, step = replace(draft, finishers=finishers), Phrase("the finisher")
        if card := change.card:
            place = card.place(setup)
            draft = draft.with_value(place, card.value)
            step = Phrase("the card at {place}")(place=place.phrase)
        if choice := change.placement:
            name = setup.name(choice.player)
            draft = draft.with_sheet(draft.sheet.with_placement(name, choice.index))
            step = Phrase("the layout for {name}")(name=name)
        if change.turn is not None:
            name = setup.name(change.turn)
            draft, step = draft.with_turned(name), Phrase("the turning for {name}")(name=name)
        draft.save(room.table, step)
        return TableView.of(room, language)


@router.delete("")
def discard_draft(
    room: TheRoom, which: WhichDraft = None, language: InLanguage = Language.ENGLISH
) -> TableView:
    """Undo brings it back."""
    with room.table.lock, suppress(NoDraftError):
        the_draft(room, which).discard(room.table)
    return TableView.of(room, language)


@router.put("/photos/{seat}", dependencies=[PHOTO_TURN])
def read_grid_photo(
    seat: Seat,
    photo: pictures.PhotoUpload,
    room: TheRoom,
    which: WhichDraft = None,
    language: InLanguage = Language.ENGLISH,
) -> TableView:
    """Reads a player's grid from a photo taken at their seat."""
    draft = the_draft(room, which)
    setup, name = draft.known.setup, _player(draft, seat)
    image = pictures.uploaded(photo, READ_SIDE)
    scene = look_at(image, open_reader(expectation(setup), room.table.settings.deck), setup)
    ways, image = own_grid(scene), scene.mosaic.stills[0].image
    with room.table.lock:
        draft = the_draft(room, draft.id)
        sheet = with_photo(draft.sheet, name, ways)
        draft = draft.with_sheet(sheet, {name: (kept(room.table, image),)})
        draft.save(room.table, Phrase("the photo for {name}")(name=name))
        return TableView.of(room, language)


@router.get("/photos/{seat}", **pictures.JPEG)
def show_grid_photo(seat: Seat, room: TheRoom, which: WhichDraft = None) -> Response:
    draft = the_draft(room, which)
    photos = draft.photos.get(_player(draft, seat))
    if not photos:
        raise missing(Phrase("that player has no photo"))
    return Response(room.table.picture(photos[0].picture), media_type="image/jpeg")


@router.get("/card.jpg", **pictures.JPEG)
def show_grid_card(
    owner: str, row: Line, column: Line, room: TheRoom, which: WhichDraft = None
) -> Response:
    """One card, cut out of its photo."""
    draft = the_draft(room, which)
    place = Place(draft.known.setup.name(owner), row, column)
    if place not in draft.sheet.layout.places() or not (source := draft.source_of(place)):
        raise missing(Phrase("no photo shows that card"))
    image, corners = load_photo(room.table.picture(source[0].picture)), source[1]
    return pictures.jpeg(pictures.cut_out(image, corners))


@router.post("/score")
def score_draft(
    scoring: Scoring,
    room: TheRoom,
    which: WhichDraft = None,
    language: InLanguage = Language.ENGLISH,
) -> TableView:
    with room.table.lock:
        room.table.check(scoring.revision)
        the_draft(room, which).score(room.table, teach=scoring.teach, drop_later=scoring.drop_later)
        return TableView.of(room, language)


def the_draft(room: Room, which: int | None) -> Draft:
    with room.table.lock:
        return draft_of(room.table, which, room.eye.sheet)


def _player(draft: Draft, seat: int) -> str:
    names = draft.known.setup.names
    if seat >= len(names):
        raise missing(Phrase("the table has {count} seats, numbered from 0")(count=len(names)))
    return names[seat]
