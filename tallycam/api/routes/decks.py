"""Taught decks."""

from collections import defaultdict
from dataclasses import replace
from http import HTTPStatus
from typing import Annotated
from urllib.parse import unquote

from fastapi import APIRouter, File, Form, HTTPException, Query, Response, UploadFile
from fastapi.routing import APIRoute
from starlette.routing import Match
from starlette.types import Scope

from tallycam.api import pictures
from tallycam.api.rooms import Rooms
from tallycam.api.routes.common import PHOTO_TURN, AllRooms, download
from tallycam.api.views.base import Body, View
from tallycam.engine import Game
from tallycam.games.decks import games_for, own_game
from tallycam.language import Phrase
from tallycam.vision import teaching

THUMBNAIL_SIDE = 200


class _NameRoute(APIRoute):
    """Matches the path as it was sent, so that the `%2F` in "Család 1/2" divides nothing."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        match, found = super().matches({**scope, "path": scope["raw_path"].decode("latin-1")})
        if match is not Match.NONE:
            found["path_params"] = {key: unquote(raw) for key, raw in found["path_params"].items()}
        return match, found


router = APIRouter(tags=["decks"], route_class=_NameRoute)


class Taught(View):
    label: str
    pictures: int
    thumbnail: str
    """The latest of them, as a data URL."""


class Deck(View):
    name: str
    labels: list[Taught]

    @classmethod
    def named(cls, name: str) -> "Deck":
        by_label = defaultdict(list)
        for lesson in teaching.lessons_of(name):
            by_label[str(lesson.label)].append(lesson)
        labels = [
            Taught(label=label, pictures=len(lessons), thumbnail=_thumbnail(lessons[-1]))
            for label, lessons in by_label.items()
        ]
        return cls(name=teaching.deck_name(name), labels=labels)


class Shelved(View):
    name: str
    labels: list[str]
    game: Game
    """The one that it is taught for."""
    fits: list[Game]
    in_play: int
    """How many unfinished games read with it."""


class Renaming(Body):
    old: str
    new: str


@router.get("/decks")
def list_decks() -> list[str]:
    return teaching.deck_names()


@router.get("/shelf", include_in_schema=False)
def describe_decks(rooms: AllRooms) -> list[Shelved]:
    """What the page needs in order to offer each deck."""
    in_play = [deck.casefold() for deck in rooms.store.decks_in_play().values()]
    return [
        Shelved(
            name=deck.name,
            labels=[*map(str, deck.labels)],
            game=own_game(deck.labels, deck.game),
            fits=games_for(deck.labels, deck.game),
            in_play=in_play.count(deck.name.casefold()),
        )
        for deck in teaching.outlines()
    ]


@router.post("/decks", status_code=HTTPStatus.CREATED, dependencies=[PHOTO_TURN])
def import_deck(archive: Annotated[UploadFile, File(description="An exported deck")]) -> Deck:
    return Deck.named(teaching.import_deck(archive.file.read(teaching.MAX_ARCHIVE_BYTES + 1)))


@router.get("/decks/{name}")
def show_deck(name: str) -> Deck:
    return Deck.named(name)


@router.post("/decks/{name}/lessons", dependencies=[PHOTO_TURN])
def teach_deck(
    name: str,
    photo: pictures.PhotoUpload,
    labels: Annotated[
        str,
        Form(description="`7`, `back` or `pig` for one card; `minus1..11` for many, laid in order"),
    ],
    rooms: AllRooms,
    game: Annotated[Game | None, Form(description="The game that the deck is for")] = None,
    retake: Annotated[bool, Form(description="Replaces these labels' pictures")] = False,
    careful: Annotated[
        bool, Form(description="Refuses, with 409, a card that seems to show something else")
    ] = False,
) -> Deck:
    """Adds a photo to a deck, starting the deck if need be."""
    name, shown = teaching.deck_name(name), teaching.parse_labels(labels)
    lessons = teaching.lessons_from_layout(shown, pictures.uploaded(photo))
    if careful and (disputed := teaching.contradictions(name, lessons)):
        causes = Phrase.joined((each.phrase for each in disputed), " ")
        raise HTTPException(HTTPStatus.CONFLICT, causes)
    teaching.teach(name, lessons, replace=retake, game=game)
    rooms.reload_deck(name)
    return Deck.named(name)


@router.patch("/decks/{name}/kinds")
def rename_kind(name: str, renaming: Renaming, rooms: AllRooms) -> Deck:
    """Gives a kind of symbol another name."""
    teaching.rename_kind(name, renaming.old, renaming.new)
    rooms.reload_deck(teaching.deck_name(name))
    return Deck.named(name)


@router.delete("/decks/{name}", status_code=HTTPStatus.NO_CONTENT)
def remove_deck(
    name: str,
    rooms: AllRooms,
    label: Annotated[str | None, Query(description="Removes only this label's pictures")] = None,
) -> None:
    """Unfinished games go on without a deck that is gone."""
    name = teaching.deck_name(name)
    teaching.remove_deck(name, [] if label is None else [teaching.Label.parse(label)])
    if name.casefold() in map(str.casefold, teaching.deck_names()):
        rooms.reload_deck(name)
    else:
        _play_on_without(name, rooms)


@router.get(
    "/decks/{name}/archive",
    response_class=Response,
    responses={200: {"content": {"application/zip": {}}}},
)
def export_deck(name: str) -> Response:
    return download(teaching.export_deck(name), "application/zip", teaching.archive_name(name))


def _play_on_without(name: str, rooms: Rooms) -> None:
    for table, deck in rooms.store.decks_in_play().items():
        if deck.casefold() == name.casefold():
            room = rooms.get(table)
            room.configure(replace(room.table.settings, deck=None))


def _thumbnail(lesson: teaching.Lesson) -> str:
    return pictures.data_url(pictures.within(lesson.picture()[0], THUMBNAIL_SIDE))
