"""Scoring a round of a grid game from one photo of the whole table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form
from pydantic import FiniteFloat

from tallycam.api import pictures
from tallycam.api.room import Room
from tallycam.api.routes.common import PHOTO_TURN, InLanguage, TheRoom
from tallycam.api.routes.draft import WhichDraft, the_draft
from tallycam.api.views.base import Body
from tallycam.api.views.table import TableView
from tallycam.engine import RuleError, Setup
from tallycam.games.grid.draft import Draft, grid_game, kept, open_draft
from tallycam.games.grid.overview import Overview, Photo, Spot, with_corrections
from tallycam.games.grid.photo import TableReading, TooFewGridsError, look_at, whole_table
from tallycam.games.grid.scene import Scene
from tallycam.games.grid.slots import expectation
from tallycam.language import Language, Phrase
from tallycam.table.store import StaleError
from tallycam.vision.cards import Image
from tallycam.vision.readers import open_reader
from tallycam.vision.sources.photos import load_photo

READ_SIDE = 3264
"""8 megapixels. It is kept at this size too, as it is read again when another photo fills it in."""
MOST_PHOTOS = 4

router = APIRouter(prefix="/tables/{table}/draft/table", tags=["rounds from photos"])

Bearings = Annotated[
    list[FiniteFloat] | None,
    Form(
        description="Where the players sit, in their order, in degrees clockwise from the photo's "
        "bottom edge. By default the first is nearest the bottom."
    ),
]


class Owner(Body):
    shown: str
    """The name that a grid is shown under."""
    player: str
    """Whose it is. The same name confirms the seats."""
    alone: bool = False
    """Only these two swap. Otherwise everybody moves round the table."""


@router.put("", dependencies=[PHOTO_TURN])
def read_table_photo(
    photo: pictures.PhotoUpload,
    room: TheRoom,
    seats: Bearings = None,
    which: WhichDraft = None,
    language: InLanguage = Language.ENGLISH,
) -> TableView:
    """Reads everybody's grid. Without a draft's id it is for the round in progress."""
    with room.table.lock:
        revision, game = room.table.revision, grid_game(room.table)
        setup = game.setup if which is None else the_draft(room, which).known.setup
    scene, reading = _read(
        room, setup, [pictures.uploaded(photo, READ_SIDE)], _by_name(setup, seats)
    )
    with room.table.lock:
        if which is None:
            if len(grid_game(room.table).rounds) != len(game.rounds):
                room.table.check(revision)
            open_draft(room.table, len(game.rounds) + 1)
        draft = _with_reading(room, the_draft(room, which), (), scene, reading)
        draft.save(room.table, Phrase("the photo of the table"))
        return TableView.of(room, language)


@router.post("", dependencies=[PHOTO_TURN])
def add_closer_photo(
    photo: pictures.PhotoUpload,
    room: TheRoom,
    seats: Bearings = None,
    which: WhichDraft = None,
    language: InLanguage = Language.ENGLISH,
) -> TableView:
    """Fills in the photo of the table from one that shows five or more of the same cards."""
    draft = the_draft(room, which)
    overview = _overview(draft)
    if len(overview.photos) >= MOST_PHOTOS:
        raise RuleError("a table takes at most {most} photos: start again", most=MOST_PHOTOS)
    images = [load_photo(room.table.picture(each.picture)) for each in overview.photos]
    images.append(pictures.uploaded(photo, READ_SIDE))
    setup = draft.known.setup
    scene, reading = _read(room, setup, images, overview.bearings or _by_name(setup, seats))
    with room.table.lock:
        draft = the_draft(room, draft.id)
        if draft.overview != overview:
            raise StaleError("the photo of the table has changed meanwhile")
        if reading and overview.spots:
            ways = {
                name: with_corrections(draft.placements[name], new)
                for name, new in reading.placements.items()
            }
            reading = replace(reading, placements=ways, seats_open=overview.seats_open)
        draft = _with_reading(room, draft, overview.photos, scene, reading)
        draft.save(room.table, Phrase("the closer photo"))
        return TableView.of(room, language)


@router.patch("")
def name_a_grid(
    owner: Owner, room: TheRoom, which: WhichDraft = None, language: InLanguage = Language.ENGLISH
) -> TableView:
    """Says whose one of the grids is, and so who sits where."""
    with room.table.lock:
        draft = the_draft(room, which)
        setup, overview = draft.known.setup, _overview(draft)
        if not overview.spots:
            raise RuleError("the photo does not show everybody's grid yet")
        if owner.alone and setup.box.shared_column:
            raise RuleError("neighbours share a column, so the players must sit in their order")
        shown, player = setup.name(owner.shown), setup.name(owner.player)
        draft = draft.with_owners(overview.new_owners(shown, player, alone=owner.alone))
        draft.save(room.table, Phrase("the seats"))
        return TableView.of(room, language)


def _by_name(setup: Setup, seats: Sequence[float] | None) -> dict[str, float] | None:
    if not seats:
        return None
    if len(seats) != len(setup.names):
        raise RuleError("give as many seats as there are players, or none")
    return {name: bearing % 360 for name, bearing in zip(setup.names, seats, strict=True)}


def _overview(draft: Draft) -> Overview:
    if draft.overview is None:
        raise RuleError("this round has no photo of the whole table")
    return draft.overview


def _read(
    room: Room, setup: Setup, images: Sequence[Image], seats: Mapping[str, float] | None
) -> tuple[Scene, TableReading | None]:
    """There is no reading while grids are missing."""
    reader = open_reader(expectation(setup), room.table.settings.deck)
    scene = look_at(images[0], reader, setup)
    for image in images[1:]:
        scene = look_at(image, reader, setup, scene)
    try:
        return scene, whole_table(scene, seats)
    except TooFewGridsError:
        if not scene.grids:
            raise
        return scene, None


def _with_reading(
    room: Room, draft: Draft, earlier: tuple[Photo, ...], scene: Scene, reading: TableReading | None
) -> Draft:
    first, last = scene.mosaic.stills[0], scene.mosaic.stills[-1]
    photos = (*earlier, kept(room.table, last.image, READ_SIDE))
    overview = Overview(photos, first.size, len(scene.grids))
    draft = replace(draft, overview=overview, placements={}, photos={})
    if reading is None:
        return draft
    spots = {name: Spot(at, reading.bearings[name]) for name, at in reading.outlines.items()}
    return replace(
        draft,
        overview=replace(overview, spots=spots, seats_open=reading.seats_open),
        placements=reading.placements,
        photos=dict.fromkeys(spots, photos),
    )
