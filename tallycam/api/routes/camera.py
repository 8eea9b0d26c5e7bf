"""A table's camera: sending it frames, aiming it, and looking back at what it saw."""

import time
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Query, Response

from tallycam.api import pictures
from tallycam.api.decoding import FRAME_BYTES, decoded
from tallycam.api.footage import Exhibit
from tallycam.api.problems import missing
from tallycam.api.room import Room
from tallycam.api.routes.common import (
    FRAME_TURN,
    PHOTO_TURN,
    AllRooms,
    InLanguage,
    TableId,
    TheRoom,
)
from tallycam.api.views import base
from tallycam.api.views.cards import CardReport
from tallycam.api.words import RequestLanguage
from tallycam.errors import TallycamError
from tallycam.games.keeping import report
from tallycam.language import Language, Phrase
from tallycam.table.lessons import lesson_notes
from tallycam.table.log import Note
from tallycam.table.store import StaleError
from tallycam.vision.cards import Face, Frame, Point
from tallycam.vision.geometry import area
from tallycam.vision.readers import expecting, open_reader
from tallycam.vision.reading.reflection import flipped
from tallycam.vision.report import card_json
from tallycam.vision.sources.photos import load_photo
from tallycam.vision.teaching import Label, lesson_from_correction

FRAME_SIDE = 1920
REPLAY_SIDE = 960

router = APIRouter(prefix="/tables/{table}", tags=["camera"])


class Outline(base.View):
    corners: tuple[Point, ...]
    sure: bool


class SeatView(base.View):
    name: str
    bearing: float
    """Degrees clockwise from the picture's bottom edge."""
    ready: bool
    """Whether this player's play can be followed."""


class Aim(base.View):
    """It never tells what a card shows, which would spoil a race."""

    seeing: bool
    """Whether frames are still coming."""
    width: int
    height: int
    cards: list[Outline]
    seats: list[SeatView]
    hints: list[str]
    """What to change."""


class ReplayFrame(base.View):
    time: float
    picture: str
    """A data URL."""


class CardLesson(base.Body):
    label: str
    """What the card really shows: `pig:2+sweep:5` or `slap:pig`."""


@router.post("/frames", status_code=HTTPStatus.NO_CONTENT, dependencies=[FRAME_TURN])
def send_frame(
    table: TableId,
    rooms: AllRooms,
    frame: Annotated[bytes, Body(media_type="image/jpeg")],
    screen: Annotated[str, Query(description="The id in the table's settings")],
    at: Annotated[
        float | None, Query(ge=0, le=1e11, description="Seconds on any clock; by default, now")
    ] = None,
) -> None:
    """Shows the referee the next frame, and answers once it has looked."""
    room = rooms.get(table)  # The watcher catches up, and this must not wait for the last frame.
    if screen != room.table.settings.screen:
        raise StaleError("that screen is not this table's camera")
    if not room.frame_in_hand.acquire(blocking=False):
        raise HTTPException(
            HTTPStatus.TOO_MANY_REQUESTS, Phrase("the last frame is still being read")
        )
    try:
        taken = time.monotonic() if at is None else at
        image = pictures.within(decoded(frame, FRAME_SIDE, FRAME_BYTES).image, FRAME_SIDE)
        room.eye.see(Frame(image, taken))
    finally:
        room.frame_in_hand.release()


@router.get("/aim")
def aim(room: TheRoom, language: InLanguage = Language.ENGLISH) -> Aim | None:
    """What the referee makes of the picture; null until the first frame."""
    with room.table.lock:
        watcher = room.eye.watcher
        if watcher is None or watcher.frame is None:
            return None
        view, seats, image = watcher.view, watcher.seats, watcher.frame.image
    return Aim(
        seeing=room.eye.seeing,
        width=image.shape[1],
        height=image.shape[0],
        cards=list(map(Outline.model_validate, view.cards)),
        seats=[
            SeatView(name=name, bearing=seats.bearing(name), ready=view.ready.get(name, False))
            for name in seats.names
        ],
        hints=[hint.text(language) for hint in view.hints],
    )


@router.get("/picture.jpg", **pictures.JPEG)
def latest_picture(room: TheRoom) -> Response:
    watcher = room.eye.watcher
    if watcher is None or watcher.frame is None:
        raise missing(Phrase("the camera has sent no picture"))
    return pictures.jpeg(watcher.frame.image)


@router.get("/replay", dependencies=[PHOTO_TURN])
def replay(
    room: TheRoom,
    index: Annotated[int | None, Query(description="Of a card's first event")] = None,
) -> list[ReplayFrame]:
    """The last seconds in which anything moved, from that card or the latest one on.

    They are held in memory only.
    """
    with room.table.lock:
        frames, mirror = room.eye.footage.replay(index), room.table.settings.mirror
    images = (pictures.within(load_photo(each.jpeg), REPLAY_SIDE) for each in frames)
    return [
        ReplayFrame(time=each.time, picture=pictures.data_url(flipped(image) if mirror else image))
        for each, image in zip(frames, images, strict=True)
    ]


@router.get(
    "/report.zip", response_class=Response, responses={200: {"content": {"application/zip": {}}}}
)
def report_ruling(room: TheRoom) -> Response:
    """The last seconds, unpainted, with their trace and the game, for `tallycam watch`."""
    with room.table.lock:
        table, watcher, frames = room.table, room.eye.watcher, room.eye.footage.playback.between()
        if watcher is None or not frames:
            raise missing(Phrase("the camera has sent no picture"))
        game = watcher.seats, table.record(), table.settings
    saved_as = {"Content-Disposition": 'attachment; filename="tallycam-report.zip"'}
    return Response(report(frames, *game), media_type="application/zip", headers=saved_as)


@router.post("/card", dependencies=[PHOTO_TURN], response_model_exclude_unset=True)
def read_card(photo: pictures.PhotoUpload, room: TheRoom) -> CardReport | None:
    """Reads the largest `lucky` card in a photo, and keeps it as `card.jpg`. It is not played."""
    image = pictures.uploaded(photo, FRAME_SIDE)
    cards = open_reader(expecting("symbols"), room.table.settings.deck).read(image).cards
    faces = [card for card in cards if card.reading.face in (Face.SYMBOLS, Face.SLAP)]
    if not faces:
        return None
    # A card of small symbols is never a target, whatever else lies in the picture.
    card = max(faces, key=lambda each: (each.reading.face is Face.SYMBOLS, area(each.corners)))
    with room.table.lock:
        room.eye.footage.freeze(Exhibit(image, card), played=False)
        room.changed()
    return CardReport.model_validate(card_json(card))


@router.get("/card.jpg", **pictures.JPEG)
def frozen_card(room: TheRoom, language: RequestLanguage) -> Response:
    """The last `lucky` card as it was read, with every symbol numbered."""
    exhibit = _exhibit(room)
    return pictures.jpeg(pictures.close_up(exhibit.image, [exhibit.card], language))


@router.post("/card/lesson", status_code=HTTPStatus.NO_CONTENT)
def teach_card(lesson: CardLesson, room: TheRoom) -> None:
    """Adds the card at `card.jpg` to the table's deck, so that it is not misread again."""
    room.table.note(card_lessons(room, lesson.label), Phrase("the lesson"))


def card_lessons(room: Room, label: str) -> dict[str, Note]:
    exhibit, reading = _exhibit(room), Label.parse(label).reading
    if reading is None:
        raise TallycamError("the label must give the counts")
    lesson = lesson_from_correction(reading, exhibit.image, exhibit.card.corners)
    return lesson_notes(room.table, [lesson])


def _exhibit(room: Room) -> Exhibit:
    with room.table.lock:
        pictured = room.eye.footage.pictured
    if pictured is None:
        raise missing(Phrase("no card has been read at this table"))
    return pictured[1]
