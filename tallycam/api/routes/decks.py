"""Taught decks."""

from collections import defaultdict
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, File, Form, Query, Response, UploadFile

from tallycam.api import pictures
from tallycam.api.routes.common import PHOTO_TURN, AllRooms, download
from tallycam.api.views.base import View
from tallycam.vision import teaching

THUMBNAIL_SIDE = 200

router = APIRouter(prefix="/decks", tags=["decks"])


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


@router.get("")
def list_decks() -> list[str]:
    return teaching.deck_names()


@router.post("", status_code=HTTPStatus.CREATED, dependencies=[PHOTO_TURN])
def import_deck(archive: Annotated[UploadFile, File(description="An exported deck")]) -> Deck:
    return Deck.named(teaching.import_deck(archive.file.read(teaching.MAX_ARCHIVE_BYTES + 1)))


@router.get("/{name}")
def show_deck(name: str) -> Deck:
    return Deck.named(name)


@router.post("/{name}/lessons", dependencies=[PHOTO_TURN])
def teach_deck(
    name: str,
    photo: pictures.PhotoUpload,
    labels: Annotated[
        str,
        Form(description="`7`, `back` or `pig` for one card; `minus1..11` for many, laid in order"),
    ],
    rooms: AllRooms,
) -> Deck:
    """Adds a photo to a deck, starting the deck if need be."""
    name, shown = teaching.deck_name(name), teaching.parse_labels(labels)
    image = pictures.uploaded(photo)
    teaching.teach(name, teaching.lessons_from_layout(shown, image))
    rooms.reload_deck(name)
    return Deck.named(name)


@router.delete("/{name}", status_code=HTTPStatus.NO_CONTENT)
def remove_deck(
    name: str,
    rooms: AllRooms,
    label: Annotated[str | None, Query(description="Removes only this label's pictures")] = None,
) -> None:
    teaching.remove_deck(name, [] if label is None else [teaching.Label.parse(label)])
    rooms.reload_deck(name)


@router.get(
    "/{name}/archive",
    response_class=Response,
    responses={200: {"content": {"application/zip": {}}}},
)
def export_deck(name: str) -> Response:
    file = f"{teaching.deck_name(name)}.zip"
    return download(teaching.export_deck(name), "application/zip", file)


def _thumbnail(lesson: teaching.Lesson) -> str:
    return pictures.data_url(pictures.within(lesson.picture()[0], THUMBNAIL_SIDE))
